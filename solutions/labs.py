"""The targets of the labs in exercises/labs. Editions ship their numbers, and never this file.

Each function is named for the student's, and takes the knobs that its target depends on. For each parameter it returns
evenly spaced points and weights in proportion to their probabilities. None uses scipy, whose import would delay the
lab's first picture.
"""

import math
from collections import defaultdict

import numpy as np

POINTS = 300
URN = (8, 6, 10)

_lgamma = np.vectorize(math.lgamma)


def _grid(low, high, points=POINTS):
    """The midpoints of equal cells."""
    return low + (np.arange(points) + 0.5) * (high - low) / points


def _from_log(x, log_weights):
    return x, np.exp(log_weights - log_weights.max())


def _true_value(value):
    return np.array([value]), np.ones(1)


def _beta(a, b):
    mean = a / (a + b)
    reach = 8 * math.sqrt(mean * (1 - mean) / (a + b + 1))
    x = _grid(max(0, mean - reach), min(1, mean + reach))
    return _from_log(x, (a - 1) * np.log(x) + (b - 1) * np.log1p(-x))


def _dirichlet(alpha):
    return [_beta(one, sum(alpha) - one) for one in alpha]


def _bumps(x, width=0.3):
    return 3 * np.exp(-(((x + 2) / width) ** 2) / 2) + 2 * np.exp(-((x - 1.5) ** 2) / 2)


def _marginals(log_density, first, second):
    """Of a density in two parameters, by closing in from these ranges on the region that holds its mass."""
    ranges = [first, second]
    for _ in range(4):
        axes = [_grid(*one) for one in ranges]
        logs = log_density(axes[0][:, None], axes[1][None, :])
        weights = np.exp(logs - logs.max())
        marginals = [(axes[0], weights.sum(axis=1)), (axes[1], weights.sum(axis=0))]
        for index, (x, marginal) in enumerate(marginals):
            held, cell = x[marginal > 1e-5 * marginal.max()], x[1] - x[0]
            ranges[index] = max(ranges[index][0], held[0] - 3 * cell), min(ranges[index][1], held[-1] + 3 * cell)
    return marginals


# The exam


def next_chain_state(transition):
    return [(np.arange(len(transition)), np.linalg.matrix_power(np.array(transition), 2**16)[0])]


def bootstrap_standard_error():
    return [_true_value(np.std([1.0, 4.0, 2.5, 9.0, 6.0, 3.5]) / math.sqrt(6))]


def simulated_posterior_mean():
    log_theta = _grid(-6, 4)
    theta, weights = _from_log(np.exp(log_theta), 6 * log_theta - 2 * np.exp(log_theta) - log_theta**2 / 2)
    return [_true_value(np.average(theta, weights=weights))]


def sample_dirichlet(alpha):
    return _dirichlet(alpha * np.array([1, 2, 3]))


def poll_posterior_draws(poll, alpha):
    a, b, c = np.array(poll) + alpha

    def log_density(margin, other):
        first, second = (np.maximum(1 - other + sign * margin, 1e-300) for sign in (1, -1))
        return (a - 1) * np.log(first) + (b - 1) * np.log(second) + (c - 1) * np.log(other)

    return [*_dirichlet([a, b, c]), _marginals(log_density, (-1, 1), (0, 1))[0]]


def lognormal_step(y, prior):
    m, s2, a, b = prior
    n, mean, variance = len(y), np.log(y).mean(), np.log(y).var()

    def log_density(mu, sigma2):
        rate = b + n * (variance + (mu - mean) ** 2) / 2
        return -((mu - m) ** 2) / (2 * s2) - (a + 1 + n / 2) * np.log(sigma2) - rate / sigma2

    return _marginals(log_density, (mean - 8, mean + 8), (0, 30 * max(variance, 1)))


def gamma_step(y, prior):
    a, b, c, d = prior
    n, total, sum_logs = len(y), y.sum(), np.log(y).sum()

    def log_density(alpha, beta):
        of_alpha = (a - 1) * np.log(alpha) + (sum_logs - b) * alpha - n * _lgamma(alpha)
        return of_alpha + (c - 1 + n * alpha) * np.log(beta) - (d + total) * beta

    return _marginals(log_density, (0, 20), (0, 20 / y.mean()))


def lognormal_predictive(sigma2):
    x = _grid(0, math.exp(4 + 3.5 * math.sqrt(sigma2)), 1000)
    return [_from_log(x, -np.log(x) - (np.log(x) - 4) ** 2 / (2 * sigma2))]


def gamma_predictive(alpha):
    x = _grid(0, (alpha + 7 * math.sqrt(alpha)) / 0.016)
    return [_from_log(x, (alpha - 1) * np.log(x) - 0.016 * x)]


def bootstrap_means(y):
    """The law of a resample's sum is an n-fold convolution, here of the values rounded to a 500th of the largest."""
    n, unit = len(y), y.max() / 500
    cells = 2 ** math.ceil(math.log2(500 * n + 1))
    sums = np.fft.irfft(np.fft.rfft(np.bincount(np.rint(y / unit).astype(int)) / n, cells) ** n, cells)
    reach = 5 * y.std() / math.sqrt(n)
    masses, edges = np.histogram(np.arange(cells) * unit / n, 100, (y.mean() - reach, y.mean() + reach), weights=sums)
    return [((edges[1:] + edges[:-1]) / 2, masses.clip(0))]


