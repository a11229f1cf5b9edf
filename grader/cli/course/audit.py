import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from operator import methodcaller
from typing import TYPE_CHECKING, TypeVar

import click

from grader.cli.options import full_course_option
from grader.course.course import Course
from grader.text import counted

if TYPE_CHECKING:
    from grader.course.key import Key

T = TypeVar("T")
R = TypeVar("R")


@click.command("audit")
@click.argument("names", metavar="[ID]...", nargs=-1)
@click.option("--quick", is_flag=True, help="Skip the variants marked slow, and the mutants of items that have none.")
@click.option("--seed", type=int, help="Audit the key of this seed, not the public one.")
@click.option("--seeds", type=click.IntRange(1), help="Measure the rates of wrong verdicts over this many streams.")
@click.option(
    "--alpha", type=click.FloatRange(0, 0.5, min_open=True), help="With --seeds: try each test at this level."
)
@click.option("--mutants", is_flag=True, help="Grade mechanical changes to the references, and list those that pass.")
@full_course_option
def command(
    names: tuple[str, ...],
    quick: bool,
    seed: int | None,
    seeds: int | None,
    alpha: float | None,
    mutants: bool,
    course: Course,
) -> None:
    """Prove that stubs score 0, right answers pass, and each mistake fails with its own diagnosis."""
    from grader.course.cache import load_key

    if alpha and not seeds:
        raise click.UsageError("--alpha needs --seeds.")
    public = course.settings.public_seed
    key = load_key(course, public + mutants if seed is None else seed, course.select(names))
    if mutants:
        _mutants(course, key, load_key(course, public, course.select(names)))
    elif seeds:
        raise SystemExit(_rates(course, key, range(seeds), alpha, quick))
    else:
        raise SystemExit(_prove(course, key, quick, whole=not names))


def _prove(course: Course, key: "Key", quick: bool, whole: bool) -> bool:
    from grader.authoring.audit.proof import audit_exercise, course_problems, random_checks
    from grader.student.lab.audit import lab_problems
    from grader.student.lessons.audit import lesson_problems

    problems = [*course_problems(course, key), *lesson_problems(course)] if whole else []
    problems += lab_problems(course, [exercise.id for exercise in key.exercises])
    for problem in problems:
        click.echo(f"PROBLEM {problem}")
    for audit in _on_every_core(partial(audit_exercise, course, quick), [key.only([one.id]) for one in key.exercises]):
        timing = f"reference checked in {audit.reference_seconds * 1000:.0f} ms, audited in {audit.seconds:.1f} s"
        click.echo(f"{audit.id}: {counted(audit.variants, 'variant')}, {timing}")
        for problem in audit.problems:
            click.echo(f"  PROBLEM {problem}")
        for note in audit.notes:
            click.echo(f"  {note}")
        problems += audit.problems
    click.echo(f"{counted(len(random_checks(key)), 'statistical test')}.")
    click.echo(f"{counted(len(problems), 'problem')} in {counted(len(key.exercises), 'exercise')}.")
    return bool(problems)


def _rates(course: Course, key: "Key", streams: range, alpha: float | None, quick: bool) -> bool:
    from grader.authoring.audit.rates import Rate, trials
    from grader.stats.evidence import too_few
    from grader.stats.sequential import ALPHA

    chosen = list(trials(course, key, [one.id for one in key.exercises], quick))
    if alpha:
        chosen = [part for trial in chosen if trial.variant.name == "reference" for part in trial.by_check()]
    totals, failed = {True: Rate(), False: Rate()}, False
    for trial, rate in zip(
        chosen, _on_every_core(methodcaller("measure", streams, alpha or ALPHA), chosen), strict=True
    ):
        promised = (alpha or ALPHA) if trial.variant.correct else 0.001
        too_many = too_few(rate.runs - rate.wrong, rate.runs, 1 - promised) > math.log(100 * len(chosen))
        click.echo(f"{trial.label}: {rate}{'  PROBLEM' if too_many else ''}")
        totals[trial.variant.correct] += rate
        failed |= too_many
    click.echo(f"False failures: {totals[True]}")
    if not alpha:
        click.echo(f"Missed mistakes: {totals[False]}")
    return failed


def _mutants(course: Course, key: "Key", public: "Key") -> None:
    from grader.authoring.audit.mutants import graded_mutants

    pairs = [(key.only([one.id]), public.only([one.id])) for one in key.exercises]
    survivors = total = 0
    for exercise, studies in zip(key.exercises, _on_every_core(partial(graded_mutants, course), pairs), strict=True):
        for study in studies:
            passed = [mutant for mutant in study.mutants if mutant.survived]
            survivors, total = survivors + len(passed), total + len(study.mutants)
            if study.smallest:
                click.echo(f"{exercise.id} {study.item} {study.smallest}")
            for mutant in passed:
                click.echo(f"{exercise.id} {study.item}: {mutant.change}\n    {mutant.advice}".rstrip())
    click.echo(f"{survivors} of {total} mutants passed. Read each: it is either another right answer or a weak check.")


def _on_every_core(work: Callable[[T], R], tasks: Sequence[T]) -> Iterator[R]:
    from grader.pool import WorkerPool

    with WorkerPool(work) as pool:
        yield from pool.map(tasks)
