"""A Jupyter notebook as Python: its code cells end to end, with IPython's magics translated or dropped."""

import re
from dataclasses import dataclass, field

import msgspec

from grader.submission.magics import without_magics

_PYTHON_CELL_MAGICS = re.compile(r"%%(time|capture|prun)\b")
_WRITES_FILE = re.compile(r"%%(?:writefile|file) +(-a +)?[\"']?(?:\./)?([^\n\"']+\.py)\b")


class _Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""
    execution_count: object = None


class _NotebookFile(msgspec.Struct):
    cells: list[_Cell]


@dataclass
class Notebook:
    """`text` is the Python of its code cells, with an empty line between them."""

    text: str = ""
    counts: dict[int, float] = field(default_factory=dict)  # by each cell's first line; infinite if it was never run
    written: dict[str, str] = field(default_factory=dict)  # the files that its %%writefile cells make


def read_notebook(text: str) -> Notebook:
    """Raises ValueError if the text is not a notebook."""
    try:
        cells = msgspec.json.decode(text, type=_NotebookFile).cells
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(f"it is not a notebook that Jupyter could open ({error})") from None
    notebook, sources, line = Notebook(), [], 1
    for cell in cells:
        if cell.cell_type != "code":
            continue
        source = re.sub(r"\r\n?", "\n", "".join(cell.source))
        if writes := _WRITES_FILE.match(source.lstrip()):
            before = notebook.written.get(writes[2], "") if writes[1] else ""
            notebook.written[writes[2]] = f"{before}{_body(source)}\n"
        sources.append(_as_python(source))
        notebook.counts[line] = cell.execution_count if isinstance(cell.execution_count, int) else float("inf")
        line += sources[-1].count("\n") + 2
    notebook.text = "\n\n".join(sources)
    return notebook


def _body(cell: str) -> str:
    return cell.lstrip().partition("\n")[2]


def _as_python(cell: str) -> str:
    if cell.lstrip().startswith("%%"):
        cell = _body(cell) if _PYTHON_CELL_MAGICS.match(cell.lstrip()) else ""
    return without_magics(cell)
