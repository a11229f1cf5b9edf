"""A class's tables: columns found by their headings, scores in either locale, and CSV that is safe to open."""

import csv
import io
import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.classroom.people.students import words
from grader.errors import UserError
from tablefiles.numbers import readings
from tablefiles.table import parse_table
from tablefiles.text import FileError, read_text

MAX_TABLE_BYTES = 50 << 20


@dataclass
class Table:
    """A roster, a gradebook or a list of overrides. The header is empty if the file has none."""

    header: list[str]
    rows: dict[int, list[str]]  # by their number in a spreadsheet, each at least as long as the header

    def columns(self, meanings: Mapping[str, str]) -> dict[str, list[int]]:
        """The positions of the headings that match each pattern."""
        headings = [heading(cell) for cell in self.header]
        return {
            meaning: [position for position, text in enumerate(headings) if re.fullmatch(pattern, text)]
            for meaning, pattern in meanings.items()
        }


def heading(cell: str) -> str:
    """Return a heading without its case, spaces or punctuation, so that "E-mail" and "email" are one."""
    return "".join(words(cell))


def read_table(path: Path, is_heading: Callable[[str], object]) -> Table:
    """Read a CSV file. Its header is the row with the most known headings; it may have none."""
    try:
        table = parse_table(
            read_text(path, MAX_TABLE_BYTES), lambda cells: sum(bool(is_heading(heading(cell))) for cell in cells)
        )
    except FileError as error:
        raise UserError(error.naming(path)) from None
    header = table.header.cells if table.header else []
    filled = (row for row in table.rows if words("".join(row.cells)))
    return Table(header, {row.number: row.cells + [""] * (len(header) - len(row.cells)) for row in filled})


def number(cell: str) -> float | None:
    """Return a score with either decimal mark, or None. "1,000" is none: it could be one or a thousand."""
    values = readings(cell)
    value = values.get(".", values.get(","))
    is_ambiguous = len(values) == 2 and "," in cell
    return None if value is None or is_ambiguous or not 0 <= value < math.inf else value


def as_text(cell: str) -> str:
    """Keep a spreadsheet from running a cell as a formula."""
    return f"'{cell}" if re.match(r"\s*[=+@-]", cell) and not re.fullmatch(r"-[\d.,]*", cell) else cell


def spreadsheet_bytes(rows: Sequence[Sequence[str]]) -> bytes:
    """Excel takes a file without a byte-order mark for the local code page, but plain ASCII is better off without."""
    return csv_bytes(rows, bom=not all(cell.isascii() for row in rows for cell in row))


def csv_bytes(rows: Iterable[Sequence[str]], *, bom: bool = False) -> bytes:
    text = io.StringIO(newline="")
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig" if bom else "utf-8")
