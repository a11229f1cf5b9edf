"""A small change to a student's file."""

import ast
from dataclasses import dataclass
from itertools import pairwise

from grader.feedback.code import StudentCode

Piece = ast.expr | ast.stmt


@dataclass(frozen=True)
class Edit:
    """New text for one piece of code, or for a few that don't overlap. No line changes its number."""

    changes: tuple[tuple[Piece, str], ...]
    rarity: float  # of the mistake that it would mend: the commonest are tried first
    shown: Piece  # what to tell the student to look at
    words: str = ""  # for an edit that its new text would not make plain

    def applied_to(self, code: StudentCode) -> list[str]:
        """The lines of the file after the edit."""
        lines = code.lines.copy()
        for node, text in sorted(self.changes, key=lambda change: _start(change[0]), reverse=True):
            first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
            before, after = lines[first].encode()[: node.col_offset], lines[last].encode()[node.end_col_offset :]
            padding = "\n" * (last - first - text.count("\n"))
            text = f"({text}{padding})" if isinstance(node, ast.expr) else text + padding
            lines[first : last + 1] = f"{before.decode()}{text}{after.decode()}".split("\n")
        return lines

    def described(self, code: StudentCode) -> str:
        """For an instructor."""
        if self.words:
            return f"line {self.shown.lineno}: {self.words} `{code.place(self.shown).expression}`"
        return "; ".join(_described(code, node, text) for node, text in self.changes)

    def joined(self, other: "Edit", rarity: float) -> "Edit | None":
        """Both edits at once, unless they overlap."""
        changes = sorted([*self.changes, *other.changes], key=lambda change: _start(change[0]))
        if any(_end(one) > _start(following) for (one, _), (following, _) in pairwise(changes)):
            return None
        return Edit(tuple(changes), rarity, min(self.shown, other.shown, key=_start))


def _described(code: StudentCode, node: Piece, text: str) -> str:
    old = code.place(node).expression
    if text == "pass":
        return f"line {node.lineno}: delete `{old}`"
    return f"line {node.lineno}: `{old}` -> `{' '.join(text.split())[:200]}`"


def _start(node: Piece) -> tuple[int, int]:
    return node.lineno, node.col_offset


def _end(node: Piece) -> tuple[int, int]:
    return node.end_lineno or 0, node.end_col_offset or 0
