import math
import random

import numpy as np
from scipy import stats

from grader.authoring.variants import correct, mistake
from grader.feedback import kernels

JACOBIAN = (
    "A Jacobian is missing or upside down. A proposal on the log scale is not symmetric in the parameter itself, so "
    "the acceptance ratio needs the factor new / old for each parameter that moves that way."
)
NO_PRIOR = "It keeps the posterior that you would get with some or all of the prior left out. Use all of (a, b, c, d)."
SCALE = "A Gamma's rate is used as its scale. β, b and d are rates; numpy and scipy take a scale, which is 1 / rate."


DENSITIES = {}


def density(y, prior, power=1):
    """Kept between calls, of which a study of rates makes a billion. No two cases share this key."""
    key = len(y), y.item(0), *prior, power
    return DENSITIES.get(key) or DENSITIES.setdefault(key, new_density(y, prior, power))


def new_density(y, prior, power):
    (a, b, c, d), n, total, logs = prior, len(y), float(y.sum()), float(np.log(y).sum())

    def at(alpha, beta):
        if alpha <= 0 or beta <= 0:
            return -math.inf
        fit = n * (alpha * power * math.log(beta) - math.lgamma(alpha)) + (alpha - 1) * logs - beta**power * total
        return fit + (a - 1) * math.log(alpha) - b * alpha + (c - 1) * math.log(beta) - d * beta

    return at


def walk(f, state, step, rng, jacobian=1, tries=1):
    """Metropolis in (log α, log β)."""
    for _ in range(tries):
        first, second = step * rng.standard_normal(), step * rng.standard_normal()
        new = state[0] * math.exp(first), state[1] * math.exp(second)
        if math.log(rng.random()) < f(*new) - f(*state) + jacobian * (first + second):
            return new
    return state


def move_alpha(state, y, prior, step, rng, jacobian=1):
    f, shift = density(y, prior), step * rng.standard_normal()
    new = state[0] * math.exp(shift)
    return new if math.log(rng.random()) < f(new, state[1]) - f(*state) + jacobian * shift else state[0]


def draw_beta(alpha, y, prior, rng, power=-1):
    return rng.gamma(prior[2] + len(y) * alpha, (prior[3] + y.sum()) ** power)


def sweep(state, y, prior, step, rng, jacobian=1, power=-1):
    alpha = move_alpha(state, y, prior, step, rng, jacobian)
    return alpha, draw_beta(alpha, y, prior, rng, power)


@correct("gamma_step")
def metropolis_within_gibbs(state, y, prior, rng):
    return sweep(state, y, prior, 2 / math.sqrt(len(y)), rng)


@correct("gamma_step", slow=True)
def random_scan_in_loops(state, y, prior, rng):
    (alpha, beta), (a, b, c, d) = state, prior
    if random.random() < 0.5:
        return [alpha, random.gammavariate(c + len(y) * alpha, 1 / (d + sum(y.tolist())))]
    new = abs(random.gauss(alpha, 2 / math.sqrt(len(y))))  # reflection keeps the proposal symmetric
    change = (a - 1) * math.log(new / alpha) - b * (new - alpha) - len(y) * (math.lgamma(new) - math.lgamma(alpha))
    for value in y.tolist():
        change += (new - alpha) * math.log(beta * value)
    return [new if random.random() < math.exp(change) else alpha, beta]


@correct("gamma_step", slow=True)
def frozen_scipy(state, y, prior, rng):
    (alpha, beta), (a, b, c, d) = state, prior
    pair = np.array([alpha, alpha * math.exp(rng.normal(0, 2 / math.sqrt(len(y))))])
    old, new = stats.gamma.logpdf(y[:, None], pair, scale=1 / beta).sum(axis=0) + a * np.log(pair) - b * pair
    alpha = pair[int(math.log(rng.random()) < new - old)]
    return np.array([alpha, stats.gamma(c + len(y) * alpha, scale=1 / (d + y.sum())).rvs(random_state=rng)])


@correct("gamma_step")
def log_walk(state, y, prior, rng):
    return walk(density(y, prior), state, 1.5 / math.sqrt(len(y)), rng)


@correct("gamma_step", slow=True)
def steps_fixed_for_the_exam(state, y, prior, rng):
    f, new = density(y, prior), (rng.normal(state[0], 0.06), rng.normal(state[1], 0.0008))
    return new if rng.random() < math.exp(f(*new) - f(*state)) else state


