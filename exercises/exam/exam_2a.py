"""The Multinomial law.

In October 1988, 1,447 American adults were asked whom they wanted as president: 727 said Bush,
583 Dukakis, and 137 someone else or nobody. When n people are drawn IID from a population with p
types, in shares θ = (θ₁, …, θₚ), their counts N = (n₁, …, nₚ) are Multinomial(n, θ):

    P(N) = n! / (n₁! ⋯ nₚ!) × θ₁^n₁ ⋯ θₚ^nₚ    if n₁ + … + nₚ = n, and 0 otherwise.

`counts` is an integer array of p counts, which may be 0.

10 points. To see how you are doing: bayeslings check exam_2a
"""

import numpy as np


def multinomial_pmf(counts: np.ndarray, n: int, theta: np.ndarray) -> float:
    """Return P(N). The counts total at most 20, and need not total n.

    >>> multinomial_pmf(np.array([1, 1, 0]), 2, np.array([0.5, 0.25, 0.25]))
    0.25

    Inputs: n is a whole number from 1 to 20; theta holds p shares that sum to 1, each at least
    0.01; p is a whole number from 2 to 6.

    3 points. Tolerance: a relative 1e-06 plus an absolute 1e-14. CPU time allowed: 1 s, plus at
    least 0.25 s a call.
    """
    raise NotImplementedError


def multinomial_log_pmf(counts: np.ndarray, theta: np.ndarray) -> float:
    """Return the natural log of P(N), where n is the total of the counts.

    This item is about numerical hardiness. For the real poll the coefficient is too large for a
    float and the powers are too small, so the formula can't be used as it stands.

    >>> round(multinomial_log_pmf(np.array([500, 300, 200]), np.array([0.5, 0.3, 0.2])), 3)
    -6.993

    Inputs: counts holds p whole numbers from 0 to 1,000; theta holds p shares that sum to 1, each
    at least 0.01; p is a whole number from 2 to 6.

    2 points. Tolerance: a relative 1e-06 plus an absolute 1e-10. CPU time allowed: 1 s, plus at
    least 0.25 s a call.
    """
    raise NotImplementedError


def binomial_as_multinomial(x: int, n: int, theta: float) -> tuple[np.ndarray, np.ndarray]:
    """Return the (counts, shares), two of each, whose Multinomial probability is a Binomial one.

    The Binomial is that of x successes in n trials, each with chance `theta`, so 0 ≤ x ≤ n. Let the
    successes be the first type.

    >>> binomial_as_multinomial(2, 4, 0.5)
    (array([2, 2]), array([0.5, 0.5]))

    Inputs: n is a whole number from 0 to 1,500; theta is from 0.01 to 0.99.

    3 points. Tolerance: a relative 1e-06 plus an absolute 1e-10. CPU time allowed: 1 s, plus at
    least 0.25 s a call.
    """
    raise NotImplementedError


def why_binomial_is_multinomial() -> str:
    """Why does that correspondence turn the Multinomial formula with p = 2 into the Binomial's?

    a) The two counts are independent Binomials, and the second one's probabilities sum to 1.
    b) The two formulas differ for small n, but tend to the same normal law as n grows.
    c) The second count and share follow from the first, and the coefficient is a binomial one.
    d) The factorials cancel when there are two types, which leaves the powers of the shares.

    2 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


# Explain, symbol by symbol, why the Binomial is the Multinomial with p = 2.
# Write between the quotes. A person reads it. Markdown and $maths$ work.
WRITTEN_2A = r"""
"""
