"""The Multinomial law.

In October 1988, 1,447 American adults were asked whom they wanted as president: 727 said Bush,
583 Dukakis, and 137 someone else or nobody. When n people are drawn IID from a population with p
types, in shares θ = (θ₁, …, θₚ), their counts N = (n₁, …, nₚ) are Multinomial(n, θ):

    P(N) = n! / (n₁! ⋯ nₚ!) × θ₁^n₁ ⋯ θₚ^nₚ    if n₁ + … + nₚ = n, and 0 otherwise.

`counts` is an integer array of p counts, which may be 0.
"""

import math

import numpy as np
from scipy.special import gammaln


def multinomial_pmf(counts: np.ndarray, n: int, theta: np.ndarray) -> float:
    """Return P(N). The counts total at most 20, and need not total n.

    >>> multinomial_pmf(np.array([1, 1, 0]), 2, np.array([0.5, 0.25, 0.25]))
    0.25
    """
    if counts.sum() != n:
        return 0.0
    return math.factorial(n) / math.prod(map(math.factorial, counts)) * np.prod(theta**counts)


def multinomial_log_pmf(counts: np.ndarray, theta: np.ndarray) -> float:
    """Return the natural log of P(N), where n is the total of the counts.

    This item is about numerical hardiness. For the real poll the coefficient is too large for a
    float and the powers are too small, so the formula can't be used as it stands.

    >>> round(multinomial_log_pmf(np.array([500, 300, 200]), np.array([0.5, 0.3, 0.2])), 3)
    -6.993
    """
    return gammaln(counts.sum() + 1) - gammaln(counts + 1).sum() + counts @ np.log(theta)


def binomial_as_multinomial(x: int, n: int, theta: float) -> tuple[np.ndarray, np.ndarray]:
    """Return the (counts, shares), two of each, whose Multinomial probability is a Binomial one.

    The Binomial is that of x successes in n trials, each with chance `theta`, so 0 ≤ x ≤ n. Let the
    successes be the first type.

    >>> binomial_as_multinomial(2, 4, 0.5)
    (array([2, 2]), array([0.5, 0.5]))
    """
    return np.array([x, n - x]), np.array([theta, 1 - theta])


def why_binomial_is_multinomial() -> str:
    """Why does that correspondence turn the Multinomial formula with p = 2 into the Binomial's?

    a) The two counts are independent Binomials, and the second one's probabilities sum to 1.
    b) The two formulas differ for small n, but tend to the same normal law as n grows.
    c) The second count and share follow from the first, and the coefficient is a binomial one.
    d) The factorials cancel when there are two types, which leaves the powers of the shares.
    """
    return "c"


# Explain, symbol by symbol, why the Binomial is the Multinomial with p = 2.
WRITTEN_2A = """
Call a success type 1 and a failure type 2. The number of trials is n in both models, and n₁ = x.
The counts total n, so n₂ = n − x; the shares total 1, so θ₁ = θ and θ₂ = 1 − θ. The coefficient
n! / (x! (n − x)!) is then n choose x, and the powers are θ^x (1 − θ)^(n − x). Two counts that are
not negative total n just when x is one of 0, …, n, so the supports agree as well.
"""
