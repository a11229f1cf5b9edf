"""Grade a submission against a key. Every verdict is reached here, in the parent."""

import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import Any

from grader.checks.failure import AnswerFailure
from grader.checks.function import StudentFunction, derive_seed, failure_of
from grader.course.key import ExerciseKey, ItemKey, Key
from grader.course.outline import ItemOutline, Outline
from grader.judging.explain import FailedItem, explain
from grader.judging.results import ExerciseResult, ItemResult, Result, Status
from grader.sandbox.processes.child import Asker, Cancelled, MachineFailure
from grader.sandbox.processes.runner import Runner, start_runner
from grader.sandbox.wire import Load
from grader.stats.sequential import ALPHA
from grader.submission.submission import Plan, Submission

OTHER_GENERATOR = "It draws from somewhere other than `rng`. That passes, but only `rng` lets a caller repeat a run."


class Judge:
    """Reuse one for many submissions: it owns the warm template."""

    def __init__(self, key: Key, confined: bool = False, runner: Runner | None = None, secrets: Sequence[Path] = ()):
        self.key = key
        self.runner = runner or start_runner(key.setup(confined))
        self.stream: object = 0  # audits change these three
        self.alpha = ALPHA
        self.explains = True
        self.first_look = False  # whether to run only the cheap start of each check
        self.on_progress: Callable[[str, float], None] = lambda item, share: None
        if confined:
            from grader.sandbox.confinement.canary import prove_guards

            try:
                prove_guards(self.runner, secrets)
            except BaseException:
                self.runner.close()
                raise

    def __enter__(self) -> "Judge":
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, traceback: TracebackType | None) -> None:
        self.runner.close()

    def grade(self, submission: Submission, ids: Iterable[str] | None = None) -> Result:
        return Result.of(self.grade_each(submission, ids), submission.notes)

    def grade_each(self, submission: Submission, ids: Iterable[str] | None = None) -> Iterator[ExerciseResult]:
        exercises = (self.key if ids is None else self.key.only(ids)).exercises
        plans = {name: plan for exercise in exercises for name, plan in _plans(submission, exercise.outline)}
        warm = {one.id: _warm(one, plans) for one in exercises if not plans.keys().isdisjoint(one.items)}
        self.runner.begin(*warm.values())
        for exercise in exercises:
            outline = exercise.outline
            if outline.id in warm:
                self.runner.select(warm[outline.id])
            try:
                items = [self._item(submission, exercise, item, plans.get(item.name)) for item in outline.items]
            finally:
                self.runner.release()
            written = submission.written(outline.written, outline.id, outline.unit) if outline.written else ""
            yield ExerciseResult.of(outline.id, outline.unit, outline.title, items, written)

    def grade_items(self, submission: Submission, id: str, names: Iterable[str]) -> Iterator[ItemResult]:
        """Judge these items of one exercise, in this order."""
        [exercise] = self.key.only([id]).exercises
        plans, items = dict(_plans(submission, exercise.outline)), {item.name: item for item in exercise.outline.items}
        self.runner.begin(_warm(exercise, plans))
        try:
            for name in names:
                yield self._item(submission, exercise, items[name], plans.get(name))
        finally:
            self.runner.release()

    def _report(self, item: str, check: int, checks: int, share: float) -> None:
        self.on_progress(item, (check + share) / checks)

    def _item(self, submission: Submission, exercise: ExerciseKey, item: ItemOutline, plan: Plan | None) -> ItemResult:
        if plan is None:
            return _result(item, "todo", f"`{item.name}` is not written yet.")
        try:
            return self.judge_item(submission, item, exercise.items[item.name], plan)
        except Cancelled:
            raise
        except Exception as error:  # whatever it was, it is not the student's fault
            self.runner.release()
            cause = error if isinstance(error, MachineFailure) else f"{type(error).__name__}: {error}"
            return _result(item, "grader_error", f"It could not be graded, through no fault of yours: {cause}.")

    def judge_item(self, submission: Submission, item: ItemOutline, key: ItemKey, plan: Plan) -> ItemResult:
        path = plan.entries[item.name]
        notes = [
            f"{other} also defines it; {path} was graded." for other in submission.others_defining(item.name, path)[:3]
        ]
        functions: list[StudentFunction] = []

        def function_for(index: int, purpose: str = "diagnosis") -> StudentFunction:
            stream, seconds_per_call = (self.stream, item.name, index, purpose), key.checks[index].seconds_per_call
            return StudentFunction(
                item.name, item.parameters, child, submission.line_at, stream, seconds_per_call, self.alpha
            )

        try:
            _refuse_barred(key, plan)
            child = load(self.runner, submission, plan, derive_seed(self.stream, item.name))

            for index, check in enumerate(key.checks):
                functions.append(function_for(index, "verdict"))
                functions[-1].progress = partial(self._report, item.name, index, len(key.checks))
                (check.first_look if self.first_look else check.judge)(functions[-1])
        except AnswerFailure as failure:
            if "No space left" in failure.code and shutil.disk_usage(tempfile.gettempdir()).free < 1 << 20:
                raise MachineFailure("the disk is full") from None
            failed = FailedItem(key, failure, len(functions) - 1 if functions else None, function_for, plan.source)
            notes += [
                f"{path} has a syntax error at or after line {line}." for line in submission.broken_lines(path)[:1]
            ]
            return _result(
                item,
                failure.status,
                failure.summary,
                failure.detail,
                diagnosis=explain(failed) if self.explains else failure.diagnosis,
                comparison=failure.comparison,
                printed=functions[-1].printed if functions else "",
                notes=notes,
                file=path,
            )
        if "rng" in item.parameters and not any(function.used_rng for function in functions):
            notes.append(OTHER_GENERATOR)
        return _result(item, "passed", printed=functions[-1].printed, notes=notes, file=path)


def load(runner: Runner, submission: Submission, plan: Plan, seed: int) -> Asker:
    """A child that has run the plan. If a doubtful statement kills it, another goes without those."""
    child = runner.child()
    failure = child.ask(Load(plan.program(), seed)).failure
    if not child.alive and any(plan.doubtful.values()):
        child = runner.child()
        failure = child.ask(Load(plan.program(with_doubts=False), seed)).failure
    if failure:
        raise failure_of(failure, submission.line_at)
    return child


def _plans(submission: Submission, outline: Outline) -> Iterator[tuple[str, Plan]]:
    for item in outline.items:
        if path := submission.locate(item.name, outline.id, outline.unit):
            yield item.name, submission.plan({item.name: path})


def _warm(exercise: ExerciseKey, plans: dict[str, Plan]) -> set[str]:
    written = [name for name in exercise.items if name in plans]
    plots = any(exercise.items[name].needs_axes for name in written)
    return {module for name in written for module in plans[name].warm} | ({"matplotlib.pyplot"} if plots else set())


def _refuse_barred(key: ItemKey, plan: Plan) -> None:
    for barred in key.barred:
        for name in barred.names:
            if plan.mentions(name) and name in plan.library_names():
                raise AnswerFailure(f"It uses a library's `{name}`, which this item bars.", diagnosis=barred.reason)


def _result(item: ItemOutline, status: Status, summary: str = "", detail: str = "", **more: Any) -> ItemResult:
    score = None if status in ("recorded", "grader_error") else float(item.points) * (status == "passed")
    return ItemResult(
        name=item.name,
        status=status,
        score=score,
        max_score=float(item.points),
        extra=item.extra,
        summary=summary,
        message=f"{summary}\n{detail}".strip(),
        **more,
    )
