import numpy as np
from scipy import special

from grader.authoring.api import Exercise, Item, choice, inputs, matches, seeded

from ._income import INCOME
from ._skewed import any_sample, gamma_fit, lognormal_fit, quantile_ranks, samples

Z = special.ndtri(0.975)


def results_for(y, rng):
    """Arguments of the right kind. The draws are only roughly a posterior's, and a few hundred will do."""
    (mu, sigma2), (alpha, beta), n = lognormal_fit(y), gamma_fit(y), len(y)
    first, second, third = rng.integers(100, 301, 3)
    variances = n * sigma2 / rng.chisquare(n - 1, first)
    shapes = alpha * rng.lognormal(0, 1.3 / np.sqrt(n), second)
    return {
        "y": y,
        "lognormal_fit": (mu, sigma2),
        "lognormal_draws": np.column_stack([rng.normal(mu, np.sqrt(variances / n)), variances]),
        "gamma_fit": (alpha, beta),
        "gamma_draws": np.column_stack([shapes, rng.gamma(n * shapes) / y.sum()]),
        "means": rng.choice(y, (third, n)).mean(axis=1),
    }


def row_limits(values):
    """The least and greatest rows that some convention for the SD and the quantiles gives."""
    ranks = np.array([quantile_ranks(len(values), level) for level in (0.025, 0.975)])
    ends = np.sort(values)[ranks - 1]
    return [np.array([values.mean(), values.std(ddof=side), *ends[:, side]]) for side in (0, 1)]


def table_limits(y, lognormal_fit, lognormal_draws, gamma_fit, gamma_draws, means):
    (mu, sigma2), (alpha, beta) = lognormal_draws.T, gamma_draws.T
    error = y.std(ddof=1) / np.sqrt(len(y))
    clt = np.sort([[y.mean(), error, y.mean() - z * error, y.mean() + z * error] for z in (Z, 1.96)], axis=0)
    bootstrap = row_limits(means)
    bootstrap[0][0], bootstrap[1][0] = sorted([y.mean(), means.mean()])
    rows = [
        [np.exp(lognormal_fit[0] + lognormal_fit[1] / 2)] * 2,
        row_limits(np.exp(mu + sigma2 / 2)),
        [gamma_fit[0] / gamma_fit[1]] * 2,
        row_limits(alpha / beta),
        clt,
        bootstrap,
    ]
    return tuple(zip(*rows, strict=True))


def greatest_gap(fitted):
    """Between the incomes' own CDF and a model's, given at the sorted incomes."""
    shares = np.arange(len(fitted) + 1) / len(fitted)
    return float(max((shares[1:] - fitted).max(), (fitted - shares[:-1]).max()))


ROWS = inputs(values=samples(100, 20_000)).pin(values=np.arange(100.0, 0, -1) ** 2).take(24)
TABLES = (
    inputs(seeded(lambda rng: results_for(any_sample(rng, 20, 60), rng)))
    .pin(**results_for(INCOME, np.random.default_rng(3)))
    .take(10)
)
(MU, SIGMA2), (ALPHA, BETA), SORTED = lognormal_fit(INCOME), gamma_fit(INCOME), np.sort(INCOME)
GAPS = inputs(
    lognormal_gap=greatest_gap(special.ndtr((np.log(SORTED) - MU) / np.sqrt(SIGMA2))),
    gamma_gap=greatest_gap(special.gammainc(ALPHA, BETA * SORTED)),
)
CLT = INCOME.mean() + np.array([-Z, Z]) * INCOME.std(ddof=1) / np.sqrt(len(INCOME))
TRUST = choice(
    GAPS,
    a="An interval is only as good as its model. Go back to how each curve fitted, in parts (b) and (d).",
    b="Go back to parts (b) and (d), and see which of the two curves followed the histogram.",
    c="Go back to parts (b) and (d), and measure each fitted CDF's greatest gap.",
    d="A model that fits well need not be set aside. Go back to parts (b) and (d).",
)
CONCLUSION = choice(
    inputs(clt=tuple(CLT.tolist()), lognormal_estimate=float(np.exp(MU + SIGMA2 / 2))),
    a="Compare the table's first row with the CLT interval's upper end.",
    b="Compare the table's first row with the CLT interval's lower end.",
    c="Compare the table's first row with both ends of the CLT interval.",
    d="The interval is for the population's mean. Single incomes vary about √n times as much.",
)
LESSON = choice(
    a="A narrow interval says that the model is sure, and not that it is right.",
    c="More data narrows each model's interval around that model's own answer, right or wrong.",
    d="Within one model, Bayes and maximum likelihood nearly agree here. Both take the model as given.",
)

EXERCISE = Exercise(
    points=50,
    items=[
        Item("table_row", points=10, checks=[matches(ROWS, between=row_limits)]),
        Item("income_table", points=20, checks=[matches(TABLES, between=table_limits)]),
        Item("rows_to_trust", points=7, checks=[TRUST]),
        Item("mean_income_conclusion", points=6, checks=[CONCLUSION]),
        Item("model_uncertainty_lesson", points=7, checks=[LESSON]),
    ],
)
