"""Which statements of a file some names depend on. In doubt, a statement is run."""

import ast
from collections.abc import Iterable
from functools import cached_property

from grader.submission.source import SourceStatement, statements_of


class SourceFile:
    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def statements(self) -> list[SourceStatement]:
        statements = statements_of(self.text)
        done = {name for statement in statements if not statement.is_stub for name in statement.binds}
        return [statement for statement in statements if not (statement.is_stub and statement.binds <= done)]

    @cached_property
    def binders(self) -> dict[str, list[SourceStatement]]:
        binders: dict[str, list[SourceStatement]] = {}
        for statement in self.statements:
            for name in statement.binds:
                binders.setdefault(name, []).append(statement)
        return binders

    def needed(self, names: Iterable[str]) -> set[SourceStatement]:
        """The statements that bind these names, and so on through the names that those use."""
        pending, seen, needed = [*names, "*"], set(), set()
        while pending:
            if (name := pending.pop()) not in seen:
                seen.add(name)
                for statement in self.binders.get(name, ()):
                    needed.add(statement)
                    pending += statement.uses
        return needed

    def doubtful(self, needed: set[SourceStatement]) -> set[SourceStatement]:
        """Other statements that may change what the needed ones made, as `TABLE.append(1)` does, with their needs."""
        actions = [statement for statement in self.statements if statement not in needed and _acts(statement)]
        if not actions:
            return set()
        fixed = {
            name
            for statement in needed
            if statement.is_definition or statement.is_import or statement.is_constant
            for name in statement.binds
        }
        changeable = {name for statement in needed for name in statement.binds} - fixed
        used = {name for statement in needed for name in statement.uses}
        doubtful: set[SourceStatement] = set()
        for action in actions:
            reached = self.needed(action.uses) | {action}
            if any(statement.uses & changeable or _assigns_into(statement, used | fixed) for statement in reached):
                doubtful |= reached
        return doubtful - needed


def _acts(statement: SourceStatement) -> bool:
    inert = statement.is_definition or statement.is_import or (statement.is_constant and statement.binds)
    is_text = isinstance(statement.node, ast.Expr) and isinstance(statement.node.value, ast.Constant)
    return statement.node is not None and not inert and not is_text


def _assigns_into(statement: SourceStatement, names: set[str]) -> bool:
    """Through `global name`, or as in `function.cache = {}`."""
    if statement.node is None or (statement.is_definition and "global" not in statement.source):
        return False
    for node in ast.walk(statement.node):
        match node:
            case ast.Global(names=declared) if names.intersection(declared):
                return True
            case ast.Attribute(value=ast.Name(id=name), ctx=ast.Store()) if name in names:
                return True
    return False
