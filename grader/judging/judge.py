"""Grade a submission against a key. Every verdict is reached here, in the parent."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import Any

from msgspec.structs import replace

from grader.course.key import ExerciseKey, ItemKey, Key
from grader.course.outline import ItemOutline
from grader.feedback.arguments import changed_note
from grader.feedback.failed import FailedItem
from grader.judging.blame import waited_for
from grader.judging.checkrun import CheckRun, plotting_imports
from grader.judging.follow_through import FollowThrough, run_again, usable_references
from grader.judging.loading import SubmissionLoader
from grader.judging.patience import Patience
from grader.judging.results import ExerciseResult, ItemResult, Result, Status
from grader.sandbox.limits import BRIEF_PATIENCE, PATIENCE
from grader.sandbox.processes.child import Cancelled, MachineFailure
from grader.sandbox.processes.runner import Runner, start_runner
from grader.stats.sequential import ALPHA
from grader.submission.submission import Submission

OTHER_GENERATOR = "It draws from somewhere other than `rng`. That passes, but only `rng` lets a caller repeat a run."
HURRIED = "Other code in this submission had used up the time for slow code, so this was given less than usual."
FOLLOWED_THROUGH = "It fails only through {}, which it calls. With that put right it passes, so it earns its points."
MEND_FIRST = "It calls `{}`, which does not pass. Mend that first: this function may then be right."
SEARCHABLE_LOAD_SECONDS = 1.0  # a search for the line loads the file again, which a class run can't afford past this

Entry = tuple[ExerciseKey, ItemOutline]


class Judge:
    """Reuse one for many submissions: it owns the warm template.

    `references` holds a right version of each function, as source. With it, a function that fails only through
    another that it calls earns its points. It is for class runs: nothing on a student's machine has it.
    """

    def __init__(
        self,
        key: Key,
        confined: bool = False,
        runner: Runner | None = None,
        secrets: Sequence[Path] = (),
        references: Mapping[str, str] | None = None,
    ) -> None:
        self.key, self.references = key, references or {}
        self.runner = runner or start_runner(key.setup(confined), cores=1)
        self.stream: object = 0  # audits and tests change these four
        self.alpha = ALPHA
        self.explains = True
        self.patience = PATIENCE
        self.first_look = False  # whether to run only the cheap start of each check, where a pass is no fault so far
        self.finds_lines = False  # whether to search each failure for its line at once, and keep the edit
        self.on_progress: Callable[[str, float], None] = lambda item, share: None
        self.exercise_with: Callable[[str], ExerciseKey | None] = lambda item: None  # for items outside the key
        self.failed: dict[str, FailedItem] = {}  # in the last submission
        self._loader: SubmissionLoader | None = None
        self._began: object = None
        self._follow_through = FollowThrough(self._exercise_with)
        self._hurried: set[str] = set()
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
        return Result.of(list(self.grade_each(submission, ids)), submission.notes)

    def grade_each(self, submission: Submission, ids: Iterable[str] | None = None) -> Iterator[ExerciseResult]:
        exercises = (self.key if ids is None else self.key.only(ids)).exercises
        self._began = None
        results = self._grade(submission, [(one, item) for one in exercises for item in one.outline.items])
        try:
            for outline in (exercise.outline for exercise in exercises):
                items = [next(results) for _ in outline.items]
                written = submission.explanation(outline.written, outline.id, outline.unit) if outline.written else None
                text, notes = (written.text, written.notes) if written else ("", [])
                yield ExerciseResult.of(outline.id, outline.unit, outline.title, items, text, notes)
        finally:
            self.runner.release()

    def grade_items(self, submission: Submission, id: str, names: Iterable[str]) -> Iterator[ItemResult]:
        """Judge these items of one exercise, in this order. A slow top level is kept for the next call."""
        [exercise] = self.key.only([id]).exercises
        items = {item.name: item for item in exercise.outline.items}
        try:
            yield from self._grade(submission, [(exercise, items[name]) for name in names])
        finally:
            if not (self._loader and self._loader.loaded and self._loader.loaded.is_kept):
                self.runner.release()

    def passes(self, submission: Submission, item: ItemOutline, key: ItemKey) -> bool:
        """The bare verdict of these checks, for audits."""
        path = submission.locate(item.name)
        return bool(path and not self._checks(item, key, path, SubmissionLoader(self.runner, submission)).run().failure)

    def with_line(self, item: ItemResult, with_edit: bool = False) -> ItemResult:
        """The result with the line to look at, and a cause, if a closer look finds them. It can take a few seconds."""
        from grader.feedback.closer import look_closer

        if item.name not in self.failed or item.line is not None:
            return item
        with _feedback_only():
            found = look_closer(self.failed[item.name], item.diagnosis)
            item = replace(item, diagnosis=found.diagnosis, edit=found.edit if with_edit else None)
            if found.place:
                item = replace(item, line=found.place.line, expression=found.place.expression)
        return item

    def _grade(self, submission: Submission, entries: list[Entry]) -> Iterator[ItemResult]:
        """Yield each result in order. From the first that was hurried on, they wait for its second try."""
        loader = self._begin(submission, entries)
        held: list[tuple[Entry, ItemResult]] = []
        try:
            for entry in entries:
                result = self._item(loader, *entry)
                if held or result.name in self._hurried:
                    held.append((entry, result))
                else:
                    yield result
            self._try_again(loader, held)
        except Cancelled:
            yield from (result for _, result in held)
            raise
        yield from (result for _, result in held)

    def _begin(self, submission: Submission, entries: list[Entry]) -> SubmissionLoader:
        if not self._loader or self._began != (submission, self.first_look):
            earlier = self._loader
            self._loader, self._began = SubmissionLoader(self.runner, submission), (submission, self.first_look)
            if earlier and self.first_look:
                self._loader.expect_slow(earlier)
            self._loader.patience = Patience(BRIEF_PATIENCE if self.first_look else self.patience)
            self.failed, self._follow_through = {}, FollowThrough(self._exercise_with)
        self._hurried = set()
        for exercise, item in entries:  # so that the slow imports are made in the best order
            if path := _locate(submission, exercise, item):
                self._loader.warm.add(submission.warm(path) | plotting_imports(exercise.items[item.name]))
        return self._loader

    def _try_again(self, loader: SubmissionLoader, held: list[tuple[Entry, ItemResult]]) -> None:
        waiting = [index for index, (_, result) in enumerate(held) if result.name in self._hurried]
        for done, index in enumerate(waiting):
            entry, result = held[index]
            if (seconds := loader.patience.share(len(waiting) - done)) > 2 * BRIEF_PATIENCE:
                loader.patience.granted = seconds
                loader.reconsider(seconds / 2)
                result = self._item(loader, *entry)
            if result.name in self._hurried:
                result.notes = [*result.notes, HURRIED]
            held[index] = (entry, result)
        if waiting:
            loader.patience.granted = None

    def _item(self, loader: SubmissionLoader, exercise: ExerciseKey, item: ItemOutline) -> ItemResult:
        self._hurried.discard(item.name)
        self.failed.pop(item.name, None)
        if not (path := _locate(loader.submission, exercise, item)):
            return _result(item, "todo", f"`{item.name}` is not written yet.")
        self.on_progress(item.name, 0.0)
        known_slow = loader.given_up
        try:
            run = self._checks(item, exercise.items[item.name], path, loader).run(partial(self.on_progress, item.name))
            if self.first_look and run.failure and run.failure.status == "timeout":  # the full verdict waits longer
                return _result(item, "timeout", run.failure.summary, file=path)
            if run.was_hurried:
                self._hurried.add(item.name)
            result = self._failed(run) if run.failure else _passed(run)
            self._follow_through.note(run)
            result = self._followed_through(run, result) if run.is_wrong else result
        except Cancelled:
            raise
        except Exception as error:  # whatever it was, it is not the student's fault
            cause = error if isinstance(error, MachineFailure) else f"{type(error).__name__}: {error}"
            return _result(item, "grader_error", f"It could not be graded, through no fault of yours: {cause}.")
        result.file, result.also_defined_in = path, loader.submission.others_defining(item.name, path)
        notes = [f"{other} also defines it; {path} was graded." for other in result.also_defined_in[:3]]
        if result.status != "timeout" and not self.first_look:
            notes += waited_for([one for one in loader.given_up if one not in known_slow], loader.submission)
        result.notes = notes + result.notes
        is_quick = result.status != "timeout" and (not run.loaded or run.loaded.load_seconds < SEARCHABLE_LOAD_SECONDS)
        return self.with_line(result, with_edit=True) if self.finds_lines and is_quick else result

    def _checks(self, item: ItemOutline, key: ItemKey, path: str, loader: SubmissionLoader) -> CheckRun:
        return CheckRun(item, key, path, loader, self.stream, self.alpha, self.first_look)

    def _failed(self, run: CheckRun) -> ItemResult:
        from grader.feedback.explain import FailureAccount, explain, safe_summary  # slow, and no pass needs it

        failure, loader, path = run.failure, run.loader, run.path
        assert failure
        submission, printed = loader.submission, run.functions[-1].printed if run.functions else ""
        failed = self.failed[run.item.name] = FailedItem(
            item=run.item,
            key=run.key,
            submission=submission,
            path=path,
            failure=failure,
            check=len(run.functions) - 1 if run.functions else None,
            printed=printed,
            child=run.loaded if run.functions else None,
            function_for=run.function_for,
            start=run.start,
        )
        explanation = FailureAccount(safe_summary(failed), failure.diagnosis, printed=printed)
        if self.explains:
            with _feedback_only():
                explanation = explain(failed)
        notes = [f"{path} has a syntax error at or after line {line}." for line in submission.broken_lines(path)[:1]]
        notes += _changed_notes(run)
        result = _result(
            run.item, failure.status, failure.summary, failure.detail, comparison=failure.comparison, notes=notes
        )
        return replace(result, **vars(explanation))

    def _followed_through(self, run: CheckRun, result: ItemResult) -> ItemResult:
        """If a failed function calls others that are wrong, judge it with right ones, or say which to mend first."""
        wrong = self._follow_through.wrong_callees(run) if self.explains or self.references else []
        if not wrong:
            return result
        if right := usable_references(run, wrong, self.references):
            again = run_again(run, right)
            if not again.failure:
                self._hurried.discard(result.name)
                del self.failed[result.name]
                names = " and ".join(f"`{callee}`" for callee in right)
                return _result(run.item, "passed", notes=[FOLLOWED_THROUGH.format(names)])
            if again.was_hurried:
                self._hurried.add(result.name)
        return replace(result, message=f"{result.message}\n{MEND_FIRST.format(wrong[0])}")

    def _exercise_with(self, item: str) -> ExerciseKey | None:
        return next((one for one in self.key.exercises if item in one.items), None) or self.exercise_with(item)


@contextmanager
def _feedback_only() -> Iterator[None]:
    """A fault in explaining a failure must not change its verdict."""
    try:
        yield
    except Exception as error:
        if isinstance(error, Cancelled):
            raise


def _locate(submission: Submission, exercise: ExerciseKey, item: ItemOutline) -> str | None:
    return submission.locate(item.name, exercise.id, exercise.outline.unit)


def _passed(run: CheckRun) -> ItemResult:
    notes = []
    if "rng" in run.item.parameters and not any(function.used_rng for function in run.functions):
        notes.append(OTHER_GENERATOR)
    return _result(run.item, "passed", printed=run.functions[-1].printed, notes=notes + _changed_notes(run))


def _changed_notes(run: CheckRun) -> list[str]:
    changed = sorted({name for function in run.functions for name in function.changed})
    return [changed_note(changed)] if changed else []


def _result(item: ItemOutline, status: Status, summary: str = "", detail: str = "", **more: Any) -> ItemResult:
    earned = float(item.points) if status == "passed" else 0.0
    return ItemResult(
        name=item.name,
        status=status,
        score=None if status in ("recorded", "grader_error") else earned,
        max_score=float(item.points),
        extra=item.extra,
        summary=summary,
        message=f"{summary}\n{detail}".strip(),
        **more,
    )
