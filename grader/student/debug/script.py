"""A failing call as Python source, with every argument written out."""

import keyword
import os
import sys
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from grader.checks.failure import Call
from grader.checks.parts.wording import literal
from grader.sandbox.values import Slot, unpack

WIDTH = 100


@dataclass(frozen=True)
class CallScript:
    """One call of a student's function, and where to find the function."""

    function: str
    parameters: Sequence[str]
    call: Call
    seed: int  # of the `rng` with which it failed
    file: Path  # that defines the function
    code: str  # of that file, which may be a notebook
    folders: Sequence[Path]  # in which that file's imports are found

    @property
    def is_plot(self) -> bool:
        return any(value is Slot.AXES for value in unpack(self.call.case))

    def arguments(self) -> str:
        """Statements that put each argument in a variable of its own name."""
        made = {Slot.RNG: f"np.random.default_rng({self.seed})", Slot.AXES: "plt.subplots()[1]"}
        slots = {"size": self.call.size, "state": self.call.state}
        lines = []
        for name, value in zip(self.parameters, unpack(self.call.case), strict=True):
            text = made[value] if isinstance(value, Slot) and value in made else literal(value, slots)
            lines.append(_wrapped(f"{name} = {text}"))
        return "\n".join(lines)

    def imports(self) -> str:
        needs = {
            "partial(": "from functools import partial",
            "givens.": "import givens",
            "plt.": "import matplotlib.pyplot as plt",
            "pd.": "import pandas as pd",
            "np.": "import numpy as np",
        }
        arguments = self.arguments()
        return "\n".join(statement for sign, statement in needs.items() if sign in arguments)

    def invocation(self) -> str:
        return f"{self.function}({', '.join(self.parameters)})"

    def for_notebook(self) -> str:
        """A cell to run after the one that defines the function."""
        return "\n\n".join(filter(None, [self.imports(), self.arguments(), self.invocation()])) + "\n"

    def save_in(self, folder: Path) -> Path:
        """Write the script, under a name that replaces nothing else, and return its path."""
        text = self.for_folder(folder).encode()
        paths = (folder / f"debug_{self.function}{f'_{n}' if n > 1 else ''}.py" for n in count(1))
        path = next(path for path in paths if not path.exists() or path.read_bytes() == text)
        path.write_bytes(text)
        return path

    def for_folder(self, folder: Path) -> str:
        """A script that runs from any current folder, if it is saved in this one."""

        def place(path: Path) -> str:
            inside = path.is_relative_to(folder)
            return f"str(HERE / {path.relative_to(folder).as_posix()!r})" if inside else repr(os.fspath(path))

        module, call = self.file.stem, self.invocation()
        if module.isidentifier() and not keyword.iskeyword(module) and module not in sys.stdlib_module_names:
            load = f"from {module} import {self.function}"
        else:  # the function's name is not assigned to, or this script would count as another version of it
            load = f"import runpy\n\nwork = runpy.run_path({place(self.file)})"
            call = f"work[{self.function!r}]{call.removeprefix(self.function)}"
        sections = [
            f'"""The call on which {self.function} fails. Set a breakpoint in it, and run this in a debugger."""',
            "import sys\nfrom pathlib import Path",
            "HERE = Path(__file__).resolve().parent\n"
            + _wrapped(f"sys.path += [{', '.join(map(place, self.folders))}]"),
            f"{self.imports()}\n{load}".strip(),
            self.arguments(),
            f"{call}\nplt.show()" if self.is_plot else f"print({call})",
        ]
        return "\n\n".join(filter(None, sections)) + "\n"


def _wrapped(statement: str) -> str:
    """Long literals are broken at their commas, which are always inside brackets. Text is left whole."""
    if "'" in statement:
        return statement
    return textwrap.fill(statement, WIDTH, subsequent_indent="    ", break_long_words=False, break_on_hyphens=False)
