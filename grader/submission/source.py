"""A student's file as top-level statements, read past any that don't parse. Nothing here runs any of it."""

import ast
import re
import symtable
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

_UNFINISHED = ("was never closed", "unterminated triple-quoted", "unexpected EOF")
_IN_A_STRING = ("(unicode error)", "f-string")  # the statement ends where its string does
_ASSIGNS_TEXT = re.compile(r"\w+\s*(?::\s*\w+\s*)?=\s*[rRfF]{0,2}(?:\"\"\"|''')")
_CONTINUATION = re.compile(r"(else|elif|except|finally)\b")
_COMPOUND = re.compile(r"(if|for|while|try)\b")
_DEFINITION = re.compile(r"^(?:def|class)\s+(\w+)|^(\w+)\s*=", re.MULTILINE)
_MAX_JOINS = 300  # of pieces into one statement, which keeps a broken file's cost linear
_NO_ANNOTATIONS = "from __future__ import annotations as __future"  # they are never evaluated
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


@dataclass(eq=False)
class SourceStatement:
    """One top-level statement."""

    line: int
    source: str
    node: ast.stmt | None  # None if it does not parse
    position: int = 0  # among its file's statements, several of which may share a line

    @property
    def is_definition(self) -> bool:
        return isinstance(self.node, _DEFINITIONS)

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def is_text(self) -> bool:
        """Whether it is a docstring, or some other constant on its own."""
        return isinstance(self.node, ast.Expr) and isinstance(self.node.value, ast.Constant)

    @property
    def is_plain_function(self) -> bool:
        """Whether it is a `def` that calls nothing as it runs, through a decorator or for a default."""
        if not isinstance(self.node, ast.FunctionDef) or self.node.decorator_list:
            return False
        defaults = filter(None, (*self.node.args.defaults, *self.node.args.kw_defaults))
        return not any(isinstance(node, ast.Call) for default in defaults for node in ast.walk(default))

    @property
    def is_inert(self) -> bool:
        """Whether it matters only to code that uses its name: it is text, or a plain function."""
        broken_function = self.node is None and self.source.startswith("def ")
        return self.is_plain_function or broken_function or self.is_text or self.assigns_text

    @property
    def assigns_text(self) -> bool:
        """Whether it assigns a string in triple quotes to a name, as a written answer does."""
        return bool(_ASSIGNS_TEXT.match(self.source))

    @property
    def is_main_block(self) -> bool:
        match self.node:
            case ast.If(test=ast.Compare(left=ast.Name(id="__name__"), ops=[ast.Eq()]), orelse=[]):
                return True
        return False

    @cached_property
    def code(self) -> str:
        """Its source without its docstring, where a stub names libraries that an answer need not use."""
        docstring = ast.get_docstring(self.node, clean=False) if isinstance(self.node, _DEFINITIONS) else None
        return self.source.replace(f'"""{docstring}"""', "", 1)

    @cached_property
    def is_stub(self) -> bool:
        """A function that does nothing yet."""
        node = self.node
        return isinstance(node, ast.FunctionDef) and not node.decorator_list and all(map(_is_placeholder, node.body))

    @cached_property
    def is_constant(self) -> bool:
        """It binds something that no other statement could change in place."""
        value = self.node.value if isinstance(self.node, ast.Assign | ast.AnnAssign) else None
        return isinstance(value, ast.Constant | ast.Lambda)

    @cached_property
    def binds(self) -> frozenset[str]:
        match self.node:
            case None if self.source.startswith(("import ", "from ")):
                return frozenset(re.findall(r"\w+", self.source.partition("\n")[0]))
            case None:
                return frozenset("".join(found.groups("")) for found in [_DEFINITION.search(self.source)] if found)
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.ClassDef(name=name):
                return frozenset([name])
            case ast.Import(names=[alias]) | ast.ImportFrom(names=[alias]):
                return frozenset([alias.asname or alias.name.partition(".")[0]])
            case ast.Assign(targets=[ast.Name(id=name)]):
                return frozenset([name])
            case ast.Expr(value=ast.Constant()):
                return frozenset()
        symbols = (symbol for scope in self._scopes[:1] for symbol in scope.get_symbols())
        bound = (symbol.get_name() for symbol in symbols if symbol.is_assigned() or symbol.is_imported())
        return frozenset(bound) - {"__future"}

    @cached_property
    def uses(self) -> frozenset[str]:
        """The module's names that it, or any function inside it, refers to."""
        if self.is_import or (isinstance(getattr(self.node, "value", None), ast.Constant) and self.binds):
            return frozenset()
        symbols = (symbol for scope in self._scopes for symbol in scope.get_symbols())
        return frozenset(symbol.get_name() for symbol in symbols if symbol.is_global()) - {"__future"}

    @cached_property
    def declares_global(self) -> frozenset[str]:
        nodes = ast.walk(self.node) if self.node and "global " in self.source else ()
        return frozenset(name for node in nodes if isinstance(node, ast.Global) for name in node.names)

    @cached_property
    def stores_into(self) -> frozenset[str]:
        """The global names whose parts it assigns, as in `TABLE[0] = 1` or `np.sum = f`."""
        parts = (node for node in self._nodes if isinstance(node, ast.Attribute | ast.Subscript))
        return self.uses & {root_name(node) for node in parts if not isinstance(node.ctx, ast.Load)}

    @cached_property
    def acts_on(self) -> frozenset[str]:
        """The global names that it may change by a call whose result it drops: `TABLE.append(1)`, or `fill(TABLE)`."""
        calls = [node.value for node in self._nodes if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)]
        parts = (part for call in calls if root_name(call.func) != "print" for part in (call.func, *call.args))
        decorators = (getattr(one, "func", one) for one in getattr(self.node, "decorator_list", ()))
        return self.uses & {*map(root_name, parts), *map(root_name, decorators)}

    @property
    def _nodes(self) -> Iterator[ast.AST]:
        return ast.walk(self.node) if self.node else iter(())

    @cached_property
    def imports(self) -> list[tuple[str, ast.alias]]:
        """Each module and name that it imports, at any depth. The module is empty for a plain `import`."""
        nodes = ast.walk(self.node) if self.node and "import" in self.source else ()
        found = (node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom))
        return [(getattr(node, "module", None) or "", alias) for node in found for alias in node.names]

    @cached_property
    def _scopes(self) -> list[symtable.SymbolTable]:
        try:
            with warnings.catch_warnings(action="ignore"):
                scopes = [symtable.symtable(f"{_NO_ANNOTATIONS}\n{self.source}", "", "exec")]
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return []
        for scope in scopes:
            scopes.extend(scope.get_children())
        return scopes if self.node else []


