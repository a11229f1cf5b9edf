"""How an author describes an exercise."""

import hashlib
import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from grader.authoring.inputs.cases import Arguments, Inputs, call_with
from grader.checks.barred import Barred
from grader.checks.function import derive_seed
from grader.course.key import AnyCheck
from grader.errors import UserError
from grader.sandbox.values import Slot, pack, unpack


@dataclass
class CheckBuilder:
    """What a check is built with: the item's reference, the course's givens, and the key's seed."""

    reference: Callable[..., Any]
    resolve: Callable[[object], Any]
    seed: int
    _generated: int = 0
    _generators: dict[bytes, np.random.Generator] = field(default_factory=dict)

    @cached_property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.reference).parameters)

    def cases(self, inputs: Inputs, count: int) -> list[Arguments]:
        """The cases for one check: `count` generated ones, unless the inputs say how many, after the pinned."""
        self._generated += 1
        return inputs.generate(count, derive_seed(self.seed, self.reference.__name__, self._generated), self.resolve)

    def pack(self, arguments: Arguments, *slots: Slot) -> bytes:
        """In the reference's order. Inputs that it has no parameter for are for the author's functions alone."""
        filled = {slot.value: slot for slot in (Slot.RNG, *slots)} | arguments
        if missing := [name for name in self.parameters if name not in filled]:
            raise UserError(f"the inputs of `{self.reference.__name__}` give no value for {', '.join(missing)}")
        return pack([filled[name] for name in self.parameters])

    def call(self, function: Callable[..., Any], arguments: Arguments, /, **more: object) -> Any:
        """Call the reference, or one of the author's functions, with copies of just the arguments that it names.

        Each case has a generator of its own, so that what is worked out for it is the same in every key.
        """
        packed = pack(arguments)
        if packed not in self._generators:
            self._generators[packed] = np.random.default_rng(derive_seed(hashlib.blake2b(packed).digest()))
        return call_with(function, unpack(packed) | more, self.resolve, rng=self._generators[packed])


@dataclass
class Spec:
    """A recipe for checks, which are built anew for each seed."""

    build: Callable[[CheckBuilder], Iterable[AnyCheck]]
    note: str = ""  # what the stub tells the student
    seconds_per_call: float = 0.0  # the least CPU time allowed for each…
    unit: str = "call"
    inputs: Sequence[Inputs] = ()  # whose ranges the stub states


def barred(*names: str, reason: str) -> Barred:
    """Fail an answer that takes one of these names from a library. The stub shows `reason`, and so does the failure."""
    return Barred(list(names), reason)


@dataclass
class Item:
    """A function or a question. It earns its points only if it passes every check."""

    name: str
    _: KW_ONLY
    points: float
    checks: Sequence[Spec | Barred]
    extra: bool = False
    too_simple: bool = False  # for the audit to ask for one mistake and one other correct way, and no more

    @property
    def specs(self) -> list[Spec]:
        return [check for check in self.checks if isinstance(check, Spec)]

    @property
    def bars(self) -> list[Barred]:
        return [check for check in self.checks if isinstance(check, Barred)]


@dataclass(kw_only=True)
class Exercise:
    """The items of one file that students fill in."""

    points: float  # the audit checks that the items add up to these two
    extra: float = 0
    items: Sequence[Item]
    hints: Sequence[str] = ()  # for the exercise as a whole
