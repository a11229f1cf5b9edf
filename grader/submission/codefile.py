"""One script or notebook of a student's: its statements, and the form in which a child runs them."""

import __future__

import ast
import re
from bisect import bisect_right
from functools import cached_property
from typing import TypeVar

from grader.sandbox.program import Module, Statement, compiled
from grader.submission.source import SourceStatement, statements_of
from grader.submission.tame import is_tame

_Placed = TypeVar("_Placed", Statement, SourceStatement)
_NAMES_BY_TEXT = re.compile(r"\b(?:eval|exec|globals|vars|locals|setattr)\(|\bsys\.modules\b|__dict__")


class CodeFile:
    """`counts` is for a notebook: the execution count of the cell that begins on each of these lines.

    A trusted file is the course's, and may import whatever is installed.
    """

    def __init__(self, path: str, text: str, counts: dict[int, float] | None = None, trusted: bool = False) -> None:
        self.path, self.text, self.counts, self.trusted = path, text, counts, trusted

    @property
    def is_notebook(self) -> bool:
        return self.counts is not None

    @cached_property
    def statements(self) -> list[SourceStatement]:
        """All of them, except a handed-out stub that has been left below the finished function."""
        kept, done = [], set[str]()
        for statement in statements_of(self.text):
            if statement.is_stub and "NotImplementedError" in statement.code and statement.binds <= done:
                continue
            kept.append(statement)
            if not statement.is_stub and (statement.is_definition or statement.is_import or statement.is_constant):
                done |= statement.binds
        return kept

    def with_statements(self, statements: list[SourceStatement]) -> "CodeFile":
        """A copy that runs only these of its statements, in this order."""
        file = CodeFile(self.path, self.text, self.counts, self.trusted)
        file.statements = statements
        return file

    @cached_property
    def binders(self) -> dict[str, list[SourceStatement]]:
        """The statements that may give each name a value when the file is imported, in order."""
        binders: dict[str, list[SourceStatement]] = {}
        for statement in self.statements:
            if self.is_notebook or not statement.is_main_block:
                for name in statement.binds | statement.declares_global:
                    binders.setdefault(name, []).append(statement)
        return binders

    @cached_property
    def words(self) -> frozenset[str]:
        """Every word of its code, docstrings apart."""
        return frozenset(re.findall(r"\w+", "\n".join(one.code for one in self.statements if not one.is_text)))

    def defines(self, name: str, imported: bool = False) -> bool:
        """Whether it holds work on a function. With `imported`, taking it from another file counts."""
        if name not in self.text:
            return False
        for one in self.binders.get(name, ()):
            if not one.is_stub and (imported or not one.is_import or one.source.endswith(f" as {name}")):
                return True
        quoted = re.compile(rf"(?:[\"']|def ){name}\b")
        actions = [one for one in self.statements if not one.is_definition and not one.is_text]
        return any(map(names_by_text, actions)) and any(quoted.search(one.code) for one in actions)

    def cell_at(self, line: int) -> range:
        """The lines of the cell that holds this one. A script is one cell."""
        starts = [*(self.counts or [1]), self.text.count("\n") + 2]
        following = bisect_right(starts, line)
        return range(starts[following - 1], starts[following])

    def in_order_run(self, statements: list[_Placed]) -> list[_Placed]:
        """A notebook's statements in the order of their cells' execution counts."""
        starts, counts = list(self.counts or [1]), list((self.counts or {1: 0}).values())
        return sorted(statements, key=lambda statement: counts[bisect_right(starts, statement.line) - 1])

    @cached_property
    def module(self) -> Module:
        statements, flags = [], ast.PyCF_ALLOW_TOP_LEVEL_AWAIT if self.is_notebook else 0
        for one in self.statements:
            if one.is_text and one.position:  # alone, it would be taken for the docstring
                continue
            if one.source.startswith("from __future__ import annotations"):
                flags |= __future__.annotations.compiler_flag
            statements.append(_runnable(one, self.path, flags))
        functions = [one for one in self.statements if one.is_definition]
        untouched = bool(functions) and all(one.is_stub for one in functions)
        return Module(statements, self.is_notebook, untouched, self.trusted, is_tame(self.statements))


def names_by_text(statement: SourceStatement) -> bool:
    """Whether it may read or bind names in a way that no analysis can follow, as `eval` does."""
    return bool(_NAMES_BY_TEXT.search(statement.code))


def _runnable(statement: SourceStatement, path: str, flags: int) -> Statement:
    node, source = statement.node, statement.source
    defined = re.match(r"(?:@.*\n)*def\s+(\w+)", source)
    return Statement(
        statement.position,
        statement.line,
        source,
        compiled(ast.Module([node], []), path, flags) if node else b"",
        defines=defined[1] if defined else "",
        instant=statement.is_plain_function or statement.is_import or statement.is_constant or statement.is_text,
        annotated=statement.is_definition or isinstance(node, ast.AnnAssign),
        catches=not statement.is_definition and bool(re.search(r"\bexcept\b|\bsuppress\(", source)),
    )
