"""A rough guess at parameters from data, which shows whether a sampler heeds its data at all."""

from collections.abc import Sequence

import numpy as np

from grader.stats.law import Floats

MOST_NUMBERS = 60  # in a data set, past which only its summaries are used


def guesses(known: Sequence[Floats], answers: Floats, data: Sequence[Floats]) -> Floats:
    """For each of `data`, a guess from −1 to 1 at each column of `answers`, fitted on the `known` data sets."""
    every = [*known, *data]
    is_regular = len({len(one) for one in every}) == 1 and len(every[0]) <= MOST_NUMBERS
    features = np.nan_to_num(np.array([_features(one, is_regular) for one in every]))
    ordered = np.sort(features[: len(known)], axis=0)
    ranks = np.array([column.searchsorted(values) for column, values in zip(ordered.T, features.T, strict=True)]).T
    x = ranks / len(known) - (ranks[: len(known)] / len(known)).mean(axis=0)
    slopes = np.linalg.lstsq(x[: len(known)], answers - answers.mean(axis=0), rcond=1e-6)[0]
    return np.asarray(np.clip(x[len(known) :] @ slopes / ((x[: len(known)] @ slopes).std(axis=0) + 1e-12), -1, 1))


def _features(numbers: Floats, is_regular: bool) -> list[float]:
    x = np.sort(numbers) if len(numbers) else np.zeros(1)
    summaries = [x[0], x[len(x) // 4], x[len(x) // 2], x[3 * len(x) // 4], x[-1], x.sum() / len(x), x.std()]
    return [*summaries, *numbers] if is_regular else summaries
