"""The Dirichlet prior.

The 1988 poll's counts (727, 583, 137) are Multinomial(n, θ). For any counts N = (n₁, …, nₚ) with
total n, the likelihood is c × θ₁^n₁ ⋯ θₚ^nₚ. The Dirichlet(α) distribution has the density

    p(θ) = c × θ₁^(α₁ − 1) ⋯ θₚ^(αₚ − 1),    and the means E(θⱼ) = αⱼ / (α₁ + … + αₚ).

The arrays have length p. Some counts may be 0, but not all.
"""

import numpy as np


def dirichlet_log_posterior(theta: np.ndarray, alpha: np.ndarray, counts: np.ndarray) -> float:
    """Return the natural log of the posterior density at θ, under a Dirichlet(α) prior.

    Work with logs throughout: for the real poll, the product itself is too small for a float.

    >>> alpha, counts = np.array([2.0, 1.0]), np.array([1, 0])
    >>> here = dirichlet_log_posterior(np.array([0.8, 0.2]), alpha, counts)
    >>> round(here - dirichlet_log_posterior(np.array([0.4, 0.6]), alpha, counts), 4)
    1.3863
    """
    return (alpha - 1 + counts) @ np.log(theta)


def dirichlet_update(alpha: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """That posterior is a Dirichlet too. Return its p parameters.

    >>> dirichlet_update(np.full(3, 0.01), np.array([727, 583, 137])).shape
    (3,)
    """
    return alpha + counts


def why_dirichlet_is_conjugate() -> str:
    """Why is the posterior exactly a Dirichlet?

    a) Prior and likelihood have the same form in θ, and Bayes' theorem averages them.
    b) The sample is large, so the form of the prior makes no difference to it.
    c) Bayes' theorem updates a prior's parameters, and keeps it within its family.
    d) Prior and likelihood have the same form in θ, and so does their product.
    """
    return "d"


def dirichlet_prior_weight(alpha: np.ndarray, counts: np.ndarray) -> tuple[float, float]:
    """Return (m, w): the number of people that the prior is worth, and its weight in the posterior.

    The posterior mean of θ is w × (the prior mean) + (1 − w) × N / n, where w = m / (m + n).

    >>> dirichlet_prior_weight(np.array([0.5, 1.5]), np.array([5, 1]))
    (2.0, 0.25)
    """
    m = alpha.sum()
    return m, m / (m + counts.sum())


def why_small_alpha() -> str:
    """Why does a prior with little information have every αⱼ close to 0?

    a) The prior density is then nearly flat, so it favours no value of θ.
    b) The prior is then worth few observations, so the poll's counts far outweigh it.
    c) The prior means are then near 0, so it favours no candidate.
    d) The prior variances are then near 0, so it adds little noise to the data.
    """
    return "b"


# Explain the updating rule, and why a prior with little information has all its αⱼ close to 0.
WRITTEN_2D = """
The posterior is proportional to the prior times the likelihood. Both are products of powers of the
θⱼ, so the powers add, to αⱼ + nⱼ − 1. That is the form of a Dirichlet(α + N) density.

Each αⱼ enters just as nⱼ does, so the prior acts like an earlier poll of Σ αⱼ people. To let the
data speak, make that poll tiny: take every αⱼ close to 0, but positive, to keep the prior proper.
"""
