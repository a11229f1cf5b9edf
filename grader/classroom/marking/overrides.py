"""Files of overrides: scores and comments for one student, for one diagnosis, or for everyone."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from grader.classroom.people.students import Directory, Student, handle, suggestion
from grader.classroom.tables import number, read_table
from grader.errors import UserError
from grader.judging.results import ExerciseResult, ItemResult, Result

HEADER = ("student", "item", "diagnosis", "score", "comment")
TOTAL = "total"
EVERYONE = ("everyone", "*")
_COLUMNS = {name: f"{name}s?" for name in HEADER} | {"student": "student(id)?", "score": "score|points"}


@dataclass(eq=False)
class Override:
    """One row of a file of overrides."""

    where: str
    student: str  # empty if the row is for the whole class
    item: str
    diagnosis: str
    amount: float | None  # None if the row is only a comment
    percent: bool
    comment: str
    stale: bool = False  # the student has handed in again since it was written
    applied: set[str] = field(default_factory=set)  # the diagnoses, or the items, that it was applied to

    def score(self, maximum: float) -> float:
        amount = self.amount or 0.0
        return round(amount * maximum / 100, 6) if self.percent else amount

    def pin(self) -> str:
        return repr((self.student, self.item, self.diagnosis, self.amount, self.percent, self.comment))


def read_overrides(path: Path) -> list[Override]:
    table = read_table(path, lambda text: text in (*HEADER, "points", "studentid"))
    columns = {name: found[0] for name, found in table.columns(_COLUMNS).items() if found}
    if table.rows and not (columns.keys() & {"score", "comment"} and columns.keys() & {"student", "diagnosis"}):
        raise UserError(f"{path} needs the header {','.join(HEADER)}.")
    overrides = []
    for line, row in table.rows.items():
        student, item, diagnosis, score, comment = (row[columns[n]].strip() if n in columns else "" for n in HEADER)
        where = f"{path.name}, row {line}"
        if any(cell.strip() for cell in row[len(table.header) :]):
            raise UserError(f"{where} has more cells than the header. Put text or a score with a comma in quotes.")
        if not (score or comment):
            raise UserError(f"{where} needs a score, a comment, or both.")
        if (amount := number(score.removesuffix("%"))) is None and score:
            raise UserError(
                f"{where}: the score {score!r} is not a number of points or a percentage, as in 7.5 or 50%."
            )
        if student and not (item or diagnosis or score):
            item = TOTAL
        if not (diagnosis or (student and item)):
            raise UserError(
                f"{where} needs a student and an item (or `{TOTAL}`), or else a diagnosis. "
                "For the whole class, write `everyone` as the student."
            )
        if student.casefold() in EVERYONE:
            student = ""
        overrides.append(Override(where, student, item, diagnosis, amount, score.endswith("%"), comment))
    return overrides


def pin(
    rows: Iterable[Override], stamps: Mapping[str, str], students: list[Student], pins: Mapping[str, str]
) -> dict[str, str]:
    """Return the hand-in that each row was written for, and mark the rows whose student has handed in since."""
    kept = {}
    directory = Directory(students)
    for row in rows:
        if row.student and len(meant := directory.named(row.student)) == 1:
            stamp = stamps.get(meant[0].id, "")
            kept[row.pin()] = pins.get(row.pin(), stamp)
            row.stale = kept[row.pin()] != stamp
    return kept


class Overrides:
    def __init__(self, rows: list[Override], students: list[Student], items: Mapping[str, float], total: float) -> None:
        """`items` gives the points of each "exercise.item" that is being graded."""
        self._rows = rows
        self._faults: dict[Override, str] = {}
        self._by_student: dict[str, list[tuple[Override, str]]] = defaultdict(list)  # "" is the whole class
        directory = Directory(students)
        for row in rows:
            try:
                self._by_student[directory.one(row.student).id if row.student else ""].append(
                    (row, _item(row, items, total))
                )
            except LookupError as fault:
                self._faults[row] = fault.args[0]

    def apply(self, student: str, result: Result) -> tuple[Result, set[str]]:
        """The result with its overrides, and the names of the items that they settle."""
        rows = self._by_student[""] + self._by_student.get(student, [])  # the last to fit wins
        if not rows:
            return result, set()
        exercises, settled = [], set()
        for exercise in result.exercises:
            items = []
            for item in exercise.items:
                fitting = [row for row, name in rows if self._fits(row, name, exercise.id, item)]
                for row in fitting:
                    row.applied.add(item.diagnosis or "")
                if fitting and (score := _settle(fitting[-1], item.score, item.max_score)) is not None:
                    note = " ".join(["Your instructor set this score.", fitting[-1].comment]).strip()
                    item = replace(item, score=score, notes=[*item.notes, note])
                    settled.add(item.name)
                items.append(item)
            exercises.append(ExerciseResult.of(exercise.id, exercise.unit, exercise.title, items, exercise.written))
        return Result.of(exercises, result.notes), settled

    def total(self, student: str, earned: float | None, maximum: float) -> tuple[float, str] | None:
        """The whole grade and its comment, if the instructor has set one."""
        rows = [row for row, name in self._by_student.get(student, []) if name == TOTAL]
        for row in rows:
            row.applied.add(TOTAL)
        score = _settle(rows[-1], earned, maximum) if rows else None
        return None if score is None else (score, rows[-1].comment)

    def problems(self) -> list[str]:
        """Call this once every student has been through `apply` and `total`."""
        found = []
        for row in self._rows:
            if row in self._faults:
                found.append(f"{row.where} was not applied: {self._faults[row]}")
            elif not row.applied:
                lacking = f"no diagnosis contains {row.diagnosis!r}" if row.diagnosis else "that work was not judged"
                found.append(f"{row.where} matches nothing: {lacking}.")
            elif row.diagnosis and len(row.applied) > 1:
                found.append(f"{row.where} was applied to {len(row.applied)} different diagnoses. Is that meant?")
            elif row.stale:
                found.append(
                    f"{row.where} predates a resubmission by {row.student}, who gets the higher of its score and the "
                    "new one. Edit its comment to confirm it, or delete it."
                )
        return found

    def _fits(self, row: Override, name: str, exercise: str, item: ItemResult) -> bool:
        if name not in ("", f"{exercise}.{item.name}"):
            return False
        if row.diagnosis and handle(row.diagnosis) not in handle(item.diagnosis or ""):
            return False
        if too_much := row.score(item.max_score) > item.max_score:
            self._faults[row] = f"{item.name} is worth only {item.max_score:g} points."
        return not too_much


def _item(row: Override, items: Mapping[str, float], total: float) -> str:
    if not row.item:
        return ""
    asked = handle(row.item).replace("/", ".")
    points = {TOTAL: total, **items} if row.student and not row.diagnosis else items
    # An exercise's ID stands for its item where it has only one.
    meant = [name for name in points if asked in (name.casefold(), *name.casefold().split("."))]
    if len(meant) > 1:
        raise LookupError(f"{row.item} could be {' or '.join(meant)}.")
    if not meant:
        hint = suggestion(row.item, (name.rpartition(".")[2] for name in points))
        raise LookupError(f"no item being graded matches {row.item}.{hint}")
    if row.score(points[meant[0]]) > points[meant[0]]:
        raise LookupError(f"{row.item} is worth only {points[meant[0]]:g} points.")
    return meant[0]


def _settle(row: Override, earned: float | None, maximum: float) -> float | None:
    """The row's score, unless it was written for an earlier hand-in and the new one earns more."""
    score = row.score(maximum)
    return None if row.stale and earned is not None and earned > score else score
