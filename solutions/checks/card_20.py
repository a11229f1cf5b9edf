import math

from scipy import stats

from grader.authoring.api import Exercise, Item, draws_from, inputs, integers, laws, moves_like, reals

from ._yule_simon import geometric_mixture


def geometric(w):
    return laws.of(stats.geom(math.exp(-w)))


def transition(k, rho):
    return geometric_mixture(rho + 1, k)


DRAWS = draws_from(geometric, inputs(w=reals(0.05, 5)).pin(w=0.3).pin(w=2.0).take(1), n=250)
# A shape that is off by one shows most at the smallest k and ρ, and a wrong number of steps at large ones.
FROM_ONE = moves_like(transition, inputs(k=1, rho=1.0), n=800)
FROM_ANY = moves_like(transition, inputs(k=integers(1, 50), rho=reals(1, 6)).pin(k=50, rho=6.0), n=250)

EXERCISE = Exercise(
    points=10,
    items=[
        Item("sample_k_given_w", points=3, checks=[DRAWS]),
        Item("yule_simon_step", points=7, checks=[FROM_ONE, FROM_ANY]),
    ],
    hints=[
        "A geometric count with chance of success p has mean 1/p. rng.geometric already counts from 1.",
        "T = exp(−W) has density proportional to t^(ρ − 1), and P(K = k | T = t) = t(1 − t)^(k − 1). Multiply them.",
        "Draw t from Beta(ρ + 1, k), put w = −log t, and pass that w to sample_k_given_w.",
    ],
)
