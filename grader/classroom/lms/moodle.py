"""Moodle: the zip of all submissions, the offline grading worksheet, and the zip of feedback files."""

import re
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from grader.classroom.lms.exports import Download, HandIn, Tops, matching, renamed, unclaimed
from grader.classroom.lms.gradebooks import Gradebook
from grader.classroom.people import roster
from grader.classroom.people.roster import Person
from grader.classroom.people.students import Student, slug
from grader.classroom.tables import Table, as_text, csv_bytes, number
from grader.course.times import read_time
from grader.text import one_line

FOLDER_NAME = re.compile(r"(?P<name>.*?)(?:_(?P<number>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?")
DATE = re.compile(r".*\d{4}.*\d[:.h] ?\d\d.*")  # in any language, a year and then a time
HEADINGS = ("identifier", "status", "grade", "maximumgrade", "lastmodifiedsubmission", "lastmodifiedgrade")


def read_export(tops: Tops) -> Download | None:
    found = matching(FOLDER_NAME, tops)
    hand_ins: dict[str, HandIn] = {}
    for top, match in found.items():
        name, number = match["name"], match["number"] or ""
        student = Student(id=slug(name, number), name=name, account=f"moodle:{number or name}")
        hand_ins.setdefault(student.id, HandIn(student)).members += renamed(tops[top], match["file"] or "")
    return Download("Moodle export", list(hand_ins.values()), unclaimed(tops, found)) if found else None


@dataclass
class MoodleWorksheet(Gradebook):
    """The fields are positions of columns, where the worksheet has them."""

    identifier: int
    maximum: int
    status: int | None
    handed_in: int | None  # "Last modified (submission)"
    graded: int | None  # "Last modified (grade)"

    def upload(self, grades: Mapping[int, float], corrections: Set[int]) -> bytes:
        # Moodle stores every comment that it is given, over any newer one, so the comments' column is left out.
        kept = range(max(self.identifier, self.column, self.maximum) + 1)
        header = [self.table.header[at] for at in kept]
        rows = [header if self.graded is None else [*header, self.table.header[self.graded]]]
        for row, grade in sorted(grades.items()):
            cells = [as_text(self.table.rows[row][at]) for at in kept]
            cells[self.column] = f"{grade:.2f}".replace(".", "," if "," in cells[self.maximum] else ".")
            if self.graded is not None:
                cells.append(_last_modified(self.table.rows[row][self.graded], row in corrections))
            rows.append(cells)
        return csv_bytes(rows, bom=True)

    def grade(self, row: int) -> float | None:
        return _number(self.cell(row))

    def scaled(self, share: float) -> float:
        return super().scaled(min(share, 1))  # Moodle ignores a grade above the maximum

    def late(self, row: int) -> bool:
        return self.status is not None and bool(re.search(r"\blate\b", self.table.rows[row][self.status]))

    def has_times(self) -> bool:
        at = self.handed_in
        return at is not None and any(self.table.rows[row][at].strip() not in ("", "-") for row in self.people)

    def submitted(self, row: int) -> str:
        time = None if self.handed_in is None else _time(self.table.rows[row][self.handed_in])
        return time.isoformat() if time else ""


def read_gradebook(path: Path, table: Table, column: str | None) -> Gradebook | None:
    """The headings are in the instructor's language. Those that are not in English are known by their places."""
    if not table.header and table.rows:
        first, *rest = table.rows
        header = table.rows[first]
        table = Table(header, {row: table.rows[row] + [""] * (len(header) - len(table.rows[row])) for row in rest})
    named = {name: found[0] for name, found in table.columns({name: name for name in HEADINGS}).items() if found}
    identifier = named.get("identifier", 0)
    rows = {row: cells for row, cells in table.rows.items() if re.fullmatch(r"\D+\d+\s*", cells[identifier])}
    # The grade comes just before the maximum, which is the last column to hold one number throughout.
    maxima = [
        (at, points)
        for at in ([named["maximumgrade"]] if "maximumgrade" in named else range(2, len(table.header)))
        if len(values := {_number(cells[at]) for cells in rows.values()}) == 1 and (points := values.pop())
    ]
    if not maxima:
        return None
    maximum, points = maxima[-1]
    # After it come the time of the hand-in and then that of the grade.
    dated = [at for at in range(maximum + 1, len(table.header)) if _are_dates(cells[at] for cells in rows.values())]
    described, people = roster.people(table), {}
    for row, cells in rows.items():
        alias = cells[identifier].strip()
        person = people[row] = described.get(row, Person(alias))
        if person.name == alias and named.get("status") != 1:  # the name is second, unless marking is blind
            person.name = one_line(cells[1])
        person.handles = [text for text in person.handles if text != alias]
        person.number = "" if person.number == alias else person.number
        person.account, person.alias = re.sub(r"\D+", "moodle:", alias), alias
    return MoodleWorksheet(
        table,
        people,
        column=named.get("grade", maximum - 1),
        points=points,
        identifier=identifier,
        maximum=maximum,
        status=named.get("status"),
        handed_in=named.get("lastmodifiedsubmission", dated[0] if len(dated) > 1 else None),
        graded=named.get("lastmodifiedgrade", dated[-1] if dated else None),
    )


def feedback_file(student: Student, page: bytes) -> tuple[str, bytes] | None:
    """Moodle splits a name at its underscores, and takes the second part for the participant's or group's number.

    See `is_valid_filename_for_import`, in its mod/assign/feedback/file/importziplib.php.
    """
    if not (participant := student.account.partition(":")[2]).isdigit():
        return None
    name = slug(student.name).replace("_", " ").strip() or "Participant"
    return f"{name}_{participant}_assignsubmission_file_feedback.html", page


def _number(cell: str) -> float | None:
    """Moodle never groups digits, so its "10,000" is ten."""
    return number(cell.replace(",", ".") if re.fullmatch(r"\d+,\d+", cell) else cell)


def _are_dates(cells: Iterable[str]) -> bool:
    return all(cell == "-" or DATE.fullmatch(cell) for cell in cells)


def _time(cell: str) -> datetime | None:
    return read_time(cell) if DATE.fullmatch(cell) else None


def _last_modified(cell: str, is_correction: bool) -> str:
    """Moodle skips a row whose grade has changed since this time, and can read the time only in English or digits.

    That protects a grade typed in since the export. But our own earlier upload is a change too, so a correction to it
    has to carry the present time.
    """
    if is_correction:
        return f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S %z}"
    time = _time(cell)
    return f"{time:%Y-%m-%d %H:%M}" if time else cell
