"""Where a student stands with each exercise, and what to tell them. The workbench's state, without its screen."""

from collections.abc import Sequence
from contextlib import suppress

from rich.text import Text

from grader.course.outline import Outline
from grader.judging.results import ExerciseResult
from grader.reports.terminal import points
from grader.student.workbench.background import CheckUpdate
from grader.student.workspace.progress import Progress, Stage
from grader.student.workspace.workspace import Workspace


class Board:
    def __init__(self, workspace: Workspace, outlines: Sequence[Outline]) -> None:
        self.workspace, self.progress = workspace, Progress(workspace)
        self.outlines = {outline.id: outline for outline in outlines}
        self.outcomes = {id: CheckUpdate(id, result) for id in self.outlines if (result := self.progress.current(id))}
        self._ids = {workspace.name_of(id): id for id in self.outlines}

    def result(self, id: str) -> ExerciseResult | None:
        return self.outcomes[id].result if id in self.outcomes else None

    def stage(self, id: str) -> Stage:
        return self.progress.stage(id, self.result(id))

    def standing(self, id: str) -> tuple[Stage, float]:
        return self.stage(id), result.score if (result := self.result(id)) else 0.0

    def summary(self) -> str:
        results = [outcome.result for outcome in self.outcomes.values() if outcome.result]
        done, score = sum(result.passed for result in results), sum(result.score for result in results)
        total = sum(outline.points for outline in self.outlines.values())
        extra = sum(result.extra_credit for result in results)
        return f"{done} of {len(self.outlines)} done, {score:g}/{total:g} points" + f" and {extra:g} extra" * bool(
            extra
        )

    def place_to_resume(self) -> str:
        """The exercise that was saved last or, if it is done, the next that is not."""
        saved = {}
        for name, id in self._ids.items():
            if self.workspace.is_edited(name):
                with suppress(OSError):
                    saved[id] = (self.workspace.root / name).stat().st_mtime
        last = max(saved, key=saved.__getitem__, default=next(iter(self.outlines)))
        return last if self.stage(last) != "done" else self.next_unsolved(last) or last

    def next_unsolved(self, after: str) -> str | None:
        ids = list(self.outlines)
        start = ids.index(after) + 1
        return next((id for id in ids[start:] + ids[:start] if self.stage(id) != "done"), None)

    def exercises_in(self, names: Sequence[str]) -> list[str]:
        return [self._ids[name] for name in names if name in self._ids]

    def touched_by(self, names: Sequence[str]) -> list[str]:
        """The exercises whose results may have changed with these files. A notebook could hold any of them."""
        own = self.exercises_in(names)
        if len(own) < len(names):
            return list(self.outlines)
        return [id for id in self.outlines if id in own or self.progress.rests_on(id, names)]

    def verdict(self, id: str) -> str:
        result = self.result(id)
        title = {"done": "Done", "failing": "Not yet"}.get(self.stage(id), "Results")
        return f"{title}: {points(result)}" if result else title

    def advice(self, id: str) -> list[Text]:
        """What to do next."""
        notes = [Text(note, "yellow") for note in self.outcomes[id].notes] if id in self.outcomes else []
        stage, result, written = self.stage(id), self.result(id), self.outlines[id].written
        if stage == "to do":
            if result and not result.written and self.workspace.is_edited(self.workspace.name_of(id)):
                notes.append(Text("The file has changed, but no function named below has code in it yet.", "yellow"))
            notes.append(Text("Press e to open the file, or open it in any editor. Each save is checked.", "italic"))
        elif stage == "done" and result:
            if written and not result.written:
                notes.append(Text(f"Your explanation, {written}, is still empty.", "yellow"))
            compare = "" if self.workspace.course.is_edition else ", or s to compare with the course's solution"
            notes.append(Text(f"Press n for the next exercise{compare}.", "italic"))
        return notes
