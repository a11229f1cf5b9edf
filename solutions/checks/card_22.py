import numpy as np
from scipy.special import gammaln, ndtri

from grader.authoring.api import Exercise, Item, choice, estimates, inputs, laws, seeded

CELLS = 2048


def model(rng):
    mu, sigma = round(rng.uniform(0, 2), 1), round(rng.uniform(0.3, 1.5), 1)
    y = min(int(np.exp(mu + sigma * rng.uniform(-1, 1))), 12)
    return {"y": y, "mu": mu, "sigma": sigma, "size": int(rng.integers(10, 41))}


def law(y, mu, sigma, size):
    """One term's law, on a lattice far finer than the estimate's spread, convolved `size` times."""
    z = mu + sigma * ndtri((np.arange(2**15) + 0.5) / 2**15)
    terms = np.exp(y * z - np.exp(z) - gammaln(y + 1))
    step = terms.max() / CELLS
    one = np.bincount(np.rint(terms / step).astype(int)) / len(terms)
    length = 1 << (CELLS * size).bit_length()
    total = np.fft.irfft(np.fft.rfft(one, length) ** size).clip(0).cumsum()
    return laws.tabulated((np.arange(length) + 0.5) * step / size, total / total[-1], low=0, high=1)


MODELS = inputs(seeded(model)).pin(y=5, mu=1.6, sigma=0.4, size=40).pin(y=0, mu=0.5, sigma=1.5, size=10)
WHEN = choice(
    b="Independent labels are summed out one at a time: a million sums of three terms each is quick.",
    c="That integral is the posterior's constant. Evaluating the likelihood at one θ does not involve it.",
    d="Several modes make it hard to maximise or explore, but it can still be evaluated at any θ.",
)

EXERCISE = Exercise(
    points=10,
    items=[
        Item("latent_likelihood_mc", points=7, checks=[estimates(law, MODELS, n=100)]),
        Item("when_intractable", points=3, checks=[WHEN]),
    ],
    hints=[
        "The integral is an expectation over z. What is the function whose expectation it is?",
        "Drawing z from its normal law takes care of the normal density. Don't multiply by it again.",
        "Draw `size` values of z, put λ = exp(z), and average the Poisson probabilities of y.",
    ],
)
