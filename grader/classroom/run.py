"""The instructor's run, from a download to a gradebook."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from grader.classroom.folder import ClassFolder, open_class_folder, require_earlier_run
from grader.classroom.grading.class_key import check_class_key, discard_class_key, load_class_key
from grader.classroom.grading.intake import note_times, take_in
from grader.classroom.grading.pending import PendingWork
from grader.classroom.grading.scoring import scored
from grader.classroom.grading.tasks import TaskMaker
from grader.classroom.grading.workers import Judges, LocalWorkers, ThisProcess, Workers, default_jobs
from grader.classroom.lms.downloads import open_download
from grader.classroom.marking.overrides import pin
from grader.classroom.marking.plots import plot_script
from grader.classroom.people.deadlines import Deadlines
from grader.classroom.people.enrolment import Enrolment
from grader.classroom.people.students import Directory, Student
from grader.classroom.publishing.changes import ScoreChanges
from grader.classroom.publishing.console import RunConsole
from grader.classroom.publishing.publisher import Published, Publisher
from grader.classroom.settings import ClassSettings, Options
from grader.course.course import Course
from grader.course.key import Key
from grader.errors import UserError
from grader.judging.results import Result
from grader.text import counted


@dataclass
class ReplayedWork:
    """One student's saved work, judged again."""

    student: str
    result: Result
    differences: list[str]  # the items whose verdict is not the saved one
    published: Published | None  # if the new verdicts were saved


def grade_class(
    course: Course | None, source: Path | None, out: Path, options: Options, console: RunConsole
) -> Published:
    """Take in `source`, if there is one; judge whatever has changed; and write every report.

    With no `course`, it is the one that the folder was last graded on.
    """
    if source is None:
        require_earlier_run(out)
    elif source.resolve() == out.resolve():
        raise UserError("--out must be another folder than the one that holds the submissions.")
    with open_class_folder(out, options.seed) as store:
        run = _Run(store, course, options, console)
        if source:
            run.take_in(source)
        else:
            run.begin()
        key = run.key()
        run.judge(key)
        return run.publish(key)


def republish(out: Path) -> Published:
    """Write every report again from the saved verdicts. The next run still prints the scores that this moves."""
    require_earlier_run(out)
    with open_class_folder(out) as store:
        run = _Run(store, None, Options(), RunConsole(quiet=True))
        run.begin()
        return run.publish(run.key(), changes_are_shown=False)


def replay(
    course: Course | None, out: Path, who: str, options: Options, save: bool, console: RunConsole
) -> ReplayedWork:
    """Judge one student's saved work again. Unless `save` is set, no grade or setting changes."""
    require_earlier_run(out)
    with open_class_folder(out, options.seed) as store:
        return _Run(store, course, options, console).replay(who, save)


