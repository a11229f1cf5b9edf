"""Files of overrides: scores and comments for one student, for one diagnosis, or for everyone."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from grader.classroom.people.students import Directory, Student
from grader.classroom.tables import number, read_table
from grader.errors import UserError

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
