"""What an explanation of a failure consists of."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Place:
    """A piece of the student's own code, and the line that it starts on."""

    line: int
    expression: str


@dataclass(frozen=True)
class Cause:
    """Why a function failed.

    It is shown before answers are released, so it never quotes an input or the text of an exception.
    """

    sentence: str
    place: Place | None = None
