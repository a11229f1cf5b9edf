"""Poll standard errors.

The 1988 poll's counts (727, 583, 137), for Bush, Dukakis and the rest, are Multinomial(n, θ). For
any counts (n₁, …, nₚ) with total n, the MLE is θ̂ⱼ = nⱼ / n. Its estimated covariance matrix Σ̂ has

    θ̂ⱼ(1 − θ̂ⱼ) / n  on the diagonal,    and    −θ̂ᵢθ̂ⱼ / n  off it.

The first candidate's margin over the second is γ = θ₁ − θ₂. `counts` is an integer array of p
counts.
"""

import numpy as np
from scipy.special import ndtri


def multinomial_covariance(counts: np.ndarray) -> np.ndarray:
    """Return Σ̂, with shape (p, p).

    >>> multinomial_covariance(np.array([2, 2]))
    array([[ 0.0625, -0.0625],
           [-0.0625,  0.0625]])
    """
    n = counts.sum()
    theta = counts / n
    return (np.diag(theta) - np.outer(theta, theta)) / n


def why_binomial_variances() -> str:
    """Why does the form of the diagonal of Σ̂ make sense?

    a) The p counts are independent Binomials, each with a variance of its own.
    b) Each count is a Binomial, once the other types are lumped together as failures.
    c) Each share has the variance of one person's yes-or-no answer.
    d) Each count is close to Poisson, with a variance equal to its mean.
    """
    return "b"


def why_negative_covariances() -> str:
    """Why does it make sense that the entries off the diagonal are negative?

    a) The candidates are rivals, so one person's answer tends to sway the next person's.
    b) The formula allows for sampling without replacement, which uses up each of the types.
    c) The sample's size is fixed, so a surplus of one type leaves less room for the rest.
    d) The MLE tends to overstate the largest share, so it understates the others.
    """
    return "c"


def share_standard_errors(counts: np.ndarray) -> np.ndarray:
    """Return the large-sample standard errors of θ̂₁, …, θ̂ₚ, from Σ̂.

    >>> share_standard_errors(np.array([2, 2]))
    array([0.25, 0.25])
    """
    return np.sqrt(np.diag(multinomial_covariance(counts)))


def margin_estimate(counts: np.ndarray) -> tuple[float, float]:
    """Return (γ̂, its large-sample standard error).

    Work out the variance of a difference directly, or use Var(aᵀθ̂) = aᵀ Σ̂ a for a suitable a.

    >>> np.round(margin_estimate(np.array([5, 3, 2])), 4)
    array([0.2   , 0.2757])
    """
    a = np.zeros(len(counts))
    a[:2] = 1, -1
    return a @ counts / counts.sum(), np.sqrt(a @ multinomial_covariance(counts) @ a)


def margin_interval(counts: np.ndarray, level: float) -> tuple[float, float]:
    """Return (low, high), the Wald interval for γ: γ̂ plus or minus a normal quantile times its SE.

    `level` is the confidence level. Don't clip the ends to [−1, 1].

    >>> np.round(margin_interval(np.array([50, 30, 20]), 0.9), 4)
    array([0.0566, 0.3434])
    """
    estimate, se = margin_estimate(counts)
    z = ndtri((1 + level) / 2)
    return estimate - z * se, estimate + z * se


def was_bush_ahead(counts: np.ndarray) -> str:
    """Going by 95% intervals for the real poll, `counts`, was Bush clearly ahead of Dukakis?

    a) Yes: the interval for γ lies above 0, and that shows a lead.
    b) No: the interval for θ₁ includes 1/2, and that leaves it open.
    c) Yes: the interval for θ₁ lies above 1/2, and that shows a lead.
    d) No: the interval for γ is too wide, as so few of the voters were asked.
    """
    low, _ = margin_interval(counts, 0.95)
    return "a" if low > 0 else "b"


def multinomial_information(counts: np.ndarray) -> np.ndarray:
    """Return the information matrix of the free shares θ₁, …, θₚ₋₁, with shape (p − 1, p − 1).

    It is minus the Hessian, at the MLE, of Σ nⱼ log θⱼ, where θₚ = 1 − θ₁ − … − θₚ₋₁.

    >>> multinomial_information(np.array([2, 2]))
    array([[16.]])
    """
    curvature = counts / (counts / counts.sum()) ** 2
    return np.diag(curvature[:-1]) + curvature[-1]


def covariance_from_information(information: np.ndarray) -> np.ndarray:
    """From such an information matrix, return the (p, p) covariance matrix of all the shares.

    First find the covariance of the free shares. The constraint then gives the last row and column.

    >>> covariance_from_information(np.array([[16.0]]))
    array([[ 0.0625, -0.0625],
           [-0.0625,  0.0625]])
    """
    free = len(information)
    jacobian = np.vstack([np.eye(free), -np.ones(free)])
    return jacobian @ np.linalg.inv(information) @ jacobian.T


def why_covariance_is_singular() -> str:
    """The whole (p, p) matrix Σ̂ is singular, so it is no information matrix's inverse. Why?

    a) The score is 0 at the MLE, so the information there is 0 too.
    b) Its entries are of order 1/n, so its determinant rounds to 0.
    c) One linear combination of the estimates has a variance of 0.
    d) Its negative covariances make one of its eigenvalues negative.
    """
    return "c"


# Why do the diagonal of Σ̂ and the signs off it make sense? Was Bush clearly ahead? For extra
# credit, derive Σ̂ from the information matrix.
WRITTEN_2C = """
With the other types lumped together, nⱼ is Binomial(n, θⱼ), so its share has the familiar variance
θⱼ(1 − θⱼ) / n. The counts have a fixed total: when one is high by chance, the rest tend to be low.
That negative covariance makes the margin less precise than two independent shares would be.

The margin is about four standard errors above 0, and its 95% interval is well clear of 0. If the
sample was random, Bush was clearly ahead at the time of the poll.

At the MLE the information is n(D⁻¹ + 11ᵀ / θ̂ₚ), where D is the diagonal matrix of the free shares.
Multiplying out shows that its inverse is (D − θ̂θ̂ᵀ) / n. The last share is 1 minus the others, so
its row and column are those that make every row and column sum to 0.
"""
