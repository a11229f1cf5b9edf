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


def samples(shortest, longest):
    """Short ones as often as long ones: they show a wrong divisor, and are easy to read."""
    return seeded(lambda rng: skewed(rng, round(shortest * (longest / shortest) ** rng.random())))


def to_plot(rng):
    """On the scale of incomes, so that axis limits chosen with those in mind do no harm."""
    return skewed(rng, rng.integers(100, 201), means=(30, 80))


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
