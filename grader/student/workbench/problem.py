"""An exercise's problem and its solution, set for a narrow pane."""

import ast
import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

FULL_LINE = 72  # a line this long was broken by its author's margin, not for its meaning
_OWN_LINE = re.compile(r"\s|>>>|\.\.\.|[a-z]\) |[-*•] |\d+\. ")
_MID_SENTENCE = re.compile(r"[a-z]{2},?\n +[a-z]{2,},? [a-z]")  # in an indented quotation, and not a formula
_MARGIN = re.compile(r" +|[a-z]\) |>>> |\.\.\. ")
_GAP = re.compile(r" {3,}")  # between the columns of a table, or between two formulas
_ADVICE = re.compile(r" To see how you are doing: .*$")


@dataclass(frozen=True)
class Hanging:
    """Text in which a formula, a table's row, an option or an example keeps its indent when it has to wrap."""

    text: Text

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for line in self.text.split(allow_blank=True):
            start = _MARGIN.match(line.plain)
            if not start or line.cell_len <= options.max_width:
                yield line
                continue
            margin = line[: start.end()]
            for cell in line[start.end() :].divide(gap.end() for gap in _GAP.finditer(line.plain[start.end() :])):
                cell.rstrip()
                for piece in cell.wrap(console, max(options.max_width - len(margin) - 2, 1)):
                    yield margin + piece
                    margin = Text(" " * (start.end() + 2 if start[0].isspace() else start.end()))


def problem_text(path: Path, left_out: Collection[str] = ()) -> Text:
    """The statement, each function that is not left out, and the written question."""
    stub = path.read_text("utf-8-sig") if path.is_file() else ""
    tree = ast.parse(stub)
    statement = _ADVICE.sub("", ast.get_docstring(tree) or "").partition("\n")[2]
    blocks = [_reflowed(statement.strip("\n"))]
    for node in tree.body:
        if isinstance(node, ast.FunctionDef) and node.name not in left_out:
            signature = f"{node.name}({', '.join(argument.arg for argument in node.args.args)})"
            blocks.append(Text.assemble((signature, "bold cyan"), "\n", _reflowed(ast.get_docstring(node) or "")))
    if question := re.search(r"((?:^#.*\n)+)^(WRITTEN_\w+) =", stub, re.MULTILINE):
        words = " ".join(line.lstrip("# ") for line in question[1].splitlines())
        blocks.append(Text.assemble((question[2], "bold cyan"), "\n", words))
    return Text("\n\n").join(block for block in blocks if block)


def solution_code(path: Path) -> str:
    """Without the docstrings, which are the problem over again."""
    source = path.read_text("utf-8-sig")
    tree, lines = ast.parse(source), source.split("\n")
    holders: list[ast.Module | ast.FunctionDef] = [tree]
    holders += [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    for docstring in (holder.body[0] for holder in reversed(holders) if ast.get_docstring(holder)):
        del lines[docstring.lineno - 1 : docstring.end_lineno]
    return "\n".join(lines).strip()


def _reflowed(docstring: str) -> Text:
    lines: list[Text] = []
    previous, in_example = "", False
    for line in docstring.split("\n"):
        in_example = line.startswith(">>>") or (in_example and bool(line))
        hangs = previous[1:3] == ") " and line.startswith("   ")  # the rest of a question's option
        runs_on = len(previous) >= FULL_LINE and (
            not _OWN_LINE.match(line) or _MID_SENTENCE.search(f"{previous}\n{line}")
        )
        if line and not in_example and (hangs or runs_on):
            lines[-1].append(f" {line.strip()}")
        else:
            lines.append(Text(line, "green" if in_example else ""))
        previous = previous if hangs else line
    return Text("\n").join(lines)
