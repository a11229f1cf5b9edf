import pandas as pd

from grader.authoring.api import Exercise, Item, either, inputs, integers, reals, rows, vectors


def draws(_columns, _scale):
    return pd.DataFrame(dict(zip(["slope", "intercept", "noise", "shift"], _scale * _columns, strict=False)))


COLUMNS = either(*(rows(vectors(reals(low, 9), "_length"), 1, 4) for low in (-9, -1, 0)))
SHAPE = {"_length": integers(5, 60), "_columns": COLUMNS, "_scale": either(1, -1, 0.001, -100)}
EXERCISE = Exercise([Item("summarise", inputs(**SHAPE, draws=draws, level=reals(0.5, 0.99)), points=10)])
