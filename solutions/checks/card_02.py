import numpy as np

from grader.authoring.api import Exercise, Item, inputs, matches, seeded


def table(rng):
    rows, cols = rng.integers(1, 7, 2)
    return rng.multinomial(100, rng.dirichlet(np.ones(rows * cols))).reshape(rows, cols) / 100


def density(rng):
    rows, cols = rng.integers(1, 7, 2)
    edges = np.cumsum([rng.integers(-30, 10), *rng.integers(1, 15, cols)]) / 10
    return {"f": rng.uniform(0, 2, (rows, cols)).round(2), "edges": edges}


TABLES = inputs(joint=seeded(table)).pin(joint=np.array([[0.1, 0.2], [0.4, 0.3]]))
DENSITIES = inputs(seeded(density)).pin(f=np.array([[0.1, 0.5], [0.4, 0.3]]), edges=np.array([1.0, 1.5, 3.5]))

EXERCISE = Exercise(
    points=10,
    items=[
        Item("target_of_table", points=5, checks=[matches(TABLES)]),
        Item("target_of_density", points=5, checks=[matches(DENSITIES)]),
    ],
    hints=[
        "The target is what is left of f once y is ignored: the marginal of x.",
        "A sum with axis=1 runs along each row, and gives one number a row.",
        "Over one cell, the integral is the density times the cell's width. np.diff gives the widths.",
    ],
)
