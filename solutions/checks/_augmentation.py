"""Pairs of conditional samplers, and the exact law of a data-augmentation chain that uses them."""

import numpy as np
from scipy import special

from grader.authoring.api import either, given, integers, laws, reals


def noisy(x, noise, mean):
    return {
        "x": x,
        "draw_y": given("noisy_draw_y", noise=noise),
        "draw_x": given("noisy_draw_x", noise=noise, mean=mean),
    }


def heads(x, flips, a, b):
    return {
        "x": x,
        "draw_y": given("heads_draw_y", flips=flips),
        "draw_x": given("heads_draw_x", flips=flips, a=a, b=b),
    }


def normal(mean, variance):
    scores = np.linspace(-6, 6, 4097)
    return laws.tabulated(mean + np.sqrt(variance) * scores, special.ndtr(scores))


def memory(draw_x):
    """The noisy model's chain is an AR(1) with this coefficient, and variance 1 at equilibrium."""
    return 1 / (1 + draw_x.keywords["noise"] ** 2)


def law_after(x, draw_x, steps):
    model = draw_x.keywords
    if "noise" in model:
        kept = memory(draw_x) ** steps
        return normal(model["mean"] + kept * (x - model["mean"]), 1 - kept**2)
    # The counts y are a finite chain, and x is a Beta draw given the last of them.
    flips = model["flips"]
    y = np.arange(flips + 1)
    a, b, ways = model["a"] + y, model["b"] + flips - y, special.comb(flips, y)
    moves = ways * special.beta(a[:, None] + y, b[:, None] + flips - y) / special.beta(a, b)[:, None]
    last = (ways * x**y * (1 - x) ** (flips - y)) @ np.linalg.matrix_power(moves, steps - 1)
    points = np.sin(np.linspace(0, np.pi / 2, 1025)[1:-1]) ** 2
    return laws.tabulated(points, special.betainc(a, b, points[:, None]) @ last, low=0, high=1)


CHAINS = either(
    {
        "x": reals(-5, 5),
        "_noise": reals(0.1, 3),
        "_mean": reals(-5, 5),
        "draw_y": lambda _noise: given("noisy_draw_y", noise=_noise),
        "draw_x": lambda _noise, _mean: given("noisy_draw_x", noise=_noise, mean=_mean),
    },
    {
        "x": reals(0, 1),
        "_flips": integers(1, 12),
        "draw_y": lambda _flips: given("heads_draw_y", flips=_flips),
        "draw_x": lambda _flips: given("heads_draw_x", flips=_flips, a=reals(0.5, 4), b=reals(0.5, 4)),
    },
)
