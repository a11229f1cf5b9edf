"""How an author describes an exercise."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np

from grader.authoring.inputs import Arguments, Inputs
from grader.checks.barred import Barred
from grader.course.key import AnyCheck
from grader.errors import UserError
from grader.sandbox.values import Slot, pack, unpack


@dataclass
class CheckBuilder:
    """What a check is built with: the item's reference, and a stream of its own."""

    reference: Callable[..., Any]
    resolve: Callable[[object], Any]
    rng: np.random.Generator

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.reference).parameters)

    def cases(self, inputs: Inputs, count: int) -> list[Arguments]:
        return inputs.generate(count, self.rng)

    def pack(self, arguments: Arguments, *slots: Slot) -> bytes:
        """In the reference's order. Inputs that it has no parameter for are for the author's functions alone."""
        filled = {slot.value: slot for slot in (Slot.RNG, *slots)} | arguments
        if missing := [name for name in self.parameters if name not in filled]:
            raise UserError(f"the inputs of `{self.reference.__name__}` give no value for {', '.join(missing)}")
        return pack([filled[name] for name in self.parameters])

    def call(self, function: Callable[..., Any], arguments: Arguments, /, **more: object) -> Any:
        """Call the reference, or one of the author's functions, with copies of just the arguments that it names."""
        offered = {name: self.resolve(value) for name, value in unpack(pack(arguments)).items()}
        named = inspect.signature(function).parameters
        if any(parameter.kind is parameter.VAR_KEYWORD for parameter in named.values()):
            return function(**offered, **more)
        return function(
            **{name: value for name, value in {"rng": self.rng, **offered, **more}.items() if name in named}
        )


@dataclass
class Spec:
    """A recipe for checks, which are built anew for each seed."""

    build: Callable[[CheckBuilder], Iterable[AnyCheck]]
    note: str = ""  # what the stub tells the student
    seconds_per_call: float = 0.0  # the least CPU time allowed for each…
    unit: str = "call"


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
    too_simple: bool = (
        False  # to have three real mistakes and two other correct ways; the audit then asks for one of each
    )

    @property
    def specs(self) -> list[Spec]:
        return [check for check in self.checks if isinstance(check, Spec)]

    @property
    def bars(self) -> list[Barred]:
        return [check for check in self.checks if isinstance(check, Barred)]


@dataclass(kw_only=True)
class Exercise:
    points: float  # the audit checks that the items add up to these two
    extra: float = 0
    items: Sequence[Item]
    hints: Sequence[str]
