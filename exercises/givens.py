"""Functions that the checks pass to yours. There are no answers here.

A check fixes a function's keyword arguments, as `partial(givens.normal_log_density, mean=1, sd=2)` does,
and you can do the same to try your own code.
"""

import math

import numpy as np

Values = float | np.ndarray
Rng = np.random.Generator


def _exp(x: Values) -> Values:
    """math's is several times quicker than numpy's on one number."""
    return math.exp(x) if isinstance(x, float) else np.exp(x)


# Densities, not normalised, and distribution functions. Each takes a float or an array.


def two_bumps(x: Values, centres: tuple = (-2, 1.5), widths: tuple = (0.3, 1), heights: tuple = (3, 2)) -> Values:
    """The sum of two bell curves."""
    first, second = (x - centres[0]) / widths[0], (x - centres[1]) / widths[1]
    return heights[0] * _exp(-first * first / 2) + heights[1] * _exp(-second * second / 2)


def waves(x: Values, period: float = 1.0, height: float = 1.0) -> Values:
    """A row of equal modes, `period` apart, with one at 0."""
    cos = math.cos if isinstance(x, float) else np.cos
    return height * (0.51 + 0.49 * cos(2 * math.pi * x / period))


def decay(x: Values, rate: float = 1.0, height: float = 1.0) -> Values:
    """height × exp(−rate × x)."""
    return height * _exp(-rate * x)


def logistic_cdf(x: Values, centre: float = 0.0, scale: float = 1.0) -> Values:
    """The distribution function of a logistic law."""
    return 1 / (1 + _exp((centre - x) / scale))


def cauchy_cdf(x: Values, centre: float = 0.0, scale: float = 1.0) -> Values:
    """The distribution function of a Cauchy law."""
    return 0.5 + np.arctan((x - centre) / scale) / math.pi


# Log densities, up to an added constant.


def normal_log_density(x: float, mean: float = 0.0, sd: float = 1.0, constant: float = 0.0) -> float:
    """Of a normal law."""
    return constant - ((x - mean) / sd) ** 2 / 2


def laplace_log_density(x: float, centre: float = 0.0, scale: float = 1.0, constant: float = 0.0) -> float:
    """Of a Laplace law: two exponential tails, back to back."""
    return constant - abs(x - centre) / scale


def flat_log_density(x: float, low: float = 0.0, high: float = 1.0, constant: float = 0.0) -> float:
    """Of a uniform law between low and high; −∞ elsewhere."""
    return constant if low < x < high else -math.inf


def parabola_log_density(x: float, low: float = 0.0, high: float = 1.0, constant: float = 0.0) -> float:
    """Of the density ∝ (x − low)(high − x) between low and high; −∞ elsewhere."""
    return constant + math.log((x - low) * (high - x)) if low < x < high else -math.inf


# Joint laws of (x, y), for data augmentation.


def noisy_draw_y(x: float, rng: Rng, noise: float = 1.0) -> float:
    """y given x, where x ~ Normal(mean, 1) and y is x plus normal noise with SD `noise`."""
    return x + noise * rng.standard_normal()


def noisy_draw_x(y: float, rng: Rng, noise: float = 1.0, mean: float = 0.0) -> float:
    """x given y, in the model of `noisy_draw_y`."""
    weight = 1 / (1 + noise**2)
    return mean + weight * (y - mean) + math.sqrt(1 - weight) * rng.standard_normal()


def noisy_log_joint(x: Values, y: float, noise: float = 1.0, mean: float = 0.0, constant: float = 0.0) -> Values:
    """log f(x, y) up to a constant, in the model of `noisy_draw_y`."""
    return constant - ((x - mean) ** 2 + ((y - x) / noise) ** 2) / 2


def heads_draw_y(x: float, rng: Rng, flips: int = 5) -> int:
    """y given x, where x ~ Beta(a, b) and y is the number of heads in `flips` flips with chance x."""
    return rng.binomial(flips, x)


def heads_draw_x(y: int, rng: Rng, flips: int = 5, a: float = 1.0, b: float = 1.0) -> float:
    """x given y, in the model of `heads_draw_y`."""
    return rng.beta(a + y, b + flips - y)


def student_draw_y(x: float, rng: Rng, df: float = 4.0) -> float:
    """y given x, where x is Student's t with `df` degrees of freedom and y is its hidden precision."""
    return rng.chisquare(df + 1) / (df + x * x)


def student_log_joint(x: Values, y: float, df: float = 4.0, constant: float = 0.0) -> Values:
    """log f(x, y) up to a constant, in the model of `student_draw_y`."""
    return constant + (df - 1) / 2 * math.log(y) - y * (df + x * x) / 2


