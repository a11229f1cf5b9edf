"""Which files count as work, and their text."""

import re
from importlib.util import decode_source
from pathlib import Path

from grader.errors import UserError
from grader.submission.clutter import in_clutter, walk
from grader.submission.notebooks import Notebook, read_notebook

MAX_FILES = 2000
MAX_FILE_BYTES = 50 << 20  # a notebook carries its pictures
MAX_CODE_CHARACTERS = 1 << 20

# Editors and browsers add a second suffix, and a copy's number then goes between the two: `hw.py-1.txt`.
_SUFFIXES = re.compile(r"\.(?:py|ipynb)(?:([- ][^./]*)?\.(?:txt|json))?\Z", re.I)


def wanted(path: str) -> bool:
    """Whether a file at this relative path could hold a student's code."""
    return bool(_SUFFIXES.search(path)) and not in_clutter(path)


def without_suffixes(name: str) -> str:
    return _SUFFIXES.sub(r"\1", name)


def read_folder(folder: Path) -> dict[str, bytes]:
    """The wanted files below a folder. Links are not followed: one could point at the solutions."""
    files = {}
    for name in filter(_SUFFIXES.search, walk(folder)):
        if (path := folder / name).is_file() and not path.is_symlink():
            with path.open("rb") as file:
                files[name] = file.read(min(path.stat().st_size, MAX_FILE_BYTES + 1))
        if len(files) > MAX_FILES:
            raise UserError(f"{folder} holds more than {MAX_FILES:,} Python files, so it can't be one person's work.")
    return files


def code_of(path: str, data: bytes) -> str:
    """A file's Python. Raises ValueError, with the reason, if there is none to be had."""
    return read_code(path, data)[0]


def read_code(path: str, data: bytes) -> tuple[str, Notebook | None]:
    """A file's Python, and the notebook that it came from if it is one."""
    if len(data) > MAX_FILE_BYTES:
        raise ValueError(f"it is larger than {MAX_FILE_BYTES >> 20} MB")
    try:
        text = decode_source(data)
    except (SyntaxError, UnicodeError, LookupError):  # Python refuses the file; a stray byte costs only its statement
        text = re.sub(r"\r\n?", "\n", data.decode("utf-8-sig", errors="replace"))
    if "\0" in text:
        raise ValueError("it is not UTF-8 text; save it again as UTF-8")
    if text.startswith("{\\rtf"):
        raise ValueError("it is rich text; save it again as plain text")
    is_notebook = path.lower().endswith(".ipynb") or re.match(r'\s*\{\s*"', text)  # no script starts as JSON does
    notebook = read_notebook(text) if is_notebook else None
    text = notebook.text if notebook else text
    if len(text) > MAX_CODE_CHARACTERS:
        raise ValueError(f"it has more than {MAX_CODE_CHARACTERS:,} characters of code")
    return text, notebook
