import numpy as np

from grader.authoring.variants import correct, mistake


@mistake("waits_step", "numpy's exponential takes a scale, 1 / rate.", keeps="scales")
def scales(state, rates, rng):
    return rng.exponential(rates)


@mistake("waits_step", None)
def second_never_moves(state, rates, rng):
    return rng.exponential(1 / rates[0]), state[1]


@correct("waits_step")
def random_scan(state, rates, rng):
    moved, which = list(state), rng.integers(2)
    moved[which] = rng.exponential(1 / rates[which])
    return moved


def draw_density(rate, waits, ax):
    x = np.linspace(0, max(waits), 80)
    ax.scatter(x, rate * np.exp(-rate * x))


@mistake("plot_waits", "Pass density=True to hist.")
def counts(waits, rate, ax):
    ax.hist(waits)
    draw_density(rate, waits, ax)


@mistake("plot_waits", "The curve uses the rate as a scale.")
def curve_with_scale(waits, rate, ax):
    ax.hist(waits, density=True)
    draw_density(1 / rate, waits, ax)


@correct("plot_waits")
def narrow_bars(waits, rate, ax):
    heights, edges = np.histogram(waits, 8, density=True)
    ax.bar((edges[1:] + edges[:-1]) / 2, heights, 0.8 * np.diff(edges))
    draw_density(rate, waits, ax)


@correct("plot_waits")
def outline(waits, rate, ax):
    ax.hist(waits, 15, density=True, histtype="stepfilled")
    draw_density(rate, waits, ax)
