"""The instructor's run, from a download to a gradebook."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from grader.classroom.folder import ClassFolder, open_class_folder, save
from grader.classroom.grading.intake import take_in
from grader.classroom.grading.pending import PendingWork, unmarked
from grader.classroom.grading.workers import Judges, LocalWorkers, Task, ThisProcess, Workers, default_jobs
from grader.classroom.lms.downloads import open_download
from grader.classroom.lms.gradebooks import read_gradebook
from grader.classroom.marking.overrides import HEADER, Override, Overrides, pin, read_overrides
from grader.classroom.people.enrolment import Enrolment
from grader.classroom.people.roster import read_roster
from grader.classroom.people.students import Directory
from grader.classroom.publishing.console import RunConsole
from grader.classroom.publishing.publisher import Published, Publisher
from grader.classroom.tables import csv_bytes
from grader.course.cache import load_key
from grader.course.course import Course
from grader.course.key import Key
from grader.errors import UserError
from grader.judging.results import Result

T = TypeVar("T")


@dataclass(kw_only=True)
class Options:
    """The output folder remembers each of these down to `extra_credit`, so None means "as before"."""

    only: list[str] | None = None
    seed: int | None = None
    roster: Path | None = None
    gradebook: Path | None = None
    assignment: str | None = None
    overrides: Path | None = None
    due: datetime | None = None
    extra_credit: bool | None = None
    release: bool = False
    jobs: int | None = None
    cluster: str | None = None
    confined: bool = True
    save_key: bool = True  # with the grades; otherwise it is kept in the cache


def grade_class(course: Course, source: Path | None, out: Path, options: Options, console: RunConsole) -> Published:
    """Take in `source`, if there is one; judge whatever has changed; and write every report."""
    if source is None:
        _require_earlier_run(out)
    elif source.resolve() == out.resolve():
        raise UserError("--out must be another folder than the one that holds the submissions.")
    with open_class_folder(out, options.seed) as store:
        run = _Run(course, store, options, console)
        run.pin_overrides()  # before the download: a row written since the last run is about the work seen then
        notices = run.take_in(source) if source else []
        return run.grade(notices)


def replay(course: Course, out: Path, who: str, confined: bool) -> tuple[str, Result, list[str]]:
    """Judge one student's saved work again. Return their ID, the result, and how it differs from the saved one."""
    _require_earlier_run(out)
    with open_class_folder(out) as store:
        try:
            student = Directory(record.student for record in store.records.values()).one(who)
        except LookupError as fault:
            raise UserError(f"In {out}, {fault}") from fault
        record, ids = store.records[student.id], _exercises(course, store, None)
        if not record.work:
            raise UserError(f"{record.student.id} handed in no code that could be read. {out / 'index.html'} says why.")
        with closing(Judges(load_key(course, store.memory.seed, ids, folder=out / "key"), confined)) as judges:
            result = judges(Task(store.files(record), ids))
        saved = store.marks(record.student.id).exercises.values()
        statuses = {item.name: item.status for exercise in saved for item in exercise.items}
        differences = [item.name for _, item in result.items() if statuses.get(item.name) != item.status]
        return record.student.id, result, differences


