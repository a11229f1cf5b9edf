"""Fill in the gradebook that the instructor exported from Canvas or Moodle, so that it can be uploaded again."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from grader.classroom.people import roster
from grader.classroom.people.roster import Person
from grader.classroom.people.students import handle
from grader.classroom.tables import Table, as_text, csv_bytes, heading, number, read_table
from grader.errors import UserError
from grader.text import one_line

# In the order that Canvas requires.
CANVAS_IDENTITY = (
    *("student", "lastname", "firstname", "id", "sisuserid", "sisloginid"),
    *("integrationid", "rootaccount", "section"),
)


@dataclass
class Gradebook(ABC):
    table: Table
    people: dict[int, Person]  # by row
    column: int  # the assignment's
    points: float
    late: frozenset[int] = frozenset()
    decimal_mark: str = "."

    @abstractmethod
    def upload(self, shares: Mapping[int, float]) -> bytes:
        """The file to upload, given the share of full marks that each graded row earned."""

    def excused(self, row: int) -> bool:
        return self.table.rows[row][self.column].strip().casefold() in ("ex", "excused")


class CanvasGradebook(Gradebook):
    def upload(self, shares: Mapping[int, float]) -> bytes:
        # Canvas posts every cell it is given, blanks too. So other assignments and ungraded students are left out.
        headings = [heading(cell) for cell in self.table.header]
        identity = [headings.index(name) for name in CANVAS_IDENTITY if name in headings]
        rows = [
            [self.table.header[at] for at in (*identity, self.column)],
            ["    Points Possible", *[""] * (len(identity) - 1), f"{self.points:.2f}"],
        ]
        for row, share in sorted(shares.items()):
            if not self.excused(row):
                rows.append([*(as_text(self.table.rows[row][at]) for at in identity), f"{share * self.points:.2f}"])
        return csv_bytes(rows)


class MoodleWorksheet(Gradebook):
    def upload(self, shares: Mapping[int, float]) -> bytes:
        rows = [self.table.header]
        for row, cells in self.table.rows.items():
            cells = [*map(as_text, cells[:-1]), cells[-1]]  # the last is the instructor's comment, which Moodle stores
            if row in shares and not self.excused(row):
                grade = min(shares[row], 1) * self.points  # Moodle ignores a grade above the maximum
                cells[self.column] = f"{grade:.2f}".replace(".", self.decimal_mark)
            rows.append(cells)
        return csv_bytes(rows, bom=True)


def read_gradebook(path: Path, assignment: str | None) -> Gradebook:
    table = read_table(path, lambda text: roster.is_heading(text) or text in ("section", "grade", "maximumgrade"))
    headings = [heading(cell) for cell in table.header]
    if "section" in headings and "id" in headings:
        return _canvas(path, table, headings, assignment)
    if not table.header and table.rows:  # Moodle's headings are in the instructor's language
        first, *rest = table.rows
        table = Table(table.rows[first], {row: table.rows[row] for row in rest})
    return _moodle(path, table)


def _canvas(path: Path, table: Table, headings: list[str], assignment: str | None) -> Gradebook:
    titles = {at: m[1] for at, cell in enumerate(table.header) if (m := re.fullmatch(r"(.*) \(\d+\)", cell.strip()))}
    asked = handle(assignment or "")
    chosen = [at for at, title in titles.items() if not asked or asked in (handle(title), handle(table.header[at]))]
    if len(chosen) != 1:
        choices = "; ".join(table.header[at] for at in chosen or titles) or "none"
        raise UserError(f"Name one assignment in {path} with --assignment. It has: {choices}.")
    possible = (row for row in table.rows.values() if "pointspossible" in map(heading, row))
    points = next((number(row[chosen[0]]) for row in possible), None)
    if not points:
        raise UserError(f"{path} gives no Points Possible for {titles[chosen[0]]}. Set them, and export it again.")
    people = roster.people(table)
    for row, person in people.items():
        person.account = f"canvas:{handle(table.rows[row][headings.index('id')])}"
    return CanvasGradebook(table, people, chosen[0], points)


def _moodle(path: Path, table: Table) -> Gradebook:
    named = table.columns({name: name for name in ("identifier", "grade", "maximumgrade", "status")})
    identifier, status = (named["identifier"] or [0])[0], named["status"]
    rows = {row: cells for row, cells in table.rows.items() if re.fullmatch(r"\D+\d+\s*", cells[identifier])}
    # In every language, the grade comes just before the maximum: the last column to hold one number throughout.
    maxima = [
        (at, points)
        for at in named["maximumgrade"] or range(2, len(table.header))
        if len(values := {number(cells[at]) if at < len(cells) else None for cells in rows.values()}) == 1
        and (points := values.pop())
    ]
    if not maxima:
        raise UserError(
            f"{path} is neither a Canvas gradebook (with columns Student, ID and Section) nor a Moodle grading "
            "worksheet (with an Identifier, a Grade, and the same number as Maximum Grade on every row)."
        )
    maximum, points = maxima[-1]
    described = roster.people(table)
    people = {}
    for row, cells in rows.items():
        alias = cells[identifier].strip()
        known = described.get(row, Person(alias))
        # The name is in the second column, unless marking is blind.
        name = one_line(cells[1]) if known.name == alias and 1 not in status else known.name
        handles = [text for text in known.handles if text != alias]
        people[row] = Person(name, handles, re.sub(r"\D+", "moodle:", alias), known.group, alias)
    late = frozenset(row for row, cells in rows.items() if any(re.search(r"\blate\b", cells[at]) for at in status))
    mark = "," if any(re.search(r",\d*$", cells[maximum]) for cells in rows.values()) else "."
    return MoodleWorksheet(table, people, (named["grade"] or [maximum - 1])[0], points, late, mark)
