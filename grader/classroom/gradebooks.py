"""Fill in the gradebook that the instructor exported from Canvas or Moodle, so that it can be uploaded again."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from grader.classroom import roster
from grader.classroom.roster import Person
from grader.classroom.students import handle
from grader.classroom.tables import Table, as_text, csv_bytes, heading, number, read_table
from grader.errors import UserError


@dataclass
class Gradebook:
    table: Table
    people: dict[int, Person]  # by row
    column: int  # the assignment's
    points: float
    late: frozenset[int] = frozenset()

    def upload(self, shares: Mapping[int, float]) -> bytes:
        """The file to upload, given the share of full marks that each graded row earned."""
        raise NotImplementedError

    def excused(self, row: int) -> bool:
        return self.table.rows[row][self.column].strip().casefold() in ("ex", "excused")


class CanvasGradebook(Gradebook):
    def upload(self, shares: Mapping[int, float]) -> bytes:
        # Canvas posts every cell it is given, blanks too. So other assignments and ungraded students are left out.
        identity = [heading(cell) for cell in self.table.header].index("section") + 1
        rows = [
            [*self.table.header[:identity], self.table.header[self.column]],
            ["    Points Possible", *[""] * (identity - 1), f"{self.points:.2f}"],
        ]
        for row, share in sorted(shares.items()):
            if not self.excused(row):
                rows.append([*map(as_text, self.table.rows[row][:identity]), f"{share * self.points:.2f}"])
        return csv_bytes(rows)


class MoodleWorksheet(Gradebook):
    def upload(self, shares: Mapping[int, float]) -> bytes:
        rows = [self.table.header]
        for row, cells in self.table.rows.items():
            cells = [*map(as_text, cells[:-1]), cells[-1]]  # the last is the instructor's comment, which Moodle stores
            if row in shares and not self.excused(row):
                mark = "," if re.search(r",\d*$", cells[self.column + 1]) else "."
                grade = min(shares[row], 1) * self.points  # Moodle ignores a grade above the maximum
                cells[self.column] = f"{grade:.2f}".replace(".", mark)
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
    possible = (row for row in table.rows.values() if heading(row[0]) == "pointspossible")
    points = next((number(row[chosen[0]]) for row in possible), None)
    if not points:
        raise UserError(f"{path} gives no Points Possible for {titles[chosen[0]]}. Set them, and export it again.")
    people = roster.people(table)
    for row, person in people.items():
        person.account = f"canvas:{handle(table.rows[row][headings.index('id')])}"
    return CanvasGradebook(table, people, chosen[0], points)


def _moodle(path: Path, table: Table) -> Gradebook:
    rows = table.rows
    numbers = {row: m[1] for row, cells in rows.items() if (m := re.fullmatch(r"\D+(\d+)\s*", cells[0]))}
    # In every language, the grade comes just before the maximum: the last column to hold one number throughout.
    maxima = [
        (at, points)
        for at in range(2, len(table.header))
        if len(values := {number(cells[at]) if at < len(cells) else None for cells in rows.values()}) == 1
        and (points := values.pop())
    ]
    named = [(at, points) for at, points in maxima if heading(table.header[at]) == "maximumgrade"]
    if len(numbers) < len(rows) or not maxima:
        raise UserError(
            f"{path} is neither a Canvas gradebook (columns Student, ID and Section) nor a Moodle grading worksheet "
            "marked in points (columns Identifier, Grade and Maximum Grade)."
        )
    at, points = (named or maxima)[-1]
    status = table.columns({"status": "status"})["status"]
    described = roster.people(table)
    people = {}
    for row, participant in numbers.items():
        alias = rows[row][0].strip()
        known = described.get(row, Person(alias))
        # The name is in the second column, unless marking is blind.
        name = rows[row][1] if known.name == alias and 1 not in status else known.name
        handles = [text for text in known.handles if text != alias]
        people[row] = Person(name, handles, f"moodle:{participant}", known.group, alias)
    late = frozenset(row for row, cells in rows.items() if any(re.search(r"\blate\b", cells[at]) for at in status))
    return MoodleWorksheet(table, people, at - 1, points, late)
