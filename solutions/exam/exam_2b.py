"""The Multinomial's MLE.

The 1988 poll's counts (727, 583, 137), for Bush, Dukakis and the rest, are Multinomial(n, θ). For
any counts N = (n₁, …, nₚ), the likelihood and its natural log, without the constant, are

    ℓ(θ | N) = c × θ₁^n₁ ⋯ θₚ^nₚ    and    ℓℓ(θ | N) = Σ nⱼ log θⱼ,    where θ₁ + … + θₚ = 1.

`counts` is an integer array of p counts. `theta` holds all p shares, and `theta_free` only the
first p − 1, which fix the last. Work each answer out on paper, and then write it as a formula.
"""

import numpy as np


def why_multinomial_likelihood() -> str:
    """P(N | θ) has the factor n! / (n₁! ⋯ nₚ!). Why may the likelihood be written as above?

    a) That factor is the same at each value of θ, so it leaves ratios of likelihoods as they are.
    b) That factor is a probability of the data, which is 1 once they are observed.
    c) That factor gives way to the c that makes the likelihood integrate to 1 over θ.
    d) That factor allows for dependence, and the counts in an IID sample are independent.
    """
    return "a"


def unconstrained_gradient(theta: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Forget the constraint, and return the p partial derivatives of Σ nⱼ log θⱼ.

    >>> unconstrained_gradient(np.array([0.5, 0.5]), np.array([3, 1]))
    array([6., 2.])
    """
    return counts / theta


def why_gradient_has_no_root() -> str:
    """Try setting those p derivatives to 0. Why is there no solution?

    a) The MLE lies on the boundary of the region, where a derivative need not be 0.
    b) The p equations have p − 1 unknowns between them, so they conflict.
    c) Taking the log has flattened out the peak that the likelihood had.
    d) The function has no peak, since it keeps on rising as any one θⱼ grows.
    """
    return "d"


def multinomial_loglik(theta_free: np.ndarray, counts: np.ndarray) -> float:
    """Build the constraint in: return exactly Σ nⱼ log θⱼ over all p types, with nothing added.

    >>> round(multinomial_loglik(np.array([0.5, 0.3]), np.array([2, 1, 1])), 4)
    -4.1997
    """
    theta = np.append(theta_free, 1 - theta_free.sum())
    return counts @ np.log(theta)


def multinomial_score(theta_free: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Return the score: the partial derivatives of multinomial_loglik in θ₁, …, θₚ₋₁.

    >>> multinomial_score(np.array([0.5, 0.25]), np.array([5, 1, 2]))
    array([ 2., -4.])
    """
    return counts[:-1] / theta_free - counts[-1] / (1 - theta_free.sum())


def multinomial_mle(counts: np.ndarray) -> np.ndarray:
    """Return the MLE of all p shares.

    Set the score to 0 and solve for p = 3, then get the last share from the constraint. The pattern
    that you find holds for any p. Return that formula: a numerical optimiser is not exact enough.

    >>> multinomial_mle(np.array([7, 7]))
    array([0.5, 0.5])
    """
    return counts / counts.sum()


def lagrangian_gradient(theta: np.ndarray, lam: float, counts: np.ndarray) -> np.ndarray:
    """Return the p + 1 partial derivatives of L = Σ nⱼ log θⱼ − λ(Σ θⱼ − 1): in each θⱼ, then in λ.

    Here `theta` need not sum to 1, and each θⱼ is from 0.01 to 0.99.

    >>> lagrangian_gradient(np.array([0.5, 0.25]), 1.0, np.array([3, 1]))
    array([5.  , 3.  , 0.25])
    """
    return np.append(counts / theta - lam, 1 - theta.sum())


def lagrange_multiplier(counts: np.ndarray) -> float:
    """Return the value of λ at the point where all p + 1 of those derivatives are 0.

    >>> np.ndim(lagrange_multiplier(np.array([5, 3, 1])))
    0
    """
    return counts.sum()  # θⱼ = nⱼ / λ, and these sum to 1


def score_equations_matrix(counts: np.ndarray) -> np.ndarray:
    """For general p, write the equations "score = 0" as a linear system, and return its matrix.

    Multiply equation j by θⱼθₚ, and put in θₚ = 1 − θ₁ − … − θₚ₋₁. Then arrange the equations as
    A (θ₁, …, θₚ₋₁)ᵀ = (n₁, …, nₚ₋₁)ᵀ, with equation j in row j. A has shape (p − 1, p − 1).

    >>> score_equations_matrix(np.array([5, 3, 1])).shape
    (2, 2)
    """
    return counts[-1] * np.eye(len(counts) - 1) + counts[:-1, None]


def ratios_to_last_share(counts: np.ndarray) -> np.ndarray:
    """Solve those equations for general p: return θⱼ / θₚ at the solution, for j = 1, …, p − 1.

    With the constraint, these ratios fix the MLE.

    >>> ratios_to_last_share(np.array([4, 4, 4]))
    array([1., 1.])
    """
    return counts[:-1] / counts[-1]


# Explain the form of the likelihood and why the constraint matters. Derive the score, and from it
# the MLE for p = 3. For extra credit, do so by a Lagrange multiplier, and for general p.
WRITTEN_2B = """
The likelihood is the sampling probability read as a function of θ, so the coefficient, which is
free of θ, goes into c. Without the constraint every derivative nⱼ / θⱼ is positive, and there is no
maximum.

With θₚ = 1 − θ₁ − … − θₚ₋₁, the chain rule gives the score nⱼ / θⱼ − nₚ / θₚ. It is 0 when
θⱼ = nⱼθₚ / nₚ. Summing over all p types gives 1 = nθₚ / nₚ, so θₚ = nₚ / n, and then θⱼ = nⱼ / n.
This holds for p = 3 and for any other p. The log-likelihood is concave, so it is the maximum.

By Lagrange's method, nⱼ / θⱼ = λ for every j. Then θⱼ = nⱼ / λ, and the constraint makes λ = n.
"""
