"""Describe an exception in terms of the student's own files."""

import re
import traceback
from collections.abc import Container, Iterable
from types import FrameType, ModuleType

from grader.sandbox.inside.clock import TooSlow
from grader.sandbox.wire import CodeFailure


def own_frames(steps: Iterable[tuple[FrameType, int]], paths: Container[str]) -> list[tuple[str, int]]:
    """The last few lines of a stack that are in these files, outermost first."""
    lines = ((frame.f_code.co_filename, line or 0) for frame, line in steps)
    return list(dict.fromkeys(line for line in lines if line[0] in paths))[-6:]


def describe(error: BaseException, paths: Container[str], folder: str = "") -> CodeFailure:
    """`folder` is the scratch folder, whose name is random and means nothing to a student."""
    frames = own_frames(traceback.walk_tb(error.__traceback__), paths)
    if isinstance(error, TooSlow):
        return CodeFailure("slow", "", frames)
    name = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
    if isinstance(error, SyntaxError) and error.filename and error.filename in paths:
        return CodeFailure("exception", f"{name}: {error.msg}", [(error.filename, error.lineno or 1)], error=name)
    try:
        message = str(error).replace(folder, ".") if folder else str(error)
    except Exception:  # its own __str__ is broken
        message = ""
    text = f"{name}: {message}"[:600].removesuffix(": ")
    return CodeFailure("exception", text, frames, error=name, missing=_missing(error))


def _missing(error: BaseException) -> str:
    if isinstance(error, NameError) or (isinstance(error, AttributeError) and isinstance(error.obj, ModuleType)):
        return str(error.name or "")
    # Before Python 3.12, only the message has the name.
    named = isinstance(error, ImportError) and re.match(r"cannot import name '(\w+)'", str(error))
    return named[1] if named else ""
