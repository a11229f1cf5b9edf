"""Turn IPython's own syntax in a cell into plain Python, line for line. A magic that binds no names is dropped."""

import re
from textwrap import dedent

_PROMPT = re.compile(r"^(?:>>>|\.\.\.:?|In \[\d+\]:|   \.\.\.:)(?: |$)", re.M)
_WITHOUT_PERCENT = re.compile(r"\A\s*(?=(?:pylab +\w+|run +\S+\.(?:py|ipynb))\s*\Z)")  # as the only line of a cell
_MAGIC = re.compile(r"([ \t]*)((?:[\w.]+(?: *, *[\w.]+)* *= *)?)([%!?](?:\\\n|.)*|[\w.*]+\?+ *$)", re.M)
# Whatever decides where a statement's line ends: strings, comments, brackets and backslashes.
_TOKEN = re.compile(
    r"""(?s:("{3}|'{3})(?:\\.|[^\\])*?(?:\1|\\?\Z))|(["'])(?:\\(?s:.)|[^\\\n])*?(?:\2|(?=\n)|\\?\Z)|#.*|\\\n|[(\[{}\])\n]|\Z""",
)
_RUN = re.compile(r"""((?:-\w+ +)*)(?:["'](.+?)["']|(\S+))""")
_PYLAB_MODULES = (
    "import numpy, matplotlib, pylab, numpy as np, matplotlib.pyplot as plt; from matplotlib import mlab, pyplot; "
    "figsize = lambda *size: pyplot.rc('figure', figsize=size)"
)


def without_magics(cell: str) -> str:
    """Only the start of a statement can be a magic: in a string or in brackets, `%` and `!=` are Python's."""
    cell = dedent(cell)
    if cell.lstrip().startswith((">>>", "In [")):
        cell = _PROMPT.sub("", cell)
    cell = _WITHOUT_PERCENT.sub(r"\g<0>%", cell)
    if not re.search(r"[%!?]", cell):
        return cell
    pieces, start = [], 0
    while start < len(cell):
        if magic := _MAGIC.match(cell, start):
            python = _translated(magic[2], magic[3].replace("\\\n", " "))
            pieces.append(magic[1] + python + "\n" * magic[3].count("\n"))
            start = magic.end()
        end = _end_of_statement_line(cell, start)
        pieces.append(cell[start:end])
        start = end
    return "".join(pieces)


def _end_of_statement_line(cell: str, start: int) -> int:
    depth = 0
    for token in _TOKEN.finditer(cell, start):
        if token[0] in ("(", "[", "{"):
            depth += 1
        elif token[0] in (")", "]", "}"):
            depth -= 1
        elif token[0] == "\n" and depth <= 0:
            return token.end()
    return len(cell)


def _translated(assignment: str, magic: str) -> str:
    name, _, argument = magic.partition(" ")
    if name == "%time":
        return assignment + argument.strip()
    if name == "%pylab" and "--no-import-all" in argument:
        return _PYLAB_MODULES
    if name == "%pylab":
        return f"{_PYLAB_MODULES}; from pylab import *; from numpy import *"
    if name == "%run" and (found := _RUN.match(argument.strip())):
        return _run(found[2] or found[3], shares_names="-i" in found[1].split())
    return "pass"


def _run(path: str, shares_names: bool) -> str:
    """An import where one will do, since that finds a file that has moved, and gets past its errors."""
    stem = re.sub(r".*[/\\]|\.py$|\.ipynb$", "", path)
    if stem.isidentifier() and not (shares_names and path.endswith(".py")):
        return f"from {stem} import *"
    return f"exec(open({path!r}, 'rb').read())"