@correct("gamma_step", slow=True)
def slice_by_shrinking(state, y, prior, rng):
    f, (alpha, beta) = density(y, prior), state
    level, left = f(alpha, beta) - rng.exponential(), alpha - 2 * rng.random()
    right = left + 2
    while f(new := rng.uniform(left, right), beta) <= level:
        left, right = (new, right) if new < alpha else (left, new)
    return new, draw_beta(new, y, prior, rng)


@mistake("gamma_step", JACOBIAN, keeps="no Jacobian")
def no_jacobians(state, y, prior, rng):
    return walk(density(y, prior), state, 1.5 / math.sqrt(len(y)), rng, jacobian=0)


@mistake("gamma_step", JACOBIAN, keeps="no Jacobian", slow=True)
def no_jacobians_small_steps(state, y, prior, rng):
    return walk(density(y, prior), state, 0.04, rng, jacobian=0)


@mistake("gamma_step", JACOBIAN, keeps="no Jacobian")
def no_jacobian_in_a_sweep(state, y, prior, rng):
    return sweep(state, y, prior, 0.5, rng, jacobian=0)


@mistake("gamma_step", JACOBIAN, keeps="no Jacobian", slow=True)
def no_jacobian_in_a_slow_sweep(state, y, prior, rng):
    return sweep(state, y, prior, 0.05, rng, jacobian=0)


@mistake("gamma_step", JACOBIAN, keeps="no Jacobian")
def one_jacobian_of_two(state, y, prior, rng):
    f = density(y, prior)
    return walk(lambda alpha, beta: f(alpha, beta) + math.log(alpha), state, 0.2, rng, jacobian=0)


@mistake("gamma_step", NO_PRIOR, keeps="no prior")
def neither_prior_nor_jacobian_for_alpha(state, y, prior, rng):
    return sweep(state, y, (1, 0, *prior[2:]), 0.2, rng, jacobian=0)


@mistake("gamma_step", NO_PRIOR, keeps="no prior")
def beta_without_prior(state, y, prior, rng):
    return sweep(state, y, (*prior[:2], 0, 0), 0.5, rng)


@mistake("gamma_step", NO_PRIOR, keeps="no prior")
def likelihood_alone(state, y, prior, rng):
    return sweep(state, y, (1, 0, 1, 0), 2 / math.sqrt(len(y)), rng)


@mistake("gamma_step", NO_PRIOR, keeps="no prior", slow=True)
def likelihood_alone_small_steps(state, y, prior, rng):
    return walk(density(y, (0, 0, 0, 0)), state, 0.05, rng)


@mistake("gamma_step", NO_PRIOR, keeps="no prior")
def alpha_without_prior(state, y, prior, rng):
    return sweep(state, y, (1, 0, *prior[2:]), 0.3, rng)


@mistake("gamma_step", SCALE, keeps="scale")
def beta_drawn_with_rate(state, y, prior, rng):
    return sweep(state, y, prior, 2 / math.sqrt(len(y)), rng, power=1)


@mistake("gamma_step", SCALE, keeps="scale")
def beta_drawn_first_with_rate(state, y, prior, rng):
    beta = draw_beta(state[0], y, prior, rng, power=1)
    return move_alpha((state[0], beta), y, prior, 0.04, rng), beta


@mistake("gamma_step", SCALE, keeps="scale", slow=True)
def prior_rates_as_scales(state, y, prior, rng):
    return walk(density(y, (prior[0], 1 / prior[1], prior[2], 1 / prior[3])), state, 0.06, rng)


@mistake("gamma_step", SCALE, keeps="scale")
def b_as_scale(state, y, prior, rng):
    return sweep(state, y, (prior[0], 1 / prior[1], *prior[2:]), 0.4, rng)


@mistake("gamma_step", SCALE, keeps="scale", slow=True)
def likelihood_with_scale(state, y, prior, rng):
    return walk(density(y, prior, power=-1), state, 0.1, rng)


@mistake("gamma_step", SCALE, keeps="scale", slow=True)
def every_rate_as_scale(state, y, prior, rng):
    return walk(density(y, (prior[0], 1 / prior[1], prior[2], 1 / prior[3]), power=-1), state, 0.2, rng)


@mistake("gamma_step", kernels.SIMULTANEOUS)
def stale_alpha(state, y, prior, rng):
    return move_alpha(state, y, prior, 2 / math.sqrt(len(y)), rng), draw_beta(state[0], y, prior, rng)


@mistake("gamma_step", kernels.SIMULTANEOUS, slow=True)
def stale_alpha_small_steps(state, y, prior, rng):
    return move_alpha(state, y, prior, 0.02, rng), draw_beta(state[0], y, prior, rng)


