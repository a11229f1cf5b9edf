"""A weight's posterior.

Flashcard 26, why the Wallenius posterior is hard to sample: bayeslings quiz --card 26

An urn holds m₁ balls of unknown weight w, and m₂ balls of weight 1. Balls are drawn one at a time,
in proportion to weight, and not put back. The likelihood of getting x₁ and x₂ of them is

    L(w) = C(m₁, x₁) C(m₂, x₂) ∫₀¹ (1 − t^(w / d))^x₁ (1 − t^(1 / d))^x₂ dt,

where d = w (m₁ − x₁) + (m₂ − x₂), and C is the binomial coefficient. Find the posterior on a
small grid, and notice where the work goes.

10 points. To see how you are doing: bayeslings check card_26
"""

import numpy as np


def wallenius_weight_posterior(
    x: np.ndarray,
    m: np.ndarray,
    grid: np.ndarray,
    prior: np.ndarray,
) -> np.ndarray:
    """Return the posterior probability of each value of w in `grid`. They sum to 1.

    x and m are pairs of integers. At least one ball is drawn, and at least one is left. `prior`
    holds the prior probability of each value in `grid`. `scipy.integrate.quad` is accurate enough.

    >>> x, m, grid = np.array([1, 0]), np.array([1, 1]), np.array([1.0, 3.0])
    >>> np.round(wallenius_weight_posterior(x, m, grid, np.array([0.5, 0.5])), 3)
    array([0.4, 0.6])

    Inputs: m holds 2 whole numbers from 1 to 5; grid holds k numbers from 0.5 to 3; prior holds k
    shares that sum to 1, each at least 0.001; k is a whole number from 2 to 8.

    7 points. Tolerance: an absolute 0.001. CPU time allowed: 1 s, plus at least 1 s a call.
    """
    raise NotImplementedError


def why_wallenius_is_hard() -> str:
    """What makes the posterior of the Wallenius weights awkward for MCMC?

    a) The urn can't be simulated for given weights, and MCMC needs such draws.
    b) The posterior's normalising constant is unknown, and MCMC needs its value.
    c) The weights matter through their ratios, so the posterior is improper.
    d) The likelihood has to be worked out numerically at each proposal.

    3 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError
