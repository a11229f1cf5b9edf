import math

from scipy import stats

from grader.authoring.api import Exercise, Item, draws_from, inputs, integers, laws, moves_like, reals

from ._yule_simon import geometric_mixture


def geometric(w):
    return laws.of(stats.geom(math.exp(-w)))


def transition(k, rho):
    return geometric_mixture(rho + 1, k)


DRAWS = draws_from(geometric, inputs(w=reals(0.05, 5)).pin(w=0.3).pin(w=2.0).pin(w=4.894).take(12), n=3000)
STEPS = moves_like(transition, inputs(k=integers(1, 50), rho=reals(1, 6)).pin(k=1, rho=1.0).pin(k=50, rho=6.0), n=3000)

EXERCISE = Exercise(
    points=10,
    items=[Item("sample_k_given_w", points=3, checks=[DRAWS]), Item("yule_simon_step", points=7, checks=[STEPS])],
)
