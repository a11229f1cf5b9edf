"""What a run grades, and by what rules: its options, laid over what the output folder remembers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from grader.classroom.folder import ClassFolder, save
from grader.classroom.grading.tasks import ReadReferences
from grader.classroom.lms.systems import read_gradebook
from grader.classroom.marking.overrides import HEADER, read_overrides
from grader.classroom.people.roster import read_roster
from grader.classroom.tables import csv_bytes
from grader.course.assignment import Assignment
from grader.course.assignment_file import read_assignment
from grader.course.cache import load_outlines
from grader.course.course import Course
from grader.errors import UserError


@dataclass(kw_only=True)
class Options:
    """The output folder remembers each of these down to `save_key`, so leaving one out means "as before"."""

    assignment: Path | None = None
    only: list[str] | None = None
    seed: int | None = None
    roster: Path | None = None
    gradebook: Path | None = None
    column: str | None = None
    overrides: Sequence[Path] = ()
    due: datetime | None = None
    extra_credit: bool | None = None
    release: bool | None = None
    save_key: bool | None = None  # with the grades; otherwise it is kept in the cache
    forget: Sequence[str] = ()  # the names of options that the folder is to remember no longer
    rebuild_key: bool = False
    jobs: int | None = None
    cluster: str | None = None
    confined: bool = True
    read_references: ReadReferences | None = None  # with it, a function that fails only through another passes


class ClassSettings:
    """Making one reads all of the instructor's files and writes nothing, so that a slip in one changes nothing."""

    def __init__(self, store: ClassFolder, course: Course | None, options: Options) -> None:
        self._store, self._memory = store, store.memory
        self._in_use: dict[str, Path] = {}
        self.remarks: list[str] = []  # on what was remembered or forgotten
        memory = store.memory
        memory.inputs = {name: path for name, path in memory.inputs.items() if _option(name) not in options.forget}
        memory.due = "" if "due" in options.forget else memory.due
        memory.extra_credit = memory.extra_credit if options.extra_credit is None else options.extra_credit
        memory.released = memory.released if options.release is None else options.release
        memory.saves_key = memory.saves_key if options.save_key is None else options.save_key
        self.course = self._course(course)
        self.assignment = self._assignment(options)
        memory.title, memory.exercises = self.assignment.title, self.assignment.exercises
        memory.whole_course = memory.exercises == self.course.ids
        memory.column = options.column or self.assignment.column or memory.column
        self.roster = read_roster(path) if (path := self._find("roster", options.roster)) else []
        path = self._find("gradebook", options.gradebook)
        self.gradebook = read_gradebook(path, memory.column, self.assignment.title) if path else None
        if options.column and not self.gradebook:
            raise UserError(
                f"{options.column!r} is taken for a column of a gradebook. Give your Canvas export with --gradebook. "
                "An assignment file's name ends in .toml."
            )
        self.overrides = [row for path in self._override_files(options.overrides) for row in read_overrides(path)]

    def keep(self) -> None:
        """Have the folder remember these settings, with a copy of each file in case it is moved or deleted."""
        self._store.remember()
        for name, path in self._in_use.items():
            save(self._copy(name), path.read_bytes())
        if not (own := self._store.out / "overrides.csv").exists():
            save(own, csv_bytes([HEADER]))

    def _course(self, given: Course | None) -> Course:
        memory, out, installed = self._memory, self._store.out, Course.open()
        before = None if memory.course is None else Path(memory.course or installed.root)
        if given is None and before and not before.is_dir():
            raise UserError(
                f"{out} was graded on the course in {before}, which is gone. Say where it is with --course."
            )
        course = given or Course.open(before)
        if memory.exercises and not set(memory.exercises).intersection(course.ids):
            raise UserError(f"{out} was graded on another course. Give the same --course, or choose a new --out.")
        if given is None and before is None and self._had_other_points(course):
            raise UserError(
                f"{out} was graded on a course that differs from the installed one. Name it once with --course, and it "
                f"will be remembered. The installed one is in {installed.root}."
            )
        if before and before != course.root:
            self.remarks.append(f"The course is now the one in {course.root}, and no longer that in {before}.")
        memory.course = "" if course.root == installed.root else str(course.root)
        return course

    def _had_other_points(self, course: Course) -> bool:
        """A folder of format 1 doesn't say which course it was graded on, but its verdicts may show a difference."""
        ids = self._memory.exercises
        if not set(ids) <= set(course.ids):
            return True
        judged = next((saved for id in self._store.records if (saved := self._store.verdicts(id).exercises)), {})
        return any(
            {item.name: item.points for item in one.items}
            != {item.name: item.max_score for item in judged[one.id].items}
            for one in load_outlines(course, [id for id in ids if id in judged])
        )

    def _assignment(self, options: Options) -> Assignment:
        memory, course, before = self._memory, self.course, self._memory.inputs.get("assignment")
        if path := self._find("assignment", options.assignment):
            assignment = read_assignment(path, course)
            if options.only and select(course, options.only) != assignment.exercises:
                raise UserError(f"{path} sets the exercises. Edit it, and leave --only out.")
            if options.due and assignment.due:
                raise UserError(f"{path} sets the due time. Edit it, and leave --due out.")
        elif options.only:
            assignment = Assignment(title=course.settings.title, exercises=select(course, options.only))
        else:
            ids = [id for id in course.ids if memory.whole_course or id in memory.exercises]
            assignment = Assignment(title=course.settings.title, exercises=ids)
            if not memory.whole_course:
                self.remarks.append(f"Grading what this folder was last graded on: {', '.join(ids)}. See --only.")
        is_chosen_anew = options.only or memory.inputs.get("assignment") != before
        if is_chosen_anew and memory.exercises not in ([], assignment.exercises):
            # Most likely another assignment, whose answers are not out and whose grades belong in another column.
            memory.released = bool(options.release)
            if memory.inputs.pop("gradebook", None):
                memory.column = None
                if not options.gradebook:
                    self.remarks.append("The exercises have changed, so upload.csv needs --gradebook again.")
        memory.due = options.due.astimezone().isoformat() if options.due else memory.due
        if memory.due and not assignment.due:
            return replace(assignment, due=datetime.fromisoformat(memory.due))
        return assignment

    def _override_files(self, given: Sequence[Path]) -> list[Path]:
        """Every file that any run was given, in that order, and last the folder's own."""
        inputs, own = self._memory.inputs, self._store.out / "overrides.csv"
        names = {Path(path).resolve(): name for name, path in inputs.items() if _option(name) == "overrides"}
        for path in given:
            name = names.setdefault(path.resolve(), f"overrides-{len(names) + 1}")
            inputs[name] = str(path.absolute())
        files = [found for path, name in names.items() if path != own.resolve() and (found := self._find(name, None))]
        if len(files) > len(given):
            self.remarks.append(f"Also reading the overrides in {', '.join(map(str, files))}. See --forget.")
        return [*files, own] if own.exists() else files

    def _find(self, name: str, given: Path | None) -> Path | None:
        """One of the instructor's files: as given now, as last given, or our copy if that file has gone."""
        if given:
            self._memory.inputs[name] = str(given.absolute())
        if name not in self._memory.inputs:
            return None
        path = given or Path(self._memory.inputs[name])
        if not given and not path.is_file():
            self.remarks.append(f"{path} is gone, so its copy is used: {self._copy(name)}.")
            return self._copy(name)
        self._in_use[name] = path
        return path

    def _copy(self, name: str) -> Path:
        return self._store.state / "inputs" / ("assignment.toml" if name == "assignment" else f"{name}.csv")


def select(course: Course, only: list[str]) -> list[str]:
    return course.select([] if only == ["all"] else only)


def _option(input_name: str) -> str:
    return input_name.partition("-")[0]
