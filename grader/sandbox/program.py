"""A student's files in the form that a child runs them: compiled, one top-level statement at a time."""

import __future__

import marshal
import warnings
from typing import Any

from msgspec import Struct

LAZY_ANNOTATIONS = __future__.annotations.compiler_flag

Place = tuple[str, int]  # a file, and a statement's position in it


class Statement(Struct, array_like=True, frozen=True):
    position: int
    line: int
    source: str
    code: bytes  # marshalled; empty if it does not compile
    defines: str = ""  # the function that a `def` makes
    instant: bool = False  # it can't hang, so the judge need not be told that it has begun
    annotated: bool = False  # it is a definition or an assignment with annotations
    catches: bool = False  # it holds a `try`, which has first claim on errors in the files that it imports
    brief: bool = False  # it is known to be too slow, so it gets only a moment


class Module(Struct):
    statements: list[Statement]
    is_notebook: bool = False
    is_untouched: bool = False  # all of its functions are stubs
    is_trusted: bool = False  # it is the course's, and may import whatever is installed
    is_tame: bool = False  # it has no way to alter a library


class Program(Struct):
    """The files that importing some functions may run."""

    modules: dict[str, Module]  # by path
    names: dict[str, list[str]] = {}  # the paths that go by each module name, in lower case, the likeliest first

    @classmethod
    def of(cls, path: str, source: str) -> "Program":
        """A program of one statement, for trial code of our own."""
        return cls({path: Module([Statement(0, 1, source, compiled(source, path))])})


def compiled(source: Any, path: str, flags: int = 0) -> bytes:
    """Text or a syntax tree as marshalled code, or nothing if Python refuses it. Compiling runs none of it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return marshal.dumps(compile(source, path, "exec", flags, dont_inherit=True, optimize=0))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return b""
