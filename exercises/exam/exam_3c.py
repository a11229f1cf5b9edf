"""The Lognormal by MCMC.

The incomes y₁, …, yₙ, in thousands of dollars, are independent, and log yᵢ ~ Normal(μ, σ²):

    p(y | μ, σ²) = exp(−(log y − μ)² / (2σ²)) / (y √(2πσ²)),    with mean θ = exp(μ + σ²/2).

A prior (m, s2, a, b) means μ ~ Normal(m, variance s2), independent of the precision
1/σ² ~ Gamma(shape a, rate b). The exam's low-information prior is (0, 1e6, 0.001, 0.001).

`draws` is an array with one row (μ, σ²) for each posterior draw. `y` is an array of positive
incomes: up to 16,000 generated ones, or the file that course.toml names. The file that comes with the
course is a synthetic stand-in, with n = 842.

To do the exam's analysis, run two chains with a burn-in of 1,000 and 50,000 draws each, pool them
with .reshape(-1, 2), and pass the result to the other functions.

60 points. To see how you are doing: bayeslings check exam_3c
"""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from numpy.random import Generator


def lognormal_step(
    state: tuple[float, float], y: np.ndarray, prior: tuple[float, ...], rng: Generator
) -> tuple[float, float]:
    """Return the (μ, σ²) that follows `state` in a Markov chain that keeps the posterior.

    The method is yours: Gibbs, Metropolis on any scale, slice sampling, one coordinate a call or
    both. Tuning may be fixed, or depend on y and the prior, but must not adapt between calls.

    It must keep the posterior for the exam's data and prior, and for 3 to 16,000 incomes from 1 to
    900 with |m| ≤ 9, s2 from 2e-5 to 2, and a and b from 0.01 to 40,000. The posterior may be wide,
    so reject any proposal with σ² ≤ 0; if you draw again instead, the acceptance ratio must allow
    for that. It may be narrow or far from the MLE, so a fixed grid will not do. Keep every density
    on the log scale, the prior's too.

    It must also move, on the exam's data and prior only. Of chains that start at posterior draws,
    at least 10% must be more than one posterior SD from their start after 30 calls, in μ and in σ².

    The check makes 30,000 to 200,000 calls if your chain moves well on small data too, and up
    to a few million if it takes small steps there. Steps in proportion to 1/√n make it quick.
    So does arithmetic in place of scipy.stats: the check then takes a second or two, not a minute.

    >>> mu, sigma2 = lognormal_step((4.0, 1.0), np.array([20.0, 55.0, 130.0]), (3, 1, 2, 2), rng)
    >>> sigma2 > 0
    True

    20 points. CPU time allowed: 1 s, plus at least 50 ms a call.
    """
    raise NotImplementedError


def run_two_chains(
    step: Callable,
    starts: np.ndarray,
    y: np.ndarray,
    prior: tuple[float, ...],
    burn_in: int,
    size: int,
    rng: Generator,
) -> np.ndarray:
    """Run a chain from each of the two rows of `starts`. Return an array of shape (2, size, 2).

    A chain moves by state = step(state, y, prior, rng). Discard the results of its first `burn_in`
    calls, and keep those of the next `size`. The start is not a result. The two chains must not
    share random numbers. The check has 0 ≤ burn_in ≤ 30 and 1 ≤ size ≤ 12.

    >>> starts = np.array([[0.0, 0.0], [5.0, 50.0]])
    >>> run_two_chains(givens.drifting_step, starts, np.ones(3), (10, 1, 1, 1), 2, 2, rng).tolist()
    [[[3.0, 30.0], [4.0, 40.0]], [[8.0, 80.0], [9.0, 90.0]]]

    6 points. Tolerance: a relative 1e-06 plus an absolute 1e-10. CPU time allowed: 1 s, plus at
    least 5 ms a draw.
    """
    raise NotImplementedError


def gaps_from_mle(draws: np.ndarray, mle: tuple[float, float]) -> np.ndarray:
    """Return (posterior mean − MLE) / posterior SD, for μ and for σ². `mle` is that of part (b).

    The check has 2 to 40 draws. Either divisor for the SD passes.

    >>> gaps_from_mle(np.array([[3.0, 1.0], [5.0, 2.0]]), (4.0, 1.5)).tolist()
    [0.0, 0.0]

    3 points. Tolerance: a relative 1e-06 plus an absolute 1e-08. CPU time allowed: 1 s, plus at
    least 0.25 s a call.
    """
    raise NotImplementedError


