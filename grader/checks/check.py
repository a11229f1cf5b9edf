"""What every kind of check can do. A check is data: it lives in a key, and needs nothing else to judge."""

from typing import ClassVar

from msgspec import Struct

from grader.checks.failure import AnswerFailure
from grader.checks.function import StudentFunction
from grader.stats.law import Floats

OTHER_CONVENTION = 2.0  # added to the misfit of a function that is like a mistake only if conventions are allowed for


class Trace(Struct, omit_defaults=True):
    """How a function behaved on one check: the way it broke, or what it produced."""

    code: str = ""
    parts: list[Floats] = []


class Check(Struct, tag=True, kw_only=True):
    """One test that a function must pass. Each kind is a subclass, in the file of its name."""

    is_random: ClassVar[bool] = False  # whether it holds a statistical test
    is_question: ClassVar[bool] = False  # whether a verdict would give its answer away
    needs_axes: ClassVar[bool] = False

    seconds_per_call: float  # CPU seconds allowed per call, step or draw

    def judge(self, function: StudentFunction) -> None:
        """Raise an AnswerFailure unless the function passes."""
        raise NotImplementedError

    def first_look(self, function: StudentFunction) -> None:
        """Do the cheap start of `judge`. A failure here is final, and a pass only means no fault so far."""
        self.judge(function)

    def every_case(self) -> list[bytes]:
        """The packed arguments that it calls a function with."""
        raise NotImplementedError

    def narrowed(self, failure: AnswerFailure) -> "Check":
        """The same check on just the input at which it failed, for trying many versions of a function quickly."""
        return self

    def deepened(self, failure: AnswerFailure) -> "Check | None":
        """If chance plays a part, the narrowed check with a sample so large that the same fault can't escape it."""
        return None

    def withheld(self) -> "Check | None":
        """What a student edition holds instead, if this check would give the whole answer away."""
        return None

    def revealed(self) -> str:
        """What students are told of it once answers are released, whatever they answered."""
        return ""

    def observe(self, function: StudentFunction) -> Trace:
        """Watch a failed function more closely, to diagnose it."""
        return Trace()

    def remember(self, function: StudentFunction, keeps: str | None) -> Trace:
        """What the key stores of a registered mistake."""
        return self.observe(function)

    def misfit(self, observed: Trace, remembered: Trace) -> float:
        """At most 1 if the function behaves like the mistake; from 2 to 3 if it does so under another convention."""
        return 0.0 if observed.code == remembered.code else float("inf")


def broken(failure: AnswerFailure) -> Trace:
    """The trace of a function that could not be watched, because it failed in this way."""
    return Trace(f"!{failure.code}")
