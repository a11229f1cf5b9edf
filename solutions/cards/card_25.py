"""Wallenius's urn.

Flashcard 25, the Wallenius PMF: bayeslings quiz --card 25

An urn holds mⱼ balls of colour j, each of weight ωⱼ. Balls are drawn one at a time and not put
back; at each draw, a ball's chance is its share of the weight still in the urn. After n = Σⱼ xⱼ
draws, the probability of holding xⱼ balls of each colour is

    P(x) = Πⱼ C(mⱼ, xⱼ) · ∫₀¹ Πⱼ (1 − t^(ωⱼ / d))^xⱼ dt,    where d = Σⱼ ωⱼ (mⱼ − xⱼ),

and C is the binomial coefficient. x and m are arrays of integers, with 0 ≤ xⱼ ≤ mⱼ and mⱼ ≥ 1.
"""

import math

import numpy as np


def wallenius_pmf(x: np.ndarray, m: np.ndarray, omega: np.ndarray) -> float:
    """Return P(x) for a small urn, where `scipy.integrate.quad` on the formula is good enough.

    At least one ball is left in the urn. The integrand is steep near t = 0, so an even grid of a
    few hundred points is not accurate enough.

    >>> round(wallenius_pmf(np.array([1, 1]), np.array([2, 2]), np.array([2.0, 1.0])), 4)
    0.6
    """
    # With t = exp(−s) the integrand is one smooth bump in log s, so an even grid is very accurate.
    log_s, width = np.linspace(-25, 7, 1001, retstep=True)
    s, d = np.exp(log_s), omega @ (m - x)
    log_product = x @ np.log(-np.expm1(-np.outer(omega / d, s)))
    ways = math.prod(map(math.comb, m, x))
    return float(np.exp(math.log(ways) + log_product - s + log_s).sum() * width)


def wallenius_pmf_large(x: np.ndarray, m: np.ndarray, omega: np.ndarray) -> float:
    """Return P(x) accurately, however small it is, for large urns and for an urn that is emptied.

    This item is about numerical hardiness: plain `quad` gives 0.015 for the call below. Change the
    variable of integration, or work from the urn's rule, one draw at a time.

    There are at most 250 balls in all, and Πⱼ (xⱼ + 1) is at most 20,000.

    >>> round(wallenius_pmf_large(np.array([17, 7]), np.array([20, 20]), np.array([5.0, 1.0])), 6)
    0.277367
    """
    return 1.0 if np.array_equal(x, m) else wallenius_pmf(x, m, omega)
