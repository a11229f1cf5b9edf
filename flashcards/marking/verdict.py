"""What the marker concludes. Kept apart so that screens can name it without loading the parser."""

from enum import StrEnum
from typing import NamedTuple


class Verdict(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    UNREADABLE = "unreadable"
    SELF_GRADE = "self-grade"


class FormulaMark(NamedTuple):
    verdict: Verdict
    reading: str = ""
    reason: str = ""


class Unreadable(Exception):
    """The text has no one clear meaning on this card. The message tells the student what to change."""
