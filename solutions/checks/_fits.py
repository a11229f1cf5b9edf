"""What the two MCMC fits share: ways to sample a target, and the checks of summaries."""

import numpy as np
from hypothesis import strategies as st

from grader.authoring.api import inputs, keeps, matches, plots, qq, seeded

from ._income import INCOME

SECONDS = 0.03  # a slice sampler that freezes scipy distributions needs about half of this


def by_inversion(log_density, size, rng):
    """Exact draws of a scalar from −12 to 12. A coarse grid finds its mass, and a fine one integrates it."""
    edges = np.linspace(-12, 12, 2**13)
    heights = log_density(edges)
    live = np.flatnonzero(heights > heights.max() - 30)
    edges = np.linspace(edges[max(live[0] - 1, 0)], edges[min(live[-1] + 1, len(edges) - 1)], 2**13)
    heights = log_density((edges[1:] + edges[:-1]) / 2)
    return rng.permutation(_within_cells(edges, np.exp(heights - heights.max()), size, rng))


def on_grid(log_density, first, second, size, rng):
    """Near-exact draws of a pair, from equal cells with these edges: for wrong targets, on which no grade rests."""
    heights = log_density((first[1:, None] + first[:-1, None]) / 2, (second[1:] + second[:-1]) / 2)
    weights = np.exp(heights - heights.max())
    rows, columns = np.unravel_index(rng.choice(weights.size, size, p=weights.ravel() / weights.sum()), weights.shape)
    return (
        first[rows] + rng.random(size) * (first[1] - first[0]),
        second[columns] + rng.random(size) * (second[1] - second[0]),
    )


def _within_cells(edges, weights, size, rng):
    lefts = np.repeat(edges[:-1], rng.multinomial(size, weights / weights.sum()))
    return lefts + rng.random(size) * (edges[1] - edges[0])


def kernel_checks(target, views, *, vague, tiny, generated, middling, rivals, signs=None):
    """Each data set hides mistakes that another shows. The quickest checks come first."""

    def check(cases, **design):
        return keeps(target, cases, views=views, seconds=SECONDS, **design)

    exam = inputs(y=INCOME, prior=vague)
    return [
        # One call, before a kernel that runs away can overflow or hang.
        check(tiny, chains=50, steps=1, signs=signs),
        check(exam, chains=150, steps=30, floor=(0.1, 1.0)),
        # Priors and Jacobians matter only on little data, where steps tuned for the exam's need many calls.
        check(tiny, chains=400, steps=(2, 4, 8, 16, 30, 60, 100, 170, 300, 500, 900, 1500), rivals=rivals),
        check(generated, chains=1500, steps=(2, 4, 8)),
        # Retries and stale values bend the target slightly, by an amount that depends on the step's size in SDs.
        check(middling, chains=3000, steps=(2, 4, 8)),
        check(exam, chains=3000, steps=(2, 4, 8)),
    ]


def summary_band(values, levels):
    """The least and the greatest of (mean, SD, quantiles…) under any divisor and any rule for quantiles."""
    ordered, places = np.sort(values), np.asarray(levels) * (len(values) + 1) - 1
    below, above = (
        ordered[np.clip(at, 0, len(values) - 1).astype(int)] for at in (np.floor(places) - 1, np.ceil(places) + 1)
    )
    return np.array([values.mean(), values.std(), *below]), np.array([values.mean(), values.std(ddof=1), *above])


def incomes(rng, size):
    return np.clip(rng.gamma(rng.uniform(1, 3), rng.uniform(20, 70), size), 1, 900).round(1)


def _samples(rng):
    y_new = rng.lognormal(rng.uniform(3.5, 4.5), rng.uniform(0.7, 1.1), rng.integers(100, 601))
    return {"y_new": y_new.round(3), "y": incomes(rng, rng.integers(100, 301))}


LEVELS = st.lists(st.sampled_from([0.05, 0.1, 0.25, 0.5, 0.75, 0.9, 0.95]), min_size=1, max_size=5, unique=True)
_EXAM = {"y_new": np.random.default_rng(0).lognormal(4, 1, 1000).round(3), "y": INCOME}


def comparison_check(band):
    cases = inputs(seeded(_samples), levels=LEVELS.map(lambda levels: np.array(sorted(levels))))
    return matches(cases.pin(**_EXAM, levels=np.array([0.01, 0.25, 0.5, 0.9, 0.99])).take(5), between=band)


QQ_PLOT = plots(lambda y_new, y: [qq(x=y, y=y_new)], inputs(seeded(_samples)).pin(**_EXAM))
