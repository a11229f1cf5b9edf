import math
import random
import statistics

import numpy as np
from scipy import special, stats

from grader.authoring.variants import correct, mistake

NO_PRIOR = "The prior is left out. The posterior's parameters are α + N."
COUNTS = "Put the histogram on the density scale: pass density=True."
OTHER_VALUES = "That is a histogram of other values. Draws are rows, quantities are columns, and Python counts from 0."


@mistake("sample_dirichlet", "αⱼ is the Gamma's shape, its first argument. It was passed as the scale.")
def alpha_as_scale(alpha, size, rng):
    g = rng.gamma(1, alpha, (size, len(alpha)))
    return g / g.sum(axis=1, keepdims=True)


@mistake("sample_dirichlet", "Each draw is divided by Σ αⱼ, which is only the mean of its total. Use its own total.")
def over_expected_total(alpha, size, rng):
    return rng.gamma(alpha, 1, (size, len(alpha))) / alpha.sum()


@mistake("sample_dirichlet", "The columns were normalised. It is each row, one draw, that must sum to 1.")
def columns_normalised(alpha, size, rng):
    g = rng.gamma(alpha, 1, (size, len(alpha)))
    return g / g.sum(axis=0)


@mistake("sample_dirichlet", "The second argument of scipy's gamma.rvs is `loc`, a shift. It is not a rate.")
def rate_as_loc(alpha, size, rng):
    g = stats.gamma.rvs(alpha, 1, size=(size, len(alpha)), random_state=rng)
    return g / g.sum(axis=1, keepdims=True)


@mistake("sample_dirichlet", None)
def library_sampler(alpha, size, rng):
    return rng.dirichlet(alpha, size)


@mistake("sample_dirichlet", None)
def padded_shapes(alpha, size, rng):
    g = rng.gamma(alpha + 0.1, 1, (size, len(alpha)))
    return g / g.sum(axis=1, keepdims=True)


@correct("sample_dirichlet")
def gammas_in_a_loop(alpha, size, rng):
    rows = [[random.gammavariate(a, 2.0) for a in alpha] for _ in range(size)]
    return [[g / sum(row) for g in row] for row in rows]


@correct("sample_dirichlet")
def stick_breaking(alpha, size, rng):
    left, columns = np.ones(size), []
    for j in range(len(alpha) - 1):
        columns.append(left * rng.beta(alpha[j], alpha[j + 1 :].sum(), size))
        left = left - columns[-1]
    return np.column_stack([*columns, left])


def with_margin(theta):
    return np.column_stack([theta, theta[:, 0] - theta[:, 1]])


@mistake("poll_posterior_draws", NO_PRIOR)
def draws_without_prior(counts, alpha, size, rng):
    return with_margin(rng.dirichlet(counts, size))


@mistake("poll_posterior_draws", "The last column is θ₂ − θ₃. Python counts from 0, so θ₁ is column 0.")
def margin_from_one(counts, alpha, size, rng):
    theta = rng.dirichlet(alpha + counts, size)
    return np.column_stack([theta, theta[:, 1] - theta[:, 2]])


@mistake("poll_posterior_draws", "γ comes from other draws. Work it out from the θ₁ and θ₂ in its own row.")
def margin_drawn_afresh(counts, alpha, size, rng):
    theta, other = rng.dirichlet(alpha + counts, (2, size))
    return np.column_stack([theta, other[:, 0] - other[:, 1]])


@correct("poll_posterior_draws")
def row_by_row(counts, alpha, size, rng):
    rows = (np.random.dirichlet(alpha + counts) for _ in range(size))
    return [[*theta, theta[0] - theta[1]] for theta in rows]


@correct("poll_posterior_draws")
def frozen_posterior(counts, alpha, size, rng):
    return with_margin(stats.dirichlet(alpha + counts).rvs(size, random_state=rng))


def half_units(means):
    return 0.005 * 10 ** np.floor(np.log10(np.abs(means)))


@mistake("draws_for_three_figures", "That gives three decimal places. Significant figures start at the first non-zero.")
def three_decimals(means, sds):
    return math.ceil(max(1.96 * sds / 0.0005) ** 2)


@mistake("draws_for_three_figures", "That lets one MCSE reach the half unit. It is 1.96 of them that must fit.")
def one_mcse(means, sds):
    return math.ceil(max(sds / half_units(means)) ** 2)


@mistake("draws_for_three_figures", "The MCSE falls as 1/√M, not as 1/M.")
def not_squared(means, sds):
    return math.ceil(max(1.96 * sds / half_units(means)))


@mistake("draws_for_three_figures", "Rounding down leaves M just too small. Round up.")
def rounded_down(means, sds):
    return int(max(1.96 * sds / half_units(means)) ** 2)