def no_noise(value: float, rng: Rng, slope: float = 1.0, shift: float = 0.0) -> float:
    """A sampler that always gives slope × value + shift, so that a chain can be followed by hand."""
    return slope * value + shift


# Priors, as samplers.


def draw_beta(rng: Rng, a: float = 1.0, b: float = 1.0) -> float:
    """One draw from Beta(a, b)."""
    return rng.beta(a, b)


def draw_lognormal(rng: Rng, centre: float = 0.0, spread: float = 1.0, size: int | None = None) -> Values:
    """A draw whose log is normal, with mean `centre` and SD `spread`."""
    return rng.lognormal(centre, spread, size)


def draw_laplace(rng: Rng, centre: float = 0.0, scale: float = 1.0, size: int | None = None) -> Values:
    """A draw from a Laplace law."""
    return rng.laplace(centre, scale, size)


# Likelihoods of a whole data set y, up to a factor that is free of θ. θ is a float or an array.


def coin_likelihood(theta: Values, y: np.ndarray) -> Values:
    """For independent flips, 1 with chance θ and otherwise 0."""
    heads = int(sum(y))
    return theta**heads * (1 - theta) ** (len(y) - heads)


def poisson_likelihood(theta: Values, y: np.ndarray) -> Values:
    """For independent Poisson counts with mean θ."""
    return theta ** int(sum(y)) * _exp(-len(y) * theta)


def cauchy_likelihood(theta: Values, y: np.ndarray, scale: float = 1.0) -> Values:
    """For independent Cauchy values with centre θ."""
    return 1 / math.prod([1 + ((value - theta) / scale) ** 2 for value in np.asarray(y).tolist()])


# Simulators of a data set, for a parameter θ between 0 and 1.


def flip_coins(theta: float, rng: Rng, n: int = 5, coins: int = 1) -> np.ndarray:
    """n counts, each the number of heads among `coins` flips with chance θ."""
    return rng.binomial(coins, theta, n)


def flip_sticky_coin(theta: float, rng: Rng, n: int = 5) -> np.ndarray:
    """n zeros and ones. The coin starts at 0, and each flip leaves it as it was with chance θ."""
    return rng.binomial(1, 1 - theta, n).cumsum() % 2


# Summaries of a data set.


def total(data: np.ndarray) -> float:
    """The sum."""
    return sum(np.asarray(data).tolist())


def average(data: np.ndarray) -> float:
    """The mean."""
    return total(data) / len(data)


def median(data: np.ndarray) -> float:
    """The middle value, or the mean of the middle two."""
    ordered = sorted(np.asarray(data).tolist())
    return (ordered[len(ordered) // 2] + ordered[(len(ordered) - 1) // 2]) / 2


def mean_deviation(data: np.ndarray) -> float:
    """How far the values lie from their mean, on average."""
    centre = average(data)
    return sum(abs(value - centre) for value in np.asarray(data).tolist()) / len(data)


def first_value(data: np.ndarray) -> float:
    """The first value alone."""
    return data[0]


def switches(data: np.ndarray) -> int:
    """How many values differ from the one before."""
    values = np.asarray(data).tolist()
    return sum(map(lambda before, after: before != after, values, values[1:]))


def half_totals(data: np.ndarray) -> np.ndarray:
    """Two numbers: the sums of the first half and of the rest."""
    values, half = np.asarray(data).tolist(), len(data) // 2
    return np.array([sum(values[:half]), sum(values[half:])])


# Distances between two numbers, or between two arrays of one length.


def _gaps(s: Values, t: Values) -> list[float]:
    """The absolute differences, as a list: numpy is slow to add up a few numbers."""
    gap = abs(np.subtract(s, t) if isinstance(s, list | tuple) else s - t)
    return gap.ravel().tolist() if isinstance(gap, np.ndarray) else [gap]


def city_block(s: Values, t: Values, weight: float = 1) -> float:
    """`weight` times the sum of the absolute differences."""
    return weight * sum(_gaps(s, t))


def euclidean(s: Values, t: Values) -> float:
    """The root of the sum of the squared differences."""
    return math.hypot(*_gaps(s, t))


def largest_gap(s: Values, t: Values) -> float:
    """The largest absolute difference."""
    return max(_gaps(s, t))


# A stand-in for an MCMC kernel.


def drifting_step(
    state: tuple[float, float], y: np.ndarray, prior: tuple[float, ...], rng: np.random.Generator, noise: float = 0.0
) -> tuple[float, float]:
    """A toy kernel whose state shows how often it was called. With no noise it is not random."""
    return state[0] + y[0] + noise * rng.normal(), state[1] + prior[0]
