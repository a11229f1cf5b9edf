"""Prove that a course grades as its author meant."""

import doctest
import io
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from grader.authoring.audit.follow_through import follow_through_problems
from grader.authoring.audit.mutants import study_of
from grader.authoring.audit.remedies import Remedies
from grader.authoring.definition import Definition
from grader.authoring.slicing import SourceFile
from grader.authoring.stubs import stub_of
from grader.authoring.variants import Variant, standalone, variants_of
from grader.course.course import Course
from grader.course.hints import hint_problems
from grader.course.key import AnyCheck, ExerciseKey, ItemKey, Key
from grader.course.outline import ItemOutline
from grader.course.path import path_problems
from grader.judging.judge import Judge
from grader.judging.results import ItemResult
from grader.sandbox.inside.server import CallServer
from grader.stats.sequential import MAX_TESTS
from grader.submission.submission import Submission
from grader.text import counted

MISTAKES, OTHER_WAYS = 3, 2


@dataclass
class Audit:
    id: str
    problems: list[str]
    variants: int
    reference_seconds: float
    seconds: float
    notes: list[str]  # what an author should know, though nothing is wrong


def audit_exercise(course: Course, quick: bool, key: Key) -> Audit:
    """`key` is that of the exercise alone."""
    began, [exercise] = time.perf_counter(), key.exercises
    id = exercise.id
    definition = Definition.load(course, id)
    every = variants_of(course, id)
    variants = [variant for variant in every if not (quick and variant.slow) and variant.item in exercise.items]
    problems = [*_paperwork(definition, exercise, every), *_worked_calls(definition)]
    notes = list(_gaps(definition, exercise, every))
    with Judge(key) as judge:
        remedies = cache(partial(Remedies, definition, judge))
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
                if result.status == "passed" and not variant.correct:
                    problems[-1] = f"{problems[-1].strip()} {remedies(variant.item).advice(variant.source)}"
        for item in exercise.outline.items:
            if not (quick or any(one.item == item.name and not one.correct for one in every)):
                notes += _stand_ins(judge, definition, item, exercise.items[item.name])
    problems += follow_through_problems(course, key, id, quick)
    return Audit(id, problems, len(variants), reference_seconds, time.perf_counter() - began, notes)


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
    if exercise.points is not None and (outline.points, outline.extra_points) != (exercise.points, exercise.extra):
        yield f"its items add up to {outline.points:g} and {outline.extra_points:g} extra, not to what it declares"
    yield from hint_problems(definition.course, outline)
    yield from (f"{one.name} is a variant of no item" for one in variants if one.item not in key.items)
    yield from (f"two variants are called {name}" for name, n in Counter(one.name for one in variants).items() if n > 1)


def _gaps(definition: Definition, key: ExerciseKey, variants: Sequence[Variant]) -> Iterator[str]:
    """What an item could have and does not. An item with no variants is left to its mutants."""
    for item, outline in zip(definition.exercise.items, key.outline.items, strict=True):
        checks = key.items[item.name]
        if checks.is_question:
            continue
        if outline.parameters and ">>>" not in (getattr(definition.reference, item.name).__doc__ or ""):
            yield f"{item.name} has no worked call (>>>) in its docstring."
        if outline.parameters and checks.has_one_answer:
            yield f"{item.name} has only fixed inputs, so student editions withhold its verdict. Give it a range."
        kinds = Counter(variant.correct for variant in variants if variant.item == item.name)
        mistakes, ways = (1, 1) if item.too_simple else (MISTAKES, OTHER_WAYS)
        if kinds and (kinds[False] < mistakes or kinds[True] < ways):
            yield f"{item.name} has fewer than {counted(mistakes, 'mistake')} and {counted(ways, 'other correct way')}."


def _stand_ins(judge: Judge, definition: Definition, item: ItemOutline, checks: ItemKey) -> list[str]:
    """For an item with no registered mistake: what its checks make of mechanical ones."""
    if checks.is_question:
        return []
    study = study_of(judge, item, checks, standalone(SourceFile(definition.source), item.name, item.name))
    passed = [mutant.change for mutant in study.mutants if mutant.survived]
    caught = f"{item.name} catches {len(study.mutants) - len(passed)} of {len(study.mutants)} mutants"
    summary = f"{caught}, and {study.smallest}." if study.smallest else f"{caught}."
    if not passed:
        return [summary]
    return [
        f"{summary} These pass; `--mutants` says what would catch each:" + "".join(f"\n    {one}" for one in passed)
    ]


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
