"""Test whether values are independent of each other, whatever their law."""

import math

import numpy as np

from grader.stats.evidence import Evidence, strongest, too_few
from grader.stats.law import Floats

FEWEST = 8  # values, or calls, in which dependence could show
LONG_CALL = 100  # draws, from which a call might reuse a block of them


def dependence(values: Floats, rng: np.random.Generator) -> Evidence:
    """The evidence against values being independent with one law. Each row holds the results of one call."""
    if values.size < FEWEST:
        return Evidence(-math.inf)
    # Fresh normals, put in the values' order with ties broken at random, are exactly IID if the values are.
    flat, shuffle = values.ravel(), rng.permutation(values.size)
    order = shuffle[flat[shuffle].argsort()]
    z = np.empty(values.size)
    z[order] = np.sort(rng.standard_normal(values.size))
    found = [_pairs(z).given(0.35)]
    if values.shape[1] > 1:
        found += [_totals(z.reshape(values.shape)).given(0.4), _pool(flat[order], order).given(0.1)]
    if values.shape[1] >= LONG_CALL:
        found.append(_lags(z.reshape(values.shape)).given(0.15))
    return strongest(*found)


def _pairs(z: Floats) -> Evidence:
    """Test neighbours, and values a quarter and a half of the sample apart.

    Those lags expose sorted or Markov output, antithetic halves within a call, and a second call that repeats
    the first. For independent normals, the sums' share of the sums' and differences' squares is Beta.
    """
    quarter = len(z) // 4
    z = z[: 4 * quarter]
    blocks = z.reshape(4, quarter)
    pairs = [(z[::2], z[1::2]), (blocks[::2], blocks[1::2]), (blocks[:2], blocks[2:])]
    correlation = 2 * max(abs(float((first * second).sum())) for first, second in pairs) / float(z @ z)
    return Evidence(-quarter * math.log(max(1 - correlation**2, 1e-300)), "pairs").given(1 / 6)


def _lags(z: Floats) -> Evidence:
    """Test every lag within a call, for a block of random numbers that is used again.

    A sum of m products at one lag is a quadratic form whose eigenvalues come in opposite pairs within ±1, and whose
    squares add up to m/2. Its moment generating function at t/2 is therefore at most (1 − t²)^(−m/8).
    """
    calls, size = z.shape
    length = 1 << (2 * size - 1).bit_length()
    sums = np.fft.irfft((np.abs(np.fft.rfft(z, length)) ** 2).sum(axis=0), length)[1:size]
    products = calls * np.arange(size - 1, 0, -1)
    worst = (sums**2 / products).argmax()
    mean = abs(float(sums[worst] / products[worst]))
    tilt = 4 * mean / (1 + math.sqrt(1 + 16 * mean**2))
    return Evidence(float(products[worst]) * (mean * tilt / 2 + math.log1p(-(tilt**2)) / 8), "pairs").given(0.5 / size)


def _totals(z: Floats) -> Evidence:
    """Test how much the calls' totals vary, by the chi-squared law. Fixed counts or a shared draw show only here."""
    calls, size = z.shape
    variance = max(float((z.sum(axis=1) ** 2).mean()) / size, 1e-300)
    return Evidence(calls * (variance - 1 - math.log(variance)) / 2, "totals").given(1 / 2)


def _pool(ordered: Floats, places: np.ndarray) -> Evidence:
    """Test whether equal values fall in the same half too often, as when each call resamples a small pool.

    Ties alone prove nothing, since a grid makes them too. With at most n/8 tied pairs placed at random, each is split
    between the halves with probability at least 3/7, wherever the others fell.
    """
    tied = np.concatenate([[False], ordered[1:] == ordered[:-1], [False]])
    pairs = np.flatnonzero(tied[1:-1] & ~tied[:-2] & ~tied[2:])[: len(ordered) // 8]
    in_first = places < len(ordered) // 2
    return Evidence(too_few(int((in_first[pairs] != in_first[pairs + 1]).sum()), len(pairs), 3 / 7), "pool")
