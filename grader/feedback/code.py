"""A student's file as syntax trees, for finding things in it. Nothing here runs any of it."""

import ast
from collections.abc import Iterator
from functools import cached_property

from grader.feedback.cause import Place
from grader.submission.source import parse, statements_of
from grader.text import printable

MAX_EXPRESSION = 120  # characters
Function = ast.FunctionDef | ast.AsyncFunctionDef


class StudentCode:
    """The top-level statements of one file that parse, with the file's own line numbers."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.lines = text.split("\n")

    @cached_property
    def statements(self) -> list[ast.stmt]:
        if isinstance(whole := parse(self.text), ast.Module):
            return whole.body
        pieces = ((statement.line, parse(statement.source)) for statement in statements_of(self.text))
        trees = (ast.increment_lineno(tree, line - 1) for line, tree in pieces if isinstance(tree, ast.Module))
        return [statement for tree in trees for statement in tree.body]

    @cached_property
    def parents(self) -> dict[ast.AST, ast.AST]:
        nodes = (node for statement in self.statements for node in ast.walk(statement))
        return {child: node for node in nodes for child in ast.iter_child_nodes(node)}

    @cached_property
    def globals(self) -> dict[str, list[ast.stmt]]:
        """For each name, the top-level statements that bind it, in order."""
        binders: dict[str, list[ast.stmt]] = {}
        for statement in self.statements:
            for name in {name for name, _ in bindings(statement)}:
                binders.setdefault(name, []).append(statement)
        return binders

    def reached_from(self, name: str) -> list[ast.stmt]:
        """The last statement that binds this name, then those for each name that it uses, and so on."""
        names, reached = [name], []
        for used in names:
            for statement in self.globals.get(used, [])[-1:]:
                if statement not in reached:
                    reached.append(statement)
                    names += [node.id for node in ast.walk(statement) if isinstance(node, ast.Name)]
        return reached

    def statement_at(self, line: int) -> ast.stmt | None:
        """The innermost statement that spans this line."""
        outer = (one for one in self.statements if one.lineno <= line <= (one.end_lineno or 0))
        inner = [node for one in outer for node in ast.walk(one) if isinstance(node, ast.stmt)]
        return next((one for one in reversed(inner) if one.lineno <= line <= (one.end_lineno or 0)), None)

    @staticmethod
    def span(statement: ast.stmt) -> slice:
        """The indices of a statement's lines, its decorators included."""
        first = min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))
        return slice(first - 1, statement.end_lineno)

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            yield (node := self.parents[node])

    def source(self, node: ast.expr | ast.stmt) -> str:
        """The node's text, as it was typed."""
        span = [line.encode() for line in self.lines[node.lineno - 1 : node.end_lineno]]
        span[-1] = span[-1][: node.end_col_offset]
        span[0] = span[0][node.col_offset :]
        return b"\n".join(span).decode(errors="replace")

    def whole_line(self, line: int) -> Place:
        return _place(line, self.lines[line - 1] if 0 < line <= len(self.lines) else "")

    def place(self, node: ast.expr | ast.stmt) -> Place:
        """Where to send a student who should look at this node. A block is shown by its first line."""
        text = self.source(node)
        text = text.partition("\n")[0].strip() if isinstance(getattr(node, "body", None), list) else text
        return _place(node.lineno, text)


def _place(line: int, text: str) -> Place:
    text = printable(" ".join(text.split()))
    return Place(line, text if len(text) <= MAX_EXPRESSION else f"{text[: MAX_EXPRESSION - 3]}...")


def bindings(node: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    """Each name that a statement binds in its own scope, with the node that binds it."""
    match node:
        case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.ClassDef(name=name):
            yield name, node
        case ast.Name(id=name, ctx=ast.Store()):
            yield name, node
        case ast.alias(name=name, asname=alias):
            yield alias or name.partition(".")[0], node
        case ast.Lambda() | ast.comprehension():
            pass
        case _:
            for child in ast.iter_child_nodes(node):
                yield from bindings(child)


def parameters_of(function: Function | ast.Lambda) -> list[str]:
    arguments = function.args
    return [argument.arg for argument in (*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs)]


def locals_of(function: Function) -> list[str]:
    """A function's parameters, and then the names that it assigns to."""
    assigned = [name for statement in function.body for name, _ in bindings(statement)]
    return list(dict.fromkeys([*parameters_of(function), *assigned]))


def called_name(node: ast.AST | None) -> str:
    """The last word of what a call calls, such as `zeros` for `np.zeros(3)`. It is empty for any other node."""
    match node:
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return name
    return ""
