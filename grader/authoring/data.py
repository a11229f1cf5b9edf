"""A course's data files: one variable's values, as people, R and spreadsheets save them."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from statistics import median_high

import numpy as np
from charset_normalizer import from_bytes

from grader.course.course import Course
from grader.errors import UserError
from grader.stats.law import Floats

MAX_BYTES = 5 << 20

_COMMENT = re.compile(r"\s*#(?![A-Z/0]+[A!?]\W*$)")  # but not a spreadsheet's #N/A or #DIV/0!
_R_DRESSING = re.compile(r"^\s*\[\d+\]|^\s*(?:[\w.]+\s*(?:<-|=)\s*)?c\(|(?<=[\d\s])\)\s*$")
_DRESSING = str.maketrans("−", "-", "$€£'’ \u00a0\u202f")
_DAMAGED = re.compile(r"[-+(<>~]?\$?[.,]?\d.*|\w?[.,]\d+|na|n/a|nan|null|none|missing|-?inf|#.+|[-.?]", re.IGNORECASE)
_SUMMARY = re.compile(r"(grand )?(total|sum|mean|average|median):?", re.IGNORECASE)
_NUMBER = {
    mark: re.compile(rf"[-+]?(?=[{mark}]?\d)([1-9]\d{{0,2}}([{group}]\d{{3}})+|\d*)([{mark}]\d*)?([eE][-+]?\d+)?")
    for mark, group in (".,", ",.")
}

Rows = dict[int, list[str]]  # by line number
Cell = tuple[int, str]  # with its line number


def column(course: Course, name: str, *, positive: bool = False) -> Floats:
    """The numbers in the file that course.toml lists under this name. In a table, that name picks the column."""
    if name not in course.settings.data:
        raise UserError(f'course.toml names no file for {name}. Add `{name} = "data/…"` under [data].')
    return read_values(course.exercises / course.settings.data[name], name, positive=positive)


def course_of(file: str) -> Course:
    """The course that a file in solutions/checks belongs to. Pass `__file__`."""
    return Course.open(Path(file).parents[2])


def read_values(path: Path, name: str, *, positive: bool = False) -> Floats:
    lines = {
        number: _R_DRESSING.sub("", line).strip(" ")
        for number, line in enumerate(re.split(r"\r\n|\r|\n", _text(path)), 1)
        if re.search(r"[^\s,;|\"\x1a]", line) and not _COMMENT.match(line)
    }
    try:
        sheet = _Sheet.of(lines)
        cells = sheet.cells(name)
        values = _numbers(cells, sheet.separator)
        for (line, cell), value in zip(cells, values, strict=True):
            if not np.isfinite(value) or (positive and value <= 0):
                raise _Refusal(line, f"every {name} must be {'positive' if value <= 0 else 'finite'}, not {cell}")
        if len(values) > 20 and np.isclose(values[-1], values[:-1].sum(), rtol=1e-5):
            raise _Refusal(cells[-1][0], f"{cells[-1][1]} is the total of the other values. Remove it")
    except csv.Error as error:
        raise UserError(f"{path} can't be read: {error}.") from None
    except _Refusal as refusal:
        raise UserError(f"{path}, line {refusal.line}: {refusal.cause}.") from None
    return values


@dataclass
class _Refusal(Exception):
    line: int
    cause: str


@dataclass
class _Sheet:
    separator: str
    header: list[str]  # the line above the data, which may be only a title
    rows: Rows

    @classmethod
    def of(cls, lines: dict[int, str]) -> "_Sheet":
        separator = _separator(list(lines.values()))
        rows = {number: cells for number, line in lines.items() if (cells := _split(line, separator))}
        labels = median_high([len(_words(row)) for row in rows.values() if any(map(_is_number, row))][-99:] or [0])
        header: list[str] = []
        for number, row in list(rows.items()):
            headed = separator != " " and len(_words(header)) == len(row) > 1
            if _is_observation(row, len(row) if headed else labels):
                break
            header = rows.pop(number)
        if not rows:
            raise _Refusal(max(lines, default=1), "the file ends, and no numbers were found in it")
        return cls(separator, header, rows)

    @cached_property
    def width(self) -> int:
        return Counter(map(len, self.rows.values())).most_common(1)[0][0]

    @cached_property
    def columns(self) -> list[list[str]]:
        return [[row[index] for row in self.rows.values() if index < len(row)] for index in range(self.width)]

    def cells(self, name: str) -> list[Cell]:
        if self._runs_on():
            return [(line, cell) for line, row in self.rows.items() for cell in row if cell]
        chosen = self._chosen(name)
        widest = self.width if self.separator == " " else max(self.width, len(self.header))
        for line, row in self.rows.items():
            if len(row) > widest:
                raise _Refusal(line, f"it has {len(row)} entries where most lines have {self.width}: {_shown(row)}")
            if chosen >= len(row) or not row[chosen]:
                raise _Refusal(line, f"it has no {name}: {_shown(row)}")
            if any(map(_SUMMARY.fullmatch, row)):
                raise _Refusal(line, f"it is a summary, not an observation: {_shown(row)}")
        return [(line, row[chosen]) for line, row in self.rows.items()]

    def _runs_on(self) -> bool:
        """Whether these are several values to a line, as R writes them, and not a table of several variables."""
        titled = len(self.header) == self.width
        if len(self.rows) == 1 or self.width == 1:
            return self.width > 1 and not titled
        if not all(map(_is_numeric, self.columns)) or any(map(_counts_rows, self.columns)):
            return False
        steps = np.diff(_rough(cell for row in self.rows.values() for cell in row))
        if (steps >= 0).all() or (steps <= 0).all():
            return True
        if self.width == 2 or (titled and self.separator != " ") or not _alike(self.columns):
            return False
        if titled and all(len(row) == self.width for row in self.rows.values()):
            cause = "the line above could be a title, or a heading for each column. Remove a title, or keep one column"
            raise _Refusal(min(self.rows), cause)
        return True

    def _chosen(self, name: str) -> int:
        header, first = self.header, self.columns[0]
        labelled = all(map(str.isdigit, first)) and len(set(first)) == len(first)
        if labelled and len(header) == self.width - 1 > 0:
            header = ["", *header]  # R gives its row names no heading
        headings = [cell.lower() for cell in header] if len(header) >= self.width > 1 else []
        if self.separator == " " and len(headings) != self.width:
            headings = []
        usable = [index for index, cells in enumerate(self.columns) if _is_numeric(cells)]
        if sum(map(any, self.columns)) > 1:
            row_names = labelled and headings[:1] == [""]
            usable = [index for index in usable if not (_counts_rows(self.columns[index]) or row_names > index)]
        exact = [index for index, heading in enumerate(headings) if heading == name.lower()]
        for found in (exact, [index for index, heading in enumerate(headings) if name.lower() in heading], usable):
            if len(found) == 1:
                return found[0]
        if self.width == 1:
            return 0
        line, row = next(iter(self.rows.items()))
        advice = f'Head just one column "{name}", or put one value on each line with a decimal point'
        raise _Refusal(line, f"it is not clear which of {_shown(row)} is the {name}. {advice}")


def _text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise UserError(f"{path} is over the limit of {MAX_BYTES >> 20} MB for a data file.")
        content = path.read_bytes()
    except OSError as error:
        raise UserError(f"{path}, which course.toml names, can't be read ({error.strerror}).") from None
    text = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if text is None or "\0" in str(text):
        raise UserError(f"{path} is not plain text. If it is a workbook, save it as CSV.")
    return str(text)


def _separator(lines: list[str]) -> str:
    """Judged by the later lines, which are past any title."""
    body = lines[len(lines) // 2 :]
    bare = [re.sub(r'"[^"]*"', "", line) for line in body]
    for separator in "\t;|":
        if 2 * sum(separator in line for line in bare) > len(bare):
            return separator
    if not any("," in line for line in bare):
        return " "
    if not all(_is_number(cell) for line in body for cell in line.split()):
        return ","
    # Each comma could be within a number. It is not if the lines are "id,value", or their heading has two parts.
    above = next((line for line in reversed(lines) if not all(map(_is_number, line.split()))), "")
    if _counts_rows([line.partition(",")[0] for line in body]) or re.search(r"\S,[^\d\s]|^,", above):
        return ","
    return " "


def _split(line: str, separator: str) -> list[str]:
    cells = [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]
    while cells and not cells[-1]:
        cells.pop()
    return [cell for cell in cells if cell not in ("$", "€", "£")] if separator == " " else cells


def _is_observation(row: list[str], labels: int) -> bool:
    """Rather than a title or a heading. A mistyped first value must not pass for one of those, and be dropped."""
    words = [word for word in _words(row) if not _DAMAGED.fullmatch(word)]
    if not words or (len(words) <= labels and any(map(_is_number, row))):
        return True
    return len(row) <= 2 and bool(re.search(r"\d\.\d", "".join(row)))  # as in "about 1.5"


def _numbers(cells: list[Cell], separator: str) -> Floats:
    """One decimal mark must serve for the whole file."""
    point, comma = readings = [np.array([_value(cell, mark) for _, cell in cells]) for mark in ".,"]
    best = min(readings, key=lambda values: np.isnan(values).sum())
    if np.isnan(best).any():
        line, cell = cells[np.isnan(best).argmax()]
        what = "has another decimal mark than the rest" if _is_number(cell) else "is not a number"
        raise _Refusal(line, f"{_shown([cell])} {what}")
    # 1,250 reads both ways unless another cell settles it. So does 1.250, in the locales that separate with ;
    doubtful = ",." if separator == ";" else ","
    marked = [index for index, (_, cell) in enumerate(cells) if set(cell) & set(doubtful)]
    if marked and not np.isnan([point[marked], comma[marked]]).any() and "$" not in cells[marked[0]][1]:
        line, cell = cells[marked[0]]
        cause = f"the mark in {_shown([cell])} could be a decimal mark or a thousands separator"
        raise _Refusal(line, f"{cause}. Save the values one to a line, with a decimal point and no other mark")
    return best


def _value(cell: str, mark: str) -> float:
    bare = cell.translate(_DRESSING)
    if not _NUMBER[mark].fullmatch(bare):
        return np.nan
    return float(bare.replace(",", "") if mark == "." else bare.replace(".", "").replace(",", "."))


def _is_number(cell: str) -> bool:
    return any(number.fullmatch(cell.translate(_DRESSING)) for number in _NUMBER.values())


def _words(row: list[str]) -> list[str]:
    return [cell for cell in row if cell and not _is_number(cell)]


def _is_numeric(cells: list[str]) -> bool:
    return 2 * sum(map(_is_number, cells)) > len(cells)


def _counts_rows(cells: list[str]) -> bool:
    return len(cells) > 1 and all(map(str.isdecimal, cells)) and all(int(b) - int(a) == 1 for a, b in pairwise(cells))


def _rough(cells: Iterable[str]) -> Floats:
    """The numbers among the cells, each by whichever decimal mark suits it."""
    return np.array([np.fmin(_value(cell, "."), _value(cell, ",")) for cell in cells if _is_number(cell)])


def _alike(columns: list[list[str]]) -> bool:
    """Whether each column's mean rank is within 4.5 standard errors of what one variable would give."""
    values = [_rough(cells) for cells in columns]
    pooled = np.sort(np.concatenate(values))
    ranks = [(pooled.searchsorted(one) + pooled.searchsorted(one, "right")) / (2 * len(pooled)) for one in values]
    return all(abs(one.mean() - 0.5) * np.sqrt(12 * len(one)) < 4.5 for one in ranks)


def _shown(cells: list[str]) -> str:
    return ", ".join(repr(cell[:30]) for cell in cells[:6]) + ", …" * (len(cells) > 6)
