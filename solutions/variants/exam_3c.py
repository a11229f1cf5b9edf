import math

import numpy as np
from scipy import stats

from grader.authoring.variants import correct, mistake
from grader.feedback import kernels

JACOBIAN = (
    "A Jacobian is missing. A density changes when its variable does: between 1/σ² (which the prior is for), σ², "
    "and log σ² (if you propose on that scale)."
)
NO_PRIOR = "It keeps the posterior that you would get with some or all of the prior left out. Use all of (m, s2, a, b)."
PRECISION = "A precision and a variance are mixed up. s2 and the state's σ² are variances; the Gamma law is for 1/σ²."
SCALE = "A Gamma's rate is passed as its scale, or as scipy's `loc`. numpy and scipy want scale=1 / rate."
SD = "A variance is used as an SD. numpy's and scipy's normal laws take its square root."


DENSITIES = {}


def density(y, prior):
    """Kept between calls, of which a study of rates makes a billion. No two cases share this key."""
    key = len(y), y.item(0), *prior
    return DENSITIES.get(key) or DENSITIES.setdefault(key, new_density(y, prior))


def new_density(y, prior):
    """The log posterior of (μ, σ²)."""
    (m, s2, a, b), w = prior, np.log(y)
    n, total, squares = len(w), float(w.sum()), float(w @ w)

    def at(mu, v):
        rate = b + (squares - 2 * mu * total + n * mu * mu) / 2
        return -(n / 2 + a + 1) * math.log(v) - rate / v - (mu - m) ** 2 / (2 * s2) if v > 0 else -math.inf

    return at


def walk(f, state, step, rng, jacobian=1, tries=1):
    """Metropolis in (μ, log σ²)."""
    for _ in range(tries):
        shift = step * rng.standard_normal()
        new = state[0] + step * rng.standard_normal(), state[1] * math.exp(shift)
        if math.log(rng.random()) < f(*new) - f(*state) + jacobian * shift:
            return new
    return state


def nudge(f, x, step, rng):
    new = x + step * rng.standard_normal()
    return new if math.log(rng.random()) < f(new) - f(x) else x


def draw_mu(v, y, prior, rng, power=-0.5):
    precision = 1 / prior[1] + len(y) / v
    return rng.normal((prior[0] / prior[1] + np.log(y).sum() / v) / precision, precision**power)


def draw_variance(mu, y, prior, rng, power=-1):
    return 1 / rng.gamma(prior[2] + len(y) / 2, (prior[3] + ((np.log(y) - mu) ** 2).sum() / 2) ** power)


def gibbs(state, y, prior, rng, mu_power=-0.5, rate_power=-1):
    v = draw_variance(state[0], y, prior, rng, rate_power)
    return draw_mu(v, y, prior, rng, mu_power), v


def slice_move(f, x, width, rng):
    level, left = f(x) - rng.exponential(), x - width * rng.random()
    right = left + width
    while f(left) > level:
        left -= width
    while f(right) > level:
        right += width
    while f(new := rng.uniform(left, right)) <= level:
        left, right = (new, right) if new < x else (left, new)
    return new


@correct("lognormal_step")
def random_scan_in_loops(state, y, prior, rng):
    (mu, v), (m, s2, a, b), w = state, prior, [math.log(value) for value in y.tolist()]
    if rng.random() < 0.5:
        return [mu, 1 / rng.gamma(a + len(w) / 2, 1 / (b + sum([(x - mu) * (x - mu) for x in w]) / 2))]
    variance = 1 / (1 / s2 + len(w) / v)
    return [rng.normal(variance * (m / s2 + sum(w) / v), math.sqrt(variance)), v]


@correct("lognormal_step", slow=True)
def frozen_gibbs(state, y, prior, rng):
    (m, s2, a, b), w = prior, np.log(y)
    v = stats.invgamma(a + len(y) / 2, scale=b + np.sum((w - state[0]) ** 2) / 2).rvs()
    variance = 1 / (1 / s2 + len(y) / v)
    return np.array([stats.norm(variance * (m / s2 + w.sum() / v), variance**0.5).rvs(), v])


@correct("lognormal_step")
def log_walk(state, y, prior, rng):
    return walk(density(y, prior), state, 2 / math.sqrt(len(y)), rng)


@correct("lognormal_step", slow=True)
def steps_fixed_for_the_exam(state, y, prior, rng):
    f = density(y, prior)
    mu = nudge(lambda mu: f(mu, state[1]), state[0], 0.08, rng)
    return mu, nudge(lambda v: f(mu, v), state[1], 0.12, rng)


@correct("lognormal_step", slow=True)
def slices(state, y, prior, rng):
    f = density(y, prior)
    mu = slice_move(lambda mu: f(mu, state[1]), state[0], 0.2, rng)
    return mu, slice_move(lambda v: f(mu, v), state[1], 0.3, rng)


@mistake("lognormal_step", JACOBIAN, keeps="no Jacobian")
def no_jacobian(state, y, prior, rng):
    return walk(density(y, prior), state, 1.5 / math.sqrt(len(y)), rng, jacobian=0)


@mistake("lognormal_step", JACOBIAN, keeps="no Jacobian", slow=True)
def no_jacobian_small_steps(state, y, prior, rng):
    return walk(density(y, prior), state, 0.04, rng, jacobian=0)


@mistake("lognormal_step", JACOBIAN, keeps="no Jacobian")
def prior_of_the_precision(state, y, prior, rng):
    return walk(density(y, prior), state, 0.3, rng, jacobian=3)


@mistake("lognormal_step", NO_PRIOR, keeps="no prior")
def gibbs_without_prior(state, y, prior, rng):
    return gibbs(state, y, (0, math.inf, 0, 0), rng)


@mistake("lognormal_step", NO_PRIOR, keeps="no prior", slow=True)
def likelihood_alone(state, y, prior, rng):
    return walk(density(y, (0, math.inf, -1, 0)), state, 0.06, rng)


@mistake("lognormal_step", PRECISION, keeps="precision")
def s2_as_precision(state, y, prior, rng):
    return gibbs(state, y, (prior[0], 1 / prior[1], *prior[2:]), rng)


@mistake("lognormal_step", PRECISION, keeps="precision", slow=True)
def s2_as_precision_small_steps(state, y, prior, rng):
    return walk(density(y, (prior[0], 1 / prior[1], *prior[2:])), state, 0.05, rng)


@mistake("lognormal_step", PRECISION, keeps="precision")
def state_holds_precision(state, y, prior, rng):
    mu, v = gibbs(state, y, prior, rng)
    return mu, 1 / v


@mistake("lognormal_step", SCALE, keeps="scale")
def rate_as_scale(state, y, prior, rng):
    return gibbs(state, y, prior, rng, rate_power=1)


@mistake("lognormal_step", SCALE, keeps="scale", slow=True)
def prior_rate_as_scale(state, y, prior, rng):
    return walk(density(y, (*prior[:3], 1 / prior[3])), state, 0.05, rng)


@mistake("lognormal_step", SD, keeps="SD")
def variance_as_sd(state, y, prior, rng):
    return gibbs(state, y, prior, rng, mu_power=-1)


@mistake("lognormal_step", kernels.SIMULTANEOUS)
def stale_gibbs(state, y, prior, rng):
    return draw_mu(state[1], y, prior, rng), draw_variance(state[0], y, prior, rng)


@mistake("lognormal_step", kernels.SIMULTANEOUS, slow=True)
def stale_metropolis(state, y, prior, rng):
    f, (mu, v) = density(y, prior), state
    return nudge(lambda new: f(new, v), mu, 0.1, rng), nudge(lambda new: f(mu, new), v, 0.12, rng)


def stale_sweep(f, state, steps, rng):
    """Both proposals are compared with the density from before the sweep."""
    state, before = list(state), f(*state)
    for k, step in enumerate(steps):
        new = state.copy()
        new[k] += step * rng.standard_normal()
        if math.log(rng.random()) < f(*new) - before:
            state = new
    return state


@mistake("lognormal_step", kernels.STALE_DENSITY, slow=True)
def stale_density(state, y, prior, rng):
    return stale_sweep(density(y, prior), state, (0.08, 0.12), rng)


@mistake("lognormal_step", kernels.STALE_DENSITY, slow=True)
def stale_density_small_steps(state, y, prior, rng):
    return stale_sweep(density(y, prior), state, (0.04, 0.04), rng)


@mistake("lognormal_step", kernels.STALE_DENSITY, slow=True)
def stale_density_scaled_steps(state, y, prior, rng):
    return stale_sweep(density(y, prior), state, [2 / math.sqrt(len(y))] * 2, rng)


@mistake("lognormal_step", kernels.SIMULTANEOUS, slow=True)
def stale_metropolis_small_steps(state, y, prior, rng):
    f, (mu, v) = density(y, prior), state
    return nudge(lambda new: f(new, v), mu, 0.03, rng), nudge(lambda new: f(mu, new), v, 0.04, rng)


@mistake("lognormal_step", kernels.RETRIES)
def retries(state, y, prior, rng):
    return walk(density(y, prior), state, 2.4 / math.sqrt(len(y)), rng, tries=10**9)


@mistake("lognormal_step", kernels.RETRIES, slow=True)
def retries_small_steps(state, y, prior, rng):
    return walk(density(y, prior), state, 0.04, rng, tries=10**9)


def redrawing(state, y, prior, step, rng):
    """A proposal for σ² is drawn again until it is positive, which makes it asymmetric."""
    f = density(y, prior)
    mu = nudge(lambda mu: f(mu, state[1]), state[0], step, rng)
    while (new := state[1] + step * rng.standard_normal()) <= 0:
        pass
    return mu, new if math.log(rng.random()) < f(mu, new) - f(mu, state[1]) else state[1]


@mistake("lognormal_step", kernels.REDRAWS, slow=True)
def redraws_until_positive(state, y, prior, rng):
    return redrawing(state, y, prior, 2 / math.sqrt(len(y)), rng)


@mistake("lognormal_step", kernels.REDRAWS, slow=True)
def redraws_until_positive_small_steps(state, y, prior, rng):
    return redrawing(state, y, prior, 0.08, rng)


def raw_ratio(state, y, prior, step, rng):
    f, new = density(y, prior), state + step * rng.normal(size=2)
    ratio = np.exp(f(*new) - np.log(y).sum()) / np.exp(f(*state) - np.log(y).sum())
    return new, ratio


@mistake("lognormal_step", kernels.UNDERFLOW)
def underflow_never_accepts(state, y, prior, rng):
    new, ratio = raw_ratio(state, y, prior, 2 / math.sqrt(len(y)), rng)
    return new if rng.random() < ratio else state


@mistake("lognormal_step", kernels.UNDERFLOW, slow=True)
def underflow_always_accepts(state, y, prior, rng):
    new, ratio = raw_ratio(state, y, prior, 0.1, rng)
    return new if rng.random() < min(1, ratio) else state


@mistake("lognormal_step", kernels.SECOND_FROZEN)
def variance_never_moves(state, y, prior, rng):
    return draw_mu(state[1], y, prior, rng), state[1]


@mistake("lognormal_step", kernels.FIRST_FROZEN)
def mu_never_moves(state, y, prior, rng):
    return state[0], nudge(lambda v: density(y, prior)(state[0], v), state[1], 0.1, rng)


def path(step, state, y, prior, calls, rng):
    return [state] + [state := step(state, y, prior, rng) for _ in range(calls)]


@mistake("run_two_chains", "The burn-in is kept. Make burn_in + size calls, and keep only the last `size` results.")
def no_burn_in(step, starts, y, prior, burn_in, size, rng):
    return [path(step, start, y, prior, size, rng)[1:] for start in starts]


@mistake("run_two_chains", "Every state comes one call early: the start is counted as a result.")
def counts_the_start(step, starts, y, prior, burn_in, size, rng):
    return [path(step, start, y, prior, burn_in + size - 1, rng)[burn_in:] for start in starts]


@mistake("run_two_chains", "Both chains get the same random numbers. Pass `rng` on, and do not seed anew for each.")
def shared_stream(step, starts, y, prior, burn_in, size, rng):
    seed = rng.integers(2**32)
    return [path(step, start, y, prior, burn_in + size, np.random.default_rng(seed))[-size:] for start in starts]


@correct("run_two_chains")
def spawned_streams(step, starts, y, prior, burn_in, size, rng):
    return [path(step, starts[k], y, prior, burn_in + size, own)[-size:] for k, own in enumerate(rng.spawn(2))]


@correct("run_two_chains")
def in_lockstep(step, starts, y, prior, burn_in, size, rng):
    pairs = [starts := [step(tuple(state), y, prior, rng) for state in starts] for _ in range(burn_in + size)]
    return np.swapaxes(pairs[burn_in:], 0, 1)


@mistake("gaps_from_mle", "The sign is reversed: take the MLE from the posterior mean.")
def mle_minus_mean(draws, mle):
    return (mle - draws.mean(axis=0)) / draws.std(axis=0)


@mistake("gaps_from_mle", "That divides by the posterior variance, not the SD.")
def by_variance(draws, mle):
    return (draws.mean(axis=0) - mle) / draws.var(axis=0)


@mistake("gaps_from_mle", "Without axis=0, the SD pools μ with σ².")
def pooled_sd(draws, mle):
    return (draws.mean(axis=0) - mle) / draws.std()


@correct("gaps_from_mle")
def column_by_column(draws, mle):
    return [(np.mean(draws[:, j]) - mle[j]) / np.std(draws[:, j], ddof=1) for j in range(2)]


@correct("gaps_from_mle")
def standardised_first(draws, mle):
    return tuple(((draws - mle) / np.sqrt(np.diag(np.cov(draws.T)))).mean(axis=0))


def summary(x, levels=(0.025, 0.975), ddof=0, method="linear"):
    return [np.mean(x), np.std(x, ddof=ddof), *np.quantile(x, levels, method=method)]


@mistake("lognormal_theta_summary", "exp(μ) is the median income. θ is the mean.")
def median_income(draws):
    return summary(np.exp(draws[:, 0]))


@mistake("lognormal_theta_summary", "The second column is σ² already: do not square it.")
def squared_again(draws):
    return summary(np.exp(draws[:, 0] + draws[:, 1] ** 2 / 2))


@mistake("lognormal_theta_summary", "That interval holds 90%. A central 95% leaves 2.5% on each side.")
def ninety_percent(draws):
    return summary(np.exp(draws @ [1, 0.5]), [0.05, 0.95])


@correct("lognormal_theta_summary")
def order_statistics(draws):
    return summary([math.exp(mu + v / 2) for mu, v in draws], ddof=1, method="inverted_cdf")


@correct("lognormal_theta_summary")
def scipy_means(draws):
    return summary(stats.lognorm(np.sqrt(draws[:, 1]), scale=np.exp(draws[:, 0])).mean(), method="weibull")


@mistake("lognormal_predictive", "numpy's lognormal takes σ, not σ².")
def variance_for_sigma(draws, rng):
    return rng.lognormal(draws[:, 0], draws[:, 1])


@mistake("lognormal_predictive", "That plugs in the posterior means. Give each draw its own row's parameters.")
def plug_in(draws, rng):
    return rng.lognormal(draws[:, 0].mean(), draws[:, 1].mean() ** 0.5, len(draws))


