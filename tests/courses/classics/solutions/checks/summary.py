import pandas as pd

from grader.authoring.api import Exercise, Item, inputs, reals


def draws(rng):
    names, count = rng.choice(["slope", "intercept", "noise", "shift"], rng.integers(1, 5), False), rng.integers(5, 61)
    return pd.DataFrame(
        {str(name): rng.normal(rng.normal(0, 2), 1, count) * 10 ** rng.uniform(-3, 2) for name in names}
    )


EXERCISE = Exercise([Item("summarise", inputs(draws=draws, level=reals(0.5, 0.99)), points=10)])
