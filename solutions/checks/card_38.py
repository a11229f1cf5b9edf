import numpy as np
from scipy import stats
from scipy.special import betaincinv, roots_sh_jacobi

from grader.authoring.api import Exercise, Item, draws_from, inputs, integers, laws, reals, seeded, view

from ._wallenius import one_draw, outcomes

TOTAL = view("the total of a row", "sum(x)", laws.exactly(1))


def prior_law(colours, a):
    def beta(first, second):
        return laws.of(stats.beta(first * a, second * a))

    one = beta(1, colours - 1)
    views = [view(f"the weight at index {j}", f"x[{j}]", one) for j in range(colours)]
    if colours > 2:
        views.append(view("the first weight's share of the first two", "x[0] / (x[0] + x[1])", beta(1, 1)))
    return [*views, TOTAL]


def simulations(draws, m, omega):
    """For every table that can be simulated: its distance from the data, and its probability at each ω."""
    summaries, chances = np.zeros((1, len(m))), np.ones((1, omega.shape[1]))
    for observed in draws:
        n = observed.sum()
        z, chance = outcomes(n, m, omega)
        summaries = (summaries[:, None] + (z - observed) / n).reshape(-1, len(m))
        chances = (chances[:, None] * chance).reshape(len(summaries), -1)
    return np.abs(summaries).sum(axis=1) / (2 * len(draws)), chances


def prior_cells(colours, a, cells):
    """Equally likely cells of the first weight: their upper edges, and a rule for averaging within each."""
    points = betaincinv(a, (colours - 1) * a, np.arange(1, 2 * cells + 1) / (2 * cells))
    if colours == 2:
        shares, weights = np.ones((1, 1)), np.ones(1)
    else:
        nodes, weights = roots_sh_jacobi(12, 2 * a - 1, a)  # for the Beta(a, a) split of the other two
        shares = np.array([nodes, 1 - nodes])
    first = points[::2, None] * np.ones(len(weights))
    omega = np.concatenate([[first], (1 - first) * shares[:, None]])
    return points[1::2], omega.reshape(colours, -1), weights / weights.sum()


def abc_law(draws, m, a, epsilon):
    edges, omega, weights = prior_cells(len(m), a, 512)

    def marginal(j):
        distances, chances = simulations(draws, m, np.roll(omega, j, axis=0))
        cumulative = np.cumsum(((distances <= epsilon) @ chances).reshape(len(edges), -1) @ weights)
        return laws.tabulated(edges[:-1], cumulative[:-1] / cumulative[-1], low=0, high=1)

    distinct = range(1 if len(m) == 2 else 3)
    return [*(view(f"the weight at index {j}", f"x[{j}]", marginal(j)) for j in distinct), TOTAL]


def fit(rng):
    """With an ε that accepts enough of the proposals, and lies clear of every attainable distance."""
    colours, a = rng.integers(2, 4), float(rng.choice([1, 4, round(rng.uniform(1, 4), 1)]))
    m, truth = rng.integers(2, 9 if colours == 2 else 5, colours), rng.dirichlet(np.ones(colours))
    totals = rng.integers(1, min(m.sum(), 9 if colours == 2 else 5), rng.integers(1, 4 if colours == 2 else 3))
    draws = np.array([one_draw(n, m, truth, rng) for n in totals])
    _, omega, weights = prior_cells(colours, a, 16)
    distances, chances = simulations(draws, m, omega)
    chance = chances @ np.tile(weights, 16) / 16
    candidates = np.arange(1, 1001) / 1000
    usable = (np.abs(candidates[:, None] - distances).min(axis=1) > 1e-4) & (
        (distances <= candidates[:, None]) @ chance >= rng.choice([0.06, 0.2, 0.4])
    )
    return {"draws": draws, "m": m, "a": a, "epsilon": float(candidates[usable.argmax()])}


PRIORS = inputs(colours=integers(2, 6), a=reals(0.5, 5)).pin(colours=3, a=4.0).pin(colours=4, a=0.5).take(12)
FITS = (
    inputs(seeded(fit))
    .take(6)
    .pin(draws=np.array([[4, 0]]), m=np.array([5, 9]), a=2.0, epsilon=0.4)
    .pin(draws=np.array([[9, 5]]), m=np.array([10, 10]), a=1.0, epsilon=0.03)
    .pin(draws=np.array([[1, 0, 0], [1, 3, 1]]), m=np.array([3, 4, 2]), a=2.5, epsilon=0.33)
    .pin(draws=np.array([[2, 0]] * 3), m=np.array([5, 5]), a=1.0, epsilon=0.2)  # rows that repeat
)

EXERCISE = Exercise(
    points=10,
    items=[
        Item("sample_weight_prior", points=3, checks=[draws_from(prior_law, PRIORS, n=3000, largest_size=2000)]),
        Item("wallenius_abc", points=7, checks=[draws_from(abc_law, FITS, n=600, seconds=0.05, largest_size=1200)]),
    ],
)
