"""A course compiled to data for one seed. It is all that a judge needs."""

from collections.abc import Iterable
from typing import Any, cast

import msgspec
from msgspec import Struct

from grader.checks.barred import Barred
from grader.checks.check import Trace
from grader.checks.choice import Choice
from grader.checks.draws_from import DrawsFrom
from grader.checks.keeps import Keeps
from grader.checks.keeps_on_average import KeepsOnAverage
from grader.checks.matches import Matches
from grader.checks.near_optimum import NearOptimum
from grader.checks.parts.cases import Recorded
from grader.checks.plots import Plots
from grader.checks.proportional import Proportional
from grader.checks.stationary import Stationary
from grader.checks.unbiased import Unbiased
from grader.course.course import Settings
from grader.course.outline import Outline
from grader.sandbox.values import decode_extension
from grader.sandbox.wire import Setup

AnyCheck = (
    Matches | Proportional | NearOptimum | Plots | Choice | Recorded
    | DrawsFrom | Keeps | KeepsOnAverage | Stationary | Unbiased
)  # fmt: skip


class KnownMistake(Struct):
    """A registered mistake: what to say, and how it behaves."""

    diagnosis: str
    traces: list[Trace]  # one for each check


class ItemKey(Struct):
    """How one function or question is judged."""

    checks: list[AnyCheck]
    barred: list[Barred]
    mistakes: list[KnownMistake]
    unused: list[str] = []  # the parameters that the reference, or another right answer, never reads
    right: list[Trace] = []  # how the reference behaves, which a registered mistake must fit better than

    def withheld(self) -> "ItemKey":
        """The copy for a student edition. If no check's inputs vary, it only records the answer."""
        instead = [check.withheld() for check in self.checks]
        if any(check is None for check in instead):
            return self
        return ItemKey(cast(list[AnyCheck], instead), self.barred, [])

    @property
    def has_one_answer(self) -> bool:
        """Whether every key has the same answer, so that a verdict or a diagnosis could give it away."""
        return all(check.withheld() is not None for check in self.checks)

    @property
    def is_random(self) -> bool:
        return any(check.is_random for check in self.checks)

    @property
    def is_question(self) -> bool:
        return any(check.is_question for check in self.checks)

    @property
    def needs_axes(self) -> bool:
        return any(check.needs_axes for check in self.checks)


class ExerciseKey(Struct):
    outline: Outline
    digest: str  # of everything that it was built from
    items: dict[str, ItemKey]

    @property
    def id(self) -> str:
        return self.outline.id


class Key(Struct):
    seed: int
    settings: Settings
    givens: str
    exercises: list[ExerciseKey]

    def only(self, ids: Iterable[str]) -> "Key":
        wanted = set(ids)
        return msgspec.structs.replace(self, exercises=[one for one in self.exercises if one.id in wanted])

    def setup(self, confined: bool = False) -> Setup:
        return self.settings.setup(self.givens, confined)


def _as_decoded(_: type, value: Any) -> Any:
    return value  # arrays, which `decode_extension` has made already


decode_exercise = msgspec.msgpack.Decoder(ExerciseKey, ext_hook=decode_extension, dec_hook=_as_decoded).decode
decode_key = msgspec.msgpack.Decoder(Key, ext_hook=decode_extension, dec_hook=_as_decoded).decode
