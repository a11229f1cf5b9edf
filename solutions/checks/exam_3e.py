import numpy as np
from scipy import special, stats

from grader.authoring.api import (
    Exercise,
    Item,
    choice,
    draws_from,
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


def posterior(y, prior, size, rng, cells=2**13):
    """log α from its marginal, with β integrated out; then β given α."""
    (a, b, c, d), n = prior, len(y)

    def marginal(t):
        alpha = np.exp(t)
        over_beta = special.gammaln(c + n * alpha) - (c + n * alpha) * np.log(d + y.sum())
        return a * t + (np.log(y).sum() - b) * alpha - n * special.gammaln(alpha) + over_beta

    [alpha] = np.exp(on_grid(marginal, size, rng, cells=(cells,), reach=20))
    return np.column_stack([alpha, rng.gamma(c + n * alpha, 1 / (d + y.sum()))])


def with_prior(change):
    """Most wrong targets are the posterior under some other prior."""
    return lambda y, prior, size, rng: posterior(y, change(*prior), size, rng)


def beta_as_scale(change):
    def sample(y, prior, size, rng):
        (a, b, c, d), n = change(*prior), len(y)

        def log_density(t, u):
            alpha, beta = np.exp(t), np.exp(u)
            fit = alpha * (np.log(y).sum() - n * u) - n * special.gammaln(alpha) - y.sum() / beta
            return fit + a * t - b * alpha + c * u - d * beta

        return np.exp(on_grid(log_density, size, rng, cells=(400, 400))).T

    return sample


RIVALS = {
    "no Jacobian": [
        with_prior(lambda a, b, c, d: (a - 1, b, c - 1, d)),
        with_prior(lambda a, b, c, d: (a - 1, b, c, d)),
        with_prior(lambda a, b, c, d: (a, b, c - 1, d)),
        with_prior(lambda a, b, c, d: (a - 2, b, c - 2, d)),  # upside down
        with_prior(lambda a, b, c, d: (a - 2, b, c, d)),
    ],
    "no prior": [  # a shape of 1 is flat in the parameter, and one of 0 in its log
        with_prior(lambda a, b, c, d: (1, 0, 1, 0)),
        with_prior(lambda a, b, c, d: (0, 0, 0, 0)),
        with_prior(lambda a, b, c, d: (1, 0, 0, 0)),
        with_prior(lambda a, b, c, d: (1, 0, c, d)),
        with_prior(lambda a, b, c, d: (0, 0, c, d)),
        with_prior(lambda a, b, c, d: (a, b, 0, 0)),
        with_prior(lambda a, b, c, d: (a, b, 1, 0)),
    ],
    "scale": [
        with_prior(lambda a, b, c, d: (a, 1 / b, c, 1 / d)),
        with_prior(lambda a, b, c, d: (a, 1 / b, c, d)),
        with_prior(lambda a, b, c, d: (a, b, c, 1 / d)),
        beta_as_scale(lambda *prior: prior),
        beta_as_scale(lambda a, b, c, d: (a, 1 / b, c, 1 / d)),
    ],
}


def small_problem(rng):
    y = np.clip(rng.gamma(rng.uniform(1, 3), rng.uniform(20, 70), rng.integers(3, 7)), 1, 900).round(1)
    a, b, c = rng.uniform([2, 1.2, 1.5], [4, 3, 4])
    return {"y": y, "prior": tuple(np.round([a, b, c, rng.uniform(20, 200)], 2).tolist())}


def pinched(width):
    shape = float(round(width**-2))
    return inputs(y=evenly(stats.gamma(1.6, scale=50), 100), prior=(shape, shape / 1.6, shape, shape / 0.02))


def correlated(n):
    return inputs(y=evenly(stats.gamma(1.4, scale=60), n).clip(1), prior=(1.0, 1.0, 1.0, 20.0))


VAGUE = (0.001, 0.001, 0.001, 0.001)
# With its prior, this keeps the kinds of target 0.5 SD apart, and gives β an SD like the exam's: steps suit both.
TINY = np.array([90.0, 260.0, 700.0])


def corner_data(_size, _shape, _mean, rng):
    return np.clip(rng.gamma(_shape, _mean / _shape, _size), 1, 900).round(2)


def is_tame(y, prior):
    """Whether the posterior stays where a slice sampler of fixed width can step across it."""
    alpha, beta = np.median(posterior(y, prior, 9, np.random.default_rng(0), cells=128), axis=0)
    return np.ptp(y) > 0.1 and 1e-3 < alpha < 400 and beta < 8


SHAPES = reals(1, 40_000, log=True)
CORNERS = (
    inputs(
        _size=integers(3, 2000),
        _shape=reals(0.5, 60),
        _mean=reals(2, 700),
        y=corner_data,
        prior=(SHAPES, SHAPES, SHAPES, reals(20, 2e6, log=True)),
    )
    .where(is_tame)
    .pin(y=np.array([20.0, 55.0, 130.0]), prior=(1.0, 1.0, 1.0, 2e6))
    .pin(y=np.array([95.0, 100.0, 105.0]), prior=(100.0, 1.0, 100.0, 100.0))
)


def around(alpha):
    """Three incomes, and a prior that leaves α near this value."""
    gap = min(alpha**-0.5, 0.7)
    return (500 * np.array([1 - gap, 1, 1 + gap])).round(1), (max(alpha, 1.0), max(4 / alpha - 3, 1.0), 1.0, 20.0)


LADDER = pinned(map(around, (0.001, 0.01, 0.1, 0.5, 2.0, 5.0, 10.0, 20.0, 30.0, 50.0, 100.0, 200.0)))
KERNEL = kernel_checks(
    posterior,
    {"α": "x[0]", "β": "x[1]", "θ = α/β": "x[0] / x[1]"},
    vague=VAGUE,
    tiny=inputs(y=TINY, prior=(2.5, 8.0, 3.5, 2000.0)),
    tiny_chains=780,  # for a Jacobian that only α lacks
    generated=inputs(seeded(small_problem)),
    corners=CORNERS,
    ladder=LADDER,
    pinched=pinched,
    correlated=[correlated(n) for n in (50, 250, 1000, 4000)],
    near_zero=[inputs(y=np.array([3.0, 90.0, 700.0]), prior=(1.0, b, 1.0, 200.0)) for b in (60.0, 20.0, 6.0, 1.0)],
    rivals=RIVALS,
    # A draw of β with its rate for its scale is some multiple of Σy, where it should be a multiple of 1/Σy.
    signs={"scale": f"x[1] - {TINY.sum()}"},
)


def predictive(draws):
    alpha, beta = draws.T
    rows = [
        view(f"the draw for row {row}", f"x[{row}]", laws.of(stats.gamma(alpha[row], scale=1 / beta[row])))
        for row in range(len(draws))
    ]
    ratio = stats.betaprime(alpha[0], alpha[1], scale=beta[1] / beta[0])
    return [*rows, view("the ratio of the first two draws", "x[0] / x[1]", laws.of(ratio))]


def theta_band(draws):
    return summary_band(draws[:, 0] / draws[:, 1], [0.025, 0.975])


def ratio_band(y_new, y, levels):
    (new_low, new_high), (low, high) = summary_band(y_new, levels), summary_band(y, levels)
    return new_low / high, new_high / low


def some_draws(rng, fewest=100, most=1000):
    """From a posterior that is wide or narrow."""
    size, spread = rng.choice([fewest, most, rng.integers(fewest, most + 1)]), rng.choice([0.003, 0.05, 0.3])
    alpha = rng.choice([0.5, 2, 8]) * rng.lognormal(0, spread, size)
    theta = rng.choice([30, 80, 900]) * rng.lognormal(0, spread, size)
    return with_rejections(np.column_stack([alpha.round(6), (alpha / theta).round(9)]), rng)


DRAWS = inputs(draws=seeded(some_draws)).take(12)
ROWS = inputs(
    count=integers(2, 5),
    _alpha=vectors(reals(0.3, 40), "count"),
    _beta=vectors(reals(0.001, 2), "count"),
    draws=lambda _alpha, _beta: np.column_stack([_alpha, _beta]),
).pin(draws=np.array([[0.8, 0.1], [6.0, 0.02], [2.0, 0.05]]))
FITS = (
    inputs(
        draws=seeded(lambda rng: some_draws(rng, 2, 40)),
        y=seeded(lambda rng: incomes(rng, rng.choice([3, 20, 200, 3000]))),
    )
    .pin(draws=np.array([[1.25, 0.015], [1.36, 0.0161], [1.3, 0.0162]]), y=INCOME)
    .take(40)
)
WHY_HARDER = choice(
    b="Write down the terms in β: a power of β times an exponential. That is a law that you know.",
    c="Correlation slows a chain that updates one parameter at a time, but the chain still keeps the posterior.",
    d="Both priors are proper, so the posterior is too.",
)
PREDICTS = choice(
    inputs(y=INCOME),
    a="The fitted mean α/β matches the sample mean for any data, however badly the shape fits.",
    b="The predictive SD is not that large beside the data's. Look at your ratios again.",
    c="The predictive SD is not that small beside the data's. Look at your ratios again.",
    d="Compare the two SDs again, and look at the upper end of your qq-plot.",
)
PREFERS = choice(
    inputs(y=INCOME),
    a="Work out both DICs on the incomes themselves, with no term dropped. Which is smaller, and by how much?",
    b="Smaller is better. If the lognormal's is smaller by thousands, its deviance was taken on log y.",
    c="What counts is the difference between the DICs, not its size beside them. Work it out again.",
    d="DIC needs the same data under both models. It does not need one to be a special case of the other.",
)

EXERCISE = Exercise(
    points=60,
    items=[
        Item("gamma_step", points=24, checks=KERNEL),
        Item("why_gamma_is_harder", points=3, checks=[WHY_HARDER]),
        Item("gamma_theta_summary", points=7, checks=[matches(DRAWS, between=theta_band)]),
        Item("gamma_predictive", points=5, checks=[draws_from(predictive, ROWS.take(10), n=1500)]),
        Item("predictive_ratios", points=4, checks=[comparison_check(ratio_band)]),
        Item("plot_gamma_qq", points=4, checks=[QQ_PLOT]),
        Item("how_gamma_predicts", points=3, checks=[PREDICTS]),
        Item("gamma_dic", points=7, checks=[matches(FITS, atol=1e-6)]),
        Item("which_model_dic_prefers", points=3, checks=[PREFERS]),
    ],
)
