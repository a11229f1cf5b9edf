"""The Gamma by MCMC.

The incomes y₁, …, yₙ, in thousands of dollars, are independent Gamma(shape α, rate β):

    log p(y | α, β) = α log β − log Γ(α) + (α − 1) log y − βy,    with mean θ = α/β.

A prior (a, b, c, d) means α ~ Gamma(shape a, rate b), independent of β ~ Gamma(shape c, rate d).
The exam's low-information prior has 0.001 for all four. `draws` is an array with one row (α, β) for
each posterior draw. `y` is an array of positive incomes: up to 4,000 generated ones, or the file
that course.toml names. The file that comes with the course is a synthetic stand-in, with n = 842.

To do the exam's analysis, run two chains as in part (c), with a burn-in of 1,000 and 10,000 draws
each, pool them, and pass the result to the other functions.
"""

import math

import numpy as np
from matplotlib.axes import Axes
from numpy.random import Generator


def gamma_step(
    state: tuple[float, float], y: np.ndarray, prior: tuple[float, ...], rng: Generator
) -> tuple[float, float]:
    """Return the (α, β) that follows `state` in a Markov chain that keeps the posterior.

    The method is yours: Gibbs, Metropolis on any scale, slice sampling, one coordinate a call or
    both. Tuning may be fixed, or depend on y and the prior, but must not adapt between calls.

    It must keep the posterior for the exam's data and prior, and for 3 to 4,000 incomes from 1 to
    900 with a, b and c from 1 to 40,000 and d from 20 to 2,000,000. The posterior may be wide, so
    reject any proposal with α ≤ 0 or β ≤ 0; if you draw again instead, the acceptance ratio must
    allow for that. It may be narrow, so a fixed grid will not do. Keep every density on the log
    scale, the prior's too: Γ overflows, and math.lgamma is its log.

    It must also move, on the exam's data and prior only. Of chains that start at posterior draws,
    at least 10% must be more than one posterior SD from their start after 30 calls, in α and in β.
    Mind that β is far smaller than α.

    The check makes 30,000 to 200,000 calls if your chain moves well on small data too, and up
    to a few million if it takes small steps there. Steps in proportion to 1/√n make it quick.
    So does arithmetic in place of scipy.stats: the check then takes a second or two, not a minute.

    >>> alpha, beta = gamma_step((1.3, 0.02), np.array([20.0, 55.0, 130.0]), (2, 1, 2, 50), rng)
    >>> alpha > 0 and beta > 0
    True
    """
    a, b, c, d = prior
    n, rate, sum_logs = len(y), d + float(y.sum()), float(np.log(y).sum())

    def log_marginal(alpha: float) -> float:
        """Of log α, hence a for a − 1. Integrating β out frees α from their strong correlation."""
        over_beta = math.lgamma(c + n * alpha) - n * alpha * math.log(rate)
        return a * math.log(alpha) + (sum_logs - b) * alpha - n * math.lgamma(alpha) + over_beta

    alpha = state[0]
    proposal = alpha * math.exp(3 * rng.standard_normal() / math.sqrt(n + 2 * a))
    if -rng.standard_exponential() < log_marginal(proposal) - log_marginal(alpha):  # log u
        alpha = proposal
    return alpha, rng.standard_gamma(c + n * alpha) / rate


def why_gamma_is_harder() -> str:
    """Why does this model take more work to fit than the lognormal?

    a) The prior for α is not conjugate, so α given β follows no standard law.
    b) The prior for β is not conjugate, so β given α follows no standard law.
    c) α and β are correlated in the posterior, so updating them in turn is invalid.
    d) The priors are so diffuse that the posterior is improper without a constraint.
    """
    return "a"


def gamma_theta_summary(draws: np.ndarray) -> tuple[float, float, float, float]:
    """Return (mean, SD, low, high) of the draws of θ; (low, high) is their central 95% interval.

    The check has 100 to 1,000 draws. Either divisor for the SD passes, as does any rule for
    quantiles.

    >>> np.round(gamma_theta_summary(np.tile([1.5, 0.02], (100, 1))), 2).tolist()
    [75.0, 0.0, 75.0, 75.0]
    """
    theta = draws[:, 0] / draws[:, 1]
    low, high = np.quantile(theta, [0.025, 0.975])
    return theta.mean(), theta.std(), low, high


def gamma_predictive(draws: np.ndarray, rng: Generator) -> np.ndarray:
    """Return draws from the predictive distribution: one new income for each row, in their order.

    There are `count` rows.

    >>> gamma_predictive(np.array([[1.3, 0.016], [1.2, 0.015]]), rng).shape
    (2,)
    """
    return rng.standard_gamma(draws[:, 0]) / draws[:, 1]


