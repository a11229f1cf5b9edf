"""A Metropolis step.

Flashcard 6: bayeslings quiz --card 06

A random-walk Metropolis step needs its target π only up to a constant. From x it proposes
x* ~ Normal(x, SD = scale), and moves there with probability min(1, π(x*) / π(x)).

Throughout, the target is positive at x, and the constant in a log density is from −200 to 200. The
functions that you are passed take floats, not arrays.

10 points. To see how you are doing: bayeslings check card_06
"""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator


def metropolis_step(
    x: float,
    log_density: Callable[[float], float],
    scale: float,
    rng: Generator,
) -> float:
    """Return the chain's state after one such step from x.

    log_density(x) is log π(x) plus a constant, and is −∞ where π is 0.

    >>> 0 < metropolis_step(0.5, givens.parabola_log_density, 0.3, rng) < 1
    True

    Inputs: x is from −3 to 3; scale is from 0.2 to 5.

    5 points. CPU time allowed: 1 s, plus at least 5 ms a call.
    """
    raise NotImplementedError


def da_metropolis_step(
    x: float,
    draw_y: Callable[[float, Generator], float],
    log_joint: Callable[[float, float], float],
    scale: float,
    rng: Generator,
) -> float:
    """Return the next x of a data-augmentation (DA) chain that has no sampler for x given y.

    Draw y with draw_y(x, rng). Then, from x, make one Metropolis step whose target is f(x | y).
    log_joint(x, y) is log f(x, y) plus a constant.

    >>> x = da_metropolis_step(0.5, givens.student_draw_y, givens.student_log_joint, 1.0, rng)
    >>> np.shape(x)
    ()

    Inputs: x is from −3 to 3; scale is from 0.2 to 5.

    3 points. CPU time allowed: 1 s, plus at least 5 ms a call.
    """
    raise NotImplementedError


def when_metropolis_within_gibbs() -> str:
    """When does a DA algorithm need a Metropolis step inside it?

    a) When the joint density f(x, y) has an unknown normalising constant.
    b) When x and y are so strongly dependent that the chain moves slowly.
    c) When f(x | y) or f(y | x) is a law that we have no direct sampler for.
    d) When the marginal π(x) is a law that we have no direct sampler for.

    2 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError
