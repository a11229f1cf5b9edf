"""From verdicts to a grade, or to the reason why a person must give one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial

from grader.classroom.folder import ClassFolder, SavedHandIn, SavedVerdicts
from grader.classroom.grading.scoring import scored, unjudged
from grader.classroom.marking.marking import Marking
from grader.classroom.marking.sheets import JudgedWork
from grader.classroom.people.deadlines import Deadlines
from grader.classroom.people.enrolment import Enrolment
from grader.classroom.people.students import Student
from grader.classroom.settings import ClassSettings
from grader.course.key import Key
from grader.judging.results import Result
from grader.reports.standing import Standing


class Standings:
    """A grade is given only where the judge saw the work. What it could not see is left blank, never 0."""

    def __init__(
        self, store: ClassFolder, settings: ClassSettings, key: Key, enrolment: Enrolment, deadlines: Deadlines
    ) -> None:
        self._store, self._enrolment, self._deadlines = store, enrolment, deadlines
        self._outlines = [settings.assignment.outline(exercise.outline) for exercise in key.exercises]
        self.blank = unjudged(self._outlines, "todo", "Nothing was handed in.")
        shares, everyone = settings.assignment.explanation_shares, enrolment.everyone()
        self._marking = Marking(store.out, settings.course, key, self.blank, shares, settings.overrides, everyone)
        self._similar_work = self._marking.survey(settings.assignment.title, self._judged_work())
        self._authors: dict[str, list[str]] = defaultdict(list)  # of each hand-in
        for student in enrolment.students.values():
            self._authors[student.works_with or student.id].append(student.id)

    def work_of(self, student: Student) -> SavedHandIn | None:
        """The hand-in that a student is graded on, which may be their group's."""
        return self._store.records.get(student.works_with or student.id)

    def of(self, student: Student) -> Standing:
        standing = Standing(student.id, student.name, number=student.number, email=student.email)
        standing.submitted = self._deadlines.submitted(student)
        if record := self.work_of(student):
            self._grade(standing, student, record)
        elif reason := self._enrolment.unsure.get(student.id):
            standing.hold(reason)
        else:
            standing.status = "missing"
        if total := self._marking.total(student.id, standing.grade, self.blank.max_score):
            standing.comment = total.comment
            if total.score is not None:  # the last word, so no penalty comes off it
                standing.status, standing.grade, standing.concerns, standing.holds = "overridden", total.score, [], []
                standing.penalty, standing.lateness = 0.0, ""
        if student.id in self._enrolment.excused or self._deadlines.excused(student):
            standing.status, standing.grade, standing.concerns, standing.holds = "excused", None, [], []
        if standing.grade is None:
            standing.penalty = 0.0
        return standing

    def problems(self) -> list[str]:
        """What could not be applied as it was written. Call this once every student has been through `of`."""
        senders = (student for student in self._enrolment.students.values() if self.work_of(student))
        return [*self._deadlines.notices, *self._deadlines.unknown(senders), *self._marking.problems()]

    def _judged_work(self) -> Iterator[JudgedWork]:
        for student in self._enrolment.everyone():
            if (record := self._store.records.get(student.id)) and record.work:
                result = self._judged(record, self._store.verdicts(student.id))
                yield JudgedWork(student, record.work, result, record.unread, partial(self._store.files, record))

    def _judged(self, record: SavedHandIn, verdicts: SavedVerdicts) -> Result:
        return scored(self._outlines, verdicts.exercises if verdicts.work == record.work else {}, verdicts.notes)

    def _grade(self, standing: Standing, student: Student, record: SavedHandIn) -> None:
        lateness = self._deadlines.lateness(student)
        standing.late, standing.lateness, standing.late_share = lateness.late, lateness.line, lateness.share or 0.0
        if record.refusal:
            standing.hold(f"Refused: {record.refusal}.")
        elif record.work:
            self._weigh(standing, record)
        elif record.unread:
            standing.hold(f"No Python to run, only {_some(record.unread)}.")
        else:
            standing.status, standing.result = "missing", self.blank
        standing.concerns += record.remarks
        if record.listed_at and student.submitted > record.listed_at:
            standing.concerns.append("The worksheet shows a later hand-in than the one graded. Grade a new download.")
        if lateness.doubt and standing.status != "missing":
            standing.hold(lateness.doubt)
        if lateness.advice:
            standing.concerns.append(lateness.advice)

    def _weigh(self, standing: Standing, record: SavedHandIn) -> None:
        verdicts = self._store.verdicts(record.student.id)
        judged = self._judged(record, verdicts)
        marked = self._marking.apply(standing.id, judged)
        standing.result, standing.rulings = marked.result, marked.rulings
        alike = self._similar_work.get(record.student.id, [])
        standing.similar_to = sorted(author for work in alike for author in self._authors[work])
        standing.set_grade(marked.result)
        for reason in marked.holds:
            standing.hold(reason)
        standing.concerns += marked.concerns
        items = [item for _, item in marked.result.items() if item.name not in marked.settled]
        if unscored := [item for item in items if item.score is None]:
            standing.hold(f"Not judged: {_some(item.name for item in unscored)}. {unscored[0].summary}")
        if slow := [item.name for item in items if item.status == "timeout"]:
            standing.concerns.append(f"Too slow to judge, and scored 0: {_some(slow)}.")
        if rivals := [item.name for item in items if item.score == 0 and item.also_defined_in]:
            standing.concerns.append(f"Scored 0, but another file has a version that was not graded: {_some(rivals)}.")
        todo = {item.name for item in items if item.status == "todo"}
        if lost := sorted(todo.intersection(verdicts.attempted)):
            standing.concerns.append(f"An earlier hand-in had work that this one lacks: {_some(lost)}.")
        if any(item.name in todo and not item.extra for item in items):
            self._account_for_gaps(standing, record, judged, todo)

    def _account_for_gaps(self, standing: Standing, record: SavedHandIn, result: Result, todo: set[str]) -> None:
        """An item with no answer earns 0, unless the answer may be somewhere that the judge could not look."""
        empty = [one.id for one in result.exercises if all(item.name in todo for item in one.items)]
        nothing = len(empty) == len(result.exercises)
        elsewhere = [path for path in record.unread if nothing or any(id in path.lower() for id in empty)]
        if result.notes:
            standing.hold(" ".join(result.notes[:3]))
        elif elsewhere:
            standing.hold(f"Answers missing from the Python may be in {_some(elsewhere)}.")
        elif record.unread:
            standing.concerns.append(f"Some items have no answer in the Python. There is also {_some(record.unread)}.")
        elif nothing and self._has_stubs(record, todo):
            standing.concerns.append("Only untouched stubs.")
        elif nothing:
            standing.hold("The Python defines none of these exercises' functions.")

    def _has_stubs(self, record: SavedHandIn, names: set[str]) -> bool:
        return any(f"def {name}".encode() in code for code in self._store.files(record).values() for name in names)


def _some(names: Iterable[str], most: int = 5) -> str:
    names = list(names)
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")
