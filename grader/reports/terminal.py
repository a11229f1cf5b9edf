"""A result as text, for `check`, the workbench, pytest and notebooks alike.

Plain click styling: it imports in no time, and never reads text as markup.
"""

import shutil
import sys
import textwrap
from itertools import pairwise

import click

from grader.checks.failure import Comparison
from grader.judging.results import ExerciseResult, ItemResult, Result, Totals

LABELS = {
    "passed": ("passed", "green"),
    "failed": ("failed", "red"),
    "error": ("error", "red"),
    "timeout": ("too slow", "yellow"),
    "todo": ("to do", None),
    "recorded": ("recorded", "cyan"),
    "grader_error": ("not graded", "magenta"),
}
BLOCKS, ASCII_BLOCKS = " ▁▂▃▄▅▆▇█", " ...:::##"
ROWS = 3  # of each histogram
MAX_DRAWING_WIDTH = 72
MAX_PRINTED_LINES = 12
MAX_NAMED = 6
INDENT = " " * 6


def show_result(result: Result) -> None:
    alone = len(result.exercises) == 1
    untouched = [one.id for one in result.exercises if not alone and _is_untouched(one)]
    for exercise in result.exercises:
        if exercise.id not in untouched:
            _show_exercise(exercise, in_full=alone)
    if untouched:
        echo_wrapped(f"{len(untouched)} not started: {some_of(untouched)}")
    for note in result.notes:
        echo_wrapped(f"Note: {note}")
    if not alone:
        click.echo()
        for unit, totals in result.units.items():
            click.secho(f"{unit}: {points(totals)}", bold=True)


def show_item(item: ItemResult) -> None:
    click.echo(f"  {heading(item)}")
    width = min(shutil.get_terminal_size().columns - len(INDENT) - 1, MAX_DRAWING_WIDTH)
    for line in explanation(item, width, stdout_blocks()).splitlines():
        echo_wrapped(INDENT + line)


def echo_wrapped(line: str) -> None:
    """A terminal gets whole words. A pipe gets whole lines, and so does a call, which may be copied."""
    columns, plain = shutil.get_terminal_size().columns - 1, click.unstyle(line)
    if len(plain) > columns and sys.stdout.isatty() and not plain.lstrip().startswith("Call: "):
        margin = plain[: len(plain) - len(plain.lstrip())]
        line = textwrap.fill(line, columns, subsequent_indent=margin, break_long_words=False, break_on_hyphens=False)
    click.echo(line)


def stdout_blocks() -> str:
    return BLOCKS if (getattr(sys.stdout, "encoding", None) or "").lower().startswith("utf") else ASCII_BLOCKS


def points(totals: Totals) -> str:
    extra = f", extra credit {totals.extra_credit:g}/{totals.max_extra_credit:g}" if totals.max_extra_credit else ""
    return f"{totals.score:g}/{totals.max_score:g}{extra}"


def some_of(names: list[str]) -> str:
    named = ", ".join(names[:MAX_NAMED])
    return f"{named} and {len(names) - MAX_NAMED} more" if len(names) > MAX_NAMED else named


def left_to_do(exercise: ExerciseResult) -> str:
    """On one line, so that a long exercise's failures stay on screen."""
    names = [f"{item.name} (extra)" if item.extra else item.name for item in exercise.items if item.status == "todo"]
    return f"{LABELS['todo'][0]:<10} {', '.join(names)}" if names else ""


def heading(item: ItemResult) -> str:
    label, colour = LABELS[item.status]
    worth = f"{'-' if item.score is None else f'{item.score:g}'}/{item.max_score:g}{' extra' if item.extra else ''}"
    return f"{click.style(f'{label:<10}', fg=colour)} {item.name}  {worth}"


def explanation(item: ItemResult, width: int = MAX_DRAWING_WIDTH, blocks: str = BLOCKS) -> str:
    """What goes under an item's heading. Only the drawing is fitted to `width`."""
    parts = [] if item.status == "todo" else [item.message]
    parts += [_likely_cause(item), line_to_look_at(item)]
    if item.comparison:
        parts.append(drawing(item.comparison, width, blocks))
    parts += [f"Note: {note}" for note in item.notes]
    if item.printed and not item.settled:
        parts.append(
            "It printed:\n" + textwrap.indent("\n".join(item.printed.splitlines()[:MAX_PRINTED_LINES]), "  | ")
        )
    return "\n".join(filter(None, parts))


def later_findings(before: ItemResult, after: ItemResult) -> str:
    """What the search for a line has added to a result that is already on screen. It is empty if nothing."""
    added = [part(after) for part in (_likely_cause, line_to_look_at) if part(after) != part(before)]
    return "\n".join([f"  {after.name}:", *(INDENT + line for line in added)]) if added else ""


def _likely_cause(item: ItemResult) -> str:
    return f"{click.style('Likely cause:', bold=True)} {item.diagnosis}" if item.diagnosis else ""


def line_to_look_at(item: ItemResult) -> str:
    """Where the mistake is, in the student's own words, or nothing if that is not known."""
    if item.line is None:
        return ""
    place = f"{item.file}, line {item.line}" if item.file else f"line {item.line}"
    return f"{click.style('Look at:', bold=True)} {place}: {item.expression}"


def drawing(comparison: Comparison, width: int, blocks: str = BLOCKS) -> str:
    """Two histograms on one scale, one above the other, so that they can be told apart without colour."""
    margin = len("yours ")
    step = max(1, min((width - margin) // max(len(comparison.centres), 1), 6))
    tallest = max([*comparison.observed, *comparison.expected, 1e-9])
    lines = [f"Histograms of {comparison.label}, on one scale:"]
    for name, shares, colour in (("yours", comparison.observed, "yellow"), ("right", comparison.expected, "cyan")):
        if name == "right":
            lines.append("")
        eighths = [max(round(8 * ROWS * share / tallest), share > 0.002) for share in shares]
        for row in reversed(range(ROWS)):
            bars = (blocks[min(max(height - 8 * row, 0), 8)] * (step - (step > 2)) for height in eighths)
            text = f"{name if row == 0 else '':<{margin}}" + "".join(bar.ljust(step) for bar in bars)
            if text.strip():
                lines.append(click.style(text.rstrip(), fg=colour))
    return "\n".join([*lines, " " * margin + _axis(comparison.centres, step, width - margin)])


def _axis(centres: list[float], step: int, width: int) -> str:
    """Each label starts under its bin, with as few digits as tell the bins apart."""
    digits = next((d for d in range(2, 7) if all(f"{a:.{d}g}" != f"{b:.{d}g}" for a, b in pairwise(centres))), 6)
    labels = [f"{float(f'{centre:.{digits}g}'):g}" for centre in centres]
    stride = -(-(max(map(len, labels), default=0) + 2) // step)
    axis = ""
    for index in range(0, len(labels), stride):
        if index * step + len(labels[index]) <= width:
            axis = axis.ljust(index * step) + labels[index]
    return axis


def _is_untouched(exercise: ExerciseResult) -> bool:
    return not exercise.written_notes and all(item.status == "todo" for item in exercise.items)


def _show_exercise(exercise: ExerciseResult, in_full: bool) -> None:
    click.echo(f"{click.style(exercise.id, bold=True)}  {exercise.title}  ({points(exercise)})")
    for item in exercise.items:
        if item.status != "todo" and (in_full or item.status != "passed" or item.notes):
            show_item(item)
    if left := left_to_do(exercise):
        echo_wrapped(f"  {left}")
    for note in exercise.written_notes:
        echo_wrapped("  " + click.style(note, fg="yellow"))
