"""The prose in a notebook's Markdown cells that is headed with an explanation's name."""

import re
from collections.abc import Iterator
from functools import lru_cache

import msgspec

# The name may be spelled "Written 2D" too, and stand in a heading, in bold, or alone on its line.
_HEADING = re.compile(
    r"^(?P<marks>#+ .{0,80}?|<\w+>.{0,80}?|[ #*_`>]{0,9})(?P<name>written(?:(?:\\?_[a-z0-9]+)+|[ -]?\d\w*))"
    r"(?:[*_`:.)]|</\w+>)*(?: *[#:=–—-]+(?=\s))?(?:\n[=-]{3,})?(?P<alone> *$)?",
    re.I | re.M,
)


class _NotebookCell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""


class _NotebookCells(msgspec.Struct):
    cells: list[_NotebookCell]


@lru_cache(maxsize=4)
def typed_cells(data: bytes) -> list[tuple[str, str]]:
    """Return the kind and text of each cell, or nothing if this is no notebook."""
    try:
        cells = msgspec.json.decode(data.removeprefix(b"\xef\xbb\xbf"), type=_NotebookCells).cells
    except (ValueError, RecursionError):
        return []
    return [(cell.cell_type, "".join(cell.source).replace("\r\n", "\n")) for cell in cells]


def prose_under(variable: str, cells: list[tuple[str, str]]) -> Iterator[str]:
    """Yield the prose that is headed with the name. A heading that is alone in its cell heads the next cell."""
    waiting = False
    for kind, text in cells:
        text = text.strip() if kind != "code" else ""
        headings = [
            one
            for one in _HEADING.finditer(text)
            if one.start() == 0 or one["marks"].strip() or one["alone"] is not None
        ]
        starts = [*(heading.start() for heading in headings), len(text)]
        if waiting:
            yield text[: starts[0]]
        waiting = False
        for heading, end in zip(headings, starts[1:], strict=True):
            if _letters(heading["name"]) == _letters(variable):
                yield (body := text[heading.end() : end])
                waiting = end == len(text) and not body.strip()


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name)).upper()
