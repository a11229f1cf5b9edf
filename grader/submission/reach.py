"""The statements that a function refers to, as far as reading the code can tell.

This never chooses what runs. It serves to word a failure, to look for barred calls and to decide what to check again.
"""

import ast
import re
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property

from grader.submission.codefile import CodeFile, names_by_text
from grader.submission.source import SourceStatement

# From a module's name and its importer's path to the path of the student's file of that name, if there is one.
FindModule = Callable[[str, str], str | None]


class Reach:
    """The statements that these names of one file depend on, at any depth and in any of the student's files."""

    def __init__(self, files: Mapping[str, CodeFile], find_module: FindModule, path: str, names: set[str]) -> None:
        self._files, self._find_module = files, find_module
        self.names: dict[str, set[str]] = {}  # by path, the global names that it uses
        self._found: dict[str, set[SourceStatement]] = {}
        self._modules: dict[str, set[str]] = {}  # by path, the student's files that it imports whole
        self._pending = [(path, name) for name in names]
        while self._pending:
            while self._pending:
                self._follow(*self._pending.pop())
            self._pending = [pair for pair in self._through_modules() if pair[1] not in self.names.get(pair[0], ())]
        self.statements = {path: sorted(found, key=lambda one: one.position) for path, found in self._found.items()}

    def __iter__(self) -> Iterator[tuple[str, SourceStatement]]:
        return ((path, statement) for path, statements in self.statements.items() for statement in statements)

    @property
    def source(self) -> str:
        return "\n".join(statement.source for _, statement in self)

    @cached_property
    def holds_state(self) -> bool:
        """Whether it uses anything that a statement elsewhere could change: data, a class or a decorated function."""
        return any(names_by_text(statement) or _makes_state(statement) for _, statement in self)

    def may_be_changed_by(self, path: str, statement: SourceStatement) -> bool:
        """Whether a top-level statement, or a function that it calls, visibly sets or changes something in reach."""
        if statement in self._found.get(path, ()):
            return True
        called = Reach(self._files, self._find_module, path, set(statement.uses))
        helpers = [(file, one) for file, one in called if one.is_definition and one not in self._found.get(file, ())]
        for file, one in [(path, statement), *helpers]:
            names, binders = self.names.get(file, set()), self._files[file].binders
            data = {name for name in names if any(map(_makes_state, binders.get(name, ())))}
            if (one.declares_global | one.stores_into) & names or one.acts_on & data:
                return True
        return False

    def _follow(self, path: str, name: str) -> None:
        if name in self.names.setdefault(path, set()):
            return
        self.names[path].add(name)
        binders = self._files[path].binders
        for statement in (*_in_force(binders.get(name, [])), *binders.get("*", ())):
            self._add(path, statement)

    def _add(self, path: str, statement: SourceStatement) -> None:
        if statement in self._found.setdefault(path, set()):
            return
        self._found[path].add(statement)
        self._pending += [(path, name) for name in statement.uses]
        if not statement.is_definition:  # it runs at once, and so may use a version that is later replaced
            for name in statement.uses:
                binders = self._files[path].binders.get(name, [])
                for earlier in [one for one in binders if one.is_definition and one.position < statement.position][-1:]:
                    self._add(path, earlier)
        for module, alias in statement.imports:
            if alias.name != "*" and (other := self._find_module(module, path)):
                self._pending.append((other, alias.name))
            if other := self._find_module(module if alias.name == "*" else alias.name, path):
                self._modules.setdefault(path, set()).add(other)

    def _through_modules(self) -> Iterator[tuple[str, str]]:
        for path, modules in self._modules.items():
            attributes = re.findall(r"\.(\w+)", "\n".join(statement.code for statement in self._found[path]))
            yield from ((module, name) for module in modules for name in {*self.names[path], *attributes})


def _in_force(binders: list[SourceStatement]) -> list[SourceStatement]:
    """A `def` replaces whatever came before it."""
    replacing = [index for index, one in enumerate(binders) if one.is_definition and not one.declares_global]
    return binders[replacing[-1] :] if replacing else binders


def _makes_state(statement: SourceStatement) -> bool:
    match statement.node:
        case ast.FunctionDef(decorator_list=decorators, args=arguments):
            return bool(decorators) or not all(isinstance(one, ast.Constant) for one in arguments.defaults)
        case None:
            return False
    return not (statement.is_import or statement.is_constant)