@correct("draws_for_three_figures")
def by_exponent(means, sds):
    places = [int(f"{mean:e}".split("e")[1]) - 2 for mean in means]
    return max(math.ceil((3.92 * sd / 10.0**place) ** 2) for sd, place in zip(sds, places, strict=True))


@correct("draws_for_three_figures")
def exact_quantile(means, sds):
    return np.ceil((special.ndtri(0.975) * sds / half_units(means)) ** 2).max()


def table(draws, spread, mcse, levels):
    return np.column_stack([draws.mean(axis=0), spread, mcse, *np.quantile(draws, levels, axis=0)])


@mistake("summarise_poll_draws", "The 5% and 95% quantiles hold only 90% between them.")
def ninety(draws):
    return table(draws, draws.std(axis=0), draws.std(axis=0) / len(draws) ** 0.5, [0.05, 0.95])


@mistake("summarise_poll_draws", "The MCSE divides the SD by the square root of the number of draws.")
def mcse_over_size(draws):
    return table(draws, draws.std(axis=0), draws.std(axis=0) / len(draws), [0.025, 0.975])


@mistake("summarise_poll_draws", "np.percentile takes levels from 0 to 100. np.quantile takes them from 0 to 1.")
def percentile_of_fractions(draws):
    return table(draws, draws.std(axis=0), draws.std(axis=0) / len(draws) ** 0.5, [0.00025, 0.00975])


@correct("summarise_poll_draws")
def order_statistics(draws):
    rows, size = [], len(draws)
    for column in draws.T:
        ordered, mean = sorted(column), statistics.fmean(column)
        sd = math.sqrt(sum((x - mean) ** 2 for x in column) / size)
        rows.append((mean, sd, sd / math.sqrt(size), ordered[int(0.025 * size)], ordered[int(0.975 * size) - 1]))
    return rows


@correct("summarise_poll_draws")
def weibull_quantiles(draws):
    ends = np.percentile(draws, [2.5, 97.5], axis=0, method="weibull")
    return np.array([draws.mean(axis=0), draws.std(axis=0, ddof=1), stats.sem(draws), *ends]).T


@mistake("plot_poll_column", COUNTS)
def column_counts(draws, column, ax):
    ax.hist(draws[:, column], 12)


@mistake("plot_poll_column", OTHER_VALUES)
def row_for_column(draws, column, ax):
    ax.hist(draws[column], 12, density=True)


@mistake("plot_poll_column", OTHER_VALUES)
def column_from_one(draws, column, ax):
    ax.hist(draws[:, column - 1], 12, density=True)


@correct("plot_poll_column")
def default_bins(draws, column, ax):
    ax.hist(draws[:, column], density=True)


@correct("plot_poll_column")
def outline_and_interval(draws, column, ax):
    ax.hist(draws.T[column], 50, density=True, histtype="step")
    for end in np.quantile(draws.T[column], [0.025, 0.975]):
        ax.axvline(end)


def draw_normal(mean, sd, reach, ax):
    x = np.linspace(mean - reach, mean + reach, 101)
    ax.plot(x, np.exp(-(((x - mean) / sd) ** 2) / 2) / (sd * math.sqrt(2 * math.pi)))


@mistake("plot_margin_against_ml", COUNTS)
def margin_counts(margins, estimate, se, ax):
    ax.stairs(*np.histogram(margins, 20))
    draw_normal(estimate, se, 4 * se, ax)


@mistake("plot_margin_against_ml", "The curve's SD is √se. `se` is already an SD, not a variance.")
def se_as_variance(margins, estimate, se, ax):
    ax.stairs(*np.histogram(margins, 20, density=True))
    draw_normal(estimate, math.sqrt(se), 4 * se, ax)


@mistake("plot_margin_against_ml", "The normal density is missing. Draw it on the same Axes as the histogram.")
def no_normal(margins, estimate, se, ax):
    ax.stairs(*np.histogram(margins, 20, density=True))


@correct("plot_margin_against_ml")
def hist_and_scipy(margins, estimate, se, ax):
    ax.hist(margins, 15, density=True)
    x = np.linspace(-1, 1, 400)
    ax.plot(x, stats.norm(estimate, se).pdf(x))


@correct("plot_margin_against_ml")
def curve_across_the_bins(margins, estimate, se, ax):
    _, edges, _ = ax.hist(margins, 25, density=True)
    ax.plot(edges, stats.norm.pdf(edges, estimate, se))


@correct("plot_margin_against_ml")
def two_sds_only(margins, estimate, se, ax):
    draw_normal(estimate, se, 2 * se, ax)
    ax.hist(margins, 30, density=True, histtype="stepfilled")


