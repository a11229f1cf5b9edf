import numpy as np

from grader.authoring.api import Exercise, Item, choice, histogram, inputs, integers, matches, plots, seeded

from ._income import INCOME
from ._skewed import MIN_BARS, samples, to_plot

SUMMED = inputs(y=samples(2, 200)).pin(y=np.array([9.0, 1.0, 4.0, 2.0])).pin(y=np.array([3.0, 1.0])).pin(y=INCOME)
DATA = inputs(y=INCOME)


def tallest_bars(y, bins):
    """The midpoints of the bars that could be the tallest, whichever way values on an edge go."""
    edges, y = np.linspace(y.min(), y.max(), bins + 1), np.sort(y)
    slack = 1e-9 * np.ptp(y)
    most = y.searchsorted(edges[1:] + slack) - y.searchsorted(edges[:-1] - slack)
    inner = np.concatenate([[-np.inf], edges[1:-1], [np.inf]])
    fewest = y.searchsorted(inner[1:] - slack) - y.searchsorted(inner[:-1] + slack)
    return ((edges[1:] + edges[:-1]) / 2)[most >= fewest.max()]


MOST_TIED = 4
ANY_TALLEST = [lambda y, bins, at=at: np.resize(tallest_bars(y, bins), MOST_TIED)[at] for at in range(MOST_TIED)]
BINNED = (
    inputs(y=samples(2, 200), bins=integers(2, 100))
    .where(lambda y, bins: len(tallest_bars(y, bins)) <= MOST_TIED)
    .pin(y=np.array([1.0, 5.5, 10.0, 5.0, 1.0, 6.0, 4.5]), bins=3)
    .pin(y=np.array([10.0, 2.0, 9.0]), bins=2)
    .pin(y=INCOME, bins=100)
    .take(80)
)
DRAWN = inputs(y=seeded(to_plot)).pin(y=INCOME).take(3)
SHAPE = choice(
    DATA,
    a="Compare how far the bars reach on each side of the peak.",
    b="A tail is the side on which a few values lie far out, not the side on which most of them pile up.",
    c="Look again at the side on which a few values lie far from the rest, if there is one.",
    d="Bars differ by chance, but look at the outline: is it level from end to end?",
)
ORDER = choice(
    DATA,
    a="Work all three out: that order goes with a long left tail.",
    b="Work all three out: in this file they do not follow the usual order for a long right tail.",
    c="Work all three out, with 20 bins for the mode. One tall bar among narrow ones may be a fluke.",
    d="Work all three out: one of the three orders listed does hold.",
)
WHY = choice(
    a="The median depends on ranks alone. Make the largest value ten times larger, and it stays put.",
    b="They agree for a symmetric law with one peak. In a skewed law they are three different centres.",
    c="The mode is where values are most crowded, and a tail is where they are sparse.",
)

EXERCISE = Exercise(
    points=40,
    items=[
        Item("plot_income_histogram", points=10, checks=[plots(lambda y: [histogram(y, min_bins=MIN_BARS)], DRAWN)]),
        Item("income_shape", points=4, checks=[SHAPE]),
        Item("histogram_mode", points=6, checks=[matches(BINNED, also=ANY_TALLEST)]),
        Item("income_summary", points=10, checks=[matches(SUMMED.take(80))]),
        Item("order_of_centres", points=5, checks=[ORDER]),
        Item("why_centres_differ", points=5, checks=[WHY]),
    ],
)
