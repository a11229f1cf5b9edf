"""The Lognormal's MLE.

The incomes of part (a) are now modelled as IID Lognormal(μ, σ²), which means that W = log Y is
Normal with mean μ and variance σ². Two facts follow, and extra credit is for showing them:

    (i)  Y's density is exp(−(log y − μ)² / (2σ²)) / (σ y √(2π)) for y > 0, and 0 elsewhere;
    (ii) the population mean is θ = E(Y) = exp(μ + σ²/2).

`mu` is from −1 to 5 and `sigma2`, the variance σ², from 0.2 to 3; or they are the incomes' MLEs.
An array y holds positive values in any order: the incomes, or a made-up sample of 2 to 200 values
from 0.01 to 2,000. The incomes that come with the course are a synthetic stand-in.
"""

import numpy as np
from matplotlib.axes import Axes
from scipy.special import ndtr, ndtri


def _density(y, mu, sigma2):
    return np.exp(-((np.log(y) - mu) ** 2) / (2 * sigma2)) / (y * np.sqrt(2 * np.pi * sigma2))


def lognormal_density(y: float, mu: float, sigma2: float) -> float:
    """Return the density in fact (i) at one number y, which may be zero or negative.

    >>> round(lognormal_density(2.0, 1.0, 0.5), 4)
    0.2567
    """
    return _density(y, mu, sigma2) if y > 0 else 0.0


def lognormal_mean(mu: float, sigma2: float) -> float:
    """Return θ, the mean of Y.

    >>> round(lognormal_mean(1.0, 0.5), 4)
    3.4903
    """
    return np.exp(mu + sigma2 / 2)


def two_routes_to_the_mle() -> str:
    """Fact (i) gives one way to the MLEs: maximise the product of the densities of the yᵢ.
    The definition of the model gives another. What is it?

    a) Fit a Normal to the log yᵢ by maximum likelihood, and keep its two estimates as they are.
    b) Fit a Normal to the yᵢ, and solve for the μ and σ² that give Y that mean and variance.
    c) Fit a Normal to the yᵢ by maximum likelihood, and take the logs of its two estimates.
    d) Fit a Normal to the log yᵢ, and correct its mean by σ²/2 to allow for the change of scale.
    """
    return "a"


def easier_route_to_the_mle() -> str:
    """Which of the two ways is easier, and why?

    a) Fact (i)'s, because the other leaves out a factor 1/y, which shifts the peak.
    b) The definition's, because fact (i)'s equations call for a numerical search.
    c) The definition's, because it turns the problem into one with a known answer.
    d) Fact (i)'s, because the other is an approximation that needs σ² to be small.
    """
    return "c"


def lognormal_mle(y: np.ndarray) -> tuple[float, float]:
    """Return the maximum-likelihood estimates (mu, sigma2).

    >>> np.round(lognormal_mle(np.array([1.0, 2.0, 10.0])), 4)
    array([0.9986, 0.9303])
    """
    w = np.log(y)
    return w.mean(), w.var()


def plot_lognormal_fit(y: np.ndarray, mu: float, sigma2: float, ax: Axes) -> None:
    """Draw y's histogram on the density scale, with 50 bins or more, and a density on top.

    The curve is the Lognormal(mu, sigma2) density, for the parameters given. Draw it across the
    data: at least from y's lower quartile to its 90% point.

    >>> plot_lognormal_fit(rng.lognormal(4, 0.7, 500), 4.0, 0.49, ax)
    """
    ax.hist(y, bins=100, density=True, histtype="stepfilled", alpha=0.6)
    grid = np.geomspace(y.min(), y.max(), 300)
    ax.plot(grid, _density(grid, mu, sigma2))
    ax.set(xlabel="Family income", ylabel="Density")


def lognormal_fit_verdict(y: np.ndarray, mu: float, sigma2: float) -> str:
    """Is the fit to the incomes acceptable? You are passed them and their MLEs.

    To put a number on what the plot shows, call a fit close if its CDF is everywhere within 0.05
    of the share of incomes at or below that point. Work the letter out, or just return it.

    a) Yes: it is close, as maximum likelihood matches the mean and variance of the logged incomes.
    b) Yes: it is close, as the greatest gap between its CDF and the data's is within the limit.
    c) No: it is not close, and its right tail is too light (its 99% point is below the data's).
    d) No: it is not close, and its right tail is too heavy (its 99% point is above the data's).
    """
    fitted = ndtr((np.log(np.sort(y)) - mu) / np.sqrt(sigma2))
    shares = np.arange(len(y) + 1) / len(y)
    if max((shares[1:] - fitted).max(), (fitted - shares[:-1]).max()) <= 0.05:
        return "b"
    return "d" if np.exp(mu + ndtri(0.99) * np.sqrt(sigma2)) > np.quantile(y, 0.99) else "c"


def lognormal_cdf(y: float, mu: float, sigma2: float) -> float:
    """To show fact (i), start from the definition: return P(Y ≤ y), for one number y > 0.

    >>> round(lognormal_cdf(2.0, 1.0, 0.5), 4)
    0.3322
    """
    return ndtr((np.log(y) - mu) / np.sqrt(sigma2))


def source_of_one_over_y() -> str:
    """Differentiating that CDF gives fact (i). Where does the factor 1/y come from?

    a) It is part of the Normal density's own constant, which makes it integrate to 1.
    b) It is the derivative of w = log y, which the chain rule brings out.
    c) It is the derivative of y = exp(w), which the chain rule brings out.
    d) It is the derivative of the exponent −(log y − μ)² / (2σ²), by the chain rule.
    """
    return "b"


def completed_square(t: float, mu: float, sigma2: float) -> tuple[float, float]:
    """To show fact (ii), write E(Yᵗ) = E(exp(tW)) as an integral over w, and tidy its exponent.

    Return the (m, c) for which, at every w,

        t w − (w − μ)² / (2σ²)  =  c − (w − m)² / (2σ²).

    Fact (ii) needs t = 1.

    >>> completed_square(2.0, 1.0, 0.5)
    (2.0, 3.0)
    """
    return mu + t * sigma2, t * mu + t**2 * sigma2 / 2


def last_step_to_the_mean() -> str:
    """So E(Y) = exp(c) ∫ exp(−(w − m)² / (2σ²)) / (σ √(2π)) dw, with t = 1. What ends the proof?

    a) The integrand is the density of a Normal law with a shifted mean, so the integral is 1.
    b) The integrand is centred on m, and E(exp W) = exp(E W), so the integral is exp(m).
    c) The integrand is symmetric about m, so its two halves cancel and leave exp(c).
    d) The integrand is the density of W itself, since m equals μ, so the integral is 1.
    """
    return "a"


# Describe both ways to the MLEs, and say which is easier and why. Does the fit look acceptable?
# For extra credit, show facts (i) and (ii).
WRITTEN_3B = """
One way is to multiply the densities in fact (i), take logs, and set both partial derivatives to
zero. The other is to notice that the log incomes are a Normal sample, whose MLEs are known: their
mean, and their variance with divisor n. The second is easier, and gives the same answer because
the two likelihoods differ by ∏ 1/yᵢ, which holds no parameter.

Log incomes tend to have a long left tail. A Normal can cover it only with a large σ², which makes
the fitted curve peak too early and too high and gives it too heavy a right tail. Where the plot
shows that, the fit is not acceptable, least of all for estimating a mean.

(i) P(Y ≤ y) = Φ((log y − μ)/σ); differentiate, and the chain rule gives the factor 1/(σy).
(ii) In E(exp W), complete the square: exp(μ + σ²/2) comes out, and a Normal density is left,
which integrates to 1.
"""
