"""What every kind of check can do. A check is data: it lives in a key, and needs nothing else to judge."""

from msgspec import Struct

from grader.checks.fault import Fault
from grader.checks.subject import Subject
from grader.stats.law import Floats


class Trace(Struct, omit_defaults=True):
    """How a function behaved on one check: the way it broke, or what it produced."""

    code: str = ""
    parts: list[Floats] = []


class Check(Struct, tag=True, kw_only=True):
    pace: float  # CPU seconds allowed per call, step or draw

    def judge(self, subject: Subject) -> None:
        """Raise a Fault unless the function passes."""
        raise NotImplementedError

    def observe(self, subject: Subject) -> Trace:
        """Watch a failed function more closely, to diagnose it."""
        return Trace()

    def remember(self, subject: Subject, keeps: str | None) -> Trace:
        """What the key stores of a registered mistake."""
        return self.observe(subject)

    def misfit(self, observed: Trace, remembered: Trace) -> float:
        """At most 1 if the function behaves like the mistake."""
        return 0.0 if observed.code == remembered.code else float("inf")


def broken(fault: Fault) -> Trace:
    return Trace(f"!{fault.code}")
