"""Six answers compared.

Problem 3 has estimated the mean income θ in six ways. Under the Lognormal model θ = exp(μ + σ²/2),
and under the Gamma model θ = α / β. Your functions are passed the earlier parts' results, so they
need none of your earlier code. A question is passed results for the incomes: work its letter out,
or just return it. The incomes that come with the course are a synthetic stand-in.

50 points. To see how you are doing: bayeslings check exam_3j
"""

import numpy as np


def table_row(values: np.ndarray) -> tuple[float, float, float, float]:
    """Summarise simulated values as (mean, SD, low, high), where the ends hold their central 95%.

    There are 100 to 20,000 values, in any order. Either divisor will do for the SD, and any way of
    interpolating a quantile.

    >>> np.round(table_row(np.arange(201.0)), 1)
    array([100. ,  58.2,   5. , 195. ])

    10 points. Tolerance: a relative 1e-06 plus an absolute 1e-10. CPU time allowed: 1 s, plus at
    least 0.25 s a call.
    """
    raise NotImplementedError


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

    20 points. Tolerance: a relative 1e-06 plus an absolute 1e-10. CPU time allowed: 1 s, plus at
    least 0.25 s a call.
    """
    raise NotImplementedError


def rows_to_trust(lognormal_gap: float, gamma_gap: float) -> str:
    """Which rows are the most reliable? Set aside those of any model whose fit is not close.

    You are passed the greatest gap between each fitted CDF and the incomes' own. As in parts (b)
    and (d), a fit is close if that is at most 0.05.

    a) The Lognormal's, the Gamma's, the CLT's and the bootstrap's.
    b) The Lognormal's, the CLT's and the bootstrap's.
    c) The Gamma's, the CLT's and the bootstrap's.
    d) The CLT's and the bootstrap's.

    7 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


def mean_income_conclusion(clt: tuple[float, float], lognormal_estimate: float) -> str:
    """What do you conclude about mean income? You are passed the CLT's interval and row one.

    a) It is probably in the CLT interval, and the Lognormal's estimate lies above that.
    b) It is probably in the CLT interval, and the Lognormal's estimate lies below that.
    c) It is probably in the CLT interval, and the Lognormal's estimate lies within that.
    d) It is probably in the CLT interval, and so are the incomes of about 95% of households.

    6 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


def model_uncertainty_lesson() -> str:
    """What does such a table teach about model uncertainty?

    a) Of two models that disagree, the one with the narrower interval deserves more trust.
    b) A model's interval can lie well away from θ, and more data need not bring it closer.
    c) Two models' estimates of θ can differ, but more data will tend to bring them together.
    d) A posterior under a diffuse prior is wide enough to allow for a poor choice of model.

    7 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


# Which numbers in the table seem most reliable? What do you conclude about mean income in 2009,
# and what does the table show about the risk of choosing a model?
# Write between the quotes. A person reads it. Markdown and $maths$ work.
WRITTEN_3J = r"""
"""
