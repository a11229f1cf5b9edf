"""A stub is derived from its reference's syntax tree, so a signature and its docstring are written once."""

import ast
import textwrap
from dataclasses import replace

from grader.authoring.definition import WRITTEN_PREFIX, Definition, blamed_on
from grader.authoring.exercise import Item, Spec
from grader.authoring.slicing import SourceFile
from grader.errors import UserError
from grader.sandbox.limits import BASE_SECONDS
from grader.submission.source import SourceStatement
from grader.text import counted

WIDTH = 100


def stub_of(definition: Definition) -> str:
    """The file that a student is given."""
    file = SourceFile(definition.source)
    items = {item.name: item for item in definition.exercise.items}
    functions = [
        (statement, statement.node)
        for statement in file.statements
        if isinstance(statement.node, ast.FunctionDef) and statement.node.name in items
    ]
    with blamed_on(definition.course, definition.course.reference(definition.id)):
        _refuse_undocumented(definition, [node for _, node in functions])
    outline = definition.outline
    worth = counted(outline.points, "point")
    if outline.extra_points:
        worth += f", and {outline.extra_points:g} of extra credit"
    problem = file.statements[0].source.removesuffix('"""').rstrip()
    sections = [
        f'{problem}\n\n{worth}. To see how you are doing: bayeslings check {definition.id}\n"""\n\n'
        + _preamble(file, [node for _, node in functions]),
        *(_function(one, node, items[node.name], definition.specs(items[node.name])) for one, node in functions),
    ]
    if outline.written:
        sections.append(_written(file, file.binders[outline.written][0], outline.written))
    return "\n\n\n".join(section.rstrip() for section in sections) + "\n"


def _refuse_undocumented(definition: Definition, functions: list[ast.FunctionDef]) -> None:
    if not definition.reference.__doc__:
        raise UserError("it must begin with a docstring that states the problem. Its first line is the title.")
    docstrings = {node.name: ast.get_docstring(node) for node in functions}
    for item in definition.exercise.items:
        if item.name not in docstrings:
            raise UserError(f"`{item.name}` must be defined by a `def` at the top level, which its stub copies.")
        if not docstrings[item.name]:
            raise UserError(f"`{item.name}` needs a docstring: it is all that a student is told.")


def _preamble(file: SourceFile, functions: list[ast.FunctionDef]) -> str:
    """numpy, and whatever the signatures mention. The reference's other imports would give its method away."""
    signatures = [part for function in functions for part in (function.args, function.returns) if part]
    names = {node.id for part in signatures for node in ast.walk(part) if isinstance(node, ast.Name)}
    statements = sorted(file.needed(names - {"np"}), key=lambda statement: statement.position)
    origins: dict[str, list[str]] = {}
    for statement in statements:
        if isinstance(statement.node, ast.ImportFrom):
            origins.setdefault(statement.node.module or "", []).append(statement.source.partition(" import ")[2])
    lines = [f"from {origin} import {', '.join(taken)}" for origin, taken in origins.items()]
    standard = [line for line in lines if line.startswith(("from collections", "from typing"))]
    plain = [
        statement.source
        for statement in statements
        if isinstance(statement.node, ast.Import) and statement.binds != {"np"}
    ]
    others = [*sorted(["import numpy as np", *plain]), *(line for line in lines if line not in standard)]
    aliases = [statement.source for statement in statements if not statement.is_import]
    return "\n\n".join("\n".join(group) for group in (standard, others, aliases) if group)


def _function(statement: SourceStatement, node: ast.FunctionDef, item: Item, specs: list[Spec]) -> str:
    first = node.lineno - min([node.lineno, *(decorator.lineno for decorator in node.decorator_list)])
    lines = statement.source.split("\n")[first : first + (node.body[0].end_lineno or 0) - node.lineno + 1]
    heading = "\n".join(lines).removesuffix('"""').rstrip()
    paragraphs = (
        textwrap.fill(text, WIDTH, initial_indent="    ", subsequent_indent="    ")
        for text in (_ranges(specs), " ".join(_terms(item, specs)))
        if text
    )
    return "\n\n".join([heading, *paragraphs]) + '\n    """\n    raise NotImplementedError'


def _ranges(specs: list[Spec]) -> str:
    """The ranges that every check of the item keeps to, in words."""
    stated = [inputs for spec in specs for inputs in spec.inputs]
    generated = [inputs for inputs in stated if inputs.varies]
    if not generated:
        return ""
    pinned = tuple(case for inputs in stated for case in inputs.pinned)
    first, *others = (replace(inputs, pinned=pinned).sentences() for inputs in generated)
    agreed = [text for name, text in first.items() if text and all(other.get(name) == text for other in others)]
    return f"Inputs: {'; '.join(agreed)}." if agreed else ""


def _terms(item: Item, specs: list[Spec]) -> list[str]:
    terms = [counted(item.points, "point") + (" of extra credit." if item.extra else ".")]
    terms += [
        f"Barred: a library's {' or '.join(f'`{name}`' for name in bar.names)}. {bar.reason}" for bar in item.bars
    ]
    terms += dict.fromkeys(spec.note for spec in specs if spec.note)
    if timed := [spec for spec in specs if spec.seconds_per_call]:
        spec = min(timed, key=lambda spec: spec.seconds_per_call)
        seconds_per_call = (
            f"{spec.seconds_per_call:g} s" if spec.seconds_per_call >= 0.1 else f"{spec.seconds_per_call * 1000:g} ms"
        )
        terms.append(f"CPU time allowed: {BASE_SECONDS:g} s, plus at least {seconds_per_call} a {spec.unit}.")
    return terms


def _written(file: SourceFile, statement: SourceStatement, name: str) -> str:
    """The comment above the model answer is the question."""
    assert name.startswith(WRITTEN_PREFIX)
    lines = file.text.split("\n")[: statement.line - 1]
    question: list[str] = []
    while lines and lines[-1].startswith("#"):
        question.insert(0, lines.pop())
    return "\n".join(
        [*question, "# Write between the quotes. A person reads it. Markdown and $maths$ work.", f'{name} = r"""\n"""']
    )