class _Run:
    def __init__(self, store: ClassFolder, course: Course | None, options: Options, console: RunConsole) -> None:
        self._store, self._options, self._console = store, options, console
        self._settings = ClassSettings(store, course, options)
        self._changes = ScoreChanges(store.state / "published.json")
        self._tasks = TaskMaker(store, self._settings.course, options.read_references)
        self._notices: list[str] = []
        if not options.rebuild_key:
            check_class_key(store)

    def begin(self, arriving: Iterable[Student] = ()) -> None:
        """Check the last of the settings, which is the students that they name. Only then may the folder change."""
        self._deadlines(self._enrolment(arriving))
        for remark in self._settings.remarks:
            self._console.step(remark)
        self._settings.keep()
        self._pin_overrides(self._enrolment())  # a row written since the last run is about the work seen then
        if self._options.rebuild_key:
            discard_class_key(self._store)

    def take_in(self, source: Path) -> None:
        course, store, origin = self._settings.course, self._store, str(source.resolve())
        with open_download(source, {*course.ids, *course.units.values(), "givens", "data"}, store.out) as download:
            self.begin(hand_in.student for hand_in in download.hand_ins)
            count = len(download.hand_ins)
            self._console.step(f"{source.resolve().name} is a {download.kind}: {counted(count, 'student')}.")
            store.memory.strays[origin] = download.strays
            store.remember()
            if outdated := take_in(store, self._console.track(download.hand_ins, count, "Reading"), origin):
                self._notices.append(f"Kept the newer work that another download had for {', '.join(outdated)}.")

    def key(self) -> Key:
        return load_class_key(self._store, self._settings.course, self._settings.assignment.exercises)

    def judge(self, key: Key) -> None:
        self._store.remember()  # the key that the verdicts will be reached on
        pending = self._pending(key)
        stale = len(pending.stale)
        unchanged = sum(bool(record.work) for record in self._store.records.values()) - stale
        self._console.step(f"{stale} to judge, {unchanged} unchanged." if unchanged else f"{stale} to judge.")
        if stale:
            with closing(self._workers(key, stale)) as workers:
                for _ in self._console.track(pending.judge(workers), stale, "Grading"):
                    pass

    def publish(self, key: Key, changes_are_shown: bool = True) -> Published:
        enrolment = self._enrolment()
        self._pin_overrides(enrolment)
        note_times(self._store, enrolment.everyone())
        publisher = Publisher(self._store, self._settings, key, enrolment, self._deadlines(enrolment), self._changes)
        published = publisher.publish(self._notices, self._console.track)
        if changes_are_shown:
            self._changes.save()
        return published

    def replay(self, who: str, save: bool) -> ReplayedWork:
        store, assignment = self._store, self._settings.assignment
        try:
            student = Directory(self._enrolment().everyone()).one(who)
        except LookupError as fault:
            raise UserError(f"In {store.out}, {fault}") from fault
        record = store.records.get(student.works_with or student.id)
        if not record:
            raise UserError(f"{student.id} handed in nothing, so there is nothing to replay.")
        if not record.work:
            raise UserError(f"{student.id} handed in no code that could be read. {store.out / 'index.html'} says why.")
        if save:
            self.begin()
        key = self.key()
        pending = self._pending(key)
        with closing(self._workers(key, 1)) as workers:
            task, outcome = pending.judge_afresh(record.student.id, workers)
        judged = outcome.result
        outlines = [assignment.outline(exercise.outline) for exercise in key.exercises]
        result = scored(outlines, {exercise.id: exercise for exercise in judged.exercises}, judged.notes)
        saved = scored(outlines, store.verdicts(record.student.id).exercises, [])
        pairs = zip(result.items(), saved.items(), strict=True)
        differences = [new.name for (_, new), (_, old) in pairs if new.status != old.status]
        if not save:
            return ReplayedWork(student.id, result, differences, None)
        pending.save(record.student.id, task, outcome)
        self.judge(key)  # if the course or the engine has changed, it has for everyone
        return ReplayedWork(student.id, result, differences, self.publish(key))

    def _enrolment(self, arriving: Iterable[Student] = ()) -> Enrolment:
        saved = [record.student for record in self._store.records.values()]
        known = {student.account or student.id for student in saved}
        new = [student for student in arriving if (student.account or student.id) not in known]
        return Enrolment([*new, *saved], self._settings.roster, self._settings.gradebook, self._changes.before)

    def _deadlines(self, enrolment: Enrolment) -> Deadlines:
        settings = self._settings
        everyone_is_listed = bool(settings.roster or settings.gradebook) and not enrolment.anonymous
        return Deadlines(settings.assignment, enrolment.everyone(), everyone_is_listed)

    def _pin_overrides(self, enrolment: Enrolment) -> None:
        memory, records = self._store.memory, self._store.records
        if records:
            stamps = {id: record.stamp for id, record in records.items()}
            memory.pins = pin(self._settings.overrides, stamps, enrolment.everyone(), memory.pins)
            self._store.remember()

    def _pending(self, key: Key) -> PendingWork:
        return PendingWork(self._store, key, self._tasks, self._options.confined)

    def _workers(self, key: Key, tasks: int) -> Workers:
        options, ids = self._options, self._settings.assignment.exercises
        judges = Judges(key, options.confined, self._tasks.references(ids), plot_script(self._settings.course, ids))
        if options.cluster:
            try:
                from grader.classroom.grading.cluster import Cluster
            except ImportError as error:
                raise UserError("--cluster needs dask. Install the extra: pip install 'bayeslings[cluster]'") from error
            cluster = Cluster(judges, options.cluster)
            self._console.step(f"Sending the work to {options.cluster}. It waits there until a worker is free.")
            return cluster
        jobs = min(tasks, options.jobs or default_jobs(key.settings.memory_mb))
        return ThisProcess(judges) if jobs == 1 else LocalWorkers(judges, jobs)
