"""Six answers compared.

Problem 3 has estimated the mean income θ in six ways. Under the Lognormal model θ = exp(μ + σ²/2),
and under the Gamma model θ = α / β. Your functions are passed the earlier parts' results, so they
need none of your earlier code. A question is passed results for the incomes: work its letter out,
or just return it. The incomes that come with the course are a synthetic stand-in.
"""

import numpy as np
from scipy.special import ndtri


def table_row(values: np.ndarray) -> tuple[float, float, float, float]:
    """Summarise simulated values as (mean, SD, low, high), where the ends hold their central 95%.

    There are 100 to 20,000 values, in any order. Either divisor will do for the SD, and any way of
    interpolating a quantile.

    >>> np.round(table_row(np.arange(201.0)), 1)
    array([100. ,  58.2,   5. , 195. ])
    """
    low, high = np.quantile(values, [0.025, 0.975])
    return values.mean(), values.std(ddof=1), low, high


def income_table(
    y: np.ndarray,
    lognormal_fit: tuple[float, float],
    lognormal_draws: np.ndarray,
    gamma_fit: tuple[float, float],
    gamma_draws: np.ndarray,
    means: np.ndarray,
) -> list:
    """Return the table of inferences about θ, as a list of these six rows:

        Lognormal ML      the estimate alone: one number
        Lognormal Bayes   (posterior mean, posterior SD, low, high)
        Gamma ML          the estimate alone: one number
        Gamma Bayes       (posterior mean, posterior SD, low, high)
        CLT               (estimate, standard error, low, high)
        Bootstrap         (estimate, standard error, low, high)

    y is the incomes, or a made-up sample of 20 to 60. `lognormal_fit` is the MLEs (μ, σ²), and
    `gamma_fit` the MLEs (α, β). Each row of `lognormal_draws` is a posterior draw of (μ, σ²), and
    each row of `gamma_draws` one of (α, β). `means` holds bootstrap means. These three have 100
    rows or more, and their lengths may differ.

    Intervals are 95%. Simulated values are summarised as in table_row, though the bootstrap's
    estimate may also be ȳ. The CLT's row uses the SD with divisor n − 1, and 1.96 will do.

    >>> y, draws = np.arange(1.0, 21.0), np.tile([2.0, 0.5], (100, 1))
    >>> table = income_table(y, (2.0, 0.5), draws, (2.0, 0.5), draws, rng.normal(10.5, 1.3, 100))
    >>> table[2], np.round(table[4], 2)
    (4.0, array([10.5 ,  1.32,  7.91, 13.09]))
    """
    (mu, sigma2), (alpha, beta) = lognormal_draws.T, gamma_draws.T
    error = y.std(ddof=1) / np.sqrt(len(y))
    reach = ndtri(0.975) * error
    return [
        np.exp(lognormal_fit[0] + lognormal_fit[1] / 2),
        table_row(np.exp(mu + sigma2 / 2)),
        gamma_fit[0] / gamma_fit[1],
        table_row(alpha / beta),
        (y.mean(), error, y.mean() - reach, y.mean() + reach),
        table_row(means),
    ]


def rows_to_trust(lognormal_gap: float, gamma_gap: float) -> str:
    """Which rows are the most reliable? Set aside those of any model whose fit is not close.

    You are passed the greatest gap between each fitted CDF and the incomes' own. As in parts (b)
    and (d), a fit is close if that is at most 0.05.

    a) The Lognormal's, the Gamma's, the CLT's and the bootstrap's.
    b) The Lognormal's, the CLT's and the bootstrap's.
    c) The Gamma's, the CLT's and the bootstrap's.
    d) The CLT's and the bootstrap's.
    """
    if lognormal_gap <= 0.05:
        return "a" if gamma_gap <= 0.05 else "b"
    return "c" if gamma_gap <= 0.05 else "d"


def mean_income_conclusion(clt: tuple[float, float], lognormal_estimate: float) -> str:
    """What do you conclude about mean income? You are passed the CLT's interval and row one.

    a) It is probably in the CLT interval, and the Lognormal's estimate lies above that.
    b) It is probably in the CLT interval, and the Lognormal's estimate lies below that.
    c) It is probably in the CLT interval, and the Lognormal's estimate lies within that.
    d) It is probably in the CLT interval, and so are the incomes of about 95% of households.
    """
    if lognormal_estimate > clt[1]:
        return "a"
    return "b" if lognormal_estimate < clt[0] else "c"


def model_uncertainty_lesson() -> str:
    """What does such a table teach about model uncertainty?

    a) Of two models that disagree, the one with the narrower interval deserves more trust.
    b) A model's interval can lie well away from θ, and more data need not bring it closer.
    c) Two models' estimates of θ can differ, but more data will tend to bring them together.
    d) A posterior under a diffuse prior is wide enough to allow for a poor choice of model.
    """
    return "b"


# Which numbers in the table seem most reliable? What do you conclude about mean income in 2009,
# and what does the table show about the risk of choosing a model?
WRITTEN_3J = """
I trust the CLT and bootstrap rows most: they assume no form for the incomes, and parts (g) to (i)
check that they are valid at this n. The Gamma rows agree with them, as they must for the estimate,
since the Gamma's MLE of θ is the sample mean. I give no weight to the rows of a model that misses
the histogram; the Lognormal's θ depends on σ² through an exponential, so misfit in the left tail
moves its estimate of the mean a long way. My conclusion about mean income is the CLT interval.

Within one model, maximum likelihood and Bayes with a diffuse prior nearly agree. Between models,
answers can differ by more than either's standard error. Each interval takes its model as true, so
the choice of model is a further uncertainty, which shows only if I check fit and try several.
"""
