"""The code behind one of a student's functions, to be shown or compared. Nothing here runs it."""

import ast
import keyword
import re
from collections.abc import Iterator, Mapping
from functools import cached_property

from markupsafe import Markup, escape
from msgspec import Struct

from grader.submission.submission import Submission
from grader.text import printable

MAX_HELPERS = 20

_DEFINED = re.compile(r"^(?:async +)?(?:def|class) +(\w+)|\A(\w+) *(?::[^=\n]*)?=(?!=)", re.M)
_TOKEN = re.compile(
    r"""(?P<comment>\#.*)
      | (?P<string>\"\"\"[\s\S]*?\"\"\"|'''[\s\S]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')
      | (?P<figure>\b\d[\w.]*)
      | (?P<keyword>\b(?:KEYWORDS)\b)""".replace("KEYWORDS", "|".join(keyword.kwlist)),
    re.X,
)


class Excerpt(Struct, frozen=True):
    """One top-level statement of a file."""

    path: str
    line: int  # of the file, where it starts
    source: str
    docstring: tuple[int, int] = (0, 0)  # the range of lines, which is the course's text and is not shown

    def lines(self) -> Iterator[tuple[int, Markup]]:
        """Yield the number of each line to show, and its text with the syntax coloured."""
        numbered = enumerate(coloured(self.source), self.line)
        return ((number, text) for number, text in numbered if number not in range(*self.docstring))

    def code_lines(self) -> list[str]:
        """Return the lines that are neither blank nor in the docstring."""
        numbered = enumerate(self.source.split("\n"), self.line)
        return [text.rstrip() for number, text in numbered if text.strip() and number not in range(*self.docstring)]


class HandedInCode:
    """A student's files, each parsed when it is first needed."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = Submission(files).files
        self._definitions: dict[str, dict[str, Excerpt]] = {}

    def behind(self, function: str, path: str | None, others: frozenset[str] = frozenset()) -> list[Excerpt]:
        """Return the function as that file has it, and then the helpers and constants that it names.

        The functions named in `others` are left out, as they are answers in their own right.
        """
        if path not in self._files:
            return []
        first = self._defined_in(path).get(function) or self._imported(function)
        excerpts, seen = [first] if first else [], {function, *others}
        for excerpt in excerpts:
            for name, called in re.findall(r"\b([^\W\d]\w*)(\(?)", "\n".join(excerpt.code_lines())):
                if name not in seen and len(excerpts) <= MAX_HELPERS:
                    seen.add(name)
                    if helper := self._defined_in(excerpt.path).get(name) or (self._imported(name) if called else None):
                        excerpts.append(helper)
        return excerpts

    def _imported(self, function: str) -> Excerpt | None:
        path = self._homes.get(function)
        return self._defined_in(path).get(function) if path else None

    @cached_property
    def _homes(self) -> dict[str, str]:
        """A file that defines each function."""
        return {name: path for path, file in self._files.items() for name in re.findall(r"(?m)^def (\w+)", file.text)}

    def _defined_in(self, path: str) -> dict[str, Excerpt]:
        if path not in self._definitions:
            found = self._definitions[path] = {}
            for statement in self._files[path].statements:
                own = _DEFINED.search(statement.source)
                names = [own[1] or own[2]] if own else re.findall(r"\bdef +(\w+)", statement.source)
                for name in names:
                    if not (statement.is_stub and name in found):
                        docstring = _docstring_lines(statement.node, statement.line)
                        found[name] = Excerpt(path, statement.line, printable(statement.source), docstring)
        return self._definitions[path]


def coloured(source: str) -> list[Markup]:
    """Return each line of some code as HTML."""
    parts, position = [], 0
    for token in _TOKEN.finditer(source):
        parts.append(str(escape(source[position : token.start()])))
        parts.append("\n".join(f'<i class="{token.lastgroup}">{escape(line)}</i>' for line in token[0].split("\n")))
        position = token.end()
    parts.append(str(escape(source[position:])))
    return [Markup(line) for line in "".join(parts).split("\n")]


def _docstring_lines(node: ast.stmt | None, first_line: int) -> tuple[int, int]:
    if not isinstance(node, ast.FunctionDef) or not ast.get_docstring(node, clean=False):
        return 0, 0
    docstring = node.body[0]
    if docstring.lineno == node.lineno:
        return 0, 0
    offset = first_line - min([node.lineno, *(decorator.lineno for decorator in node.decorator_list)])
    return offset + docstring.lineno, offset + (docstring.end_lineno or 0) + 1
