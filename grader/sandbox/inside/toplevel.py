"""Run a file's top level whole and in order. A statement that fails or takes too long is skipped, and remembered."""

import inspect
import marshal
from types import CodeType, ModuleType
from typing import Any

from grader.sandbox.inside import jupyter
from grader.sandbox.inside.clock import Clock
from grader.sandbox.inside.failures import describe
from grader.sandbox.limits import BRIEF_PATIENCE, PATIENCE, TOP_LEVEL_PATIENCES, Limit
from grader.sandbox.program import LAZY_ANNOTATIONS, Place, Program, Statement
from grader.sandbox.wire import Skipped

MOMENT = 0.02  # for a statement that is known to be too slow, so that what it does first is still done


class TopLevel:
    """Runs the files of one program, and gathers in `skipped` the statements that did not finish."""

    def __init__(self, program: Program, clock: Clock, folder: str) -> None:
        self._program, self._clock, self._folder = program, clock, folder
        self.patience = PATIENCE
        self.seconds = 0.0  # of CPU in all statements so far
        self.skipped: list[Skipped] = []
        self._running: list[Place] = []  # each of these statements imports the file of the next
        self._strict = False  # whether errors go to an importer's `try`, as they would in plain Python
        self._passed_on = False
        self._in_jupyter = False

    def run(self, path: str, module: ModuleType) -> None:
        file = self._program.modules[path]
        vars(module).setdefault("__warningregistry__", {})  # or the first warning would look like a change of state
        self._in_jupyter |= file.is_notebook
        if self._in_jupyter:
            jupyter.furnish(module)
        for statement in file.statements:
            self._attempt(statement, path, vars(module))
        if self._running:
            self._clock.announce(self._running[-1])

    def _attempt(self, statement: Statement, path: str, namespace: dict[str, Any]) -> None:
        place = (path, statement.position)
        overdue = self.seconds > TOP_LEVEL_PATIENCES * self.patience
        seconds = MOMENT if statement.brief else BRIEF_PATIENCE if overdue else self.patience
        if not statement.instant:
            self._clock.announce(place)
        self._running.append(place)
        block = self._clock.timed(Limit(seconds, seconds), place=place)
        try:
            with block:
                self._execute(statement, path, namespace)
        except BaseException as error:
            if self._strict and isinstance(error, Exception) and not block.overdue:
                self._passed_on = True
                raise
            self.skipped.append(Skipped(place, describe(error, self._program.modules, self._folder), block.seconds))
            namespace.pop(statement.defines, None)  # an earlier version must not stand in for a broken one
        finally:
            self._running.pop()
            self.seconds += block.seconds

    def _execute(self, statement: Statement, path: str, namespace: dict[str, Any]) -> None:
        """Run it as Python would. Only if that fails is it tried again with a mercy."""
        if statement.catches and not self._strict:
            self._strict, self._passed_on = True, False
            try:
                _exec(statement, path, namespace)
                return
            except Exception:
                if not self._passed_on:
                    raise
            finally:
                self._strict = False
        _exec(statement, path, namespace)


def _exec(statement: Statement, path: str, namespace: dict[str, Any]) -> None:
    def from_source(flags: int) -> Any:
        return compile("\n" * (statement.line - 1) + statement.source, path, "exec", flags, dont_inherit=True)

    try:
        _run(marshal.loads(statement.code) if statement.code else from_source(0), namespace)
    except Exception:
        if not statement.annotated:
            raise
        exec(from_source(LAZY_ANNOTATIONS), namespace)  # a missing import for an annotation costs nothing


def _run(code: CodeType, namespace: dict[str, Any]) -> None:
    if code.co_flags & inspect.CO_COROUTINE:  # a notebook may `await` outside any function
        import asyncio

        asyncio.run(eval(code, namespace))
    else:
        exec(code, namespace)
