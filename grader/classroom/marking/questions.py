"""What a marker has beside an answer: the question, the model answer and the rubric."""

import ast
import re
from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec import Struct

from grader.classroom.marking.rubrics import RubricLine, read_rubric
from grader.course.course import Course
from grader.course.key import Key
from grader.judging.results import Result
from grader.reports.parts.excerpts import Excerpt, HandedInCode
from grader.reports.writeup import question_above
from grader.submission.written import read_explanation

AnswerKind = Literal["explanation", "function", "choice"]


class DeskQuestion(Struct, kw_only=True):
    """An explanation or an item, as the desk shows it."""

    name: str
    kind: AnswerKind
    exercise: str
    title: str  # the exercise's
    worth: float
    problem: str  # the exercise's opening text
    asks: str
    model_answer: str = ""
    model_code: list[Excerpt] = []
    rubric: dict[str, RubricLine] = {}


def questions_of(course: Course, key: Key, blank: Result, shares: Mapping[str, float]) -> Iterator[DeskQuestion]:
    """Yield the questions in course order. `blank` has each item's points, before explanations take their shares."""
    keys = {exercise.id: exercise for exercise in key.exercises}
    for exercise in blank.exercises:
        id, variable = exercise.id, keys[exercise.id].outline.written
        path = course.stub(id) if course.is_edition else course.reference(id)
        text = path.read_text("utf-8-sig")
        tree, code = ast.parse(text), HandedInCode({path.name: text.encode()})
        docstrings = {node.name: ast.get_docstring(node) for node in tree.body if isinstance(node, ast.FunctionDef)}
        problem = _unwrapped(ast.get_docstring(tree)).partition("\n\n")[2]
        share = shares.get(id, 0.0) if variable else 0.0
        worths = {item.name: round(item.max_score * (1 if item.extra else 1 - share), 6) for item in exercise.items}
        for name, worth in worths.items():
            yield DeskQuestion(
                name=name,
                kind="choice" if keys[id].items[name].is_question else "function",
                exercise=id,
                title=exercise.title,
                worth=worth,
                problem=problem,
                asks=_unwrapped(docstrings.get(name)).partition("\n>>>")[0].strip(),
                model_code=code.behind(name, path.name, frozenset(worths)),
            )
        if variable:
            # What the items gave up, so that rounding leaves the exercise's total as it was.
            worth = round(sum(item.max_score - worths[item.name] for item in exercise.items), 6)
            yield DeskQuestion(
                name=variable,
                kind="explanation",
                exercise=id,
                title=exercise.title,
                worth=worth if share else 0.0,
                problem=problem,
                asks=question_above(variable, text),
                model_answer=read_explanation(variable, [(path.name, text, b"")]).text,
                rubric=read_rubric(course.solutions / "rubrics" / f"{id}.toml"),
            )


def _unwrapped(docstring: str | None) -> str:
    """Join the lines that were broken only to fit the file, so that a page can break them to fit itself."""
    quoted = re.sub(r"(?m)^( +.{76,}[a-z]{2})\n +(?=[a-z]{2})", r"\1 ", docstring or "")
    return re.sub(r"(?m)^(.{80,})\n(?![a-z]\) |>>>)(?=\S)", r"\1 ", quoted)
