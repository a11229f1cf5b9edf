"""A mixed model.

Flashcard 23, why mixed-effects likelihoods are intractable: bayeslings quiz --card 23

Member j of group k gives the observation

    y[k, j] = β · x[k, j] + bₖ + ε[k, j].

Each error ε is Normal(mean 0, standard deviation σ). Each group has one unseen intercept bₖ, with
the heavy-tailed density

    g(b) = 2 / (π s (1 + (b / s)²)²),    where s is `scale` and π is 3.14159….

All the errors and intercepts are independent.

10 points. To see how you are doing: bayeslings check card_23
"""

import numpy as np


def random_intercept_loglik(
    y: np.ndarray,
    x: np.ndarray,
    beta: float,
    sigma: float,
    scale: float,
) -> float:
    """Return the natural log of the density of all of y, given x, β, σ and s. Drop no constant.

    y and x have a row for each group, and a column for each member. Every y − βx lies within ±3, so
    intercepts beyond ±12 add nothing that matters, and no group's density is below 10⁻⁵. Use
    `scipy.integrate.quad`, or a grid as fine as 0.1.

    >>> y, x = np.array([[1.0, 2.0], [0.0, -1.0]]), np.array([[0.0, 1.0], [1.0, 0.0]])
    >>> round(random_intercept_loglik(y, x, 0.5, 1.0, 1.0), 2)
    -5.65

    Inputs: beta is from −2 to 2; sigma is from 0.6 to 1.5; scale is from 0.6 to 2; groups is a
    whole number from 1 to 3; members is a whole number from 1 to 4.

    7 points. Tolerance: an absolute 0.001. CPU time allowed: 1 s, plus at least 2 s a call.
    """
    raise NotImplementedError


def why_mixed_models_are_hard() -> str:
    """Which change to this model would put its likelihood out of reach of quadrature?

    a) Having 5,000 groups in place of 3, each of them with an unseen intercept of its own.
    b) Having 50 covariates in place of one, each with a fixed slope that is to be estimated.
    c) Having 50 groups of 50, with a further unseen effect for each column, across the groups.
    d) Having 50 binary outcomes in each group, tied to its intercept by a logistic link.

    3 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError
