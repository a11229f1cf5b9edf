from functools import partial

import numpy as np
from scipy import stats

from grader.authoring.api import (
    Exercise,
    Item,
    choice,
    draws_from,
    given,
    inputs,
    integers,
    laws,
    matches,
    reals,
    seeded,
    vectors,
    view,
)

from ._fits import (
    QQ_PLOT,
    comparison_check,
    evenly,
    incomes,
    kernel_checks,
    on_grid,
    pinned,
    summary_band,
    with_rejections,
)
from ._income import INCOME

FLAT = 1e12  # a prior variance that says nothing


def posterior(y, prior, size, rng, cells=2**13):
    """log σ² from its marginal, with μ integrated out; then μ given σ²."""
    (m, s2, a, b), w, n = prior, np.log(y), len(y)

    def marginal(t):
        spread = s2 + np.exp(t) / n
        gap = np.log(spread) + (w.mean() - m) ** 2 / spread
        return -(a + (n - 1) / 2) * t - (b + n * w.var() / 2) * np.exp(-t) - gap / 2

    [sigma2] = np.exp(on_grid(marginal, size, rng, cells=(cells,), reach=25))
    precision = 1 / s2 + n / sigma2
    return np.column_stack([rng.normal((m / s2 + w.sum() / sigma2) / precision, precision**-0.5), sigma2])


def with_prior(change):
    """Most wrong targets are the posterior under some other prior."""
    return lambda y, prior, size, rng: posterior(y, change(*prior), size, rng)


def variance_as_sd(y, prior, size, rng):
    """The likelihood takes σ² for its SD."""
    (m, s2, a, b), w = prior, np.log(y)

    def log_density(mu, t):
        fit = 2 * t + (w.var() + (w.mean() - mu) ** 2) * np.exp(-2 * t)
        return -len(w) * fit / 2 - (mu - m) ** 2 / (2 * s2) - a * t - b * np.exp(-t)

    mu, t = on_grid(log_density, size, rng, cells=(400, 400))
    return np.column_stack([mu, np.exp(t)])


def sweeps(sd=lambda precision: precision**-0.5, tau=lambda shape, rate, rng: rng.gamma(shape, 1 / rate)):
    """Where Gibbs sweeps with one wrong draw settle. The conditionals then disagree, so their order matters."""

    def sample(y, prior, size, rng, mu_last):
        (m, s2, a, b), w, n = prior, np.log(y), len(y)
        mu, sigma2 = posterior(y, prior, size, rng).T
        for _ in range(16):
            sigma2 = 1 / tau(a + n / 2, b + n * (w.var() + (w.mean() - mu) ** 2) / 2, rng)
            precision = 1 / s2 + n / sigma2
            before, mu = mu, rng.normal((m / s2 + w.sum() / sigma2) / precision, sd(precision))
        return np.column_stack([np.where(rng.random(size) < mu_last, mu, before), sigma2])

    return [partial(sample, mu_last=chance) for chance in (0, 0.5, 1)]  # a random scan ends on μ half the time


RIVALS = {
    "no Jacobian": [
        with_prior(lambda m, s2, a, b: (m, s2, a + 1, b)),  # of log σ²
        with_prior(lambda m, s2, a, b: (m, s2, a - 2, b)),  # of 1/σ²
        with_prior(lambda m, s2, a, b: (m, s2, a - 1, b)),  # of both
    ],
    "no prior": [
        with_prior(lambda m, s2, a, b: (m, FLAT, -1, 0)),  # flat in σ²
        with_prior(lambda m, s2, a, b: (m, FLAT, 0, 0)),  # in log σ²
        with_prior(lambda m, s2, a, b: (m, FLAT, 1, 0)),  # in 1/σ²
        with_prior(lambda m, s2, a, b: (m, FLAT, a, b)),
        with_prior(lambda m, s2, a, b: (m, s2, 0, 0)),
        with_prior(lambda m, s2, a, b: (m, s2, -1, 0)),
    ],
    "precision": [
        with_prior(lambda m, s2, a, b: (m, 1 / s2, a, b)),
        lambda y, prior, size, rng: posterior(y, prior, size, rng) ** [1, -1],
        *sweeps(sd=np.sqrt),
        *sweeps(sd=lambda precision: precision),
        *sweeps(tau=lambda shape, rate, rng: 1 / rng.gamma(shape, 1 / rate)),
    ],
    "scale": [
        with_prior(lambda m, s2, a, b: (m, s2, a, 1 / b)),
        *sweeps(tau=lambda shape, rate, rng: rng.gamma(shape, rate)),
        *sweeps(tau=lambda shape, rate, rng: rng.gamma(shape, size=len(rate)) + rate),  # scipy's loc
    ],
    "SD": [
        with_prior(lambda m, s2, a, b: (m, s2**2, a, b)),
        variance_as_sd,
        *sweeps(sd=lambda precision: 1 / precision),
    ],
}


def small_problem(rng):
    y = np.clip(rng.lognormal(rng.uniform(3, 5), rng.uniform(0.7, 1.4), rng.integers(3, 7)), 1, 900).round(1)
    m = np.log(y).mean() + rng.choice([-1, 1]) * rng.uniform(1, 2)
    return {"y": y, "prior": tuple(np.round([m, *rng.uniform([0.2, 1.5, 0.3], [2, 3, 3])], 2).tolist())}


def pinched(width):
    shape = float(round(width**-2))
    return inputs(y=evenly(stats.lognorm(0.7, scale=66), 100), prior=(4.2, 1 / shape, shape, shape / 2))


def correlated(n, sigma):
    """The prior pulls μ far from the data, which makes σ² depend on it."""
    prior = (round(4.19 - 3 * sigma, 2), round(2.56 * sigma**2 / n, 6), 2.0, 0.5)
    return inputs(y=evenly(stats.lognorm(sigma, scale=66), n), prior=prior)


def near_zero(sigma):
    return inputs(y=evenly(stats.lognorm(sigma, scale=66), 3), prior=(4.2, round(sigma**2, 3), 0.5, round(sigma**2, 3)))


SCALES = [(50, 0.5), (100, 0.2), (300, 0.5), (1000, 0.45), (1800, 0.7), (4000, 0.3), (16_000, 0.6)]


def corner_data(_size, _centre, _spread, rng):
    return np.clip(rng.lognormal(_centre, _spread, _size), 1, 900).round(2)


def is_tame(y, prior):
    """Whether σ² stays where a slice sampler of fixed width can step across it."""
    return np.ptp(y) > 0.1 and np.median(posterior(y, prior, 9, np.random.default_rng(0), cells=128)[:, 1]) < 300


CORNERS = (
    inputs(
        _size=integers(3, 2000),
        _centre=reals(0.5, 6.5),
        _spread=reals(0.03, 1.5),
        y=corner_data,
        prior=(reals(-9, 9), reals(2e-5, 2, log=True), reals(0.01, 40_000, log=True), reals(0.01, 40_000, log=True)),
    )
    .where(is_tame)
    .pin(y=np.array([2.0, 55.0, 800.0]), prior=(3.0, 2.0, 0.01, 0.01))
    .pin(y=evenly(stats.lognorm(0.5, scale=66), 16_000), prior=(4.22, 2e-5, 1.0, 1.0))
)


def around(sigma2, shape):
    """Three incomes, and a prior that leaves σ² near this value, with about this shape."""
    spread = min(sigma2, 4) ** 0.5
    return (30 * np.exp([-spread, 0, spread])).round(3), (3.4, 2.0, shape, max(sigma2 * shape, 0.01))


LADDER = pinned(
    [
        *(around(sigma2, 2.0) for sigma2 in (0.003, 0.03, 0.3, 3, 30, 200)),
        *(around(1, shape) for shape in (9.0, 19.0, 29.0, 49.0)),
        around(1e-4, 99.0),
        around(1e-6, 9999.0),
    ]
)
KERNEL = kernel_checks(
    posterior,
    {"μ": "x[0]", "σ²": "x[1]", "the mean of (log y − μ)/σ": "(sum(log(y)) / sum(y / y) - x[0]) / sqrt(x[1])"},
    vague=(0.0, 1e6, 0.001, 0.001),
    # With s2 above 1 and m far off, a prior for μ that is dropped, inverted or squared pulls by different amounts.
    tiny=inputs(y=np.array([25.0, 48.0, 63.0, 90.0, 170.0]), prior=(-1.0, 1.5, 3.5, 0.3)),
    tiny_chains=560,
    generated=inputs(seeded(small_problem)),
    corners=CORNERS,
    ladder=LADDER,
    pinched=pinched,
    correlated=[correlated(n, sigma) for n, sigma in SCALES],
    near_zero=[near_zero(sigma) for sigma in (0.13, 0.2, 0.3, 0.45, 0.7)],
    rivals=RIVALS,
)
STARTS = seeded(lambda rng: rng.uniform(0.5, 9, (2, 2)).round(1))
RUNS = inputs(
    step=given("drifting_step"),
    starts=STARTS,
    y=vectors(reals(1, 9), 3, 5),
    prior=vectors(reals(0.5, 5), 4).map(lambda prior: tuple(prior.tolist())),
    burn_in=integers(0, 30),
    size=integers(1, 12),
)
_RUN = {"starts": np.array([[1.0, 2.0], [5.0, 0.5]]), "y": np.array([3.0, 4.0, 8.0]), "prior": (2.0, 1.0, 3.0, 4.0)}
RUNS = RUNS.pin(step=given("drifting_step"), **_RUN, burn_in=0, size=1).pin(
    step=given("drifting_step"), **_RUN, burn_in=3, size=4
)
NOISY_RUNS = inputs(
    step=given("drifting_step", noise=1.0),
    starts=STARTS,
    y=_RUN["y"],
    prior=_RUN["prior"],
    burn_in=integers(0, 2),
    size=1,
).take(1)


