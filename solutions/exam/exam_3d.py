"""The Gamma's MLE.

The incomes of part (a) are now modelled as IID Gamma(α, β), with shape α and rate β. For y > 0
the density is

    p(y | α, β) = β^α y^(α − 1) exp(−β y) / Γ(α),

and the population mean is θ = α / β.

`alpha` is from 0.5 to 8 and `beta` from 0.001 to 10; or they are the incomes' MLEs. An array y
holds positive values in any order: the incomes, or a made-up sample of 2 to 200 values from 0.01
to 2,000. The incomes that come with the course are a synthetic stand-in.
"""

import numpy as np
from matplotlib.axes import Axes
from scipy.special import digamma, gammainc, gammaincinv, gammaln, polygamma


def gamma_loglik_term(y: float, alpha: float, beta: float) -> float:
    """The first step to the log-likelihood: return log p(y | α, β), for one y.

    >>> round(gamma_loglik_term(2.0, 3.0, 0.5), 4)
    -2.3863
    """
    return alpha * np.log(beta) - gammaln(alpha) + (alpha - 1) * np.log(y) - beta * y


def gamma_loglik(alpha: float, beta: float, y: np.ndarray) -> float:
    """Return the log-likelihood of the whole sample, with no term dropped.

    Work in logs throughout: the product of hundreds of densities is too small for a float. No βyᵢ
    is above 600.

    >>> round(gamma_loglik(3.0, 0.5, np.array([2.0, 5.0])), 4)
    -4.44
    """
    n = len(y)
    return n * alpha * np.log(beta) - n * gammaln(alpha) + (alpha - 1) * np.log(y).sum() - beta * y.sum()


def why_no_closed_form() -> str:
    """Why do the MLEs of α and β have no closed form?

    a) The equation for β has β both inside and outside a log, even when α is known.
    b) The log-likelihood has several peaks, so its equations have several roots.
    c) The two equations are coupled, so neither unknown can be eliminated.
    d) The equation for α mixes log α with the derivative of log Γ(α).
    """
    return "d"


def plot_gamma_fit(y: np.ndarray, alpha: float, beta: float, ax: Axes) -> None:
    """Draw y's histogram on the density scale, with 50 bins or more, and a density on top.

    The curve is the Gamma(alpha, beta) density, for the parameters given. Draw it across the data:
    at least from y's lower quartile to its 90% point.

    >>> plot_gamma_fit(rng.gamma(2, 40, 500), 2.0, 0.025, ax)
    """
    ax.hist(y, bins=100, density=True, histtype="stepfilled", alpha=0.6)
    grid = np.geomspace(y.min(), y.max(), 300)
    ax.plot(grid, np.exp(gamma_loglik_term(grid, alpha, beta)))
    ax.set(xlabel="Family income", ylabel="Density")


def gamma_fit_verdict(y: np.ndarray, alpha: float, beta: float) -> str:
    """Is this fit to the incomes acceptable? You are passed them and their MLEs.

    For the exam's data, and for the synthetic stand-in, those are about (1.305, 0.01575). Call a
    fit close if its CDF is everywhere within 0.05 of the share of incomes at or below that point.
    Work the letter out, or just return it.

    a) No: it is not close, and its right tail is too heavy (its 99% point is above the data's).
    b) Yes: it is close, as the greatest gap between its CDF and the data's is within the limit.
    c) No: it is not close, and its right tail is too light (its 99% point is below the data's).
    d) Yes: it is close, as maximum likelihood matches the fitted mean to that of the incomes.
    """
    fitted = gammainc(alpha, beta * np.sort(y))
    shares = np.arange(len(y) + 1) / len(y)
    if max((shares[1:] - fitted).max(), (fitted - shares[:-1]).max()) <= 0.05:
        return "b"
    return "a" if gammaincinv(alpha, 0.99) / beta > np.quantile(y, 0.99) else "c"


def gamma_mle(y: np.ndarray) -> tuple[float, float]:
    """Return the MLEs (alpha, beta), found numerically, for 10 values or more.

    The objective is the log-likelihood. With scipy.optimize.minimize, search over log α and log β.
    On α and β themselves, the default method and Powell's often stop short of the peak; there, use
    method="Nelder-Mead", with bounds or an infinite loss to keep both of them positive.

    >>> np.round(gamma_mle(np.array([3.0, 9, 4, 1, 6, 2, 12, 5, 3, 7])), 1)
    array([2.4, 0.5])
    """
    # For any α the best β is α / ȳ. That leaves log α − ψ(α) = gap, for Newton's method.
    gap = np.log(y.mean()) - np.log(y).mean()
    alpha = 0.5 / gap  # just below the root, from where the steps rise to it
    for _ in range(8):
        alpha -= (np.log(alpha) - digamma(alpha) - gap) / (1 / alpha - polygamma(1, alpha))
    return alpha, alpha / y.mean()


def gamma_hessian(alpha: float, beta: float, y: np.ndarray) -> np.ndarray:
    """Return the 2 × 2 matrix of the log-likelihood's second derivatives at (α, β), in that order.

    At the MLEs, minus its inverse estimates their covariance. Use calculus, or finite differences
    with each step in proportion to its parameter, since β may be tiny.

    >>> np.round(gamma_hessian(3.0, 0.5, np.array([2.0, 5.0])), 2)
    array([[ -0.79,   4.  ],
           [  4.  , -24.  ]])
    """
    return len(y) * np.array([[-polygamma(1, alpha), 1 / beta], [1 / beta, -alpha / beta**2]])


# Derive the log-likelihood, and explain why its maximum has no closed form. Does this fit look
# acceptable?
WRITTEN_3D = """
The observations are independent, so the log-likelihood is the sum over i of
α log β − log Γ(α) + (α − 1) log yᵢ − β yᵢ, which is
n α log β − n log Γ(α) + (α − 1) Σ log yᵢ − β Σ yᵢ.

Setting its derivative in β to zero gives β = α / ȳ. Put that into the derivative in α, and
log α − ψ(α) = log ȳ − mean(log y) is left, where ψ is the derivative of log Γ. No algebra frees α
from ψ, so the root has to be found numerically.

I judge the fit by whether the curve follows the bars at the peak and along the tail. On incomes
the Gamma usually does so much better than the Lognormal, though its tail, which falls
exponentially, leaves too little room for the very largest values.
"""
