import numpy as np

from grader.authoring.api import Exercise, Item, inputs, laws, moves_like, seeded

from ._slices import CLOSE_MODES, UNEQUAL_PIECES, any_graph

SHARES = np.linspace(0, 1, 1025)[1:-1]


def height(x, density):
    return laws.tabulated(density(x) * SHARES, SHARES, low=0, high=density(x))


STATES = (
    inputs(seeded(any_graph).map(lambda case: {"x": case["x"], "density": case["density"]}))
    .pin(x=1.2, density=UNEQUAL_PIECES["density"])
    .pin(x=0.72, density=CLOSE_MODES["density"])
)

EXERCISE = Exercise(
    points=10,
    items=[Item("draw_slice_height", points=10, checks=[moves_like(height, STATES, n=400)])],
    hints=[
        "The pair (x, u) is uniform under the graph. Hold x fixed: which values can u take, and is any likelier?",
        "rng.uniform takes both ends. Here they are the axis and the graph above x.",
    ],
)
