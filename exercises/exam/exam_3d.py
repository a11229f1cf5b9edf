"""The Gamma's MLE.

The incomes of part (a) are now modelled as IID Gamma(α, β), with shape α and rate β. For y > 0
the density is

    p(y | α, β) = β^α y^(α − 1) exp(−β y) / Γ(α),

and the population mean is θ = α / β.

`alpha` is from 0.5 to 8 and `beta` from 0.001 to 10; or they are the incomes' MLEs. An array y
holds positive values in any order: the incomes, or a made-up sample of 2 to 200 values from 0.01
to 2,000. The incomes that come with the course are a synthetic stand-in.

30 points, and 20 of extra credit. To see how you are doing: bayeslings check exam_3d
"""

import numpy as np
from matplotlib.axes import Axes


def gamma_loglik_term(y: float, alpha: float, beta: float) -> float:
    """The first step to the log-likelihood: return log p(y | α, β), for one y.

    >>> round(gamma_loglik_term(2.0, 3.0, 0.5), 4)
    -2.3863

    Inputs: y is from 0.01 to 40; alpha is from 0.5 to 8; beta is from 0.001 to 10.

    4 points. Tolerance: a relative 1e-06 plus an absolute 1e-10. CPU time allowed: 1 s, plus at
    least 0.25 s a call.
    """
    raise NotImplementedError


def gamma_loglik(alpha: float, beta: float, y: np.ndarray) -> float:
    """Return the log-likelihood of the whole sample, with no term dropped.

    Work in logs throughout: the product of hundreds of densities is too small for a float. No βyᵢ
    is above 600.

    >>> round(gamma_loglik(3.0, 0.5, np.array([2.0, 5.0])), 4)
    -4.44

    Inputs: alpha is from 0.5 to 8; beta is from 0.001 to 10.

    8 points. Tolerance: a relative 1e-06 plus an absolute 1e-10. CPU time allowed: 1 s, plus at
    least 0.25 s a call.
    """
    raise NotImplementedError


def why_no_closed_form() -> str:
    """Why do the MLEs of α and β have no closed form?

    a) The equation for β has β both inside and outside a log, even when α is known.
    b) The log-likelihood has several peaks, so its equations have several roots.
    c) The two equations are coupled, so neither unknown can be eliminated.
    d) The equation for α mixes log α with the derivative of log Γ(α).

    5 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


def plot_gamma_fit(y: np.ndarray, alpha: float, beta: float, ax: Axes) -> None:
    """Draw y's histogram on the density scale, with 50 bins or more, and a density on top.

    The curve is the Gamma(alpha, beta) density, for the parameters given. Draw it across the data:
    at least from y's lower quartile to its 90% point.

    >>> plot_gamma_fit(rng.gamma(2, 40, 500), 2.0, 0.025, ax)

    8 points. Only the data drawn on `ax` counts, whichever matplotlib calls draw it. CPU time
    allowed: 1 s, plus at least 5 s a call.
    """
    raise NotImplementedError


def gamma_fit_verdict(y: np.ndarray, alpha: float, beta: float) -> str:
    """Is this fit to the incomes acceptable? You are passed them and their MLEs.

    For the exam's data, and for the synthetic stand-in, those are about (1.305, 0.01575). Call a
    fit close if its CDF is everywhere within 0.05 of the share of incomes at or below that point.
    Work the letter out, or just return it.

    a) No: it is not close, and its right tail is too heavy (its 99% point is above the data's).
    b) Yes: it is close, as the greatest gap between its CDF and the data's is within the limit.
    c) No: it is not close, and its right tail is too light (its 99% point is below the data's).
    d) Yes: it is close, as maximum likelihood matches the fitted mean to that of the incomes.

    5 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


def gamma_mle(y: np.ndarray) -> tuple[float, float]:
    """Return the MLEs (alpha, beta), found numerically, for 10 values or more.

    The objective is the log-likelihood. With scipy.optimize.minimize, search over log α and log β.
    On α and β themselves, the default method and Powell's often stop short of the peak; there, use
    method="Nelder-Mead", with bounds or an infinite loss to keep both of them positive.

    >>> np.round(gamma_mle(np.array([3.0, 9, 4, 1, 6, 2, 12, 5, 3, 7])), 1)
    array([2.4, 0.5])

    12 points of extra credit. Tolerance: the objective within 0.01 of its best. CPU time allowed: 1
    s, plus at least 1 s a call.
    """
    raise NotImplementedError


def gamma_hessian(alpha: float, beta: float, y: np.ndarray) -> np.ndarray:
    """Return the 2 × 2 matrix of the log-likelihood's second derivatives at (α, β), in that order.

    At the MLEs, minus its inverse estimates their covariance. Use calculus, or finite differences
    with each step in proportion to its parameter, since β may be tiny.

    >>> np.round(gamma_hessian(3.0, 0.5, np.array([2.0, 5.0])), 2)
    array([[ -0.79,   4.  ],
           [  4.  , -24.  ]])

    Inputs: alpha is from 0.5 to 8; beta is from 0.001 to 10.

    8 points of extra credit. Tolerance: a relative 0.01. CPU time allowed: 1 s, plus at least 0.25
    s a call.
    """
    raise NotImplementedError


# Derive the log-likelihood, and explain why its maximum has no closed form. Does this fit look
# acceptable?
# Write between the quotes. A person reads it. Markdown and $maths$ work.
WRITTEN_3D = r"""
"""
