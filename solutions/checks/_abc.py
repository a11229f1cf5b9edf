"""ABC on coin flips, where every data set can be listed and π_ε is known exactly."""

from itertools import product

import numpy as np
from scipy import special

from grader.authoring.api import given, inputs, laws, seeded

UNIFORM = given("draw_beta")
TOTAL, SWITCHES, FIRST, HALVES = map(given, ("total", "switches", "first_value", "half_totals"))
CITY_BLOCK, EUCLIDEAN, LARGEST_GAP = map(given, ("city_block", "euclidean", "largest_gap"))


def pick(rng, *options):
    return options[rng.integers(len(options))]


def any_model(rng, shortest, longest):
    """A Beta prior, one of the two simulators, and data."""
    n = int(rng.integers(shortest, longest + 1))
    a, b = rng.uniform(1, 2.5, 2).round(1).tolist()
    simulate = given(pick(rng, "flip_coins", "flip_sticky_coin"), n=n)
    return {"y": rng.integers(2, size=n), "draw_prior": given("draw_beta", a=a, b=b), "simulate": simulate}


def outcomes(simulate):
    """Every data set z, with f(z | θ) = ways × θ^hits × (1 − θ)^misses."""
    n, coins = simulate.keywords["n"], simulate.keywords.get("coins", 1)
    datasets = np.array(list(product(range(coins + 1), repeat=n)))
    sticky = simulate.func.__name__ == "flip_sticky_coin"
    hits = (np.diff(datasets, prepend=0) == 0 if sticky else datasets).sum(axis=1)
    return datasets, special.comb(coins, datasets).prod(axis=1), hits, n * coins - hits


def accepted_law(draw_prior, simulate, accepts):
    """The law of θ given that accepts(z): a mixture of Betas, one for each number of hits."""
    prior = {"a": 1, "b": 1} | getattr(draw_prior, "keywords", {})
    datasets, ways, hits, misses = outcomes(simulate)
    counts = np.bincount(hits, ways * [accepts(z) for z in datasets])
    a, b = prior["a"] + np.arange(len(counts)), prior["b"] + (hits + misses)[0] - np.arange(len(counts))
    weights, theta = counts * special.beta(a, b), np.linspace(0, 1, 2049)[1:-1]
    return laws.tabulated(theta, special.betainc(a, b, theta[:, None]) @ weights / weights.sum(), low=0, high=1)


def finite_model(rng):
    """2 to 5 values of θ and 3 to 12 distinct data sets, y among them. Each row of the table sums to 1."""
    k, m, n = rng.integers(2, 6), rng.integers(3, 13), rng.integers(2, 5)
    datasets = rng.permutation(list(product(range(4), repeat=n)))[:m]

    def hundredths(count):
        return (1 + rng.multinomial(100 - count, rng.dirichlet(np.ones(count)))) / 100

    likelihood = np.array([hundredths(m) for _ in range(k)])
    return {"y": datasets[rng.integers(m)], "prior": hundredths(k), "datasets": datasets, "likelihood": likelihood}


def any_rule(rng):
    """A summary, a distance and ε. Whole-number distances can tie with ε; roots, which are rounded, never do."""
    summary = pick(rng, TOTAL, SWITCHES, FIRST, HALVES)
    distance = pick(rng, CITY_BLOCK, given("city_block", weight=2), LARGEST_GAP, EUCLIDEAN)
    epsilon = int(rng.integers(4)) + 0.5 * pick(rng, distance is EUCLIDEAN, True)
    return {"summary": summary, "distance": distance, "epsilon": epsilon}


def finite_problem(rng):
    return finite_model(rng) | any_rule(rng)


# Two flips of a coin whose chance is 0.2 or 0.7. The total is sufficient; the first flip is not.
TWO_FLIPS = {
    "y": np.array([1, 1]),
    "prior": np.array([0.6, 0.4]),
    "datasets": np.array([[0, 0], [0, 1], [1, 0], [1, 1]]),
    "likelihood": np.array([[0.64, 0.16, 0.16, 0.04], [0.09, 0.21, 0.21, 0.49]]),
}
FINITE_PROBLEMS = (
    inputs(seeded(finite_problem))
    .pin(**TWO_FLIPS, summary=TOTAL, distance=CITY_BLOCK, epsilon=1)
    .pin(**TWO_FLIPS, summary=FIRST, distance=CITY_BLOCK, epsilon=0)
    .pin(**TWO_FLIPS, summary=TOTAL, distance=given("city_block", weight=2), epsilon=1.5)
    .pin(**TWO_FLIPS, summary=HALVES, distance=LARGEST_GAP, epsilon=1)
    .take(12)
)
