import numpy as np

from grader.authoring.api import Exercise, Item, inputs, integers, matches, rows, shares, vectors

DRAWS = (
    inputs(
        k=integers(1, 8),
        colours=integers(2, 6),
        totals=vectors(integers(1, 50), "k"),
        _shares=rows(shares("colours"), "k"),
        draws=lambda totals, _shares, rng: rng.multinomial(totals, _shares),
    )
    .pin(draws=np.array([[1, 0], [3, 7]]))
    .pin(draws=np.array([[2, 0, 6]]))
    .take(80)
)

EXERCISE = Exercise(points=10, items=[Item("mean_frequencies", points=10, checks=[matches(DRAWS)])])