def statements_of(text: str) -> list[SourceStatement]:
    lines = text.split("\n")
    whole = parse(text)
    statements = list(_statements(whole, lines, 0) if isinstance(whole, ast.Module) else _recovered(lines))
    for position, statement in enumerate(statements):
        statement.position = position
    return statements


def parse(text: str) -> ast.Module | str:
    """The tree, or why there is none."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return str(error)


def _statements(tree: ast.Module, lines: list[str], offset: int) -> Iterator[SourceStatement]:
    for node in ast.increment_lineno(tree, offset).body if offset else tree.body:
        first = min([node.lineno, *(decorator.lineno for decorator in getattr(node, "decorator_list", ()))])
        if isinstance(node, ast.Import | ast.ImportFrom):  # one name each, so that a missing one costs no other
            origin = f"from {'.' * node.level}{node.module or ''} " if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                name = f"{alias.name} as {alias.asname}" if alias.asname else alias.name
                yield SourceStatement(first, f"{origin}import {name}", type(node)(**{**vars(node), "names": [alias]}))
        else:
            span = [line.encode() for line in lines[first - 1 : node.end_lineno or first]]
            span[-1] = span[-1][: node.end_col_offset]
            span[0] = span[0][node.col_offset :]
            yield SourceStatement(first, b"\n".join(span).decode(), None if isinstance(node, ast.Return) else node)


def _recovered(lines: list[str]) -> Iterator[SourceStatement]:
    """Cut at unindented lines, and join the cuts again wherever a string or a bracket spans them."""
    starts, index = [*_cuts(lines), len(lines)], 0
    while index < len(starts) - 1:
        start = starts[index]
        for end in range(index + 1, min(index + _MAX_JOINS, len(starts))):
            parsed = parse("\n".join(lines[start : starts[end]]))
            if isinstance(parsed, ast.Module) or not any(reason in parsed for reason in _UNFINISHED):
                break
        if isinstance(parsed, ast.Module):
            yield from _statements(parsed, lines, start)
            index = end
            continue
        index = end if any(reason in parsed for reason in _IN_A_STRING) else index + 1
        if isinstance(first := parse(lines[start]), ast.Module):  # a sound line, then stray indented ones
            yield from _statements(first, lines, start)
            start += 1
        yield SourceStatement(start + 1, "\n".join(lines[start : starts[index]]), None)


def _cuts(lines: list[str]) -> list[int]:
    """The unindented lines that may begin a statement. An `else` does not, nor what a decorator is applied to."""
    cuts, is_decorated = [0], lines[0].startswith("@")
    for number, line in enumerate(lines[1:], 1):
        if line[:1] in ("", " ", "\t", "#") or (is_decorated and line.startswith(")")):
            continue
        continues = _CONTINUATION.match(line) and _COMPOUND.match(lines[cuts[-1]])
        if not continues and not is_decorated:
            cuts.append(number)
        is_decorated = line.startswith("@")
    return cuts


def _is_placeholder(node: ast.stmt) -> bool:
    match node:
        case ast.Pass() | ast.Expr(value=ast.Constant()):
            return True
        case ast.Raise(exc=ast.Name(id=name) | ast.Call(func=ast.Name(id=name))):
            return name == "NotImplementedError"
    return False


def root_name(node: ast.AST) -> str:
    """The name that `a.b[c].d` starts from."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""
