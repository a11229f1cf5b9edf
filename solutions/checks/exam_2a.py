import numpy as np

from grader.authoring.api import Exercise, Item, choice, inputs, integers, matches, reals, seeded, vectors

from ._poll import POLL, by_length, probabilities, tallies


def small_sample(rng):
    """Counts that θ makes likely enough to compare. One time in five, they do not add up to n."""
    p, n = rng.integers(2, 7), int(rng.integers(1, 20))
    theta = (1 + rng.multinomial(20 - p, rng.dirichlet(np.ones(p)))) / 20
    return {"counts": rng.multinomial(n + rng.choice([-1, 0, 1], p=[0.1, 0.8, 0.1]), theta), "n": n, "theta": theta}


THETA = np.array([0.5, 0.4, 0.1])
SMALL = (
    inputs(seeded(small_sample))
    .pin(counts=np.array([3, 2, 0]), n=5, theta=THETA)
    .pin(counts=np.array([3, 2, 1]), n=5, theta=THETA)
    .pin(counts=np.array([3, 2, 1]), n=7, theta=THETA)
    .pin(counts=np.array([10, 8, 2]), n=20, theta=THETA)
    .take(12)
)
LARGE = (
    inputs(by_length(counts=tallies(least=0), theta=probabilities))
    .pin(counts=POLL, theta=THETA)
    .pin(counts=np.array([0, 4, 2]), theta=THETA)
    .take(10)
)
TRIALS = vectors(integers(0, 700), 2).map(lambda pair: {"x": int(pair[0]), "n": int(pair.sum()) + 1})
BINOMIALS = inputs(TRIALS, theta=reals(0.01, 0.99)).pin(x=727, n=1447, theta=0.52).pin(x=4, n=4, theta=0.7).take(8)

WHY = choice(
    a="The counts are as dependent as can be: given n, either one fixes the other.",
    b="No limit is involved. Write out both formulas for n = 2 and compare them.",
    d="The factorials do not cancel when p = 2. Work out n! / (n₁! n₂!) for n = 4 and n₁ = 2.",
)

EXERCISE = Exercise(
    points=10,
    items=[
        Item("multinomial_pmf", points=3, checks=[matches(SMALL)]),
        Item("multinomial_log_pmf", points=2, checks=[matches(LARGE)]),
        Item("binomial_as_multinomial", points=3, checks=[matches(BINOMIALS)]),
        Item("why_binomial_is_multinomial", points=2, checks=[WHY]),
    ],
    hints=[
        "A trial that is not a success is of the second type. How many are there, and how likely is each?",
        "Take the log of each factor before you combine them: log(n!) is math.lgamma(n + 1).",
    ],
)
