"""What the inputs on which a function goes wrong have in common, if that is more than chance."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from grader.sandbox.values import unpack

LEVEL = 0.002  # the chance that inputs which fail at random are given a description
MIN_SHARE = 0.6  # of the inputs so described, that must fail
MIN_SHARE_FOR_A_TRAIT = 0.9  # if many arrays with the trait pass, it only goes with the cause, as 0s go with ties
MOSTLY = 0.7  # of all inputs: if more fail, the few arrays that pass are just too simple to tell

Flags = NDArray[np.bool_]


class _Description(NamedTuple):
    text: str
    fits: Flags  # for each case
    min_share: float = MIN_SHARE


_EXTREMES: dict[tuple[str, str], Callable[[Any], float]] = {
    ("{} is short", "{} is long"): len,
    ("{} has a small value", "all the values in {} are large"): np.min,
    ("all the values in {} are small", "{} has a large value"): np.max,
    ("the sum of {} is small", "the sum of {} is large"): np.sum,
}
_TRAITS: dict[str, Callable[[Any], object]] = {
    "{} holds a 0": lambda x: (x == 0).any(),
    "{} holds a negative value": lambda x: (x < 0).any(),
    "{} is an array of integers": lambda x: x.dtype.kind in "iu",
    "{} has repeats": lambda x: len({row.tobytes() for row in x}) < len(x),
}


def region_of(parameters: Sequence[str], cases: Sequence[bytes], failing: Flags) -> str | None:
    """A sentence about one argument that picks out every failing case, and few others."""
    failures = int(failing.sum())
    columns = zip(*map(unpack, cases), strict=True)
    found = [
        side for name, values in zip(parameters, columns, strict=True) for side in _descriptions(name, values, failing)
    ]
    fitting = [one for one in found if one.fits[failing].all()]
    if not failures or not fitting:
        return None
    best = min(fitting, key=lambda one: one.fits.sum())
    size = int(best.fits.sum())
    chance = len(found) * math.comb(size, failures) / math.comb(len(cases), failures)
    if chance > LEVEL or failures < best.min_share * size:
        return None
    return f"It goes wrong only when {best.text}. On the other inputs, no fault shows."


def _descriptions(name: str, values: Sequence[Any], failing: Flags) -> Iterator[_Description]:
    """Descriptions of this argument. The most exact come first."""
    name = f"`{name}`"
    if all(isinstance(value, int | float) for value in values):
        numbers = np.array(values, dtype=float)
        yield from (_Description(f"{name} is {special}", numbers == special) for special in (0, 1))
        yield _Description(f"{name} is negative", numbers < 0)
        yield _Description(f"{name} is not a whole number", numbers != np.floor(numbers))
        yield from _ends(f"{name} is small", f"{name} is large", numbers, failing)
    elif all(
        isinstance(value, np.ndarray) and value.ndim and value.size and value.dtype.kind in "iuf" for value in values
    ):
        if failing.mean() > MOSTLY:
            return
        for text, trait in _TRAITS.items():
            fits = np.array([bool(trait(value)) for value in values])
            yield _Description(text.format(name), fits, MIN_SHARE_FOR_A_TRAIT)
        for (low, high), measure in _EXTREMES.items():
            yield from _ends(low.format(name), high.format(name), np.array(list(map(measure, values))), failing)


def _ends(low: str, high: str, numbers: NDArray[Any], failing: Flags) -> Iterator[_Description]:
    if failing.any():
        yield _Description(low, numbers <= numbers[failing].max())
        yield _Description(high, numbers >= numbers[failing].min())
