import math
import statistics

import numpy as np

from grader.authoring.variants import correct, mistake


def summary(values):
    return [np.mean(values), np.std(values), *np.quantile(values, [0.025, 0.975])]


def right_rows(y, lognormal_fit, lognormal_draws, gamma_fit, gamma_draws, means):
    error = np.std(y, ddof=1) / math.sqrt(len(y))
    return [
        math.exp(lognormal_fit[0] + lognormal_fit[1] / 2),
        summary(np.exp(lognormal_draws @ [1, 0.5])),
        gamma_fit[0] / gamma_fit[1],
        summary(gamma_draws[:, 0] / gamma_draws[:, 1]),
        [np.mean(y), error, np.mean(y) - 1.96 * error, np.mean(y) + 1.96 * error],
        summary(means),
    ]


@mistake("table_row", "The 5% and 95% points hold only 90%. The two tails share the 5% between them.")
def ninety_percent(values):
    return values.mean(), values.std(), *np.quantile(values, [0.05, 0.95])


@mistake("table_row", "That is the Monte Carlo error of the mean. The row wants the SD of the values themselves.")
def monte_carlo_error(values):
    return values.mean(), values.std() / math.sqrt(len(values)), *np.quantile(values, [0.025, 0.975])


@mistake("table_row", "Mean ± 1.96 SD holds the central 95% only for a Normal. Take the values' own quantiles.")
def normal_ends(values):
    return values.mean(), values.std(), values.mean() - 1.96 * values.std(), values.mean() + 1.96 * values.std()


@mistake("table_row", "np.percentile takes levels from 0 to 100. For levels from 0 to 1, use np.quantile.")
def as_percents(values):
    return values.mean(), values.std(), *np.percentile(values, [0.025, 0.975])


@correct("table_row")
def standard_library(values):
    cuts = statistics.quantiles(values.tolist(), n=40)
    return [statistics.fmean(values), statistics.pstdev(values.tolist()), cuts[0], cuts[-1]]


@correct("table_row")
def by_rank(values):
    ordered, n = np.sort(values), len(values)
    return np.array([values.mean(), values.std(ddof=1), ordered[int(0.025 * n)], ordered[int(0.975 * n)]])


@mistake("income_table", "exp(μ) is the Lognormal's median. Its rows need its mean, θ.")
def lognormal_median(y, lognormal_fit, lognormal_draws, gamma_fit, gamma_draws, means):
    return right_rows(y, (lognormal_fit[0], 0), lognormal_draws * [1, 0], gamma_fit, gamma_draws, means)


@mistake("income_table", "β is a rate, so the Gamma's mean is not α times β.")
def rate_as_scale(y, lognormal_fit, lognormal_draws, gamma_fit, gamma_draws, means):
    scaled = gamma_draws ** [1, -1]
    return right_rows(y, lognormal_fit, lognormal_draws, (gamma_fit[0], 1 / gamma_fit[1]), scaled, means)


@mistake("income_table", "The SD of the bootstrap means is already the standard error. Don't divide it again.")
def divided_again(y, lognormal_fit, lognormal_draws, gamma_fit, gamma_draws, means):
    rows = right_rows(y, lognormal_fit, lognormal_draws, gamma_fit, gamma_draws, means)
    rows[5][1] /= math.sqrt(len(y))
    return rows


@mistake("income_table", "The CLT's row needs the standard error of the mean, not the SD of one income.")
def sd_for_se(y, lognormal_fit, lognormal_draws, gamma_fit, gamma_draws, means):
    rows = right_rows(y, lognormal_fit, lognormal_draws, gamma_fit, gamma_draws, means)
    rows[4][1] = np.std(y, ddof=1)
    return rows


@mistake("income_table", "θ at the parameters' means is not θ's posterior mean. Work out θ for each draw first.")
def plugged_in(y, lognormal_fit, lognormal_draws, gamma_fit, gamma_draws, means):
    rows = right_rows(y, lognormal_fit, lognormal_draws, gamma_fit, gamma_draws, means)
    rows[1][0] = math.exp(lognormal_draws.mean(axis=0) @ [1, 0.5])
    rows[3][0] = gamma_draws[:, 0].mean() / gamma_draws[:, 1].mean()
    return rows


@correct("income_table")
def centred_on_the_sample_mean(y, lognormal_fit, lognormal_draws, gamma_fit, gamma_draws, means):
    rows = right_rows(y, lognormal_fit, lognormal_draws, gamma_fit, gamma_draws, means)
    rows[5][0] = np.mean(y)
    return rows


@correct("income_table")
def in_plain_python(y, lognormal_fit, lognormal_draws, gamma_fit, gamma_draws, means):
    def row(values):
        cuts = statistics.quantiles(values, n=40)
        return statistics.fmean(values), statistics.stdev(values), cuts[0], cuts[-1]

    lognormal = [math.exp(mu + sigma2 / 2) for mu, sigma2 in [lognormal_fit, *lognormal_draws.tolist()]]
    gamma = [alpha / beta for alpha, beta in [gamma_fit, *gamma_draws.tolist()]]
    law = statistics.NormalDist(statistics.fmean(y), statistics.stdev(y.tolist()) / math.sqrt(len(y)))
    clt = law.mean, law.stdev, law.inv_cdf(0.025), law.inv_cdf(0.975)
    return lognormal[:1], row(lognormal[1:]), gamma[:1], row(gamma[1:]), clt, row(means.tolist())
