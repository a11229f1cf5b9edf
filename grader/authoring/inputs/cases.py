"""The cases of a check.

Most are the same in every key, so that a wrong answer fails at home first: those that the author pinned, and others
from all over the ranges. The rest come from Hypothesis with the key's seed, so that memorised results earn nothing.
"""

import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import cycle, islice
from typing import Any

import hypothesis
import numpy as np
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.strategies import SearchStrategy

from grader.authoring.inputs.ranges import Range
from grader.authoring.inputs.spread import spread
from grader.authoring.inputs.strategies import range_of
from grader.errors import UserError
from grader.folders import cache_folder
from grader.sandbox.values import pack

Arguments = dict[str, Any]
Resolve = Callable[[object], Any]  # turns a given into the function that it names

PRIVATE_SHARE, MOST_PRIVATE = 1 / 8, 8  # of the generated cases, how many differ from key to key
CANDIDATES, MOST_CANDIDATES = 15, 300  # drawn for each shared case that is chosen, and at most
TRIES = 30  # draws for each candidate, before `where` is taken to be too strict
_JOINT = "_"  # the name of a range or strategy that gives several arguments at once


@dataclass(frozen=True)
class Inputs:
    """What each argument may be, and which cases every key must have."""

    ranges: dict[str, object] = field(default_factory=dict)
    pinned: tuple[Arguments, ...] = ()
    count: int | None = None
    conditions: tuple[Callable[..., bool], ...] = ()

    def pin(self, **arguments: object) -> "Inputs":
        """Add a case that is in every key."""
        return replace(self, pinned=(*self.pinned, arguments))

    def take(self, count: int) -> "Inputs":
        """Generate this many cases, in place of the check's default."""
        return replace(self, count=count)

    def where(self, condition: Callable[..., bool]) -> "Inputs":
        """Generate only cases for which the condition holds of the arguments that it names."""
        return replace(self, conditions=(*self.conditions, condition))

    @property
    def varies(self) -> bool:
        """Whether it has any cases but the pinned ones."""
        return bool(self.ranges) and self.count != 0

    def sentences(self) -> dict[str, str | None]:
        """What the stub can say of each input. A range that a pinned case leaves is not put in words."""
        said: dict[str, str | None] = dict.fromkeys(name for case in self.pinned for name in case)
        for name, value in self.ranges.items():
            stated = range_of(value)
            true = stated and all(stated.holds(case[name]) for case in self.pinned if name in case)
            said[name] = stated.sentence(name) if stated and true and not name.startswith("_") else None
        return said

    def generate(self, default_count: int, seed: int, resolve: Resolve) -> list[Arguments]:
        """The pinned cases, then the other shared ones with the corners first, and then this seed's own."""
        count = default_count if self.count is None else self.count
        if not self.varies:
            return list(self.pinned) or [{}]
        private = min(max(int(count * PRIVATE_SHARE), 1), MOST_PRIVATE)
        shared = count - private
        seen = {_identity(case) for case in self.pinned}
        wanted = min(shared * CANDIDATES, max(MOST_CANDIDATES, 2 * shared))
        chosen = spread(self._candidates(wanted, 0, False, resolve, seen), shared) if shared else []
        seen |= {_identity(case) for case in chosen}
        own = self._candidates(private + 6, seed, True, resolve, seen)
        # Hypothesis begins with the simplest case, which is the same for every seed.
        return [*self.pinned, *chosen, *own[::-1][:private]]

    def _candidates(self, count: int, seed: int, own: bool, resolve: Resolve, seen: set[bytes]) -> list[Arguments]:
        """Distinct cases. Hypothesis draws every strategy of a key's `own`, and otherwise those that state no range."""
        strategies = {
            name: value
            for name, value in self.ranges.items()
            if isinstance(value, SearchStrategy) and (own or not range_of(value))
        }
        examples = _examples(strategies, count * (4 if self.conditions else 1), seed) if strategies else [{}]
        rng, found, allowed = np.random.default_rng(seed), {}, 0
        for example in islice(cycle(examples), count * TRIES):
            case = _drawn(self.ranges, example, rng, resolve)
            if all(call_with(condition, case, resolve) for condition in self.conditions):
                allowed += 1
                if (identity := _identity(case)) not in seen:
                    found[identity] = case
                if len(found) == count or allowed == 2 * count:  # a small range has few distinct cases
                    break
        if not allowed and not own:
            raise UserError(f"`where` allowed none of {count * TRIES:,} cases. Narrow the ranges, or loosen it")
        return list(found.values())


