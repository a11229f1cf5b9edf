"""An exception, together with the student's code at the place where it was raised."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from grader.feedback.cause import Cause
from grader.feedback.code import Function, StudentCode, called_name


@dataclass
class RaisedError:
    text: str  # as Python prints it, such as "NameError: name 'x' is not defined"
    code: StudentCode
    line: int
    options: Sequence[str] = ()  # the letters to choose from, if the function answers a question

    def says(self, pattern: str) -> re.Match[str] | None:
        return re.search(pattern, self.text)

    @cached_property
    def statement(self) -> ast.stmt | None:
        return self.code.statement_at(self.line)

    @cached_property
    def nodes(self) -> list[ast.expr]:
        """The expressions that touch the line."""
        inside = (node for node in ast.walk(self.statement) if isinstance(node, ast.expr)) if self.statement else ()
        return [node for node in inside if node.lineno <= self.line <= (node.end_lineno or 0)]

    @cached_property
    def functions(self) -> list[Function]:
        """The functions that the line is in, innermost first."""
        around = [self.statement, *self.code.ancestors(self.statement)] if self.statement else []
        return [node for node in around if isinstance(node, Function)]

    def calls(self, *names: str) -> Iterator[ast.Call]:
        """The calls on the line to functions of these names; with no names, all of them."""
        calls = (node for node in self.nodes if isinstance(node, ast.Call))
        return (call for call in calls if not names or called_name(call) in names)

    def values_of(self, node: ast.expr) -> list[ast.expr]:
        """The expression itself and, if it is a variable, whatever the function assigns to it."""
        inside = ast.walk(self.functions[-1]) if self.functions and isinstance(node, ast.Name) else ()
        assignments = (one for one in inside if isinstance(one, ast.Assign))
        return [node, *(one.value for one in assignments if ast.unparse(one.targets[0]) == ast.unparse(node))]

    def cause(self, sentence: str, node: ast.expr | ast.stmt | None = None) -> Cause:
        """A cause that lies at this node or, by default, on the line that raised."""
        return Cause(sentence, self.code.place(node) if node else self.code.whole_line(self.line))
