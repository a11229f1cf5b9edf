import numpy as np

from grader.authoring.api import Exercise, Item, curve, histogram, inputs, keeps, plots, reals, seeded


def waits(rates, size, rng):
    return rng.exponential(size=(size, 2)) / rates


def rates_as_scales(rates, size, rng):
    return rng.exponential(size=(size, 2)) * rates


def marks(waits, rate):
    density = curve("the density", lambda x: rate * np.exp(-rate * x), 0, 20, span=np.quantile(waits, [0.3, 0.9]))
    return [histogram(waits), density]


VIEWS = {"the first wait": "x[0]", "the second wait": "x[1]", "their ratio": "x[0] / x[1]"}
RIVALS = {"scales": rates_as_scales}
KERNEL = keeps(waits, inputs(rates=(2.0, 0.5)), views=VIEWS, chains=100, steps=10, floor=(0.2, 0.25), rivals=RIVALS)
PLOT = plots(marks, inputs(waits=seeded(lambda rng: rng.exponential(size=80)), rate=reals(1.5, 3)))

EXERCISE = Exercise(
    points=5,
    items=[
        Item("waits_step", points=3, checks=[KERNEL], too_simple=True),
        Item("plot_waits", points=2, checks=[PLOT], too_simple=True),
    ],
    hints=["An exact draw is a valid step."],
)
