from scipy import stats

from grader.authoring.api import Exercise, Item, either, inputs, laws, moves_like, reals

from ._slices import CLOSE_MODES, GRAPH, UNEQUAL_PIECES


def height(x, density):
    return laws.of(stats.uniform(0, density(x)))


STATES = (
    inputs(either(GRAPH), x=reals(-5, 10))
    .where(lambda x, density: 1e-40 < density(x) < 1e40)
    .pin(x=1.2, density=UNEQUAL_PIECES["density"])
    .pin(x=0.72, density=CLOSE_MODES["density"])
)

EXERCISE = Exercise(
    points=10, items=[Item("draw_slice_height", points=10, checks=[moves_like(height, STATES, n=3000)])]
)