def predictive_ratios(y_new: np.ndarray, y: np.ndarray, levels: np.ndarray) -> np.ndarray:
    """Return the mean, SD and quantiles of the predictive draws `y_new`, each over the data's.

    There is a quantile for each of `levels`, in their order. The check has 100 to 1,000 predictive
    draws. Either divisor for the SD passes, as does any rule for quantiles.

    >>> y = np.arange(1.0, 101.0)
    >>> predictive_ratios(2 * y, y, np.array([0.1, 0.9])).tolist()
    [2.0, 2.0, 2.0, 2.0]
    """
    predicted, observed = (np.array([x.mean(), x.std(), *np.quantile(x, levels)]) for x in (y_new, y))
    return predicted / observed


def plot_gamma_qq(y_new: np.ndarray, y: np.ndarray, ax: Axes) -> None:
    """Draw a qq-plot, with the data's quantiles across and those of the predictive draws upwards.

    Each sample has 100 values or more, and their lengths differ. Show at least 9 quantiles, from
    10% or lower to 90% or higher, in the incomes' own units.

    >>> plot_gamma_qq(rng.gamma(2, 40, 500), rng.gamma(2, 40, 100), ax)
    """
    ax.plot(np.sort(y), np.quantile(y_new, (np.arange(len(y)) + 0.5) / len(y)), ".")
    ax.plot([0, y.max()], [0, y.max()], color="grey")
    ax.set(xlabel="Income data", ylabel="Gamma predictions")


def _shape_estimate(y: np.ndarray) -> float:
    """Within 1.5% of α's MLE. With this much data, the posterior is close to that."""
    s = math.log(y.mean()) - np.log(y).mean()
    return (3 - s + math.sqrt((s - 3) ** 2 + 24 * s)) / (12 * s)


def how_gamma_predicts(y: np.ndarray) -> str:
    """Does this model predict the income file, `y`, well? Go by your ratios and your qq-plot.

    a) Yes: the predictive mean is within 5% of the data's, so the shape is about right.
    b) No: the predictive SD is over 25% too large, so high incomes are overpredicted.
    c) No: the predictive SD is over 25% too small, so high incomes are underpredicted.
    d) Yes: the predictive SD is within 25% of the data's, so the spread is about right.
    """
    ratio = y.mean() / math.sqrt(_shape_estimate(y)) / y.std()
    return "b" if ratio > 1.25 else "c" if ratio < 0.75 else "d"


def gamma_dic(draws: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    """Return (DIC, pD) for the Gamma model, by Spiegelhalter's definition.

    The deviance is D(α, β) = −2 Σ log p(yᵢ | α, β), with no term dropped. D̄ is its mean over the
    draws, pD = D̄ − D(mean of α, mean of β), and DIC = D̄ + pD. rjags estimates pD in another way,
    which agrees on large data. The check has 2 to 40 draws, and 3 incomes or more.

    >>> np.round(gamma_dic(np.array([[1.0, 0.02], [2.0, 0.02]]), np.array([20.0, 55, 130])), 3)
    array([32.262,  0.725])
    """
    n, total, sum_logs = len(y), y.sum(), np.log(y).sum()

    def deviance(alpha: float, beta: float) -> float:
        return -2 * (n * (alpha * math.log(beta) - math.lgamma(alpha)) + (alpha - 1) * sum_logs - beta * total)

    mean_deviance = np.mean([deviance(alpha, beta) for alpha, beta in draws.tolist()])
    p_d = mean_deviance - deviance(*draws.mean(axis=0))
    return mean_deviance + p_d, p_d


def which_model_dic_prefers(y: np.ndarray) -> str:
    """On the income file, `y`, what does this DIC say beside the lognormal's from part (c)?

    a) It favours the Gamma model, whose DIC is the better by more than 5.
    b) It favours the lognormal, whose DIC is the better by more than 5.
    c) It favours neither, as the two are within 5 of each other.
    d) It favours neither, as DICs of models that are not nested don't compare.
    """
    # Both have pD near 2, so their DICs differ as their deviances at the MLEs do.
    alpha, w = _shape_estimate(y), np.log(y)
    gamma, _ = gamma_dic(np.array([[alpha, alpha / y.mean()]]), y)
    lognormal = len(y) * (math.log(2 * math.pi * w.var()) + 1 + 2 * w.mean())
    return "a" if gamma < lognormal - 5 else "b" if gamma > lognormal + 5 else "c"


# Does the Gamma model predict well, and why? How does it compare with the lognormal?
WRITTEN_3E = """
A Gamma fit reproduces the sample mean by construction, so θ's posterior is centred there, and the
agreement of the means is no evidence of fit. The SD and the quantiles are the test. Ratios near 1,
and a qq-plot that follows the line y = x, mean good predictions. The Gamma's right tail falls off
exponentially, so any misfit is likeliest among the few highest incomes, where the plot then drops
below the line. It allows very low incomes without stretching that tail, as a lognormal cannot.

Both models have pD near 2, so the difference between their DICs is one of fit, and the smaller DIC
marks the better model. It ranks the two; only the predictive check says whether either is good.
"""
