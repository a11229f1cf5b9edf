"""Small things about text that every layer needs."""

import re

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Student text with nothing left that a terminal would obey."""
    return _UNPRINTABLE.sub("\ufffd", text.replace("\r", ""))


def one_line(text: str) -> str:
    """A name that is safe to store and to print."""
    return printable(text).replace("\n", " ").replace("\t", " ")


def counted(number: float, noun: str) -> str:
    """A number with its noun, as in "1 file" or "2 files"."""
    return f"{number:,g} {noun}" if number == 1 else f"{number:,.10g} {noun}s"
