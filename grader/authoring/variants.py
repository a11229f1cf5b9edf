"""Known mistakes and other correct ways: the marks in solutions/variants, and each variant as a student's file."""

import ast
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from grader.authoring.slicing import SourceFile
from grader.course.course import Course
from grader.feedback import kernels
from grader.submission.source import SourceStatement

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class Variant:
    item: str
    correct: bool
    diagnosis: str | None = None
    keeps: str | None = None
    slow: bool = False
    name: str = ""
    source: str = ""  # the variant under its item's name, with all that it needs

    def __call__(self, function: F) -> F:
        """As a decorator it only marks the function; `variants_of` reads the marks."""
        return function


def mistake(item: str, diagnosis: str | None, *, keeps: str | None = None, slow: bool = False) -> Variant:
    """A wrong answer, and what to tell a student whose function behaves like it. With None, evidence must do.

    A chosen kernel's mistake names the wrong target that it `keeps`, or else has one of the causes in
    `grader.feedback.kernels`, which are worked out. The quick audit skips `slow` variants.
    """
    return Variant(item, False, diagnosis, keeps, slow)


def correct(item: str, *, slow: bool = False) -> Variant:
    """Another right answer."""
    return Variant(item, True, slow=slow)


def variants_of(course: Course, id: str) -> list[Variant]:
    path = course.variants(id)
    if not path.exists():
        return []
    file = SourceFile(path.read_text("utf-8-sig"))
    namespace: dict[str, Any] = {"mistake": mistake, "correct": correct, "kernels": kernels}
    variants = []
    for statement in file.statements:
        # Only the decorators and the text that they name are run: a variant's imports may be slow.
        if isinstance(statement.node, ast.Assign) and statement.is_constant:
            exec(statement.source, namespace)
        elif statement.node is None:
            compile(file.text, path, "exec")  # raises the syntax error
        elif isinstance(statement.node, ast.FunctionDef) and (mark := _mark(statement.node)):
            variant = eval(compile(ast.Expression(mark), path, "eval"), namespace)
            variants.append((statement.node.name, variant))
    plain = SourceFile("\n".join(map(_undecorated, file.statements)))
    return [replace(variant, name=name, source=standalone(plain, name, variant.item)) for name, variant in variants]


def standalone(file: SourceFile, function: str, name: str) -> str:
    """One function of a file, under a new name, with the statements that it needs."""
    needed = file.needed([function])
    statements = sorted(needed | file.doubtful(needed), key=lambda statement: statement.position)
    source = "".join(
        f"\n\n{statement.source}\n" if statement.is_definition else f"{statement.source}\n" for statement in statements
    )
    return re.sub(rf"(?<![\w.]){function}(?=\()", name, source)


def _mark(function: ast.FunctionDef) -> ast.expr | None:
    match function.decorator_list:
        case [ast.Call(func=ast.Name(id="mistake" | "correct")) as mark, *_]:
            return mark
    return None


def _undecorated(statement: SourceStatement) -> str:
    if isinstance(statement.node, ast.FunctionDef) and (mark := _mark(statement.node)):
        return "\n".join(statement.source.split("\n")[(mark.end_lineno or 0) - mark.lineno + 1 :])
    return statement.source
