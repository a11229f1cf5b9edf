"""The calls with which an author states a range. Most give a Hypothesis strategy, and so combine as those do."""

from collections.abc import Callable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from hypothesis import strategies as st
from hypothesis.strategies import SearchStrategy

from grader.authoring.inputs.ranges import Made, Numbers, Range, Rows, Shares, Vectors
from grader.sandbox.values import Given

T = TypeVar("T")

_RANGES: WeakKeyDictionary[SearchStrategy[Any], Range] = WeakKeyDictionary()


def range_of(value: object) -> Range | None:
    """The range that a value states. A constant states none, nor does a strategy that an author built."""
    return value if isinstance(value, Range) else _RANGES.get(value) if isinstance(value, SearchStrategy) else None


def reals(low: float, high: float, *, log: bool = False) -> SearchStrategy[float]:
    """Floats from `low` to `high`. With `log`, every power of ten between them is as likely as the next."""

    def at(step: int) -> float:
        value = low * (high / low) ** (step / 250) if log else low + (high - low) * step / 250
        return float(min(max(float(f"{round(value, 12):.3g}"), low), high))

    return _stating(st.integers(0, 250).map(at), Numbers(low, high, log=log))


def integers(low: int, high: int) -> SearchStrategy[int]:
    """Whole numbers from `low` to `high`."""
    return _stating(st.integers(int(low), int(high)).map(int), Numbers(int(low), int(high), whole=True))


def vectors(
    elements: SearchStrategy[Any], shortest: int | str, longest: int | None = None, *, unique: bool = False
) -> Any:
    """Arrays of these elements. The length may be the name of an earlier input, so that several arrays share it."""
    each = range_of(elements)
    if isinstance(shortest, str):
        return Vectors(_needed(elements), shortest, unique)
    strategy = st.lists(elements, min_size=shortest, max_size=longest or shortest, unique=unique).map(np.array)
    return _stating(strategy, Vectors(each, _length(shortest, longest), unique)) if each else strategy


def shares(shortest: int | str, longest: int | None = None, *, least: float = 0.0) -> Range:
    """Arrays of probabilities that sum to 1, none of them below `least`."""
    return Shares(_length(shortest, longest), least)


def rows(row: object, fewest: int | str, most: int | None = None) -> Range:
    """Tables whose rows come from `vectors` or `shares`, with a fixed or a named length."""
    return Rows(_needed(row), _length(fewest, most))


def either(*options: object) -> Range:
    """One of these constants or ranges, or one of these dicts of arguments."""
    return Made(lambda rng, nested: nested(options[rng.integers(len(options))]))


def seeded(make: Callable[[np.random.Generator], T]) -> SearchStrategy[T]:
    """Values made from a generator: for data sets, and for arguments that must fit together."""
    strategy = st.integers(0, 2**32).map(lambda seed: make(np.random.default_rng(seed)))
    return _stating(strategy, Made(lambda rng, _: make(rng)))


def given(name: str, /, **parameters: object) -> Any:
    """A function in givens.py with these keywords fixed; a range of such functions if any keyword is a range."""
    varied = [value for value in parameters.values() if _varies(value)]
    if not varied:
        return Given(name, parameters)
    made = Made(lambda _, nested: Given(name, {key: nested(value) for key, value in parameters.items()}))
    if not all(isinstance(value, SearchStrategy) for value in varied):
        return made
    chosen = st.fixed_dictionaries({key: as_strategy(value) for key, value in parameters.items()})
    strategy = chosen.map(lambda fixed: Given(name, {key: fixed[key] for key in parameters}))
    return _stating(strategy, made) if all(map(range_of, varied)) else strategy


def as_strategy(value: object) -> SearchStrategy[Any]:
    """A strategy as it is, or one that gives just this constant."""
    return value if isinstance(value, SearchStrategy) else st.just(value)


def _varies(value: object) -> bool:
    return any(map(_varies, value)) if isinstance(value, tuple) else isinstance(value, SearchStrategy | Range)


def _stating(strategy: SearchStrategy[T], stated: Range) -> SearchStrategy[T]:
    _RANGES[strategy] = stated
    return strategy


def _needed(value: object) -> Range:
    if (stated := range_of(value)) is None:
        raise TypeError(f"{value!r} is not a range. Make it with reals, integers, vectors, shares or seeded")
    return stated


def _length(shortest: int | str, longest: int | None) -> int | str | tuple[int, int]:
    return shortest if isinstance(shortest, str) or longest in (None, shortest) else (shortest, longest or shortest)
