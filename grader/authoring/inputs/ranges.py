"""A range says what an argument may be. It gives the stub its sentence, and the key values from all over it.

Mistakes hide at the ends of a range, at zero, at small whole numbers and in ties, so a range draws those often.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

Known = dict[str, Any]  # the arguments that have been drawn so far
Length = int | str | tuple[int, int]  # a number, the name of an earlier input, or the shortest and the longest
Drawer = Callable[[object], Any]  # draws from any range or constant that is nested in another

_ROUND = (0.0, 1.0, 2.0, 3.0, -1.0, 0.5)


class Range:
    """The values that one argument may take."""

    def draw(self, rng: np.random.Generator, known: Known, nested: Drawer) -> Any:
        """One value."""
        raise NotImplementedError

    def sentence(self, name: str) -> str | None:
        """What the stub says of an argument with this range, if it can be put in words."""
        return None

    def holds(self, value: Any) -> bool:
        """Whether the sentence is true of this value."""
        return True


@dataclass(frozen=True)
class Numbers(Range):
    """Floats, or whole numbers, from `low` to `high`, with both ends."""

    low: float
    high: float
    whole: bool = False
    log: bool = False

    def draw(self, rng: np.random.Generator, known: Known, nested: Drawer) -> Any:
        low, high = self.low, self.high
        kind, place, coin = rng.random(3).tolist()
        if kind < 0.28:
            value = low if kind < 0.14 else high
        elif kind < 0.38 and (round_ones := [one for one in _ROUND if low <= one <= high]):
            value = round_ones[int(place * len(round_ones))]
        elif kind < 0.46 and not self.log:  # just inside an end, or beside zero
            anchor, inward = (low, 1) if coin < 0.4 else (high, -1)
            anchor = 0 if low < 0 < high and 0.2 < coin < 0.6 else anchor
            value = float(f"{anchor + inward * (high - low) * 10 ** (-1 - 2.5 * place):.5g}")
        else:
            spread_out = low > 0 and (self.log or (high > 20 * low and kind < 0.7))
            value = low * (high / low) ** place if spread_out else low + (high - low) * place
            # Most are short, so that a failing call is easy to read. The others expose an answer that rounds them.
            value = float(f"{value:.{3 if coin < 0.7 else 6}g}")
        value = min(max(value, low), high)
        return round(value) if self.whole else float(value)

    @property
    def words(self) -> str:
        return f"from {_number(self.low)} to {_number(self.high)}"

    def sentence(self, name: str) -> str | None:
        return f"{name} is {'a whole number ' if self.whole else ''}{self.words}"

    def holds(self, value: Any) -> bool:
        return bool(np.all((self.low <= np.asarray(value)) & (np.asarray(value) <= self.high)))


@dataclass(frozen=True)
class Vectors(Range):
    """Arrays of one dimension."""

    elements: Range
    length: Length
    unique: bool = False

    def draw(self, rng: np.random.Generator, known: Known, nested: Drawer) -> Any:
        length, style = _length(self.length, known, nested), rng.random()
        if self.unique:
            values = list(
                {repr(value): value for value in (nested(self.elements) for _ in range(50 * length))}.values()
            )
            return np.array(values[:length])
        if style < 0.15 and isinstance(self.elements, Numbers):
            pool = np.array([self.elements.low, self.elements.high], int if self.elements.whole else float)
        elif style < 0.22 and isinstance(self.elements, Numbers):  # nearly equal
            centre, each = nested(self.elements), self.elements
            near = replace(
                each, low=max(centre - abs(centre) / 9, each.low), high=min(centre + abs(centre) / 9, each.high)
            )
            return np.array([nested(near) for _ in range(length)])
        elif style < 0.4:
            pool = np.array([nested(self.elements) for _ in range(1 if style < 0.29 else max(length // 2, 1))])
        else:
            return np.array([nested(self.elements) for _ in range(length)])
        return pool[rng.integers(len(pool), size=length)]

    def sentence(self, name: str) -> str | None:
        if not isinstance(self.elements, Numbers):
            return None
        kind = "whole numbers" if self.elements.whole else "numbers"
        return f"{name} holds {_length_words(self.length)} {kind} {self.elements.words}"

    def holds(self, value: Any) -> bool:
        return _has_length(self.length, len(value)) and self.elements.holds(value)


@dataclass(frozen=True)
class Shares(Range):
    """Arrays of probabilities that sum to 1."""

    length: Length
    least: float

    def draw(self, rng: np.random.Generator, known: Known, nested: Drawer) -> Any:
        length, style = _length(self.length, known, nested), rng.random()
        if style < 0.08:
            return np.full(length, 1 / length)
        units = 100_000 if style < 0.2 else int(rng.choice([100, 100, 1000, 100_000]))
        least = math.ceil(self.least * units - 1e-9)
        if least * length > units:
            return np.full(length, 1 / length)
        weights = rng.dirichlet(np.full(length, 0.05 if style < 0.25 else 0.4 if style < 0.5 else 2))
        return (least + rng.multinomial(units - least * length, weights)) / units

    def sentence(self, name: str) -> str | None:
        each = f"each at least {_number(self.least)}" if self.least else "any of which may be 0"
        return f"{name} holds {_length_words(self.length)} shares that sum to 1, {each}"

    def holds(self, value: Any) -> bool:
        return _has_length(self.length, len(value)) and min(value) >= self.least


@dataclass(frozen=True)
class Rows(Range):
    """Arrays of two dimensions, whose rows are drawn one by one."""

    row: Range
    count: Length

    def draw(self, rng: np.random.Generator, known: Known, nested: Drawer) -> Any:
        return np.array([nested(self.row) for _ in range(_length(self.count, known, nested))])

    def sentence(self, name: str) -> str | None:
        each = self.row.sentence("each")
        return each and f"{name} has {_length_words(self.count)} rows, and {each}"

    def holds(self, value: Any) -> bool:
        return _has_length(self.count, len(value)) and all(map(self.row.holds, value))


@dataclass(frozen=True)
class Made(Range):
    """Values that a function makes. The stub's own words must describe them."""

    make: Callable[[np.random.Generator, Drawer], Any]

    def draw(self, rng: np.random.Generator, known: Known, nested: Drawer) -> Any:
        return self.make(rng, nested)


def _length(length: Length, known: Known, nested: Drawer) -> int:
    if isinstance(length, str):
        return int(known[length])
    return length if isinstance(length, int) else int(nested(Numbers(*length, whole=True)))


def _length_words(length: Length) -> str:
    return f"{_number(length[0])} to {_number(length[1])}" if isinstance(length, tuple) else str(length)


def _has_length(length: Length, actual: int) -> bool:
    ends: Sequence[int] = length if isinstance(length, tuple) else (length,) if isinstance(length, int) else (actual,)
    return ends[0] <= actual <= ends[-1]


def _number(value: float) -> str:
    return f"{value:,.8g}".replace("-", "−", 1) if value < 0 else f"{value:,.8g}"