def independent_chains(starts, y, burn_in):
    calls = burn_in + 1
    first = stats.norm(starts[0, 0] + calls * y[0], calls**0.5)
    gap = stats.norm(starts[0, 0] - starts[1, 0], (2 * calls) ** 0.5)
    return [view("the first chain", "x[0]", laws.of(first)), view("the chains' gap", "x[0] - x[2]", laws.of(gap))]


def some_draws(rng, fewest=100, most=1000):
    """From a posterior that is wide or narrow."""
    size, spread = rng.choice([fewest, most, rng.integers(fewest, most + 1)]), rng.choice([0.002, 0.05, 0.3, 0.6])
    pair = [rng.normal(rng.uniform(0, 7), spread, size), rng.choice([0.02, 0.5, 1.2]) * rng.lognormal(0, spread, size)]
    return with_rejections(np.column_stack(pair).round(8), rng)


FEW_DRAWS = seeded(lambda rng: some_draws(rng, 2, 40))
GAPS = inputs(draws=FEW_DRAWS, mle=seeded(lambda rng: (round(rng.uniform(3, 5), 2), round(rng.uniform(0.4, 2), 2))))
FITS = inputs(draws=FEW_DRAWS, y=seeded(lambda rng: incomes(rng, rng.choice([3, 20, 200, 3000]))))
FITS = FITS.pin(draws=np.array([[3.95, 1.1], [4.02, 1.2], [3.99, 1.04]]), y=INCOME).take(40)
FITS = FITS.pin(draws=np.array([[4.0, 1.0], [4.0, 9.0]]), y=np.array([40.0, 55.0, 70.0]))  # pD is negative


def predictive(draws):
    mu, sigma2 = draws.T
    rows = [
        view(f"the draw for row {row}", f"x[{row}]", laws.of(stats.lognorm(sigma2[row] ** 0.5, scale=np.exp(mu[row]))))
        for row in range(len(draws))
    ]
    ratio = stats.lognorm((sigma2[0] + sigma2[1]) ** 0.5, scale=np.exp(mu[0] - mu[1]))
    return [*rows, view("the ratio of the first two draws", "x[0] / x[1]", laws.of(ratio))]


def theta_band(draws):
    return summary_band(np.exp(draws[:, 0] + draws[:, 1] / 2), [0.025, 0.975])


def table_band(y_new, y, levels):
    return tuple(np.stack(pair) for pair in zip(summary_band(y_new, levels), summary_band(y, levels), strict=True))


def gaps_by_sample_sd(draws, mle):
    return (draws.mean(axis=0) - mle) / draws.std(axis=0, ddof=1)


DRAWS = inputs(draws=seeded(some_draws)).take(12)
ROWS = inputs(
    count=integers(2, 5),
    _mu=vectors(reals(-1, 7), "count"),
    _sigma2=vectors(reals(0.01, 6), "count"),
    draws=lambda _mu, _sigma2: np.column_stack([_mu, _sigma2]),
).pin(draws=np.array([[2.0, 0.2], [5.0, 3.5], [3.0, 1.0]]))
WHY_CLOSE = choice(
    a="MCMC explores the whole posterior. It does not climb to a maximum, and it would show a strong prior's pull.",
    b="With five incomes and the same priors, σ²'s posterior mean would be far above its MLE.",
    d="More draws shrink the Monte Carlo error about the posterior mean. They do not move that mean.",
)
PREDICTS = choice(
    inputs(y=INCOME),
    a="Compare the two SDs again, and look at the upper end of your qq-plot.",
    b="Divide the predictive SD by the data's. Which side of the line y = x is the upper end of your qq-plot on?",
    c="The predictive SD is not that small beside the data's. Check which sample is on which axis.",
    d="A chain can converge perfectly to the posterior of a model that fits badly.",
)

EXERCISE = Exercise(
    points=60,
    items=[
        Item("lognormal_step", points=20, checks=KERNEL),
        Item(
            "run_two_chains",
            points=6,
            checks=[matches(RUNS.take(48)), draws_from(independent_chains, NOISY_RUNS, n=300)],
        ),
        Item("gaps_from_mle", points=3, checks=[matches(GAPS.take(48), atol=1e-8, also=[gaps_by_sample_sd])]),
        Item("why_posterior_means_match_mles", points=3, checks=[WHY_CLOSE]),
        Item("lognormal_theta_summary", points=6, checks=[matches(DRAWS, between=theta_band)]),
        Item("lognormal_predictive", points=5, checks=[draws_from(predictive, ROWS.take(10), n=1500)]),
        Item("predictive_table", points=4, checks=[comparison_check(table_band)]),
        Item("plot_lognormal_qq", points=4, checks=[QQ_PLOT]),
        Item("how_lognormal_predicts", points=3, checks=[PREDICTS]),
        Item("lognormal_dic", points=6, checks=[matches(FITS, atol=1e-6)]),
    ],
)
