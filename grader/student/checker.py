"""Check one person's work, again and again, for any front end.

Nothing is imported at the top that needs numpy, so the template starts warming before the judge is loaded.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from grader.course.cache import load_key, load_outlines
from grader.course.course import Course
from grader.course.outline import Outline
from grader.judging.results import ExerciseResult, ItemResult
from grader.sandbox.processes.runner import start_runner
from grader.student.workspace.progress import FAILED, Progress
from grader.student.workspace.workspace import digest

if TYPE_CHECKING:
    from grader.course.key import ExerciseKey
    from grader.judging.judge import Judge


class Snapshot:
    """Files as they were at one moment."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        from grader.submission.submission import Submission

        self.files = files
        self.submission = Submission(files)

    def entries(self, outline: Outline) -> dict[str, str]:
        """The file that holds each of an exercise's functions that has been begun."""
        found = ((item.name, self.submission.locate(item.name, outline.id, outline.unit)) for item in outline.items)
        return {name: path for name, path in found if path}

    def sources(self, outline: Outline) -> dict[str, str | None]:
        """The digest of every file that an exercise's result rests on."""
        names = {f"{outline.unit}/{outline.id}.py"}
        for item in outline.items:
            names |= self.submission.sources(item.name, outline.id, outline.unit)
        return {name: digest(self.files[name]) if name in self.files else None for name in sorted(names)}

    def fingerprints(self, outline: Outline) -> dict[str, str]:
        """For each function that has been begun, a text that an edit to an unrelated function leaves as it is."""
        return {name: self.submission.fingerprint(name, outline.id, outline.unit) for name in self.entries(outline)}


class Checker:
    """Judges snapshots with one warm runner, and loads each exercise's key when it is first needed."""

    def __init__(
        self,
        course: Course,
        outlines: Iterable[Outline] = (),
        progress: Progress | None = None,
        seed: int | None = None,
        confined: bool = False,
        cores: int | None = None,
    ) -> None:
        """An exercise whose outline is given needs no key until work on it has begun."""
        self.runner = start_runner(course.setup(confined), cores)
        self.on_progress: Callable[[str, float], None] = lambda name, share: None  # of the function being judged
        self._course, self._progress = course, progress
        self._seed = course.settings.public_seed if seed is None else seed
        self._outlines = {outline.id: outline for outline in outlines}
        self._keys: dict[str, ExerciseKey] = {}
        self._judge: Judge | None = None

    def close(self) -> None:
        self.runner.close()

    def outline(self, id: str) -> Outline:
        """Of an exercise that was given at the start, or has been checked since."""
        return self._outlines.get(id) or self._keys[id].outline

    def begun(self, work: Snapshot, ids: Iterable[str]) -> list[str]:
        return [id for id in ids if id not in self._outlines or work.entries(self._outlines[id])]

    def load_keys(self, ids: Iterable[str]) -> None:
        if missing := [id for id in ids if id not in self._keys]:
            self._keys.update(zip(missing, load_key(self._course, self._seed, missing).exercises, strict=True))

    def check(self, work: Snapshot, ids: Sequence[str]) -> Iterator[ExerciseResult]:
        """The full verdict on each exercise, which the workspace then remembers."""
        keys = self._keys_for(work, ids)
        for key, result in zip(keys, self._judge_of(keys).grade_each(work.submission), strict=True):
            if self._progress:
                self._progress.remember(result, work.sources(key.outline))
            yield result

    def check_items(self, work: Snapshot, id: str, names: Sequence[str], first_look: bool = False) -> list[ItemResult]:
        """Judge only these items of one exercise. After a first look, "passed" and "timeout" are not final."""
        judge = self._judge_of(self._keys_for(work, [id]), first_look)
        return list(judge.grade_items(work.submission, id, names))

    def with_line(self, item: ItemResult) -> ItemResult:
        """An item of the latest check, with the line to look at if it failed and a search finds one."""
        if not (self._judge and item.status in FAILED):
            return item
        return self._judge.with_line(item)

    def with_lines(self, work: Snapshot, result: ExerciseResult) -> ExerciseResult:
        """The same for an exercise of the latest check, which the workspace then remembers."""
        found = replace(result, items=[self.with_line(item) for item in result.items])
        if self._progress and found != result:
            self._progress.remember(found, work.sources(self.outline(result.id)))
        return found

    def _keys_for(self, work: Snapshot, ids: Sequence[str]) -> "list[ExerciseKey]":
        from grader.course.key import ExerciseKey

        if not self._keys.keys() >= set(ids):
            self.load_keys(self.begun(work, ids))
        return [self._keys.get(id) or ExerciseKey(self._outlines[id], "", {}) for id in ids]

    def _judge_of(self, keys: "list[ExerciseKey]", first_look: bool = False) -> "Judge":
        """Always the same judge, since it keeps a slow top level loaded from one call to the next."""
        from grader.course.key import Key
        from grader.judging.judge import Judge

        key = Key(self._seed, self._course.settings, self._course.givens, keys)
        judge = self._judge = self._judge or Judge(key, runner=self.runner)
        judge.key, judge.first_look = key, first_look
        judge.on_progress, judge.exercise_with = self.on_progress, self._exercise_with
        return judge

    def _exercise_with(self, name: str) -> "ExerciseKey | None":
        """The key of the exercise that has this function, for when a failed function calls it."""
        if id := self._exercise_ids.get(name):
            self.load_keys([id])
            return self._keys[id]
        return None

    @cached_property
    def _exercise_ids(self) -> dict[str, str]:
        return {item.name: outline.id for outline in load_outlines(self._course) for item in outline.items}
