"""A function that is alive in this process, as the judge's submission and runner.

The function itself is called, with whatever helpers and globals it has now. Its source is gathered only for what
the judge reads: barred calls, and the lines of a traceback.
"""

import ast
import inspect
import linecache
import os
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any
from unittest.mock import patch

from grader.sandbox.limits import Limit
from grader.sandbox.processes.inprocess import InProcess
from grader.sandbox.wire import Load, Reply, Request, Setup
from grader.submission.files import wanted
from grader.submission.source import SourceStatement, statements_of
from grader.submission.submission import Submission

PATH = "this session.py"


class LiveSubmission(Submission):
    def __init__(self, name: str, function: FunctionType) -> None:
        namespace = function.__globals__
        own = [function, *(value for value in _functions(namespace) if value.__globals__ is namespace)]
        self.cells = {filename: _label(filename) for filename in (one.__code__.co_filename for one in own)}
        modules = dict(_own_modules())
        self.cells |= {str(path): name for name, path in modules.items()}
        files = {name: path.read_bytes() for name, path in modules.items()}
        super().__init__(files | {PATH: _source(name, function).encode()})

    def locate(self, name: str, id: str = "", unit: str = "") -> str | None:
        return PATH if self.files[PATH].defines(name) else None

    def others_defining(self, name: str, chosen: str) -> list[str]:
        return []

    def text_of(self, path: str) -> str:
        filename = next((filename for filename, label in self.cells.items() if label == path), "")
        return "".join(linecache.getlines(filename))


class LiveRunner(InProcess):
    """Calls the function as it is, and loads nothing."""

    def __init__(self, setup: Setup, name: str, function: object, cells: dict[str, str]) -> None:
        super().__init__(setup)
        self._cells = cells
        self.session.adopt(name, function, cells)

    def exchange(self, request: Request, limit: Limit) -> Reply:
        if isinstance(request, Load):
            return Reply()
        with ExitStack() as stack:
            if pyplot := sys.modules.get("matplotlib.pyplot"):
                stack.enter_context(patch.object(pyplot, "show", lambda *_, **__: None))
            reply = super().exchange(request, limit)
        if failure := reply.failure:
            if failure.error == "KeyboardInterrupt":  # the stop button, which is no verdict
                raise KeyboardInterrupt
            failure.frames = [(self._cells.get(filename, filename), line) for filename, line in failure.frames]
        return reply


def shell() -> Any:
    """The IPython that we are running in, or None."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def _source(name: str, function: FunctionType) -> str:
    """The statements in force: a session's history also holds every version that has since been replaced."""
    namespace = function.__globals__
    history = namespace.get("_ih") or ["".join(linecache.getlines(function.__code__.co_filename))]
    ran = [statement for cell in history for statement in _statements(cell)]
    latest = {bound: statement for statement in ran for bound in statement.binds}
    # What is alive outranks the history, which has cells that stopped halfway.
    alive = {bound: value for bound, value in namespace.items() if isinstance(value, FunctionType)} | {name: function}
    for bound, value in alive.items():
        if value.__globals__ is namespace and value.__name__ == bound and (statement := _definition(value)):
            latest[bound] = statement
    kept = dict.fromkeys([*(statement for statement in ran if "*" in statement.binds), *latest.values()])
    unseen = [] if name in latest else [f"{name} = {name}"]
    return "\n".join([*(statement.source for statement in kept), *unseen])


def _statements(cell: str) -> Iterator[SourceStatement]:
    for statement in statements_of(cell):
        match statement.node:
            case ast.Expr(ast.Call(ast.Attribute(attr="run_cell_magic"), [_, _, ast.Constant(str(body))])):
                yield from _statements(body)  # such as %%time
            case ast.stmt():
                yield statement


def _definition(function: FunctionType) -> SourceStatement | None:
    with suppress(OSError):  # the plain `>>>` prompt keeps no source
        source = inspect.cleandoc("\n" + inspect.getsource(function))
        return next(
            (statement for statement in statements_of(source) if isinstance(statement.node, ast.FunctionDef)), None
        )
    return None


def _functions(namespace: dict[str, Any]) -> Iterator[FunctionType]:
    for value in list(namespace.values()):
        members = vars(value).values() if type(value) is type else [value]
        yield from (member for member in members if isinstance(member, FunctionType))


def _own_modules() -> Iterator[tuple[str, Path]]:
    """The student's files that have been imported: those below the current folder, Python's own apart."""
    here, python = f"{Path.cwd()}{os.sep}", sysconfig.get_path("stdlib")
    for module in list(sys.modules.values()):
        file = vars(module).get("__file__") if type(module) is ModuleType else None
        if isinstance(file, str) and file.startswith(here) and not file.startswith(python):
            path = Path(file)
            if wanted(name := path.relative_to(here).as_posix()) and path.is_file():
                yield name, path


def _label(filename: str) -> str:
    named = shell() and shell().compile.format_code_name(filename)
    return " ".join(named) if named else filename
