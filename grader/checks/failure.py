"""How a check says no."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

if TYPE_CHECKING:  # a stored result needs this module, and must load without numpy
    from grader.checks.parts.view import View
    from grader.sandbox.wire import CodeFailure
    from grader.stats.evidence import Evidence
    from grader.stats.law import Floats


class Comparison(Struct):
    """A student's draws beside the right law, as shares per bin, ready to be drawn."""

    label: str
    centres: list[float]
    observed: list[float]
    expected: list[float]


@dataclass(frozen=True)
class Call:
    """One call of a student's function: its packed arguments, and what fills their slots."""

    case: bytes
    size: int | None = None
    state: tuple[float, ...] | None = None


@dataclass
class WrongValues:
    """What a function returned on each of a check's cases, with each result flattened."""

    cases: list[bytes]
    actual: "list[Floats]"
    expected: "list[Floats]"
    failing: list[int]


@dataclass
class WrongDraws:
    """The random results that failed at one input, and how suspicious each input that was tried looked."""

    draws: "Floats"  # a row each
    view: "View"
    evidence: "Evidence | None"  # None if a result could not occur at all
    tried: "dict[bytes, tuple[int, Evidence]]"  # by case, with the number of draws


@dataclass
class AnswerFailure(Exception):
    """The student's answer does not earn its points."""

    summary: str  # gives away no expected value, so it is safe to show before answers are released
    detail: str = ""
    code: str = ""  # the same for any two functions that break in the same way
    status: Literal["failed", "error", "timeout", "recorded"] = "failed"
    diagnosis: str | None = None
    comparison: Comparison | None = None
    call: Call | None = None
    raised: "CodeFailure | None" = None  # what the child reported, if the code did not return
    evidence: WrongValues | WrongDraws | None = None
