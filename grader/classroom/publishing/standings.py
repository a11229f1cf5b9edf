"""From marks to a grade, or to the reason why a human must give one."""

from collections.abc import Iterable

from grader.classroom.folder import ClassFolder, SavedHandIn, SavedVerdicts
from grader.classroom.marking.overrides import Overrides
from grader.classroom.people.students import Student
from grader.judging.results import Result
from grader.reports.overview import Standing


class Standings:
    """A grade is given only where the judge saw the work. What it could not see is left blank, never 0."""

    def __init__(self, store: ClassFolder, blank: Result, overrides: Overrides) -> None:
        """`blank` is the result of handing in nothing."""
        self._store, self._blank, self._overrides = store, blank, overrides

    def of(self, student: Student, marks: SavedVerdicts) -> Standing:
        standing = Standing(student.id, student.name, late=student.late, submitted=student.submitted)
        record = self._store.records.get(student.id)
        if student.works_with:
            standing.hold(f"In a group whose work is filed under {student.works_with}.")
        elif record and record.refusal:
            standing.hold(f"Refused: {record.refusal}.")
        elif record and record.work:
            self._weigh(standing, record, marks)
        elif record and record.unread:
            standing.hold(f"No Python to run, only {_some(record.unread)}.")
        else:
            standing.status, standing.result = "missing", self._blank if record else None
        if record:
            standing.concerns += record.remarks
        if total := self._overrides.total(student.id, standing.grade, self._blank.max_score):
            standing.status, standing.concerns = "overridden", []
            standing.grade, standing.comment = total
        return standing

    def _weigh(self, standing: Standing, record: SavedHandIn, marks: SavedVerdicts) -> None:
        judged = Result.of((marks.exercises[exercise.id] for exercise in self._blank.exercises), marks.notes)
        result, settled = self._overrides.apply(standing.id, judged)
        standing.result, standing.grade, standing.extra_credit = result, result.score, result.extra_credit
        items = [item for _, item in result.items() if item.name not in settled]
        if unscored := [item for item in items if item.score is None]:
            standing.hold(f"Not judged: {_some(item.name for item in unscored)}. {unscored[0].summary}")
        if slow := [item.name for item in items if item.status == "timeout"]:
            standing.concerns.append(f"Too slow to judge, and scored 0: {_some(slow)}.")
        if rivals := [item.name for item in items if item.score == 0 and "also defines it" in " ".join(item.notes)]:
            standing.concerns.append(f"Scored 0, but another file has a version that was not graded: {_some(rivals)}.")
        todo = {item.name for item in items if item.status == "todo"}
        if lost := sorted(todo.intersection(marks.attempted)):
            standing.concerns.append(f"An earlier hand-in had work that this one lacks: {_some(lost)}.")
        if any(item.name in todo and not item.extra for item in items):
            self._account_for_gaps(standing, record, result, todo)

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
