"""What the two MCMC fits share: ways to sample a target, and the checks of summaries."""

from functools import reduce

import numpy as np

from grader.authoring.api import inputs, keeps, keeps_on_average, matches, plots, qq, reals, seeded, vectors

from ._income import INCOME
from ._skewed import rounded

SECONDS = 0.05  # a slice sampler may freeze dozens of scipy distributions in one call
LADDER = (4, 8, 16, 30, 50, 80, 120, 180, 270, 400, 600, 900, 1500, 2500, 4000)


def on_grid(log_density, size, rng, *, cells=(2**13,), reach=12.0):
    """Draws of one or two numbers within ±reach, a row each. One grid finds the mass, and another integrates it.

    For one number, the cells are far finer than any check can see. Two need coarser ones, and serve only to diagnose.
    """
    lows, highs = np.full(len(cells), -reach), np.full(len(cells), reach)
    for _ in range(2):
        corner, widths = lows, (highs - lows) / cells
        heights = log_density(*np.ix_(*(corner[k] + (np.arange(n) + 0.5) * widths[k] for k, n in enumerate(cells))))
        live = np.argwhere(heights > heights.max() - 30)
        lows, highs = corner + (live.min(axis=0) - 1) * widths, corner + (live.max(axis=0) + 2) * widths
    weights = np.exp(heights - heights.max()).ravel()
    chosen = np.repeat(np.arange(len(weights)), rng.multinomial(size, weights / weights.sum()))
    places = np.column_stack(np.unravel_index(rng.permutation(chosen), cells))
    return (corner + (places + rng.random(places.shape)) * widths).T


def kernel_checks(
    target, views, *, vague, tiny, tiny_chains, generated, corners, ladder, pinched, correlated, near_zero, **diagnosis
):
    """Each case hides mistakes that another shows. The quickest checks come first.

    `pinched(width)` gives a case whose prior holds both parameters to about that relative width. `correlated` and
    `near_zero` list cases at several scales, to suit any step size. `ladder` puts
    a wide posterior across each round number at which a cap could lie. The last view runs across the posterior's ridge.
    """

    def check(cases, **design):
        return keeps(target, cases, views=views, seconds=SECONDS, **design)

    def average(*cases, **design):
        return keeps_on_average(target, *cases, views=views, seconds=SECONDS, **design)

    return [
        # One call, before a kernel that runs away can overflow or hang.
        check(tiny, chains=50, steps=1),
        check(inputs(y=INCOME, prior=vague), chains=150, steps=30, floor=(0.1, 1.0)),
        average(generated, gap=0.09, calls=60_000),
        # A floor, a cap or a grid shows in the first steps, wherever the posterior lies beyond it.
        keeps(target, corners.take(12), views=views, chains=100, steps=2, reserve=ladder, seconds=10 * SECONDS),
        # Retrying until accepted hardly bends the target if steps are about one SD long, but widens it by a third
        # if they are several. The wider case comes first, as retries take long on the narrower.
        check(pinched(0.02), chains=1000, steps=2),
        check(pinched(0.005), chains=1000, steps=2),
        # A stale value or log density widens a correlated posterior across its ridge, by as little as 6% in variance.
        average(*correlated, gap=0.028, calls=600_000, wider=list(views)[-1]),
        # Redrawing a proposal until it is positive pushes a posterior away from zero, by up to a sixth of its SD.
        # That is greatest where steps are a little too long, so the narrowest case comes first.
        average(*near_zero, gap=0.08, calls=240_000),
        # Priors and Jacobians matter only on little data, where steps tuned for the exam's need many calls.
        check(tiny, chains=tiny_chains, steps=LADDER, **diagnosis),
    ]


def pinned(cases):
    """Inputs that hold just these pairs of data and prior."""
    return reduce(lambda others, case: others.pin(y=case[0], prior=case[1]), cases, inputs())


def evenly(law, size):
    """Data with no sampling noise."""
    return law.ppf((np.arange(size) + 0.5) / size).round(1)


def summary_band(values, levels):
    """The least and the greatest of (mean, SD, quantiles…) under any divisor and any rule for quantiles."""
    ordered, places = np.sort(values), np.asarray(levels) * (len(values) + 1) - 1
    below, above = (
        ordered[np.clip(at, 0, len(values) - 1).astype(int)] for at in (np.floor(places) - 1, np.ceil(places) + 1)
    )
    return np.array([values.mean(), values.std(), *below]), np.array([values.mean(), values.std(ddof=1), *above])


_EXAM = {"y_new": np.random.default_rng(0).lognormal(4, 1, 1000).round(3), "y": INCOME}


def incomes(rng, size):
    """From 1 to 900: mostly small, like the exam's, or mostly large."""
    return np.clip(rng.gamma(shape := rng.uniform(1, 3), rng.choice([5, 80, 300]) / shape, size), 1, 900).round(1)


def with_rejections(draws, rng):
    """Sometimes as a Metropolis chain gives them, with a row repeated for each rejected proposal."""
    moved = rng.random(len(draws)) < rng.choice([1, 1, 0.3])
    moved[:2] = True
    return draws[np.maximum.accumulate(np.where(moved, np.arange(len(draws)), 0))]


def _samples(rng):
    """The predictions may miss the data by far, and either sample may be the longer."""
    y = incomes(rng, rng.choice([100, 137, 600]))
    y_new = rng.lognormal(
        np.log(y).mean() + rng.choice([-1, 0, 1]), rng.choice([0.4, 1, 1.6]), rng.choice([101, 340, 1000])
    )
    return {"y_new": rounded(y_new, 5), "y": y}


def comparison_check(band):
    levels = vectors(reals(0.01, 0.99), 1, 5, unique=True)
    cases = inputs(seeded(_samples), levels=levels).pin(**_EXAM, levels=np.array([0.01, 0.25, 0.5, 0.9, 0.99]))
    return matches(cases.take(20), between=band)


QQ_PLOT = plots(lambda y_new, y: [qq(x=y, y=y_new)], inputs(seeded(_samples)).pin(**_EXAM).take(3))