@mistake("margin_moments", "θ₁ and θ₂ are correlated. The variance of their difference has a covariance term.")
def moments_as_independent(counts, alpha):
    m = (alpha + counts) / (total := sum(alpha + counts))
    return m[0] - m[1], math.sqrt((m[0] * (1 - m[0]) + m[1] * (1 - m[1])) / (total + 1))


@mistake("margin_moments", "The second number is the variance. Take its square root.")
def moments_with_variance(counts, alpha):
    m = (alpha + counts) / (total := sum(alpha + counts))
    return m[0] - m[1], (m[0] + m[1] - (m[0] - m[1]) ** 2) / (total + 1)


@mistake("margin_moments", NO_PRIOR)
def moments_without_prior(counts, alpha):
    m = counts / sum(counts)
    return m[0] - m[1], math.sqrt((m[0] + m[1] - (m[0] - m[1]) ** 2) / (sum(counts) + 1))


@correct("margin_moments")
def by_covariance_matrix(counts, alpha):
    m = (alpha + counts) / (total := sum(alpha + counts))
    contrast = np.array([1, -1] + [0] * (len(m) - 2))
    return contrast @ m, math.sqrt(contrast @ (np.diag(m) - np.outer(m, m)) @ contrast / (total + 1))


@correct("margin_moments")
def by_raw_moments(counts, alpha):
    a, b, total = alpha[0] + counts[0], alpha[1] + counts[1], sum(alpha) + sum(counts)
    square = (a * (a + 1) + b * (b + 1) - 2 * a * b) / (total * (total + 1))
    return [(a - b) / total, (square - ((a - b) / total) ** 2) ** 0.5]


def leads(a, size, rng):
    theta = rng.dirichlet(a, size)
    return theta[:, 0] > theta[:, 1]


def with_mcse(share, size):
    return share, math.sqrt(share * (1 - share) / size)


@mistake("prob_lead", NO_PRIOR)
def lead_without_prior(counts, alpha, size, rng):
    return with_mcse(leads(counts, size, rng).mean(), size)


@mistake("prob_lead", "That is the chance of a majority, θ₁ > 1/2. A lead needs only θ₁ > θ₂.")
def majority(counts, alpha, size, rng):
    return with_mcse(np.mean(rng.dirichlet(alpha + counts, size)[:, 0] > 0.5), size)


@mistake("prob_lead", "The second number is the SD of one draw's indicator. The estimate averages `size` of them.")
def sd_for_mcse(counts, alpha, size, rng):
    ahead = leads(alpha + counts, size, rng)
    return ahead.mean(), ahead.std()


@mistake("prob_lead", "The MCSE has size − 1 under the root, from a sample SD. The formula here has `size`.")
def divisor_of_var(counts, alpha, size, rng):
    ahead = leads(alpha + counts, size, rng)
    return ahead.mean(), ahead.std(ddof=1) / math.sqrt(size)


@mistake("prob_lead", "The estimate is 1 for the real poll, but not for a closer one. Compute it from the arguments.")
def always_certain(counts, alpha, size, rng):
    return 1.0, 0.0


@mistake("prob_lead", None)
def normal_approximation(counts, alpha, size, rng):
    a, b = (alpha + counts)[:2]
    return with_mcse(np.mean(rng.normal(a - b, math.sqrt(a + b), size) > 0), size)


@correct("prob_lead")
def gammas_compared(counts, alpha, size, rng):
    a, b = alpha[0] + counts[0], alpha[1] + counts[1]
    return with_mcse(sum(random.gammavariate(a, 1) > random.gammavariate(b, 1) for _ in range(size)) / size, size)


@correct("prob_lead")
def two_way_share(counts, alpha, size, rng):
    ahead = rng.beta(*(alpha + counts)[:2], size) > 0.5
    return np.array([ahead.mean(), ahead.std() / np.sqrt(size)])


@mistake("prob_lead_exact", "That is P(γ < 0 | N), the other tail.")
def other_tail(counts, alpha):
    return special.betainc(*(alpha + counts)[:2], 0.5)


@mistake("prob_lead_exact", "That is P(θ₁ > 1/2 | N). A lead compares θ₁ with θ₂ alone.")
def exact_majority(counts, alpha):
    a = alpha + counts
    return special.betainc(a[1:].sum(), a[0], 0.5)


@mistake("prob_lead_exact", NO_PRIOR)
def exact_without_prior(counts, alpha):
    return special.betainc(counts[1], counts[0], 0.5)


@correct("prob_lead_exact")
def beta_tail(counts, alpha):
    return stats.beta.sf(0.5, alpha[0] + counts[0], alpha[1] + counts[1])


@correct("prob_lead_exact")
def f_tail(counts, alpha):
    a, b = (alpha + counts)[:2]
    return 1 - special.fdtr(2 * a, 2 * b, b / a)