class _Run:
    def __init__(self, course: Course, store: ClassFolder, options: Options, console: RunConsole) -> None:
        """Read all of the instructor's own files first, so that a slip in one costs no time and changes nothing."""
        self._course, self._store, self._options, self._console = course, store, options, console
        memory = store.memory
        if options.only is None and not memory.whole_course:
            console.step(f"Grading what this folder was last graded on: {', '.join(memory.exercises)}. See --only.")
        exercises = _exercises(course, store, options.only)
        if options.only and exercises != memory.exercises and memory.inputs.pop("gradebook", None):
            # Other exercises are most likely another assignment, whose grades must not go to this one's column.
            (store.out / "upload.csv").unlink(missing_ok=True)
            memory.assignment = None
            console.step("The exercises have changed, so upload.csv needs --gradebook again.")
        memory.exercises = exercises
        memory.whole_course = memory.exercises == course.ids
        memory.assignment = options.assignment or memory.assignment
        memory.due = options.due.astimezone().isoformat() if options.due else memory.due
        memory.extra_credit = memory.extra_credit if options.extra_credit is None else options.extra_credit
        self._roster = self._read("roster", options.roster, read_roster) or []
        self._gradebook = self._read("gradebook", options.gradebook, lambda at: read_gradebook(at, memory.assignment))
        if options.assignment and not self._gradebook:
            raise UserError("--assignment names a column of a gradebook. Give your Canvas export with --gradebook.")
        own = store.out / "overrides.csv"
        if not own.exists():
            save(own, csv_bytes([HEADER]))
        self._overrides: list[Override] = self._read("overrides", options.overrides, read_overrides) or []
        if not own.samefile(store.recall("overrides", None) or store.out):
            self._overrides += read_overrides(own)

    def pin_overrides(self) -> Enrolment:
        memory, records = self._store.memory, self._store.records
        enrolment = Enrolment((r.student for r in records.values()), self._roster, self._gradebook, memory.due)
        if records:
            stamps = {id: record.stamp for id, record in records.items()}
            memory.pins = pin(self._overrides, stamps, list(enrolment.students.values()), memory.pins)
            self._store.remember()
        return enrolment

    def take_in(self, source: Path) -> list[str]:
        course, store, origin = self._course, self._store, str(source.resolve())
        with open_download(source, {*course.ids, *course.units.values(), "givens", "data"}, store.out) as download:
            count = len(download.hand_ins)
            self._console.step(f"{source.resolve().name} is a {download.kind}: {count} student{'s' * (count != 1)}.")
            store.memory.strays[origin] = download.strays
            store.remember()
            outdated = take_in(store, self._console.track(download.hand_ins, count, "Reading"), origin)
        return [f"Kept the newer work that a later download had for {', '.join(outdated)}."] if outdated else []

    def grade(self, notices: list[str]) -> Published:
        store, memory = self._store, self._store.memory
        enrolment = self.pin_overrides()
        folder = store.out / "key" if self._options.save_key else None
        key = load_key(self._course, memory.seed, memory.exercises, folder)
        blank = unmarked(key, "todo", "Nothing was handed in.")
        items = {f"{exercise.id}.{item.name}": item.max_score for exercise, item in blank.items()}
        overrides = Overrides(self._overrides, list(enrolment.students.values()), items, blank.max_score)
        publisher = Publisher(store, key.settings.title, blank, enrolment, overrides, self._options.release)
        pending = PendingWork(store, key, self._options.confined)
        unchanged = sum(bool(record.work) for record in store.records.values()) - len(pending.stale)
        self._console.step(f"{len(pending.stale)} to judge" + (f", {unchanged} unchanged." if unchanged else "."))
        if pending.stale:
            with closing(self._workers(key, len(pending.stale))) as workers:
                for record, marks in self._console.track(pending.judge(workers), len(pending.stale), "Grading"):
                    publisher.publish(record.student.id, marks)
        return publisher.finish(notices, self._gradebook, memory.extra_credit)

    def _workers(self, key: Key, tasks: int) -> Workers:
        options = self._options
        if options.cluster:
            try:
                from grader.classroom.grading.cluster import Cluster
            except ImportError as error:
                raise UserError("--cluster needs dask. Install the extra: pip install 'bayeslings[cluster]'") from error
            cluster = Cluster(key, options.confined, options.cluster)
            self._console.step(f"Sending the work to {options.cluster}. It waits there until a worker is free.")
            return cluster
        jobs = min(tasks, options.jobs or default_jobs(key.settings.memory_mb))
        return ThisProcess(key, options.confined) if jobs == 1 else LocalWorkers(key, options.confined, jobs)

    def _read(self, name: str, given: Path | None, reader: Callable[[Path], T]) -> T | None:
        if not (path := self._store.recall(name, given)):
            return None
        content = reader(path)
        self._store.keep(name, path)
        return content


def _exercises(course: Course, store: ClassFolder, only: list[str] | None) -> list[str]:
    memory = store.memory
    known = [id for id in course.ids if id in memory.exercises]
    if memory.exercises and not known:
        raise UserError(f"{store.out} was graded on another course. Give the same --course, or choose a new --out.")
    if only is None:
        return course.ids if memory.whole_course else known
    return select(course, only)


def select(course: Course, only: list[str]) -> list[str]:
    return course.select([] if only == ["all"] else only)


def _require_earlier_run(out: Path) -> None:
    if not any((out / "state" / "students").glob("*.json")):
        raise UserError(f"Nothing has been graded into {out}. Name a download: bayeslings grade SOURCE --out {out}")
