"""Which files count as work, and their text."""

import os
import re
from pathlib import Path
from textwrap import dedent

import msgspec

from grader.errors import UserError
from grader.submission.source import parse

MAX_FILES = 2000
MAX_FILE_BYTES = 50 << 20  # a notebook carries its pictures
MAX_CODE_CHARACTERS = 1 << 20

# Editors and browsers add a second suffix, and a copy's number then goes between the two: `hw.py-1.txt`.
_SUFFIXES = re.compile(r"\.(?:py|ipynb)(?:([- ][^./]*)?\.(?:txt|json))?\Z", re.I)
_CLUTTER = frozenset({"__macosx", "__pycache__", "site-packages", "dist-packages", "node_modules"})
_PYTHON_CELL_MAGICS = ("%%time", "%%capture", "%%writefile", "%%file", "%%prun")
_LINE_MAGIC = re.compile(r"^([ \t]*)(?:%time +|(?:\w+ *= *)?(?:%[a-z]+\b(?! *[)*/+])|![a-z]|\?\w).*|[\w.]+\?+$)", re.M)


def wanted(path: str) -> bool:
    """Whether a file at this relative path could hold a student's code."""
    return bool(_SUFFIXES.search(path)) and not any(map(_is_clutter, path.split("/")))


def without_suffixes(name: str) -> str:
    return _SUFFIXES.sub(r"\1", name)


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name.lower() in _CLUTTER


def read_folder(folder: Path) -> dict[str, bytes]:
    """The wanted files below a folder. Links are not followed: one could point at the solutions."""
    files = {}
    for parent, folders, names in os.walk(folder):
        if parent != str(folder) and ("pyvenv.cfg" in names or "conda-meta" in folders):
            folders.clear()
            continue
        folders[:] = [name for name in folders if not _is_clutter(name)]
        prefix = Path(parent).relative_to(folder).as_posix()
        for name in filter(wanted, names):
            if (path := Path(parent, name)).is_file() and not path.is_symlink():
                with path.open("rb") as file:
                    files[name if prefix == "." else f"{prefix}/{name}"] = file.read(
                        min(path.stat().st_size, MAX_FILE_BYTES + 1)
                    )
        if len(files) > MAX_FILES:
            raise UserError(f"{folder} holds more than {MAX_FILES:,} Python files, so it can't be one person's work.")
    return files


class _Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""


class _Notebook(msgspec.Struct):
    cells: list[_Cell]


def code_of(path: str, data: bytes) -> str:
    """A file's Python. Raises ValueError, with the reason, if there is none to be had."""
    if len(data) > MAX_FILE_BYTES:
        raise ValueError(f"it is larger than {MAX_FILE_BYTES >> 20} MB")
    text = data.decode("utf-8-sig", errors="replace")
    if "\0" in text:
        raise ValueError("it is not UTF-8 text; save it again as UTF-8")
    if text.startswith("{\\rtf"):
        raise ValueError("it is rich text; save it again as plain text")
    if path.lower().endswith(".ipynb") or re.match(r'\s*\{\s*"', text):  # no script starts as JSON does
        text = _notebook_code(text)
    if len(text) > MAX_CODE_CHARACTERS:
        raise ValueError(f"it has more than {MAX_CODE_CHARACTERS:,} characters of code")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _notebook_code(text: str) -> str:
    try:
        cells = msgspec.json.decode(text, type=_Notebook).cells
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(f"it is not a notebook that Jupyter could open ({error})") from None
    return "\n\n".join(_without_magics("".join(cell.source)) for cell in cells if cell.cell_type == "code")


def _without_magics(cell: str) -> str:
    if cell.lstrip().startswith("%%"):
        cell = cell.lstrip().partition("\n")[2] if cell.lstrip().startswith(_PYTHON_CELL_MAGICS) else ""
    cell = dedent(cell)  # as Jupyter does
    if not _LINE_MAGIC.search(cell) or not isinstance(parse(cell), str):  # in Python, `%n` only continues a line
        return cell
    return _LINE_MAGIC.sub(
        lambda magic: magic[1] if magic[0].lstrip().startswith("%time ") else f"{magic[1]}pass", cell
    )
