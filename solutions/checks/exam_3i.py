import numpy as np
from scipy.special import betainc, ndtri

from grader.authoring.api import Exercise, Item, choice, estimates, inputs, integers, laws, reals, view

from ._bootstrap import FEW_VALUES, income_bootstrap, mean_bounds, seconds_for
from ._income import INCOME
from ._skewed import quantile_ranks

INCOME_SIZE = 50


def ends(y, level, size):
    """However it is interpolated, each end lies between two order statistics of the means."""
    bounds = mean_bounds(y)

    def end(label, formula, chance):
        lower, upper = (
            laws.tabulated(points, betainc(rank, size + 1 - rank, cdf.clip(0, 1)), low=y.min(), high=y.max())
            for rank, (points, cdf) in zip(quantile_ranks(size, chance), bounds, strict=True)
        )
        return view(label, formula, lower, upto=upper)

    return [end("the lower end", "x[0]", (1 - level) / 2), end("the upper end", "x[1]", (1 + level) / 2)]


SMALL = (
    inputs(y=FEW_VALUES, level=reals(0.5, 0.99), size=integers(50, 400))
    .pin(y=np.array([7.0, 60.0, 1.0, 24.0, 12.0]), level=0.5, size=50)
    .pin(y=np.array([42.0, 3.0, 390.0, 19.0, 115.0, 11.0, 67.0, 28.0]), level=0.8, size=305)
    .pin(y=np.array([3.0, 11.0, 40.0, 8.0, 19.0, 2.5, 29.0]), level=0.6, size=50)
    .take(12)
)
INTERVALS = [
    estimates(ends, SMALL, n=120),
    estimates(ends, inputs(y=INCOME, level=0.95, size=INCOME_SIZE), n=8, seconds=seconds_for(INCOME_SIZE)),
]
CLT = INCOME.mean() + ndtri([0.025, 0.975]) * INCOME.std(ddof=1) / np.sqrt(len(INCOME))
BOOTSTRAP = np.quantile(income_bootstrap()[0], [0.025, 0.975])
COMPARISON = choice(
    inputs(clt=tuple(CLT.tolist()), bootstrap=tuple(BOOTSTRAP.tolist())),
    a="Work both intervals out, and compare each end's move with the CLT interval's width.",
    b="Work both intervals out: at least one end moves by more than a tenth of the width.",
    c="Work both intervals out, and see how far each end moves, and which way.",
    d="Work both intervals out. The bootstrap's takes quantiles of the means, not of the incomes.",
)
WHY = choice(
    b="They are centred on ȳ for any data. Percentile limits are still lopsided when the means are skewed.",
    c="More resamples only lessen the Monte Carlo noise. They can't make the means' distribution Normal.",
    d="No one n is enough: a single huge value in a sample of 100 leaves the resamples' means far from Normal.",
)

EXERCISE = Exercise(
    points=20,
    items=[
        Item("bootstrap_interval", points=12, checks=INTERVALS),
        Item("bootstrap_against_clt", points=4, checks=[COMPARISON]),
        Item("when_intervals_agree", points=4, checks=[WHY]),
    ],
)
