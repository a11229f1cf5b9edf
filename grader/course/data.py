"""A course's data files: one variable's values, as people, R and spreadsheets save them."""

import re
from itertools import pairwise
from pathlib import Path
from statistics import mode
from textwrap import shorten

import numpy as np

from grader.errors import UserError
from grader.stats.law import Floats
from tablefiles.numbers import is_number, read_numbers, readings
from tablefiles.table import TITLE_ROWS, Row, guess_separator, split_rows
from tablefiles.text import FileError, read_text

MAX_BYTES = 5 << 20

_COMMENT = re.compile(r"^[ \t]*#(?![A-Z/0]+[A!?]\W*$).*", re.MULTILINE)  # but not a spreadsheet's #N/A or #DIV/0!
_R_SYNTAX = re.compile(r"^ *\[\d+\]|^ *(?:[\w.]+ *(?:<-|=) *)?c\(|(?<![^\d\s])\)(?=\s*\Z)", re.MULTILINE)
# A dollar sign before digits stays: it shows that $1,250 is over a thousand.
_CURRENCY = re.compile(r" ?[€£$](?![\d.])|[€£]")
# A mistyped or missing first value must not pass for a title, and be dropped. "2009 survey" is a title.
_MEANT_AS_VALUE = re.compile(
    r"(?!\d{4} [a-z]{4})[-+(<>~$.,]*\d.*|\w?[.,]\d+|na|n/a|nan|null|none|missing|-?inf|#.+|[-.?]?", re.I
)
_QUALIFIER = re.compile(r"(in|of|for|by|per|from) |\(")
_SUMMARY = re.compile(r"(grand )?(total|sum|mean|average|median):?", re.I)


def read_values(path: Path, name: str, *, positive: bool = False) -> Floats:
    """Return a file's values, in any of the layouts that exercises/data/README.md lists."""
    try:
        text = _CURRENCY.sub("", _R_SYNTAX.sub("", _COMMENT.sub("", read_text(path, MAX_BYTES))))
        separator = _separator(text)
        header, rows = _header_and_rows(text, separator)
        if _is_one_list(header, rows, separator):
            cells = [(row.line, cell) for row in rows for cell in row.cells if cell]
        else:
            cells = _column(name, header, rows, separator)
        if separator == " " and len(rows[0].cells) == 1 and _could_be_pairs([cell for _, cell in cells]):
            cause = f"{cells[0][1]!r} could be one number or two. Use a decimal point, or head each column."
            raise FileError(cause, cells[0][0])
        values = np.array(read_numbers(cells, separator))
        for (line, cell), value in zip(cells, values, strict=True):
            if positive and value <= 0:
                raise FileError(f"every {name} must be positive, not {cell}.", line)
        if len(values) > 20 and np.isclose(values[-1], values[:-1].sum(), rtol=1e-5):
            raise FileError(f"{cells[-1][1]} is the total of the other values. Remove it.", cells[-1][0])
    except FileError as error:
        raise UserError(error.naming(path)) from None
    return values


