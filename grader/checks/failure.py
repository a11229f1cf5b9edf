"""How a check says no."""

from dataclasses import dataclass
from typing import Literal

from msgspec import Struct


class Comparison(Struct):
    """A student's draws beside the right law, as shares per bin, ready to be drawn."""

    label: str
    centres: list[float]
    observed: list[float]
    expected: list[float]


@dataclass
class AnswerFailure(Exception):
    summary: str  # gives away no expected value, so it is safe to show before answers are released
    detail: str = ""
    code: str = ""  # the same for any two functions that break in the same way
    status: Literal["failed", "error", "timeout", "recorded"] = "failed"
    diagnosis: str | None = None
    comparison: Comparison | None = None
