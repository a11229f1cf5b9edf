"""Choose, from many cases, a few that are far apart: the corners of their ranges first, and then the gaps between."""

import math
import zlib
from collections.abc import Iterator, Sequence

import numpy as np

from grader.authoring.inputs.ranges import Known
from grader.sandbox.values import Given, pack


def spread(cases: Sequence[Known], count: int) -> list[Known]:
    """Each next case is the one furthest from those chosen, by the ranks of its features."""
    if len(cases) <= count:
        return list(cases)
    described = [dict(_features(case, "")) for case in cases]
    table = np.array([[one.get(name, np.nan) for one in described] for name in sorted(set().union(*described))])
    points = np.array([_ranks(column) for column in table]).T
    chosen = [int(((points - 0.5) ** 2).sum(axis=1).argmax())]
    distances = np.full(len(cases), np.inf)
    while len(chosen) < count:
        distances = np.minimum(distances, ((points - points[chosen[-1]]) ** 2).sum(axis=1))
        distances[chosen] = -1
        chosen.append(int(distances.argmax()))
    return [cases[index] for index in chosen]


def complexity(arguments: Known) -> tuple[int, float]:
    """Orders cases from the simplest: the shortest to write down, and then the smallest."""
    numbers = [value for value in arguments.values() if isinstance(value, int | float) and math.isfinite(value)]
    return len(pack(arguments)) + len(repr(numbers)), sum(map(abs, numbers))


def _features(value: object, name: str) -> Iterator[tuple[str, float]]:
    match value:
        case dict():
            for key, part in value.items():
                yield from _features(part, f"{name}.{key}")
        case Given():
            yield from _features({"": value.name, **value.parameters}, name)
        case tuple():
            yield from _features(dict(enumerate(value)), name)
        case list() if any(not isinstance(part, int | float) for part in value):
            yield from _features(dict(enumerate(value[:3])), name)
        case np.ndarray() | list():
            if (flat := np.ravel(value)).size and flat.dtype.kind in "biuf":
                summaries = (flat.size, flat.min(), flat.max(), flat[0])
                yield from ((f"{name}.{index}", float(summary)) for index, summary in enumerate(summaries))
        case int() | float() | np.number():
            yield name, float(value)
        case str():
            yield name, zlib.crc32(value.encode())


def _ranks(values: np.ndarray) -> np.ndarray:
    """From 0 to 1, with ties sharing a rank. A case that lacks the feature sits in the middle."""
    ordered = np.sort(values[~np.isnan(values)])
    ranks = (ordered.searchsorted(values) + ordered.searchsorted(values, "right")) / (2 * max(len(ordered), 1))
    return np.where(np.isnan(values), 0.5, ranks)
