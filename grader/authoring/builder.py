"""What a recipe builds its checks with."""

import copy
import hashlib
import inspect
import linecache
import math
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from types import FrameType
from typing import Any

import numpy as np

from grader.authoring.inputs.cases import Arguments, Inputs, call_with
from grader.checks.function import StudentFunction, derive_seed
from grader.errors import UserError
from grader.sandbox import forms
from grader.sandbox.batches import Form
from grader.sandbox.inside.clock import UNLIMITED
from grader.sandbox.outputs import NotNumbers
from grader.sandbox.processes.child import Asker
from grader.sandbox.processes.inprocess import InProcess
from grader.sandbox.values import Slot, pack, unpack
from grader.sandbox.wire import Reply, Request

RANDOM_PER_LINE = 40  # random numbers, which cost about as much to draw and use as a line of Python does to run
_SEEDS = ("seed", "random_state", "random_seed")


@dataclass
class Watched:
    """Some calls of the reference."""

    results: list[Any]
    work: float  # for each call, in lines of Python. It is counted, not timed, so that every machine finds the same
    used_rng: bool


@dataclass
class CheckBuilder:
    """The item's reference, a runner that has the course's givens, and the key's seed."""

    reference: Callable[..., Any]
    runner: InProcess
    seed: int
    effort: float = 1  # times the usual sample, or for a result that is not random the usual number of cases
    breadth: int = 1  # times the cases, when the audit searches for one that would catch a mistake
    stream: int = 0  # of the samples that it takes. Every key of a course has the same
    _generated: int = 0
    _generators: dict[bytes, np.random.Generator] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.reference.__name__

    @cached_property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.reference).parameters)

    @cached_property
    def defaults(self) -> Arguments:
        named = inspect.signature(self.reference).parameters
        return {name: one.default for name, one in named.items() if one.default is not one.empty}

    def resolve(self, value: object) -> Any:
        """The function that a given names; any other value as it is."""
        return self.runner.session.resolve(value)

    def cases(self, inputs: Inputs, count: int) -> list[Arguments]:
        """The cases for one check: `count` generated ones, unless the inputs say how many, after the pinned."""
        self._generated += 1
        inputs = inputs if inputs.count is None else replace(inputs, count=inputs.count * self.breadth)
        return inputs.generate(count * self.breadth, derive_seed(self.seed, self.name, self._generated), self.resolve)

    def some_cases(self, inputs: Inputs) -> list[Arguments]:
        """A few cases that are the same in every key, for finding out what the reference is like."""
        return replace(inputs, count=None if inputs.varies else 0).generate(8, 0, self.resolve)

    def lacking(self, arguments: Arguments) -> list[str]:
        """The parameters for which nothing gives a value. A `size` is among them even if it has a default."""
        given = {"rng", *arguments, *(self.defaults.keys() - {"size"})}
        return [name for name in self.parameters if name not in given]

    def pack(self, arguments: Arguments, *slots: Slot) -> bytes:
        """In the reference's order. Inputs that it has no parameter for are for the author's functions alone."""
        filled = self.defaults | {slot.value: slot for slot in (Slot.RNG, *slots)} | arguments
        if missing := [name for name in self.parameters if name not in filled]:
            raise self.no_value_for(missing)
        try:
            return pack([filled[name] for name in self.parameters])
        except TypeError as error:
            raise UserError(f"an input of `{self.name}` is of a kind that a key can't hold. {error}") from None

    def no_value_for(self, missing: list[str]) -> UserError:
        """The error for parameters that the inputs leave out."""
        if missing[0] in _SEEDS:
            return UserError(f"`{self.name}` takes `{missing[0]}`. Have it take `rng`, a numpy Generator, instead.")
        return UserError(
            f"the inputs of `{self.name}` give no value for {', '.join(missing)}. "
            f"Give each a range or a constant, as in inputs({missing[0]}=reals(0, 1))."
        )

    def generator(self, arguments: Arguments) -> np.random.Generator:
        """Each case has a generator of its own, so that what is worked out for it is the same in every key."""
        packed = pack(arguments)
        if packed not in self._generators:
            self._generators[packed] = np.random.default_rng(
                derive_seed(hashlib.blake2b(packed).digest()) + self.stream
            )
        return self._generators[packed]

    def call(self, function: Callable[..., Any], arguments: Arguments, /, **more: object) -> Any:
        """Call the reference, or one of the author's functions, with copies of just the arguments that it names."""
        if function is self.reference:
            self.pack(arguments | more, Slot.SIZE)  # raises the plain error if an input is missing
        return call_with(function, unpack(pack(arguments)) | more, self.resolve, rng=self.generator(arguments))

    def form_of(self, result: object) -> Form:
        """The form of one of the reference's results."""
        try:
            return forms.form_of(result)
        except NotNumbers as description:
            raise UserError(
                f"`{self.name}` returns {description}, which can't be compared. "
                "Have it return numbers, text, arrays, tuples, dicts or pandas tables."
            ) from None

    def function(self, purpose: str, standing_in: Callable[..., Any] | None = None) -> StudentFunction:
        """The reference, called just as a student's function is, on random streams that are this purpose's own."""
        file = getattr(getattr(self.reference, "__code__", None), "co_filename", "")
        child = _Adopted(self.runner, self.name, standing_in or self.reference, file)
        return StudentFunction(self.name, self.parameters, child, _line_at, (purpose, self.stream), math.inf)

    def watch(self, case: bytes, times: int, size: int = 1) -> Watched:
        """Call the reference so many times, keeping its results as they are and counting its work."""
        results: list[Any] = []
        lines = drawn = 0

        def count(frame: FrameType, event: str, _: object) -> Any:
            nonlocal lines
            lines += event == "line"
            return count

        def watched(*arguments: Any) -> float:
            nonlocal drawn
            counting = np.random.SFC64(len(results))  # the last word of its state counts what it has drawn
            passed = [np.random.Generator(counting) if type(one) is np.random.Generator else one for one in arguments]
            outer, before = sys.gettrace(), int(counting.state["state"]["state"][3])
            sys.settrace(count if results else outer)  # a first call may import, or fill a cache
            try:
                result = self.reference(*passed)
            finally:
                sys.settrace(outer)
            drawn += int(counting.state["state"]["state"][3]) - before if results else 0
            with suppress(TypeError):
                result = copy.deepcopy(result)
            results.append(result)
            return 0.0

        self.function("watched", watched).repeat(case, times + 1, (), size)
        return Watched(results, max((lines + drawn / RANDOM_PER_LINE) / times, 1.0), drawn > 0)


class _Adopted(Asker):
    """A function of this process, which is trusted and has no time limit."""

    def __init__(self, runner: InProcess, name: str, function: Callable[..., Any], file: str) -> None:
        self._runner, self._name, self._function, self._file = runner, name, function, file

    @property
    def alive(self) -> bool:
        return True

    def ask(self, request: Request) -> Reply:
        self._runner.session.adopt(self._name, self._function, {self._file})
        return self._runner.exchange(request, UNLIMITED)


def _line_at(path: str, line: int) -> str:
    return linecache.getline(path, line).strip()
