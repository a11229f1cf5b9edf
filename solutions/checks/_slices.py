"""Densities on an interval, and the laws that arise from slicing them."""

import numpy as np

from grader.authoring.api import either, given, laws, reals

CELLS = 2**14
# Its slices have a narrow piece and a wide one, far apart.
UNEQUAL_PIECES = {
    "density": given("two_bumps", centres=(-2.4, 1.6), widths=(0.25, 1.1), heights=(4.0, 3.5)),
    "low": -3.0,
    "high": 4.0,
}
CLOSE_MODES = {"density": given("waves", period=0.6, height=0.3), "low": 0.2, "high": 3.4}


def on_cells(density, low, high):
    """The right edges of many equal cells, and the density in the middle of each."""
    edges = np.linspace(low, high, CELLS + 1)
    return edges[1:], density((edges[1:] + edges[:-1]) / 2)


HEIGHTS = either(reals(0.1, 10, log=True), reals(1e-9, 1e6, log=True))  # a density need not be near 1


def any_density(low, high, _height):
    length = high - low
    places, widths = reals(low, high), reals(length / 60, length / 3, log=True)
    return either(
        given(
            "two_bumps",
            centres=(places, places),
            widths=(widths, widths),
            heights=(_height, reals(_height / 5, _height)),
        ),
        given("waves", period=reals(length / 12, length), height=_height),
        given("decay", rate=reals(-min(9 / length, 2), min(9 / length, 2)), height=_height),
    )


GRAPH = {
    "low": reals(-5, 9.9),
    "high": lambda low: reals(round(low + 0.05, 6), 10),
    "_height": HEIGHTS,
    "density": any_density,
}


def heights(density, low, high):
    """The density at a few hundred points of its interval."""
    return density(np.linspace(low, high, 400))


def law_on_cells(edges, weights, low, high, grain=0.0):
    """A student's grid may be jittered a little past its ends."""
    slack = (high - low) / 500
    return laws.tabulated(edges, np.cumsum(weights) / np.sum(weights), low=low - slack, high=high + slack, grain=grain)
