"""From text to a header and rows of cells."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tablefiles.text import FileError

SEPARATORS = "\t|;,"  # the rarest in ordinary text first, because the first wins a tie
TITLE_ROWS = 20  # how far down the header may be

_SAMPLE_CHARACTERS = 50_000
_QUOTED_OR_BRACKETED = re.compile(r'(?<![^\n\t|;, ])"(?:[^"]|"")*+"(?= *(?:[\n\t|;,]|$))|\([^()\n\t]*\)')


class Row(NamedTuple):
    """A row's cells, with its number in a spreadsheet and the line of the file on which it starts."""

    number: int
    line: int
    cells: list[str]


@dataclass(frozen=True)
class ParsedTable:
    """The rows that are not empty. If no header was found, all of them are in `rows`."""

    separator: str
    titles: list[Row]
    header: Row | None
    rows: list[Row]


def parse_table(text: str, known_headings: Callable[[list[str]], int], separator: str | None = None) -> ParsedTable:
    """Split a table. Its header is the row near the top in which `known_headings` counts the most, if it counts any.

    Unless the separator is given, it is the one that reveals that header, or else the one that the rows suggest.
    """
    top = text[:_SAMPLE_CHARACTERS].lstrip().split("\n")[:TITLE_ROWS]

    def headings_revealed(separator: str) -> int:
        return max(known_headings([cell.strip(' "') for cell in line.split(separator)]) for line in top)

    separator = separator or max([guess_separator(text) or "\t", *SEPARATORS], key=headings_revealed)
    rows = list(split_rows(text, separator))
    counts = [known_headings(row.cells) for row in rows[:TITLE_ROWS]]
    if not any(counts):
        return ParsedTable(separator, [], None, rows)
    at = counts.index(max(counts))
    return ParsedTable(separator, rows[:at], rows[at], rows[at + 1 :])


def guess_separator(text: str) -> str | None:
    """Return the separator that cuts the most lines evenly, or None if the text has one column.

    `csv.Sniffer` gives up at a title or a short row, and both it and CleverCSV take a sentence's commas for cuts.
    """
    lines = [line for line in _QUOTED_OR_BRACKETED.sub("_", text[:_SAMPLE_CHARACTERS]).split("\n") if line.strip()]

    def evenly_cut(separator: str) -> float:
        widths = Counter(line.count(separator) for line in lines if separator in line)
        is_punctuation = separator in ",;" and 2 * sum(f"{separator} " in line for line in lines) > widths.total()
        return max(widths.values()) * (2 if separator == "\t" else 0.5 if is_punctuation else 1)

    common = [separator for separator in SEPARATORS if 2 * sum(separator in line for line in lines) >= len(lines) > 0]
    return max(common, key=evenly_cut, default=None)


def split_rows(text: str, separator: str) -> Iterator[Row]:
    """Yield the rows that are not empty, without the spaces round their cells."""
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    if separator != " ":
        text = re.sub(rf'" +(?={re.escape(separator)}|$)', '"', text, flags=re.MULTILINE)
    lines = text.split("\n")
    start = number = 0
    while start < len(lines):
        rest = (f"{lines[at]}\n" for at in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells, length = next(reader), reader.line_num
        except csv.Error:
            if separator != "\t" and lines[start].count('"') % 2:
                raise FileError(
                    f"A quotation mark in the row at line {start + 1} is not closed where its cell ends."
                ) from None
            cells, length = lines[start].split(separator), 1  # its quotes are only text, as in: "Prior" means what?
        number += 1
        if any(cells := [cell.strip() for cell in cells]):
            yield Row(number, start + 1, cells)
        start += length
