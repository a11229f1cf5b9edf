"""A weight's posterior.

Flashcard 26, why the Wallenius posterior is hard to sample: bayeslings quiz --card 26

An urn holds m₁ balls of unknown weight w, and m₂ balls of weight 1. Balls are drawn one at a time,
in proportion to weight, and not put back. The likelihood of getting x₁ and x₂ of them is

    L(w) = C(m₁, x₁) C(m₂, x₂) ∫₀¹ (1 − t^(w / d))^x₁ (1 − t^(1 / d))^x₂ dt,

where d = w (m₁ − x₁) + (m₂ − x₂), and C is the binomial coefficient. Find the posterior on a
small grid, and notice where the work goes.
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
    """
    # With t = exp(−s) the integrand is one smooth bump in log s, so an even grid is very accurate.
    s = np.exp(np.linspace(-12, 5, 101))
    w = grid[:, None]
    d = w * (m[0] - x[0]) + (m[1] - x[1])
    integrand = (1 - np.exp(-s * w / d)) ** x[0] * (1 - np.exp(-s / d)) ** x[1] * np.exp(-s) * s
    posterior = prior * integrand.sum(axis=1)  # factors that are free of w cancel below
    return posterior / posterior.sum()


def why_wallenius_is_hard() -> str:
    """What makes the posterior of the Wallenius weights awkward for MCMC?

    a) The urn can't be simulated for given weights, and MCMC needs such draws.
    b) The posterior's normalising constant is unknown, and MCMC needs its value.
    c) The weights matter through their ratios, so the posterior is improper.
    d) The likelihood has to be worked out numerically at each proposal.
    """
    return "d"
