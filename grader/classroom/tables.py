"""Tables as spreadsheets save them, and tables that are safe to open in one."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from charset_normalizer import from_bytes

from grader.classroom.people.students import words
from grader.errors import UserError

MAX_TABLE_BYTES = 50 << 20
TITLE_ROWS = 20  # how far down the header may be


@dataclass
class Table:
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
    return "".join(words(cell))


def read_table(path: Path, is_heading: Callable[[str], object]) -> Table:
    """Read a CSV file. Its separator and header are those that give the most known headings; it may have none."""
    text = _text(path)
    csv.field_size_limit(MAX_TABLE_BYTES)
    readings = [list(csv.reader(io.StringIO(text, newline=""), delimiter=d, skipinitialspace=True)) for d in ",;\t|"]
    candidates = [
        (sum(bool(is_heading(heading(cell))) for cell in row), -position, rows)
        for rows in readings
        for position, row in enumerate(rows[:TITLE_ROWS])
    ]
    known, position, rows = max(candidates, key=lambda candidate: candidate[:2], default=(0, 0, []))
    if known:
        header, start = rows[-position], 1 - position
    else:
        rows = max(readings, key=lambda rows: sum(map(len, rows)))
        header, start = [], 0
    body = enumerate(rows[start:], start + 1)
    return Table(header, {n: row + [""] * (len(header) - len(row)) for n, row in body if words("".join(row))})


def number(cell: str) -> float | None:
    """A number with either decimal mark. None for anything else, "1,000" included: it could be one or a thousand."""
    cell = cell.strip()
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", cell):
        return None
    if grouped := re.fullmatch(r"(\d{1,3}(?:[,. ]\d{3})+)[.,](\d{1,2})", cell):
        cell = re.sub(r"\D", "", grouped[1]) + "." + grouped[2]
    return float(cell.replace(",", ".")) if re.fullmatch(r"\+?(\d+[.,]?\d*|[.,]\d+)", cell) else None


def as_text(cell: str) -> str:
    """Keep a spreadsheet from running a cell as a formula."""
    return f"'{cell}" if re.match(r"\s*[=+@-]", cell) and not re.fullmatch(r"-[\d.,]*", cell) else cell


def csv_bytes(rows: Iterable[Sequence[str]], *, bom: bool = False) -> bytes:
    text = io.StringIO(newline="")
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig" if bom else "utf-8")


def _text(path: Path) -> str:
    if path.stat().st_size > MAX_TABLE_BYTES:
        raise UserError(f"{path} is larger than {MAX_TABLE_BYTES >> 20} MB.")
    content = path.read_bytes()
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise UserError(f"{path} is a workbook. Save it as CSV.")
    decoded = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if decoded is None:
        raise UserError(f"{path} is not text that can be read. Save it as CSV UTF-8.")
    return str(decoded)