@mistake("lognormal_predictive", "Those are log incomes.")
def log_incomes(draws, rng):
    return rng.normal(draws[:, 0], np.sqrt(draws[:, 1]))


@correct("lognormal_predictive")
def row_by_row(draws, rng):
    return [np.random.lognormal(mu, math.sqrt(v)) for mu, v in draws]


@correct("lognormal_predictive")
def scipy_lognorm(draws, rng):
    return stats.lognorm.rvs(np.sqrt(draws[:, 1]), scale=np.exp(draws[:, 0]), random_state=rng)


@mistake("predictive_table", "The rows are swapped: the predictive draws come first.")
def data_first(y_new, y, levels):
    return [summary(y, levels), summary(y_new, levels)]


@mistake("predictive_table", "np.percentile takes percents. For levels from 0 to 1, use np.quantile.")
def percents(y_new, y, levels):
    return [summary(x, levels / 100) for x in (y_new, y)]


@mistake("predictive_table", "The second column holds variances, not SDs.")
def variances(y_new, y, levels):
    return [[x.mean(), x.var(), *np.quantile(x, levels)] for x in (y_new, y)]


@correct("predictive_table")
def sample_sds(y_new, y, levels):
    return [summary(x, levels, 1, "weibull") for x in (y_new, y)]


@correct("predictive_table")
def by_sorting(y_new, y, levels):
    return [[sum(x) / len(x), np.std(x), *(sorted(x)[int(p * len(x))] for p in levels)] for x in (y_new, y)]


@mistake("plot_lognormal_qq", "Put the data across, and the predictive draws upwards.")
def data_upwards(y_new, y, ax):
    ax.plot(np.percentile(y_new, range(1, 100)), np.percentile(y, range(1, 100)), ".")


@mistake("plot_lognormal_qq", None)
def unsorted(y_new, y, ax):
    ax.plot(y[:100], y_new[:100], ".")


@mistake("plot_lognormal_qq", None)
def smallest_only(y_new, y, ax):
    ax.plot(np.sort(y)[: len(y_new)], np.sort(y_new)[: len(y)], ".")


@correct("plot_lognormal_qq")
def percentiles_on_log_axes(y_new, y, ax):
    ax.loglog(np.percentile(y, range(1, 100)), np.percentile(y_new, range(1, 100)), "o")


@correct("plot_lognormal_qq")
def like_r_qqplot(y_new, y, ax):
    ax.scatter(np.sort(y), np.quantile(y_new, np.linspace(0, 1, len(y))))


def dic(draws, deviance):
    mean = np.mean([deviance(*row) for row in draws])
    return 2 * mean - deviance(*draws.mean(axis=0)), mean - deviance(*draws.mean(axis=0))


@mistake("lognormal_dic", "That is the deviance of log y. The density of y has a further factor, 1/y.")
def on_the_log_scale(draws, y):
    return dic(draws, lambda mu, v: np.sum(np.log(2 * np.pi * v) + (np.log(y) - mu) ** 2 / v))


@mistake("lognormal_dic", "The constant 2π is dropped. DICs can be compared only if every term is kept.")
def without_two_pi(draws, y):
    return dic(draws, lambda mu, v: np.sum(np.log(v * y**2) + (np.log(y) - mu) ** 2 / v))


@mistake("lognormal_dic", "scipy's lognorm takes σ, not σ².")
def variance_for_shape(draws, y):
    return dic(draws, lambda mu, v: -2 * stats.lognorm.logpdf(y, v, scale=math.exp(mu)).sum())


@correct("lognormal_dic")
def scipy_deviance(draws, y):
    return dic(draws, lambda mu, v: -2 * stats.lognorm.logpdf(y, v**0.5, scale=math.exp(mu)).sum())


@correct("lognormal_dic")
def income_by_income(draws, y):
    return dic(draws, lambda mu, v: sum(math.log(2 * math.pi * v * x * x) + (math.log(x) - mu) ** 2 / v for x in y))