def inputs(joint: object = None, /, **arguments: object) -> Inputs:
    """Each keyword is a range, a strategy, a constant, or a function of earlier keywords that gives one of those.

    Arguments that are made together are one range or strategy of dicts: the first argument, or the keyword `_`.
    The stub states the ranges, except those whose names begin with an underscore.
    """
    ranges = arguments if joint is None else {_JOINT: joint, **arguments}
    if any(isinstance(value, SearchStrategy | Range) or callable(value) for value in ranges.values()):
        return Inputs(ranges)
    return Inputs(pinned=(arguments,) if arguments else ())


def call_with(function: Callable[..., Any], arguments: Arguments, resolve: Resolve, **more: object) -> Any:
    """Call one of the author's functions with just the arguments that it names."""
    names = _parameters(function)
    offered = {name: value for name, value in arguments.items() if names is None or name in names}
    extra = {name: value for name, value in more.items() if name in (names or ())}
    return function(**extra | {name: resolve(value) for name, value in offered.items()})


@cache
def _parameters(function: Callable[..., Any]) -> frozenset[str] | None:
    """None if it takes every keyword."""
    named = inspect.signature(function).parameters
    return None if any(one.kind is one.VAR_KEYWORD for one in named.values()) else frozenset(named)


def _drawn(ranges: dict[str, object], ready: Arguments, rng: np.random.Generator, resolve: Resolve) -> Arguments:
    """One case, in which the arguments that are `ready` are taken as they are."""
    known: Arguments = {}

    def draw(value: object) -> Any:
        if stated := range_of(value):
            return stated.draw(rng, known, draw)
        if isinstance(value, SearchStrategy):
            raise UserError("a strategy of your own can be an input, but not a part of a range. Use `either` there")
        if isinstance(value, dict):
            case = _drawn({**known, **value}, known, rng, resolve) if _is_open(value) else value
            return {name: case[name] for name in value}
        if isinstance(value, tuple):
            return tuple(map(draw, value))
        return draw(call_with(value, known, resolve, rng=rng)) if callable(value) else value

    for name, value in ranges.items():
        drawn = ready[name] if name in ready else draw(value)
        known |= drawn if name == _JOINT else {name: drawn}
    return known


def _is_open(arguments: dict[str, object]) -> bool:
    return any(range_of(value) or callable(value) for value in arguments.values())


def _identity(case: Arguments) -> bytes:
    return pack(sorted(case.items()))


def _examples(strategies: dict[str, SearchStrategy[Any]], count: int, seed: int) -> list[Arguments]:
    found = []

    @hypothesis.seed(seed)
    @hypothesis.settings(
        hypothesis.settings.get_profile("default"),
        max_examples=count,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(st.fixed_dictionaries(strategies))
    def collect(arguments: Arguments) -> None:
        found.append(arguments)

    set_hypothesis_home_dir(cache_folder() / "hypothesis")
    with _own_modules_hidden():
        collect()
    return found


@contextmanager
def _own_modules_hidden() -> Iterator[None]:
    """Hypothesis harvests constants from local modules, which would tie inputs to whatever had been imported."""
    ours = ("grader", "flashcards", "tablefiles", "submitted_", "course_checks", "__main__", "__mp_main__")
    hidden = {name: sys.modules.pop(name) for name in list(sys.modules) if name.startswith(ours)}
    try:
        yield
    finally:
        sys.modules.update(hidden)
