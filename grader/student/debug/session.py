"""Make a failing call in this process, so that prints, breakpoint() and the debugger all have the terminal."""

import ast
import bdb
import linecache
import pdb
import sys
import tempfile
import traceback
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType, TracebackType
from typing import Any

import click

from grader.feedback.code import StudentCode
from grader.student.debug.script import CallScript

HOW_TO_DEBUG = "Type `p NAME` to print, `l` to list, `n` to run a line, `q` to leave."


def make_call(script: CallScript, step: bool) -> None:
    """Run the student's file, and then the call. With `step`, stop at its first line."""
    sys.path += map(str, script.folders)
    function = _load(script.file, script.code).get(script.function)
    if not callable(function):
        click.echo(f"`{script.function}` did not come of running {script.file.name}, so it can't be called.")
        return
    variables: dict[str, Any] = {}
    exec(f"{script.imports()}\n{script.arguments()}", variables)
    arguments = [variables[name] for name in script.parameters]
    if step:
        click.echo(HOW_TO_DEBUG)
    try:
        result = pdb.runcall(function, *arguments) if step else function(*arguments)
    except bdb.BdbQuit:
        return
    except (Exception, KeyboardInterrupt) as error:
        _post_mortem(error, script.folders)
        return
    if script.is_plot:
        _show_plot()
    elif result is not None or not step:  # stepping gives None to someone who leaves early
        click.echo(f"It returned: {result!r}")


def _load(file: Path, text: str) -> dict[str, Any]:
    """As in a check, a statement that fails costs only what depends on it."""
    module = sys.modules.setdefault(f"debugged_{file.stem}", ModuleType(f"debugged_{file.stem}"))
    module.__file__ = name = str(file)
    linecache.cache[name] = len(text), None, text.splitlines(keepends=True), name  # a notebook's file is not its code
    for statement in StudentCode(text).statements:
        try:
            exec(compile(ast.Module([statement], []), name, "exec"), vars(module))
        except bdb.BdbQuit:
            raise SystemExit from None
        except BaseException as error:
            click.echo(f"Skipped line {statement.lineno} of {file.name}: {traceback.format_exception_only(error)[-1]}")
    return vars(module)


def _post_mortem(error: BaseException, folders: Sequence[Path]) -> None:
    """Open the debugger at the last line of the student's own that ran, and not inside a library."""
    first = error.__traceback__.tb_next if error.__traceback__ else None
    traceback.print_exception(type(error), error, first)
    steps: list[TracebackType] = []
    while first:
        steps.append(first)
        first = first.tb_next
    own = [step for step in steps if Path(step.tb_frame.f_code.co_filename).parent in folders]
    if own:
        own[-1].tb_next = None
        click.echo(f"\nThe debugger is open where it stopped.\n{HOW_TO_DEBUG}")
        pdb.post_mortem(own[0])


def _show_plot() -> None:
    import matplotlib.pyplot as plt

    if plt.gcf().canvas.required_interactive_framework:
        plt.show()
        return
    with tempfile.NamedTemporaryFile(prefix="bayeslings-", suffix=".png", delete=False) as picture:
        plt.savefig(picture)
    click.echo(f"There is no window to show the plot in, so it is saved as {picture.name}")
