"""The distributions that the marker knows, each with its parameters in the textbook's order."""

import math
from collections.abc import Callable
from typing import NamedTuple


def log_beta(a: float, b: float) -> float:
    return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)


def choose(n: float, *parts: float) -> float:
    """Return the binomial coefficient or, given several parts, the multinomial one."""
    parts = parts if len(parts) > 1 else (parts[0], n - parts[0])
    return math.gamma(n + 1) / math.prod(math.gamma(part + 1) for part in parts)


def _normal(x: float, mean: float, variance: float) -> float:
    return math.exp(-((x - mean) ** 2) / (2 * variance)) / math.sqrt(2 * math.pi * variance)


def _gamma(x: float, shape: float, rate: float) -> float:
    return math.pow(rate, shape) * math.pow(x, shape - 1) * math.exp(-rate * x) / math.gamma(shape)


class LawFamily(NamedTuple):
    parameters: tuple[str, ...]
    density: Callable[..., float] | None = None


LAWS = {
    "Bernoulli": LawFamily(("p",)),
    "Beta": LawFamily(
        ("a", "b"), lambda x, a, b: math.pow(x, a - 1) * math.pow(1 - x, b - 1) / math.exp(log_beta(a, b))
    ),
    "Binomial": LawFamily(("n", "p"), lambda x, n, p: choose(n, x) * math.pow(p, x) * math.pow(1 - p, n - x)),
    "Dirichlet": LawFamily(("alpha",)),
    "Exponential": LawFamily(("rate",), lambda x, rate: _gamma(x, 1, rate)),
    "Gamma": LawFamily(("shape", "rate"), _gamma),
    "Geometric": LawFamily(("p",), lambda k, p: p * math.pow(1 - p, k - 1)),
    "Lognormal": LawFamily(("mean", "variance"), lambda x, mean, variance: _normal(math.log(x), mean, variance) / x),
    "Multinomial": LawFamily(("n", "p")),
    "Normal": LawFamily(("mean", "variance"), _normal),
    "Poisson": LawFamily(("mean",), lambda k, mean: math.pow(mean, k) * math.exp(-mean) / math.gamma(k + 1)),
    "Uniform": LawFamily(("low", "high"), lambda x, low, high: (low <= x <= high) / (high - low)),
    "Yule-Simon": LawFamily(("rho",)),
}


class Distribution(NamedTuple):
    """The distribution of shift + scale · X, where X follows a named law."""

    name: str
    parameters: tuple[float, ...]
    shift: float = 0.0
    scale: float = 1.0

    def moved(self, shift: float = 0, scale: float = 1) -> "Distribution":
        """Return the distribution of shift + scale · this. Where the family allows, its parameters take that in."""
        shift, scale = shift + scale * self.shift, scale * self.scale
        match self.name, self.parameters:
            case "Normal", (mean, variance):
                return Distribution(self.name, (shift + scale * mean, scale**2 * variance))
            case "Uniform", ends:
                return Distribution(self.name, tuple(shift + scale * end for end in ends)[:: 1 if scale > 0 else -1])
            case "Gamma" | "Exponential", (*shape, rate) if scale > 0:
                return Distribution(self.name, (*shape, rate / scale), shift)
            case "Beta", (a, b) if (shift, scale) == (1, -1):
                return Distribution(self.name, (b, a))
        return Distribution(self.name, self.parameters, shift, scale)

    def density(self, x: float) -> float:
        density = LAWS[self.name].density
        return density((x - self.shift) / self.scale, *self.parameters) / abs(self.scale) if density else math.nan
