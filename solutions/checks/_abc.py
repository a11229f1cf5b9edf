"""ABC on coin flips, where every data set can be listed and π_ε is known exactly."""

from itertools import product

import numpy as np
from scipy import special

from grader.authoring.api import either, given, inputs, integers, laws, reals, rows, shares, vectors

UNIFORM = given("draw_beta")
TOTAL, SWITCHES, FIRST, HALVES = map(given, ("total", "switches", "first_value", "half_totals"))
CITY_BLOCK, EUCLIDEAN, LARGEST_GAP = map(given, ("city_block", "euclidean", "largest_gap"))


def outcomes(simulate):
    """Every data set z, with f(z | θ) = ways × θ^hits × (1 − θ)^misses."""
    n, coins = simulate.keywords["n"], simulate.keywords.get("coins", 1)
    datasets = np.array(list(product(range(coins + 1), repeat=n)))
    sticky = simulate.func.__name__ == "flip_sticky_coin"
    hits = (np.diff(datasets, prepend=0) == 0 if sticky else datasets).sum(axis=1)
    return datasets, special.comb(coins, datasets).prod(axis=1), hits, n * coins - hits


# Two flips of a coin whose chance is 0.2 or 0.7. The total is sufficient; the first flip is not.
TWO_FLIPS = {
    "y": np.array([1, 1]),
    "prior": np.array([0.6, 0.4]),
    "datasets": np.array([[0, 0], [0, 1], [1, 0], [1, 1]]),
    "likelihood": np.array([[0.64, 0.16, 0.16, 0.04], [0.09, 0.21, 0.21, 0.49]]),
}
PRIORS = given("draw_beta", a=reals(0.5, 4), b=reals(0.5, 4))
RAREST = 1 / 48  # the stubs promise that one proposal in 50 is accepted


def any_model(n, most_coins):
    """A Beta prior, one of the two simulators, and data of a length in the range n."""
    return {
        "n": n,
        "_coins": integers(1, most_coins),
        "simulate": lambda n, _coins: (
            either(given("flip_sticky_coin", n=n), given("flip_coins", n=n))
            if _coins == 1
            else given("flip_coins", n=n, coins=_coins)
        ),
        "y": lambda n, _coins: vectors(integers(0, _coins), n),
        "draw_prior": PRIORS,
    }


def accepted(draw_prior, simulate, accepts):
    """For each number of hits: the chance that it occurs and is accepted, and the shapes of θ's Beta law given it."""
    prior = {"a": 1, "b": 1} | getattr(draw_prior, "keywords", {})
    datasets, ways, hits, misses = outcomes(simulate)
    counts = np.bincount(hits, ways * [accepts(z) for z in datasets])
    a, b = prior["a"] + np.arange(len(counts)), prior["b"] + (hits + misses)[0] - np.arange(len(counts))
    return counts * special.beta(a, b) / special.beta(prior["a"], prior["b"]), a, b


def accepted_law(draw_prior, simulate, accepts):
    """The law of θ given that accepts(z): a mixture of Betas, one for each number of hits."""
    (weights, a, b), theta = accepted(draw_prior, simulate, accepts), np.sin(np.linspace(0, np.pi / 2, 1025)[1:-1]) ** 2
    return laws.tabulated(theta, special.betainc(a, b, theta[:, None]) @ weights / weights.sum(), low=0, high=1)


# Whole-number distances can tie with ε. Roots, which are rounded, never do.
def any_rule(most):
    """A distance and ε."""
    return either(
        {
            "distance": either(CITY_BLOCK, LARGEST_GAP, given("city_block", weight=either(0.25, 0.5, 2))),
            "epsilon": either(integers(0, most), reals(0, most)),
        },
        {"distance": EUCLIDEAN, "epsilon": either(0, 0.3, 0.999, 1.2, 1.414, 1.415, 2.1, 2.9)},
    )


FINITE_MODEL = {
    "k": integers(2, 5),
    "m": integers(3, 12),
    "n": integers(2, 4),
    "prior": shares("k", least=1e-5),
    "likelihood": rows(shares("m", least=1e-5), "k"),
    "datasets": lambda m, n, rng: rng.permutation(list(product(range(4), repeat=n)))[:m],
    "y": lambda datasets, rng: rng.choice(datasets),
}
FINITE_PROBLEMS = (
    inputs(any_rule(4), **FINITE_MODEL, summary=either(TOTAL, SWITCHES, FIRST, HALVES))
    .pin(**TWO_FLIPS, summary=TOTAL, distance=CITY_BLOCK, epsilon=1)
    .pin(**TWO_FLIPS, summary=FIRST, distance=CITY_BLOCK, epsilon=0)
    .pin(**TWO_FLIPS, summary=TOTAL, distance=given("city_block", weight=2), epsilon=1.5)
    .pin(**TWO_FLIPS, summary=HALVES, distance=LARGEST_GAP, epsilon=1)
    .take(80)
)
