"""Densities on an interval, and the laws that arise from slicing them."""

import numpy as np

from grader.authoring.api import given, laws

CELLS = 2**14

# Its slices have a narrow piece and a wide one, far apart.
UNEQUAL_PIECES = {
    "density": given("two_bumps", centres=(-2.4, 1.6), widths=(0.25, 1.1), heights=(4.0, 3.5)),
    "low": -3.0,
    "high": 4.0,
}
CLOSE_MODES = {"density": given("waves", period=0.6, height=0.3), "low": 0.2, "high": 3.4}


def any_graph(rng):
    """A density and its interval, with a bound `top` on it there and a point `x` well below its highest."""

    def between(low, high):
        return round(rng.uniform(low, high), 2)

    low, length, height = between(-5, 3), between(2, 7), round(10 ** rng.uniform(-1, 1), 2)
    high = round(low + length, 2)

    def at(share):
        return round(low + share * length, 2)

    match rng.integers(3):
        case 0:
            centres = (at(between(0.1, 0.3)), at(between(0.65, 0.9)))
            widths = (round(length * between(0.06, 0.09), 2), round(length * between(0.1, 0.16), 2))
            heights = (height, round(height * between(0.7, 1.2), 2))
            density = given("two_bumps", centres=centres, widths=widths, heights=heights)
            x, top = centres[1] - between(1, 1.6) * widths[1], 1.1 * max(heights)
        case 1:
            period = round(length / between(2, 4), 2)
            density = given("waves", period=period, height=height)
            x, top = period * (np.ceil(low / period) + between(0.17, 0.33)), height
        case _:
            rate = round(between(1, 2) / length, 2)
            density = given("decay", rate=rate, height=height)
            x, top = at(between(0.4, 0.95)), height * np.exp(-rate * low)
    top = float(f"{top * between(1.05, 1.4):.3g}")
    return {"density": density, "low": low, "high": high, "x": round(float(x), 2), "top": top}


def on_cells(density, low, high):
    """The right edges of many equal cells, and the density in the middle of each."""
    edges = np.linspace(low, high, CELLS + 1)
    return edges[1:], density((edges[1:] + edges[:-1]) / 2)


def law_on_cells(edges, weights, low, high):
    """A student's grid may be jittered a little past its ends."""
    slack = (high - low) / 500
    return laws.tabulated(edges, np.cumsum(weights) / np.sum(weights), low=low - slack, high=high + slack)


def slice_move(x, density, low, high):
    """The next state has density ∝ ∫ du / |slice at u|, over heights u up to min(π(x), π(next))."""
    edges, heights = on_cells(density, low, high)
    levels = np.append(0, np.sort(heights))
    integral = np.append(0, np.cumsum(np.diff(levels) / np.arange(CELLS, 0, -1)))
    return law_on_cells(edges, np.interp(np.minimum(heights, density(x)), levels, integral), low, high)