def stale_betas_density(state, y, prior, alpha_step, beta_step, rng):
    """Both proposals are compared with the density from before the sweep."""
    f, (alpha, beta) = density(y, prior), state
    before = f(alpha, beta)
    new_alpha, new_beta = alpha + alpha_step * rng.standard_normal(), beta + beta_step * rng.standard_normal()
    alpha = new_alpha if math.log(rng.random()) < f(new_alpha, beta) - before else alpha
    return alpha, new_beta if math.log(rng.random()) < f(alpha, new_beta) - before else beta


@mistake("gamma_step", kernels.STALE_DENSITY, slow=True)
def stale_density(state, y, prior, rng):
    return stale_betas_density(state, y, prior, 0.06, 0.001, rng)


@mistake("gamma_step", kernels.STALE_DENSITY, slow=True)
def stale_density_small_steps(state, y, prior, rng):
    return stale_betas_density(state, y, prior, 0.02, 0.0003, rng)


def redrawing(state, y, prior, step, rng):
    """A proposal for α is drawn again until it is positive, which makes it asymmetric."""
    f, (alpha, beta) = density(y, prior), state
    while (new := alpha + step * rng.standard_normal()) <= 0:
        pass
    alpha = new if math.log(rng.random()) < f(new, beta) - f(alpha, beta) else alpha
    return alpha, draw_beta(alpha, y, prior, rng)


@mistake("gamma_step", kernels.REDRAWS)
def redraws_until_positive(state, y, prior, rng):
    return redrawing(state, y, prior, 2 / math.sqrt(len(y)), rng)


@mistake("gamma_step", kernels.REDRAWS, slow=True)
def redraws_until_positive_small_steps(state, y, prior, rng):
    return redrawing(state, y, prior, 0.08, rng)


@mistake("gamma_step", kernels.RETRIES)
def retries(state, y, prior, rng):
    return walk(density(y, prior), state, 2 / math.sqrt(len(y)), rng, tries=10**9)


@mistake("gamma_step", kernels.RETRIES, slow=True)
def retries_small_steps(state, y, prior, rng):
    return walk(density(y, prior), state, 0.04, rng, tries=10**9)


@mistake("gamma_step", kernels.UNDERFLOW)
def underflow_never_accepts(state, y, prior, rng):
    f, new = density(y, prior), state + rng.normal(0, [1.5, 0.02]) / math.sqrt(len(y))
    return new if rng.random() < np.exp(f(*new)) / np.exp(f(*state)) else state


@mistake("gamma_step", kernels.UNDERFLOW, slow=True)
def underflow_always_accepts(state, y, prior, rng):
    f, new = density(y, prior), state + rng.normal(0, [0.1, 0.001])
    return new if rng.random() < min(1, np.exp(f(*new)) / np.exp(f(*state))) else state


@mistake("gamma_step", kernels.FIRST_FROZEN)
def alpha_never_moves(state, y, prior, rng):
    return state[0], draw_beta(state[0], y, prior, rng)


@mistake("gamma_step", kernels.SECOND_FROZEN)
def beta_never_moves(state, y, prior, rng):
    return move_alpha(state, y, prior, 0.05, rng), state[1]


def describe(x, levels=(0.025, 0.975), ddof=0, method="linear"):
    return np.append([np.mean(x), np.std(x, ddof=ddof)], np.quantile(x, levels, method=method))


@mistake("gamma_theta_summary", "β is a rate, so the mean income is not αβ.")
def product(draws):
    return describe(draws[:, 0] * draws[:, 1])


@mistake("gamma_theta_summary", "The ratio of the means is not the mean of the ratios. Work out θ for each draw.")
def ratio_of_means(draws):
    return [draws[:, 0].mean() / draws[:, 1].mean(), *describe(draws[:, 0] / draws[:, 1])[1:]]


@mistake("gamma_theta_summary", "Mean ± 1.96 SD assumes a normal posterior. Take quantiles of the draws.")
def normal_interval(draws):
    mean, sd, *_ = describe(draws[:, 0] / draws[:, 1])
    return mean, sd, mean - 1.96 * sd, mean + 1.96 * sd


@correct("gamma_theta_summary")
def nearest_draws(draws):
    return describe([alpha / beta for alpha, beta in draws], ddof=1, method="closest_observation")


@correct("gamma_theta_summary")
def frozen_means(draws):
    return describe(stats.gamma(draws[:, 0], scale=1 / draws[:, 1]).mean(), method="hazen")


@mistake("gamma_predictive", "β is a rate, and numpy's gamma takes a scale, 1/β.")
def rate_for_scale(draws, rng):
    return rng.gamma(draws[:, 0], draws[:, 1])