def bootstrap_interval(y):
    [(x, masses)] = bootstrap_means(y)
    return [_true_value(end) for end in np.interp([0.025, 0.975], masses.cumsum(), x + (x[1] - x[0]) / 2)]


# The flashcards


def sample_normal_mixture(weight):
    x = _grid(-7, 7)
    return [(x, weight * np.exp(-((x + 2) ** 2) / 2) + (1 - weight) / 0.6 * np.exp(-(((x - 3) / 0.6) ** 2) / 2))]


def da_step():
    x = _grid(-5, 5)
    return [(x, np.exp(-(x**2) / 2))]


da_chain = da_step


def metropolis_step():
    x = _grid(-4, 7)
    return [(x, _bumps(x))]


def da_metropolis_step():
    x = _grid(-15, 15)
    return [(x, (4 + x**2) ** -2.5)]


def slice_step(width):
    x = _grid(-3, 4)
    return [(x, _bumps(x, width))]


def sample_under_graph(width):
    heights = _bumps(_grid(-3, 4, 5000), width)
    u = _grid(0, heights.max())
    return [*slice_step(width), (u, (heights > u[:, None]).mean(axis=1))]


def acceptance_of_sample_under_graph(width):
    return _bumps(_grid(-3, 4, 5000), width).mean() / 3.5


def draw_slice_height(x):
    return [(_grid(0, _bumps(x)), np.ones(POINTS))]


def sample_yule_simon(rho):
    k = np.arange(1, 1001)
    return [_from_log(k, _lgamma(k) - _lgamma(k + rho + 1))]


yule_simon_step = sample_yule_simon


def sample_t_given_k(k, rho):
    return [_beta(rho + 1, k)]


def sample_k_given_w(w):
    k = np.arange(1, POINTS)
    return [(k, (1 - math.exp(-w)) ** k)]


def latent_likelihood_mc():
    z = 1 + 0.8 * (standard := _grid(-7, 7))
    return [_true_value(np.average(np.exp(3 * z - np.exp(z)) / 6, weights=np.exp(-(standard**2) / 2)))]


def _urn_chances(n, omega, most=URN):
    """The chance of each result of n draws that has at most these counts. The weights may be arrays."""
    chances = {(0, 0, 0): 1.0}
    for _ in range(n):
        earlier, chances = chances, defaultdict(float)
        for counts, chance in earlier.items():
            left = [weight * (balls - count) for weight, balls, count in zip(omega, URN, counts, strict=True)]
            for colour in (colour for colour in range(3) if counts[colour] < most[colour]):
                following = tuple(count + (index == colour) for index, count in enumerate(counts))
                chances[following] += chance * left[colour] / sum(left)
    return chances


def sample_wallenius(n, weight):
    chances = _urn_chances(n, (weight, 1, 1))
    masses = [np.bincount(counts, list(chances.values())) for counts in zip(*chances, strict=True)]
    return [(np.arange(len(one)), one) for one in masses]


def exact_rejection_sample(flips):
    return [_beta(1 + sum(flips), 1 + len(flips) - sum(flips))]


def abc_on_whole_data(heads):
    return [_beta(1 + sum(heads), 1 + 5 * len(heads) - sum(heads))]


def abc_sample(flips):
    return exact_rejection_sample(np.arange(flips) < 0.35 * flips)


def sample_weight_prior(a):
    return _dirichlet([a, a, a])


def wallenius_abc(draws):
    steps = 80
    cells = np.array([(i, j, steps - 1 - i - j) for i in range(steps) for j in range(steps - i)]).T
    omega = (cells + 1 / 3) / steps
    likelihood = math.prod(_urn_chances(sum(row), omega, row)[tuple(row)] for row in draws)
    return [((np.arange(steps) + 1 / 3) / steps, np.bincount(one, likelihood)) for one in cells]


def acceptance_of_wallenius_abc(draws, epsilon):
    """The chance of each table that is close enough, averaged over an even grid of the prior's triangle."""
    steps = 30
    cells = np.array([(i, j, steps - 1 - i - j) for i in range(steps) for j in range(steps - i)]).T
    inverted = cells[:, cells[2] > 0] + [[2 / 3], [2 / 3], [-1 / 3]]
    omega = np.hstack([cells + 1 / 3, inverted]) / steps
    gaps, chances = np.zeros(3), []
    for row in draws:
        results = _urn_chances(sum(row), omega, URN)
        gaps = gaps[..., None, :] + (np.array(list(results)) - row) / sum(row)
        chances.append(np.array(list(results.values())))
    close = np.abs(gaps).sum(axis=-1) / (2 * len(draws)) <= epsilon
    accepted = close @ chances.pop()
    while chances:
        accepted = (accepted * chances.pop()).sum(axis=-2)
    return accepted.mean()
