"""Fingerprints: numbers that stand for small pieces of an answer, and that survive a disguise."""

import ast
import builtins
import re
from array import array
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from zlib import crc32

from grader.submission.source import parse

SMALLEST_PIECE = 3  # nodes of the syntax tree
PHRASE = 3  # words

Places = dict[int, list[tuple[int, int]]]  # each fingerprint, and the ranges that it was found in

_BUILT_IN = frozenset(dir(builtins))
_UNORDERED = (ast.Add, ast.Mult, ast.And, ast.Or)
_IGNORED_FIELDS = frozenset({"ctx", "annotation", "returns", "type_comment", "type_params", "kind", "simple"})


def packed(fingerprints: Iterable[int]) -> bytes:
    return array("I", sorted(fingerprints)).tobytes()


def unpacked(data: bytes) -> frozenset[int]:
    return frozenset(array("I", data))


def prose_fingerprints(text: str) -> Places:
    """Return a fingerprint for each run of a few words, with its range of characters."""
    words = list(re.finditer(r"[^\W_]+", text))
    places = defaultdict(list)
    for start in range(len(words) - PHRASE + 1):
        phrase = words[start : start + PHRASE]
        fingerprint = crc32(" ".join(word[0] for word in phrase).casefold().encode())
        places[fingerprint].append((phrase[0].start(), phrase[-1].end()))
    return places


@lru_cache(maxsize=4096)
def code_fingerprints(source: str) -> Places:
    """Return a fingerprint for each expression and simple statement, with its range of lines.

    The student's names, comments and layout make no difference. Nor do the order of statements or of a sum's terms,
    printing, unused variables, or a variable that only holds the result.
    """
    tree = parse(source)
    if not isinstance(tree, ast.Module):
        return {}
    reader = _TreeReader(tree)
    try:
        reader.read(tree)
    except RecursionError:
        return {}
    return reader.places


class _TreeReader:
    def __init__(self, tree: ast.Module) -> None:
        self.places: Places = defaultdict(list)
        self._used: set[str] = set()
        self._own: set[str] = set()
        for node in ast.walk(tree):
            if isinstance(node, ast.Name):
                (self._used if isinstance(node.ctx, ast.Load) else self._own).add(node.id)
            elif isinstance(node, ast.arg):
                self._own.add(node.arg)

    def read(self, node: ast.AST) -> tuple[int, int]:
        """Note the fingerprints within a node. Return its own, and its size."""
        match node:
            case ast.Name(id=name):
                return _number(name if name in _BUILT_IN and name not in self._own else ""), 1
            case ast.Constant(value=value):
                return hash(value) if isinstance(value, int | float) else _number(type(value).__name__), 1
            case ast.Expr(value=ast.Constant() | ast.Call(func=ast.Name(id="print"))):
                return 0, 0
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Constant()) if name not in self._used:
                return 0, 0
            case ast.Assign(targets=[ast.Name()], value=value) | ast.Return(value=ast.expr() as value):
                return self.read(value)
            case ast.AnnAssign(value=ast.expr() as value):
                return self.read(value)
        parts = [self.read(child) for child in _children(node)]
        numbers, size = [number for number, size in parts if size], 1 + sum(size for _, size in parts)
        operator = getattr(node, "op", None)
        if isinstance(operator, _UNORDERED):
            numbers.sort()
        label = f"{type(node).__name__} {type(operator).__name__} {getattr(node, 'attr', '')}"
        fingerprint = hash((_number(label), *numbers)) & 0xFFFFFFFF
        is_piece = isinstance(node, ast.expr) or (isinstance(node, ast.stmt) and not hasattr(node, "body"))
        if is_piece and size >= SMALLEST_PIECE and isinstance(node, ast.expr | ast.stmt):
            self.places[fingerprint].append((node.lineno, (node.end_lineno or node.lineno) + 1))
        return fingerprint, size


def _children(node: ast.AST) -> list[ast.AST]:
    children: list[ast.AST] = []
    for field in node._fields:
        if field not in _IGNORED_FIELDS and field != "op":
            value = getattr(node, field, None)
            if isinstance(value, ast.AST):
                children.append(value)
            elif isinstance(value, list):
                children += [child for child in value if isinstance(child, ast.AST)]
    return children


@lru_cache(maxsize=4096)
def _number(text: str) -> int:
    """Python's own hash of a string differs from run to run, and fingerprints are stored."""
    return crc32(text.encode())
