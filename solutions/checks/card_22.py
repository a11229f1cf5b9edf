import numpy as np
from scipy.special import gammaln

from grader.authoring.api import Exercise, Item, choice, estimates, inputs, integers, laws, reals


def law(y, mu, sigma, size, rng):
    """One draw too few shows only at the smallest size, and only beside a large sample."""
    z = rng.normal(mu, sigma, (150_000 if size == 10 else 15_000, size))
    return laws.sampled(np.exp(y * z - np.exp(z) - gammaln(y + 1)).mean(axis=1), low=0, high=1)


MODELS = (
    inputs(y=integers(0, 12), mu=reals(0, 2), sigma=reals(0.3, 1.5), size=integers(10, 40))
    .pin(y=5, mu=1.6, sigma=0.4, size=40)
    .pin(y=0, mu=0.5, sigma=1.5, size=10)
    .pin(y=1, mu=0.5, sigma=0.8, size=10)
    .take(12)
)
WHEN = choice(
    b="Independent labels are summed out one at a time: a million sums of three terms each is quick.",
    c="That integral is the posterior's constant. Evaluating the likelihood at one θ does not involve it.",
    d="Several modes make it hard to maximise or explore, but it can still be evaluated at any θ.",
)

EXERCISE = Exercise(
    points=10,
    items=[
        Item("latent_likelihood_mc", points=7, checks=[estimates(law, MODELS, n=1500)]),
        Item("when_intractable", points=3, checks=[WHEN]),
    ],
)
