import numpy as np

from grader.authoring.api import Exercise, Item, inputs, integers, matches, reals, rows, shares, vectors

SHAPE = {"m": integers(1, 6), "n": integers(1, 6)}
TABLES = inputs(**SHAPE, cells=lambda m, n: shares(m * n), joint=lambda cells, m: cells.reshape(m, -1)).pin(
    joint=np.array([[0.1, 0.2], [0.4, 0.3]])
)
DENSITIES = inputs(
    **SHAPE,
    f=rows(vectors(reals(0, 2), "n"), "m"),
    _first=reals(-5, 5),
    _steps=vectors(reals(0.001, 5), "n"),
    edges=lambda _first, _steps: np.cumsum([_first, *_steps]).round(9),
).pin(f=np.array([[0.1, 0.5], [0.4, 0.3]]), edges=np.array([1.0, 1.5, 3.5]))

EXERCISE = Exercise(
    points=10,
    items=[
        Item("target_of_table", points=5, checks=[matches(TABLES)]),
        Item("target_of_density", points=5, checks=[matches(DENSITIES)]),
    ],
)
