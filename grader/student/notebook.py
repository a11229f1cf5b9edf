"""`grader.check(function)`, for a notebook or a script."""

import difflib
import inspect
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import FunctionType

import click
from msgspec.structs import replace

from grader.course.cache import load_key, load_outlines
from grader.course.course import Course
from grader.course.outline import ItemOutline, Outline
from grader.errors import UserError
from grader.judging.judge import Judge
from grader.judging.results import ItemResult
from grader.reports import terminal
from grader.student.live import LiveRunner, LiveSubmission, shell
from grader.student.workspace.workspace import Workspace, find_workspace

COLOURS = {"green": "#2e9e5b", "red": "#d9534f", "yellow": "#c98a00", "cyan": "#1c92a8", "magenta": "#b04fc4"}


class CheckError(UserError):
    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of our frames."""
        return [f"Error: {self}"]


@dataclass(frozen=True, repr=False)
class NotebookResult:
    """True if there is nothing more to do. `item` has the status, score, message and diagnosis."""

    item: ItemResult

    def __bool__(self) -> bool:
        return self.item.settled

    def __repr__(self) -> str:
        return f"<{self.item.name}: {self.item.status}>"


def check(function: Callable[..., object], *, course: str | os.PathLike[str] | None = None) -> NotebookResult:
    """Check a function that is named as an exercise asks, and show the result.

    The course is the one in `course`, or else that of the workspace around the current folder, or the installed one.
    """
    try:
        item = _judge(function, _course(course))
    except UserError as error:
        raise CheckError(str(error)) from None
    if shell():
        text = "\n".join(filter(None, [terminal.heading(item), terminal.explanation(item)]))
        shell().display_pub.publish({"text/plain": text, "text/html": _html(item)})
    else:
        terminal.show_item(item)
    return NotebookResult(item)


def _course(folder: str | os.PathLike[str] | None) -> Course:
    if folder := folder or os.environ.get("BAYESLINGS_COURSE"):
        return Course.open(Path(folder))
    return Workspace.open(root).course if (root := find_workspace(Path())) else Course.open()


def _judge(function: Callable[..., object], course: Course) -> ItemResult:
    plain = inspect.unwrap(function)
    if not isinstance(plain, FunctionType):
        raise UserError(
            f"grader.check needs one of your functions, and got a value of type {type(function).__name__}. "
            "Give its name, with no quotes and no brackets after it: grader.check(my_function)"
        )
    # A lambda, or a function under a decorator, goes by the name that it was assigned to.
    aliases = [name for name, value in plain.__globals__.items() if value is function]
    outline, item = _find([plain.__name__, *aliases], course)
    key = load_key(course, course.settings.public_seed, [outline.id])
    key.exercises[0].outline = replace(outline, items=[item], written=None)
    submission = LiveSubmission(item.name, plain)
    with Judge(key, runner=LiveRunner(key.setup(), item.name, function, submission.cells)) as judge:
        return replace(judge.grade(submission).exercises[0].items[0], file=None)


def _find(names: list[str], course: Course) -> tuple[Outline, ItemOutline]:
    items = {item.name: (outline, item) for outline in load_outlines(course) for item in outline.items}
    if known := [name for name in names if name in items]:
        return items[known[0]]
    advice = "".join(f" Did you mean `{close}`?" for close in difflib.get_close_matches(names[0], items, n=1))
    raise UserError(f"No exercise asks for a function called `{names[0]}`.{advice}")


def _html(item: ItemResult) -> str:
    """The terminal's text, so that the two can't differ."""
    import io

    from rich.console import Console
    from rich.text import Text

    console = Console(file=io.StringIO(), record=True, soft_wrap=True, force_jupyter=False)
    console.print(Text.from_ansi(click.unstyle(terminal.heading(item)), style="bold"))
    if explanation := terminal.explanation(item):
        console.print(Text.from_ansi(explanation))
    colour = COLOURS.get(terminal.LABELS[item.status][1] or "", "#888")
    style = f"border-left: 5px solid {colour}; background: {colour}18; padding: .6em 1em; white-space: pre-wrap"
    return console.export_html(inline_styles=True, code_format=f'<pre style="{style}; line-height: 1.2">{{code}}</pre>')
