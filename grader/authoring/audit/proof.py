"""Prove that a course grades as its author meant."""

import doctest
import io
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from grader.authoring.audit.follow_through import follow_through_problems
from grader.authoring.definition import Definition
from grader.authoring.stubs import stub_of
from grader.authoring.variants import Variant, variants_of
from grader.course.course import Course
from grader.course.hints import hint_problems
from grader.course.key import AnyCheck, ExerciseKey, Key
from grader.course.path import path_problems
from grader.judging.judge import Judge
from grader.judging.results import ItemResult
from grader.sandbox.inside.server import CallServer
from grader.stats.sequential import MAX_TESTS
from grader.submission.submission import Submission

MISTAKES, OTHER_WAYS = 3, 2


@dataclass
class Audit:
    id: str
    problems: list[str]
    variants: int
    reference_seconds: float
    seconds: float


def audit_exercise(course: Course, quick: bool, key: Key) -> Audit:
    """`key` is that of the exercise alone."""
    began, [exercise] = time.perf_counter(), key.exercises
    id = exercise.id
    definition = Definition.load(course, id)
    every = variants_of(course, id)
    variants = [variant for variant in every if not (quick and variant.slow) and variant.item in exercise.items]
    problems = [*_paperwork(definition, exercise, every), *_worked_calls(definition)]
    with Judge(key) as judge:
        stub = _graded(judge, id, stub_of(definition))
        problems += [f"the stub of {item.name} is {item.status}, not todo" for item in stub if item.status != "todo"]
        _graded(judge, id, definition.source)  # warms the template, so that the next run can be timed
        reference_began = time.perf_counter()
        reference = _graded(judge, id, definition.source)
        reference_seconds = time.perf_counter() - reference_began
        problems += [
            f"the reference {item.name} fails: {item.message}" for item in reference if item.status != "passed"
        ]
        for variant in variants:
            [result] = [item for item in _graded(judge, id, variant.source) if item.name == variant.item]
            if problem := surprise(variant, result, exercise):
                problems.append(f"{variant.name} {problem}")
    problems += follow_through_problems(course, key, id, quick)
    return Audit(id, problems, len(variants), reference_seconds, time.perf_counter() - began)


def surprise(variant: Variant, result: ItemResult, exercise: ExerciseKey) -> str | None:
    """How a variant's result differs from what it was registered to get."""
    if variant.correct:
        return None if result.status == "passed" else f"is right but did not pass: {result.message}"
    if result.status in ("passed", "todo", "grader_error"):
        return f"is a mistake but was not caught ({result.status}) {result.message}"
    registered = {mistake.diagnosis for mistake in exercise.items[variant.item].mistakes}
    if result.diagnosis == variant.diagnosis or not (variant.diagnosis or result.diagnosis in registered):
        return None
    return f"was diagnosed as {result.diagnosis!r}, not {variant.diagnosis!r}: {result.message}"


def course_problems(course: Course, key: Key) -> Iterator[str]:
    """What can only be seen of the course as a whole."""
    yield from path_problems(course)
    names = Counter(name for one in key.exercises for name in (*one.items, one.outline.written) if name)
    yield from (f"{count} exercises use the name {name}" for name, count in names.items() if count > 1)
    if (tests := len(random_checks(key))) > MAX_TESTS:
        yield f"there are {tests} statistical tests; the bound on false failures allows {MAX_TESTS}"
    for unit in course.settings.units:
        outlines = [one.outline for one in key.exercises if one.outline.unit == unit.id]
        if unit.points not in (None, total := sum(outline.points for outline in outlines)):
            yield f"the unit {unit.id} is worth {total:g} points, not {unit.points:g}"
        for stub in (course.exercises / unit.id).glob("*.py"):
            if stub.stem not in course.units:
                yield f"the stub {stub.name} has no reference"


def random_checks(key: Key) -> list[AnyCheck]:
    """The checks that each hold one statistical test."""
    checks = (check for one in key.exercises for item in one.items.values() for check in item.checks)
    return [check for check in checks if check.is_random]


def _graded(judge: Judge, id: str, source: str) -> list[ItemResult]:
    return judge.grade(Submission({f"{id}.py": source.encode()})).exercises[0].items


def _paperwork(definition: Definition, key: ExerciseKey, variants: Sequence[Variant]) -> Iterator[str]:
    exercise, outline, stub = definition.exercise, key.outline, definition.course.stub(definition.id)
    if not stub.exists() or stub.read_text("utf-8") != stub_of(definition):
        yield "its stub is out of date: run `bayeslings course stubs`"
    if (outline.points, outline.extra_points) != (exercise.points, exercise.extra):
        yield f"its items add up to {outline.points:g} and {outline.extra_points:g} extra, not to what it declares"
    yield from hint_problems(definition.course, outline)
    yield from (f"{one.name} is a variant of no item" for one in variants if one.item not in key.items)
    yield from (f"two variants are called {name}" for name, n in Counter(one.name for one in variants).items() if n > 1)
    for item in exercise.items:
        kinds = Counter(variant.correct for variant in variants if variant.item == item.name)
        mistakes, ways = (1, 1) if item.too_simple else (MISTAKES, OTHER_WAYS)
        if not key.items[item.name].is_question and (kinds[False] < mistakes or kinds[True] < ways):
            yield f"{item.name} needs {mistakes} mistakes and {ways} other correct ways"


def _worked_calls(definition: Definition) -> Iterator[str]:
    """Every `>>>` example in a docstring must be true of the reference."""
    from grader.sandbox.inside.axes import fresh_axes

    givens = CallServer(definition.course.setup()).givens
    for item in definition.exercise.items:
        text = getattr(definition.reference, item.name).__doc__ or ""
        names = {
            **vars(definition.reference),
            "np": np,
            "rng": np.random.default_rng(0),
            "givens": givens,
            "partial": partial,
        }
        test = doctest.DocTestParser().get_doctest(
            text, names | ({"ax": fresh_axes()} if "ax)" in text else {}), item.name, None, 0
        )
        report = io.StringIO()
        runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS)
        with np.printoptions(legacy="1.25"):  # 0.5, not np.float64(0.5)
            if runner.run(test, out=report.write).failed:
                yield f"a worked call is wrong: {report.getvalue().strip('*')}"
        if not test.examples and any(spec.seconds_per_call for spec in item.specs):
            yield f"{item.name} has no worked call (>>>) in its docstring"
