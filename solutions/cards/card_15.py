"""The law of K given W.

Data augmentation for the Yule-Simon(ρ) law samples a pair (K, W) with the joint density

    f(k, w) = ρ exp(−(ρ + 1)w) (1 − exp(−w))^(k − 1),    for k = 1, 2, … and w > 0.

Flashcard 15 asks for the law of K given W = w: bayeslings quiz --card 15
"""

import math


def k_given_w_pmf(k: int, w: float) -> float:
    """Return P(K = k | W = w).

    >>> round(k_given_w_pmf(2, np.log(4)), 4)
    0.1875
    """
    chance = math.exp(-w)
    return chance * (1 - chance) ** (k - 1)


def why_k_given_w_ignores_rho() -> str:
    """Why does that function need no ρ?

    a) K's marginal law is free of ρ, so its conditional laws are too.
    b) The factors that hold ρ are free of k, so normalising removes them.
    c) The sampler rescales W to have rate 1, so ρ is 1 in this step.
    d) Conditioning on W integrates ρ out of the joint density.
    """
    return "b"
