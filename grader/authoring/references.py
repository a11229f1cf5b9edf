"""The right version of each function, for a class run to put in place of a student's wrong one."""

import ast
from collections.abc import Iterable

from grader.authoring.slicing import SourceFile
from grader.authoring.variants import standalone
from grader.course.course import Course


def references_of(course: Course, ids: Iterable[str]) -> dict[str, str]:
    """By name, each public function of these exercises, with only the statements that it needs."""
    references = {}
    for id in ids:
        file = SourceFile(course.reference(id).read_text("utf-8-sig"))
        for statement in file.statements:
            if isinstance(statement.node, ast.FunctionDef) and not statement.node.name.startswith("_"):
                references[statement.node.name] = standalone(file, statement.node.name, statement.node.name)
    return references