@mistake("gamma_predictive", "scipy's second argument is `loc`, a shift. Pass scale=1/β by name.")
def rate_for_loc(draws, rng):
    return stats.gamma.rvs(draws[:, 0], draws[:, 1], random_state=rng)


@mistake("gamma_predictive", "That uses the posterior means throughout. Each new income needs its own row's α and β.")
def at_the_means(draws, rng):
    return rng.gamma(draws[:, 0].mean(), 1 / draws[:, 1].mean(), len(draws))


@correct("gamma_predictive")
def standard_library(draws, rng):
    return [random.gammavariate(alpha, 1 / beta) for alpha, beta in draws]


@correct("gamma_predictive")
def by_quantiles(draws, rng):
    return stats.gamma.ppf(rng.random(len(draws)), draws[:, 0], scale=1 / draws[:, 1])


@mistake("predictive_ratios", "The ratios are upside down: the data go underneath.")
def upside_down(y_new, y, levels):
    return describe(y, levels) / describe(y_new, levels)


@mistake("predictive_ratios", "The levels run from 0 to 1, and np.percentile expects 0 to 100.")
def levels_as_percents(y_new, y, levels):
    return describe(y_new, levels / 100) / describe(y, levels / 100)


@mistake("predictive_ratios", "The second number compares variances, not SDs.")
def variance_ratio(y_new, y, levels):
    return [y_new.mean() / y.mean(), y_new.var() / y.var(), *(np.quantile(y_new, levels) / np.quantile(y, levels))]


@correct("predictive_ratios")
def other_conventions(y_new, y, levels):
    return describe(y_new, levels, 1, "median_unbiased") / describe(y, levels, 1, "median_unbiased")


@correct("predictive_ratios")
def one_at_a_time(y_new, y, levels):
    quantiles = [sorted(y_new)[int(p * len(y_new))] / sorted(y)[int(p * len(y))] for p in levels]
    return [np.mean(y_new) / np.mean(y), np.std(y_new) / np.std(y), *quantiles]


@mistake("plot_gamma_qq", "The data go across, and the predictive draws upwards.")
def predictions_across(y_new, y, ax):
    ax.scatter(np.quantile(y_new, np.linspace(0, 1, len(y))), np.sort(y))


@mistake("plot_gamma_qq", None)
def predictions_unsorted(y_new, y, ax):
    ax.scatter(np.percentile(y, range(100)), y_new[:100])


@mistake("plot_gamma_qq", None)
def against_the_normal(y_new, y, ax):
    stats.probplot(y_new, plot=ax)


@correct("plot_gamma_qq")
def deciles(y_new, y, ax):
    ax.plot(np.percentile(y, range(10, 100, 10)), np.percentile(y_new, range(10, 100, 10)), "o-")


@correct("plot_gamma_qq")
def with_a_diagonal(y_new, y, ax):
    ax.axline((0, 0), slope=1)
    ax.scatter(*(np.quantile(x, np.linspace(0.005, 0.995, 200), method="nearest") for x in (y, y_new)))


def deviances(draws, y, power=-1):
    """At each draw, and at their mean."""
    rows = np.vstack([draws, draws.mean(axis=0)])
    values = -2 * stats.gamma.logpdf(y[:, None], rows[:, 0], scale=rows[:, 1] ** power).sum(axis=0)
    return values[:-1], values[-1]


@mistake("gamma_dic", "β is a rate, and scipy's gamma takes a scale, 1/β.")
def deviance_with_scale(draws, y):
    each, at_mean = deviances(draws, y, power=1)
    return 2 * each.mean() - at_mean, each.mean() - at_mean


@mistake("gamma_dic", "Half the deviance's variance is Gelman's pD. This item asks for Spiegelhalter's.")
def half_the_variance(draws, y):
    each, _ = deviances(draws, y)
    return each.mean() + each.var() / 2, each.var() / 2


@mistake("gamma_dic", "pD is added to the deviance at the mean, which gives only D̄. Add it to D̄.")
def penalty_once(draws, y):
    each, at_mean = deviances(draws, y)
    return each.mean(), each.mean() - at_mean


@correct("gamma_dic")
def from_the_plug_in(draws, y):
    each, at_mean = deviances(draws, y)
    return [at_mean + 2 * (each - at_mean).mean(), (each - at_mean).mean()]


@correct("gamma_dic")
def in_loops(draws, y):
    def deviance(a, b):
        return -2 * sum(math.log(b**a / math.gamma(a) * x ** (a - 1) * math.exp(-b * x)) for x in y)

    mean, at_mean = sum(deviance(a, b) for a, b in draws) / len(draws), deviance(*np.mean(draws, axis=0))
    return 2 * mean - at_mean, mean - at_mean