def why_posterior_means_match_mles() -> str:
    """With hundreds of incomes and the exam's prior, why expect both gaps to be small?

    a) The chain climbs the likelihood during burn-in, and then stays at its peak.
    b) The prior is diffuse, and such a prior puts a posterior's mean at the likelihood's peak.
    c) The likelihood outweighs the prior, and is close to symmetric about its peak.
    d) The run is long, and an average of many draws tends to the likelihood's peak.

    3 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


def lognormal_theta_summary(draws: np.ndarray) -> tuple[float, float, float, float]:
    """Return (mean, SD, low, high) of the draws of θ; (low, high) is their central 95% interval.

    The check has 100 to 1,000 draws. Either divisor for the SD passes, as does any rule for
    quantiles.

    >>> np.round(lognormal_theta_summary(np.tile([3.0, 2.0], (100, 1))), 2).tolist()
    [54.6, 0.0, 54.6, 54.6]

    6 points. Tolerance: a relative 1e-06 plus an absolute 1e-10. CPU time allowed: 1 s, plus at
    least 0.25 s a call.
    """
    raise NotImplementedError


def lognormal_predictive(draws: np.ndarray, rng: Generator) -> np.ndarray:
    """Return draws from the predictive distribution: one new income for each row, in their order.

    There are `count` rows, with σ² up to 6.

    >>> lognormal_predictive(np.array([[4.0, 1.1], [3.9, 1.2]]), rng).shape
    (2,)

    Inputs: count is a whole number from 2 to 5.

    5 points. CPU time allowed: 1 s, plus at least 5 ms a draw.
    """
    raise NotImplementedError


def predictive_table(y_new: np.ndarray, y: np.ndarray, levels: np.ndarray) -> np.ndarray:
    """Return two rows, for the predictive draws `y_new` and then for the data: mean, SD, quantiles.

    There is a quantile for each of `levels`, in their order. The check has 100 to 1,000 predictive
    draws. Either divisor for the SD passes, as does any rule for quantiles.

    >>> predictive_table(np.full(100, 7.0), np.full(120, 5.0), np.array([0.1, 0.9])).tolist()
    [[7.0, 0.0, 7.0, 7.0], [5.0, 0.0, 5.0, 5.0]]

    Inputs: levels holds 1 to 5 numbers from 0.01 to 0.99.

    4 points. Tolerance: a relative 1e-06 plus an absolute 1e-10. CPU time allowed: 1 s, plus at
    least 0.25 s a call.
    """
    raise NotImplementedError


def plot_lognormal_qq(y_new: np.ndarray, y: np.ndarray, ax: Axes) -> None:
    """Draw a qq-plot, with the data's quantiles across and those of the predictive draws upwards.

    Each sample has 100 values or more, and their lengths differ. Show at least 9 quantiles, from
    10% or lower to 90% or higher, in the incomes' own units.

    >>> plot_lognormal_qq(rng.lognormal(4, 1, 500), rng.gamma(2, 40, 100), ax)

    4 points. Only the data drawn on `ax` counts, whichever matplotlib calls draw it. CPU time
    allowed: 1 s, plus at least 5 s a call.
    """
    raise NotImplementedError


def how_lognormal_predicts(y: np.ndarray) -> str:
    """Does this model predict the income file, `y`, well? Go by your table and your qq-plot.

    a) Yes: the predictive SD is within 25% of the data's, so the spread is about right.
    b) No: the predictive SD is over 25% too large, so high incomes are overpredicted.
    c) No: the predictive SD is over 25% too small, so high incomes are underpredicted.
    d) Yes: the two chains agree with each other, so the predictive draws match the data.

    3 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


def lognormal_dic(draws: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    """Return (DIC, pD), by Spiegelhalter's definition.

    The deviance is D(μ, σ²) = −2 Σ log p(yᵢ | μ, σ²), with no term dropped. D̄ is its mean over the
    draws, pD = D̄ − D(mean of μ, mean of σ²), and DIC = D̄ + pD. rjags estimates pD in another way,
    which agrees on large data. The check has 2 to 40 draws, and 3 incomes or more.

    >>> np.round(lognormal_dic(np.array([[3.0, 1.0], [4.0, 2.0]]), np.array([20.0, 55, 130])), 3)
    array([33.913,  0.927])

    6 points. Tolerance: a relative 1e-06 plus an absolute 1e-06. CPU time allowed: 1 s, plus at
    least 0.25 s a call.
    """
    raise NotImplementedError


# Did the posterior means compare with the MLEs as you expected? Does the model predict well? Why?
# Write between the quotes. A person reads it. Markdown and $maths$ work.
WRITTEN_3C = r"""
"""
