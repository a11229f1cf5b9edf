"""What problem 3's checks share: made-up samples that resemble incomes, and the two models' fits."""

import numpy as np
from scipy import optimize, special

from grader.authoring.api import curve, histogram, seeded

MIN_BARS = 50


def rounded(values, figures=3):
    return np.array([float(f"{value:.{figures}g}") for value in values])


def skewed(rng, n, means=(1, 150)):
    """From 0.01 to 2,000, unsorted, not all equal, and from neither of the exam's models."""
    values = rng.gamma(rng.uniform(1.5, 8), size=n) ** rng.uniform(0.7, 1.4)
    values = rounded((values / values.mean() * np.exp(rng.uniform(*np.log(means)))).clip(0.01, 2000))
    return values if np.ptp(values) > 0.1 * values.mean() else skewed(rng, n, means)


def lognormal_fit(y):
    return float(np.log(y).mean()), float(np.log(y).var())


def gamma_fit(y):
    gap = np.log(y.mean()) - np.log(y).mean()
    alpha = optimize.brentq(lambda alpha: np.log(alpha) - special.digamma(alpha) - gap, 0.4 / gap, 1.1 / gap)
    return alpha, float(alpha / y.mean())


def overlay(y, label, density):
    """The marks of a histogram with a fitted density on top."""
    low, quartile, top_tenth = np.quantile(y, [0.02, 0.25, 0.9])
    return [histogram(y, min_bins=MIN_BARS), curve(label, density, low, y.max(), span=(quartile, top_tenth))]


def quantile_ranks(size, level):
    """The ranks, from 1, between which every convention puts a sample's quantile."""
    return max(int(size * level - 1e-9), 1), min(int(np.ceil(size * level + 1e-9)) + 1, size)


def any_sample(rng, shortest, longest):
    """Skewed either way, spread over the whole range or bunched, or tied. Short ones are as common as long ones."""
    n = int(rng.choice([shortest, longest, *np.round(shortest * (longest / shortest) ** rng.random(3))]))
    scale = 10 ** rng.uniform(-1.5, 3)
    values = [
        lambda: skewed(rng, n, (0.05, 700)),
        lambda: skewed(rng, n),
        lambda: 10 ** rng.uniform(-2.4, 3.7, n),
        lambda: scale * rng.beta(5, 1, n),
        lambda: scale * rng.lognormal(0, 0.07, n),
        lambda: rng.geometric(0.3, n) * rng.choice([0.01, 1, 100]),
    ][rng.integers(6)]()
    values = rounded(values.clip(0.01, 2000), 4)
    return values if np.ptp(values) > 0.02 * values.mean() else any_sample(rng, shortest, longest)


def samples(shortest, longest):
    return seeded(lambda rng: any_sample(rng, shortest, longest))


def to_plot(rng):
    """Far smaller than incomes, like them, or far larger."""
    return skewed(rng, rng.choice([30, 200]), means=[(0.8, 2), (30, 80), (500, 700)][rng.integers(3)])
