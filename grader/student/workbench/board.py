"""Where a student stands with each exercise, and what to tell them. The workbench's state, without its screen."""

from collections.abc import Sequence
from contextlib import suppress

from rich.text import Text

from grader.course.outline import Outline
from grader.course.path import Topic, by_unit, in_order, load_path
from grader.course.teaching.labs import has_lab
from grader.course.teaching.lessons import Lesson, lessons_for, load_lessons
from grader.judging.results import ExerciseResult
from grader.student.workbench.attempt import CheckUpdate
from grader.student.workspace.hints import Hints
from grader.student.workspace.progress import FAILED, Progress, Stage
from grader.student.workspace.workspace import Workspace


class Board:
    """Holds the latest update of each exercise, and the order in which they are listed."""

    def __init__(self, workspace: Workspace, outlines: Sequence[Outline]) -> None:
        self.workspace, self.progress = workspace, Progress(workspace)
        self.outlines = {outline.id: outline for outline in outlines}
        self.updates = {id: CheckUpdate(id, result) for id in self.outlines if (result := self.progress.current(id))}
        self._ids = {workspace.name_of(id): id for id in self.outlines}
        self._path, self._units = load_path(workspace.course), by_unit(workspace.course)
        self.in_units = self.progress.prefers_units()
        self.lessons = load_lessons(workspace.course)

    @property
    def has_path(self) -> bool:
        return self._path != self._units

    @property
    def topics(self) -> list[Topic]:
        return self._units if self.in_units else self._path

    @property
    def order(self) -> list[str]:
        return list(in_order(self.topics))

    def switch_order(self) -> None:
        self.in_units = not self.in_units
        self.progress.prefer_units(self.in_units)

    def result(self, id: str) -> ExerciseResult | None:
        return self.updates[id].result if id in self.updates else None

    def settled(self, id: str) -> list[str]:
        return [item.name for item in result.items if item.settled] if (result := self.result(id)) else []

    def unconfirmed(self, id: str) -> Sequence[str]:
        return self.updates[id].unconfirmed if id in self.updates else ()

    def slow(self, id: str) -> Sequence[str]:
        return self.updates[id].slow if id in self.updates else ()

    def stage(self, id: str) -> Stage:
        stage = self.progress.stage(id, self.result(id))
        return "checking" if self.unconfirmed(id) and stage in ("to do", "started") else stage

    def first_failing(self, id: str) -> str | None:
        items = result.items if (result := self.result(id)) else []
        return next((item.name for item in items if item.status in FAILED), None)

    def lesson_for(self, id: str) -> Lesson | None:
        return next(iter(lessons_for(self.lessons, id)), None)

    def standing(self, id: str) -> tuple[Stage, float]:
        return self.stage(id), result.score if (result := self.result(id)) else 0.0

    def summary(self) -> str:
        results = [update.result for update in self.updates.values() if update.result]
        done, score = sum(result.passed for result in results), sum(result.score for result in results)
        total = sum(outline.points for outline in self.outlines.values())
        summary = f"{done} of {len(self.outlines)} done, {score:g}/{total:g} points"
        extra = sum(result.extra_credit for result in results)
        return f"{summary} and {extra:g} extra" if extra else summary

    def place_to_resume(self) -> str:
        """The exercise that was saved last or, if it is done, the next that is not."""
        saved = {}
        for name, id in self._ids.items():
            if self.workspace.is_edited(name):
                with suppress(OSError):
                    saved[id] = (self.workspace.root / name).stat().st_mtime
        last = max(saved, key=saved.__getitem__, default=self.order[0])
        return last if self.stage(last) != "done" else self.next_unsolved(last) or last

    def next_unsolved(self, after: str) -> str | None:
        ids = self.order
        start = ids.index(after) + 1
        return next((id for id in ids[start:] + ids[:start] if self.stage(id) != "done"), None)

    def exercises_in(self, names: Sequence[str]) -> list[str]:
        return [self._ids[name] for name in names if name in self._ids]

    def touched_by(self, names: Sequence[str]) -> list[str]:
        """The exercises whose results may have changed with these files. A notebook could hold any of them."""
        own = self.exercises_in(names)
        if len(own) < len(names):
            return self.order
        return [id for id in self.order if id in own or self.unconfirmed(id) or self.progress.rests_on(id, names)]

    def take_hint(self, id: str) -> bool:
        """Take the next hint for the first item that is not done and has one left. Returns whether there was one."""
        hints, needed = self._hints(id)
        if (name := hints.next_item(needed)) is not None:
            hints.take(name)
        return name is not None

    def hints_taken(self, id: str) -> list[tuple[str, str]]:
        """The label and text of each, for the items that are not done."""
        hints, needed = self._hints(id)
        return [line for name in needed for line in hints.lines(name)]

    def _hints(self, id: str) -> tuple[Hints, list[str]]:
        hints = Hints(self.workspace.course, self.outlines[id], self.progress)
        promising = [name for name in self.unconfirmed(id) if name not in self.slow(id)]
        return hints, hints.needed([*self.settled(id), *promising])

    def verdict(self, id: str) -> str:
        stage, result = self.stage(id), self.result(id)
        if stage == "checking":
            return "Slow or stuck" if self.slow(id) else "No fault so far"
        title = {"done": "Done", "failing": "Not yet"}.get(stage, "Results")
        if not result:
            return title
        extra = f", +{result.extra_credit:g} extra" if result.extra_credit else ""
        return f"{title}: {result.score:g}/{result.max_score:g}{extra}"

    def advice(self, id: str) -> list[Text]:
        """What to do next."""
        stage, result, written = self.stage(id), self.result(id), self.outlines[id].written
        warnings = [*self.updates[id].notes] if id in self.updates else []
        steps = []
        if result:
            warnings += result.written_notes
        has_explained = result and (result.written or result.written_notes)
        if stage == "to do":
            if result and not has_explained and self.workspace.is_edited(self.workspace.name_of(id)):
                warnings.append("The file has changed, but no function named below has code in it yet.")
            if earlier := [one for one in in_order(self._path)[id] if self.stage(one) != "done"]:
                steps.append(f"It builds on {', '.join(earlier)}, which you have not finished.")
            if lesson := self.lesson_for(id):
                steps.append(f"Press l for the lesson “{lesson.title}”.")
            steps.append("Press e to open the file, or open it in any editor. Each save is checked.")
        elif stage == "failing":
            steps.append("Press h for a hint, or d to make the failing call here.")
        elif stage == "done":
            if written and not has_explained:
                warnings.append(f"Your explanation, {written}, is still empty.")
            if has_lab(self.workspace.course, id):
                steps.append("Press b to watch it run in the lab.")
            compare = "" if self.workspace.course.is_edition else ", or s to compare with the course's solution"
            steps.append(f"Press n for the next exercise{compare}.")
        return [*(Text(line, "yellow") for line in warnings), *(Text(line, "italic") for line in steps)]
