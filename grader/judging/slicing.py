"""Which statements of a file some names depend on. In doubt, a statement is run."""

import ast
from collections.abc import Iterable
from functools import cached_property

from grader.judging.source import Piece, pieces_of


class SourceFile:
    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def pieces(self) -> list[Piece]:
        pieces = pieces_of(self.text)
        done = {name for piece in pieces if not piece.is_stub for name in piece.binds}
        return [piece for piece in pieces if not (piece.is_stub and piece.binds <= done)]

    @cached_property
    def binders(self) -> dict[str, list[Piece]]:
        binders: dict[str, list[Piece]] = {}
        for piece in self.pieces:
            for name in piece.binds:
                binders.setdefault(name, []).append(piece)
        return binders

    def needed(self, names: Iterable[str]) -> set[Piece]:
        """The statements that bind these names, and so on through the names that those use."""
        pending, seen, needed = [*names, "*"], set(), set()
        while pending:
            if (name := pending.pop()) not in seen:
                seen.add(name)
                for piece in self.binders.get(name, ()):
                    needed.add(piece)
                    pending += piece.uses
        return needed

    def doubtful(self, needed: set[Piece]) -> set[Piece]:
        """Other statements that may change what the needed ones made, as `TABLE.append(1)` does, with their needs."""
        actions = [piece for piece in self.pieces if piece not in needed and _acts(piece)]
        if not actions:
            return set()
        fixed = {
            name
            for piece in needed
            if piece.is_definition or piece.is_import or piece.is_constant
            for name in piece.binds
        }
        changeable = {name for piece in needed for name in piece.binds} - fixed
        used = {name for piece in needed for name in piece.uses}
        doubtful: set[Piece] = set()
        for action in actions:
            reached = self.needed(action.uses) | {action}
            if any(piece.uses & changeable or _assigns_into(piece, used | fixed) for piece in reached):
                doubtful |= reached
        return doubtful - needed


def _acts(piece: Piece) -> bool:
    inert = piece.is_definition or piece.is_import or (piece.is_constant and piece.binds)
    is_text = isinstance(piece.node, ast.Expr) and isinstance(piece.node.value, ast.Constant)
    return piece.node is not None and not inert and not is_text


def _assigns_into(piece: Piece, names: set[str]) -> bool:
    """Through `global name`, or as in `function.cache = {}`."""
    if piece.node is None or (piece.is_definition and "global" not in piece.source):
        return False
    for node in ast.walk(piece.node):
        match node:
            case ast.Global(names=declared) if names.intersection(declared):
                return True
            case ast.Attribute(value=ast.Name(id=name), ctx=ast.Store()) if name in names:
                return True
    return False
