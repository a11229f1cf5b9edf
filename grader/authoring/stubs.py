"""A stub is derived from its reference's syntax tree, so a signature and its docstring are written once."""

import ast
import textwrap

from grader.authoring.definition import WRITTEN_PREFIX, Definition
from grader.authoring.exercise import Item
from grader.errors import UserError
from grader.judging.slicing import SourceFile
from grader.judging.source import Piece
from grader.sandbox.wire import BASE_SECONDS

WIDTH = 100


def stub_of(definition: Definition) -> str:
    file = SourceFile(definition.source)
    items = {item.name: item for item in definition.exercise.items}
    functions = [
        (piece, piece.node)
        for piece in file.pieces
        if isinstance(piece.node, ast.FunctionDef) and piece.node.name in items
    ]
    outline = definition.outline
    worth = _points(outline.points) + f", and {outline.extra_points:g} of extra credit" * bool(outline.extra_points)
    problem = file.pieces[0].source.removesuffix('"""').rstrip()
    sections = [
        f'{problem}\n\n{worth}. To see how you are doing: bayeslings check {definition.id}\n"""\n\n'
        + _preamble(file, [node for _, node in functions]),
        *(_function(piece, node, items[node.name]) for piece, node in functions),
    ]
    if outline.written:
        sections.append(_written(file, file.binders[outline.written][0], outline.written))
    return "\n\n\n".join(section.rstrip() for section in sections) + "\n"


def _preamble(file: SourceFile, functions: list[ast.FunctionDef]) -> str:
    """numpy, and whatever the signatures mention. The reference's other imports would give its method away."""
    signatures = [part for function in functions for part in (function.args, function.returns) if part]
    names = {node.id for part in signatures for node in ast.walk(part) if isinstance(node, ast.Name)}
    pieces = sorted(file.needed(names - {"np"}), key=lambda piece: piece.position)
    origins: dict[str, list[str]] = {}
    for piece in pieces:
        if isinstance(piece.node, ast.ImportFrom):
            origins.setdefault(piece.node.module or "", []).append(piece.source.partition(" import ")[2])
    lines = [f"from {origin} import {', '.join(taken)}" for origin, taken in origins.items()]
    standard = [line for line in lines if line.startswith(("from collections", "from typing"))]
    plain = [piece.source for piece in pieces if isinstance(piece.node, ast.Import) and piece.binds != {"np"}]
    others = [*sorted(["import numpy as np", *plain]), *(line for line in lines if line not in standard)]
    aliases = [piece.source for piece in pieces if not piece.is_import]
    return "\n\n".join("\n".join(group) for group in (standard, others, aliases) if group)


def _function(piece: Piece, node: ast.FunctionDef, item: Item) -> str:
    if not ast.get_docstring(node):
        raise UserError(f"the reference `{item.name}` needs a docstring: it is all that a student is told")
    first = node.lineno - min([node.lineno, *(decorator.lineno for decorator in node.decorator_list)])
    lines = piece.source.split("\n")[first : first + (node.body[0].end_lineno or 0) - node.lineno + 1]
    heading = "\n".join(lines).removesuffix('"""').rstrip()
    terms = textwrap.fill(" ".join(_terms(item)), WIDTH, initial_indent="    ", subsequent_indent="    ")
    return f'{heading}\n\n{terms}\n    """\n    raise NotImplementedError'


def _terms(item: Item) -> list[str]:
    terms = [f"{_points(item.points)}{' of extra credit' * item.extra}."]
    terms += [
        f"Barred: a library's {' or '.join(f'`{name}`' for name in bar.names)}. {bar.reason}" for bar in item.bars
    ]
    terms += dict.fromkeys(spec.note for spec in item.specs if spec.note)
    if timed := [spec for spec in item.specs if spec.pace]:
        spec = min(timed, key=lambda spec: spec.pace)
        pace = f"{spec.pace:g} s" if spec.pace >= 0.1 else f"{spec.pace * 1000:g} ms"
        terms.append(f"CPU time allowed: {BASE_SECONDS:g} s, plus at least {pace} a {spec.unit}.")
    return terms


def _written(file: SourceFile, piece: Piece, name: str) -> str:
    """The comment above the model answer is the question."""
    assert name.startswith(WRITTEN_PREFIX)
    lines = file.text.split("\n")[: piece.line - 1]
    question: list[str] = []
    while lines and lines[-1].startswith("#"):
        question.insert(0, lines.pop())
    return "\n".join(
        [*question, "# Write between the quotes. Reports show this text; no program marks it.", f'{name} = """\n"""']
    )


def _points(points: float) -> str:
    return f"{points:g} point{'s' * (points != 1)}"