def _separator(text: str) -> str:
    """A comma between digits is part of a number, unless the lines are numbered or have a heading such as `id,y`."""
    lines = [line for line in text.split("\n") if line.strip()]
    body = "\n".join(lines[len(lines) // 2 :])  # past any title
    separator = guess_separator(body) or " "
    if separator not in ", " or not all(is_number(word) and word[-1] != "," for word in body.split() if "," in word):
        return separator
    if re.search(r"\S +\S", body):
        return " "
    if between_headings := re.findall(r"(?<! )[,;|\t](?=\"?[^\W\d])", "\n".join(lines[:TITLE_ROWS])):
        return str(between_headings[-1])
    return "," if _counts_up(re.findall(r"(\d+),", body)) else " "


def _header_and_rows(text: str, separator: str) -> tuple[list[str], list[Row]]:
    """The header is the last line above the values, and may be only a title. Empty cells at a line's end are cut."""
    rows = list(split_rows(text, separator))
    for row in rows:
        while not row.cells[-1]:
            row.cells.pop()
    words = [sum(not _MEANT_AS_VALUE.fullmatch(cell) for cell in row.cells) for row in rows]
    labels = mode(words[len(rows) // 2 :] or [0])
    for at, row in enumerate(rows):
        header = rows[at - 1].cells if at else []
        is_under_headings = separator != " " and len(header) == len(row.cells) > 1
        is_worded = len(row.cells) == 2 and re.fullmatch(r"\d+\.\d+", row.cells[1])  # as in "about 1.5"
        if not words[at] or (
            any(map(is_number, row.cells)) and (words[at] <= labels or is_under_headings or is_worded)
        ):
            return ([] if _is_a_title(header) else header), rows[at:]
    raise FileError("It holds no numbers.")


def _is_a_title(cells: list[str]) -> bool:
    """Whether a line reads on across the separator, as "Income, 2009" and "Income, in dollars" do."""
    return len(cells) > 1 and (is_number(cells[-1]) or _QUALIFIER.match(cells[-1]) is not None)


def _is_one_list(header: list[str], rows: list[Row], separator: str) -> bool:
    """Whether the cells are values of one variable, written several to a line as R does, and not a table."""
    width = len(rows[0].cells)
    if width == 1 or (separator != " " and len(header) >= width):
        return False
    if len(rows) == 1:
        return len(header) != width
    columns = _columns(rows, width)
    if len(_measurements(columns)) < width:
        return False
    steps = np.diff(_roughly([cell for row in rows for cell in row.cells]))
    if (steps >= 0).all() or (steps <= 0).all():
        return True
    from scipy.stats import kruskal

    if kruskal(*map(_roughly, columns)).pvalue < 1e-5:
        return False
    if len(header) == width == len(rows[-1].cells):
        cause = "the line above could be a title, or a heading for each column. Remove a title, or keep one column."
        raise FileError(cause, rows[0].line)
    if width == 2:
        raise FileError("it could be two values a line, or two columns. Save the values one to a line.", rows[0].line)
    return True


def _column(name: str, header: list[str], rows: list[Row], separator: str) -> list[tuple[int, str]]:
    """The cells under the heading that is or contains the name, or else in the only column that could be meant."""
    filled = mode(len(row.cells) for row in rows)
    width = filled if separator == " " else max(filled, len(header))
    columns = _columns(rows, width)
    is_labelled = all(map(str.isdecimal, columns[0])) if separator == " " else _counts_up(columns[0])
    if is_labelled and len(header) == width - 1 > 0:
        header = ["", *header]  # R gives its row names no heading
    headings = [cell.casefold() for cell in header] if len(header) == width else []
    numeric = [at for at in _measurements(columns) if at or headings[:1] != [""]]  # row names have no heading
    row_numbers = [at for at, cells in enumerate(columns) if _counts_up(cells) and cells[0] in "01" and numeric]
    choices = (
        [at for at, heading in enumerate(headings) if heading == name.casefold() and at not in row_numbers],
        [at for at, heading in enumerate(headings) if name.casefold() in heading and at not in row_numbers],
        [0] if width == 1 else [],
        numeric if filled == width else [],  # an empty last column may be the one that was meant
    )
    chosen = next(filter(None, choices), [])
    if len(chosen) != 1:
        cause = f'it is not clear which of {_shown(rows[0])} is the {name}. Head just one column "{name}".'
        raise FileError(cause, rows[0].line)
    for row in rows:
        if len(row.cells) > width:
            raise FileError(f"it has {len(row.cells)} entries where most lines have {width}: {_shown(row)}.", row.line)
        if not any(row.cells[chosen[0] : chosen[0] + 1]):
            raise FileError(f"it has no {name}: {_shown(row)}.", row.line)
        if any(map(_SUMMARY.fullmatch, row.cells)):
            raise FileError(f"it is a summary, not an observation: {_shown(row)}.", row.line)
    return [(row.line, row.cells[chosen[0]]) for row in rows]


def _could_be_pairs(cells: list[str]) -> bool:
    """Whether cells such as 69890,36900 may be two numbers. One true decimal in ten has a 0 after its comma."""
    pairs = [pair.groups() for cell in cells if (pair := re.fullmatch(r"([1-9]\d*),([1-9]\d{0,6})", cell))]
    if not pairs or len(pairs) < len(cells) - 1:  # the last line may have one value
        return False
    before, after = ({len(pair[side]) for pair in pairs} for side in (0, 1))
    is_fixed_point = len(after) == 1 and max(before) < max(after)
    return max(after) > 2 and after != {3} and not is_fixed_point  # read_numbers asks about 12,500


def _columns(rows: list[Row], width: int) -> list[list[str]]:
    return [[row.cells[at] for row in rows if at < len(row.cells)] for at in range(width)]


def _measurements(columns: list[list[str]]) -> list[int]:
    """The positions of the columns that are mostly numbers, and do not just number the rows."""
    return [
        at for at, cells in enumerate(columns) if 2 * sum(map(is_number, cells)) > len(cells) and not _counts_up(cells)
    ]


def _roughly(cells: list[str]) -> list[float]:
    return [min(values.values()) for values in map(readings, cells) if values]


def _counts_up(cells: list[str]) -> bool:
    return len(cells) > 1 and all(map(str.isdecimal, cells)) and all(int(b) - int(a) == 1 for a, b in pairwise(cells))


def _shown(row: Row) -> str:
    return shorten(", ".join(map(repr, row.cells)), 100, placeholder=" …")
