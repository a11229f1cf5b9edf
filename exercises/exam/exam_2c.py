"""Poll standard errors.

The 1988 poll's counts (727, 583, 137), for Bush, Dukakis and the rest, are Multinomial(n, θ). For
any counts (n₁, …, nₚ) with total n, the MLE is θ̂ⱼ = nⱼ / n. Its estimated covariance matrix Σ̂ has

    θ̂ⱼ(1 − θ̂ⱼ) / n  on the diagonal,    and    −θ̂ᵢθ̂ⱼ / n  off it.

The first candidate's margin over the second is γ = θ₁ − θ₂. `counts` is an integer array of p
counts.

50 points, and 20 of extra credit. To see how you are doing: bayeslings check exam_2c
"""

import numpy as np


def multinomial_covariance(counts: np.ndarray) -> np.ndarray:
    """Return Σ̂, with shape (p, p).

    >>> multinomial_covariance(np.array([2, 2]))
    array([[ 0.0625, -0.0625],
           [-0.0625,  0.0625]])

    Inputs: counts holds p whole numbers from 1 to 1,000; p is a whole number from 2 to 6.

    7 points. Tolerance: a relative 1e-06 plus an absolute 1e-10. CPU time allowed: 1 s, plus at
    least 0.25 s a call.
    """
    raise NotImplementedError


def why_binomial_variances() -> str:
    """Why does the form of the diagonal of Σ̂ make sense?

    a) The p counts are independent Binomials, each with a variance of its own.
    b) Each count is a Binomial, once the other types are lumped together as failures.
    c) Each share has the variance of one person's yes-or-no answer.
    d) Each count is close to Poisson, with a variance equal to its mean.

    6 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


def why_negative_covariances() -> str:
    """Why does it make sense that the entries off the diagonal are negative?

    a) The candidates are rivals, so one person's answer tends to sway the next person's.
    b) The formula allows for sampling without replacement, which uses up each of the types.
    c) The sample's size is fixed, so a surplus of one type leaves less room for the rest.
    d) The MLE tends to overstate the largest share, so it understates the others.

    6 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


def share_standard_errors(counts: np.ndarray) -> np.ndarray:
    """Return the large-sample standard errors of θ̂₁, …, θ̂ₚ, from Σ̂.

    >>> share_standard_errors(np.array([2, 2]))
    array([0.25, 0.25])

    Inputs: counts holds p whole numbers from 1 to 1,000; p is a whole number from 2 to 6.

    7 points. Tolerance: a relative 1e-06 plus an absolute 1e-10. CPU time allowed: 1 s, plus at
    least 0.25 s a call.
    """
    raise NotImplementedError


def margin_estimate(counts: np.ndarray) -> tuple[float, float]:
    """Return (γ̂, its large-sample standard error).

    Work out the variance of a difference directly, or use Var(aᵀθ̂) = aᵀ Σ̂ a for a suitable a.

    >>> np.round(margin_estimate(np.array([5, 3, 2])), 4)
    array([0.2   , 0.2757])

    Inputs: counts holds p whole numbers from 1 to 1,000; p is a whole number from 2 to 6.

    9 points. Tolerance: a relative 1e-06 plus an absolute 1e-10. CPU time allowed: 1 s, plus at
    least 0.25 s a call.
    """
    raise NotImplementedError


def margin_interval(counts: np.ndarray, level: float) -> tuple[float, float]:
    """Return (low, high), the Wald interval for γ: γ̂ plus or minus a normal quantile times its SE.

    `level` is the confidence level. Don't clip the ends to [−1, 1].

    >>> np.round(margin_interval(np.array([50, 30, 20]), 0.9), 4)
    array([0.0566, 0.3434])

    Inputs: counts holds p whole numbers from 1 to 1,000; level is from 0.5 to 0.999; p is a whole
    number from 2 to 6.

    10 points. Tolerance: a relative 1e-06 plus an absolute 1e-05. CPU time allowed: 1 s, plus at
    least 0.25 s a call.
    """
    raise NotImplementedError


def was_bush_ahead(counts: np.ndarray) -> str:
    """Going by 95% intervals for the real poll, `counts`, was Bush clearly ahead of Dukakis?

    a) Yes: the interval for γ lies above 0, and that shows a lead.
    b) No: the interval for θ₁ includes 1/2, and that leaves it open.
    c) Yes: the interval for θ₁ lies above 1/2, and that shows a lead.
    d) No: the interval for γ is too wide, as so few of the voters were asked.

    5 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


def multinomial_information(counts: np.ndarray) -> np.ndarray:
    """Return the information matrix of the free shares θ₁, …, θₚ₋₁, with shape (p − 1, p − 1).

    It is minus the Hessian, at the MLE, of Σ nⱼ log θⱼ, where θₚ = 1 − θ₁ − … − θₚ₋₁.

    >>> multinomial_information(np.array([2, 2]))
    array([[16.]])

    Inputs: counts holds p whole numbers from 1 to 1,000; p is a whole number from 2 to 6.

    10 points of extra credit. Tolerance: a relative 1e-06 plus an absolute 1e-10. CPU time allowed:
    1 s, plus at least 0.25 s a call.
    """
    raise NotImplementedError


def covariance_from_information(information: np.ndarray) -> np.ndarray:
    """From such an information matrix, return the (p, p) covariance matrix of all the shares.

    First find the covariance of the free shares. The constraint then gives the last row and column.

    >>> covariance_from_information(np.array([[16.0]]))
    array([[ 0.0625, -0.0625],
           [-0.0625,  0.0625]])

    Inputs: p is a whole number from 2 to 6; counts holds p whole numbers from 1 to 1,000.

    7 points of extra credit. Tolerance: a relative 1e-06 plus an absolute 1e-10. CPU time allowed:
    1 s, plus at least 0.25 s a call.
    """
    raise NotImplementedError


def why_covariance_is_singular() -> str:
    """The whole (p, p) matrix Σ̂ is singular, so it is no information matrix's inverse. Why?

    a) The score is 0 at the MLE, so the information there is 0 too.
    b) Its entries are of order 1/n, so its determinant rounds to 0.
    c) One linear combination of the estimates has a variance of 0.
    d) Its negative covariances make one of its eigenvalues negative.

    3 points of extra credit. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


# Why do the diagonal of Σ̂ and the signs off it make sense? Was Bush clearly ahead? For extra
# credit, derive Σ̂ from the information matrix.
# Write between the quotes. A person reads it. Markdown and $maths$ work.
WRITTEN_2C = r"""
"""
