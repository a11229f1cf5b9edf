"""A result in the terminal. Plain click styling: it imports in no time, and never reads text as markup."""

import textwrap

import click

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


def show_result(result: Result) -> None:
    for exercise in result.exercises:
        _show_exercise(exercise, in_full=len(result.exercises) == 1)
    for note in result.notes:
        click.echo(f"Note: {note}")
    if len(result.exercises) > 1:
        click.echo()
        for unit, totals in result.units.items():
            click.secho(f"{unit}: {points(totals)}", bold=True)


def points(totals: Totals) -> str:
    extra = f", extra credit {totals.extra_credit:g}/{totals.max_extra_credit:g}" * bool(totals.max_extra_credit)
    return f"{totals.score:g}/{totals.max_score:g}{extra}"


def _show_exercise(exercise: ExerciseResult, in_full: bool) -> None:
    untouched = all(item.status == "todo" for item in exercise.items)
    state = "not started" if untouched and not in_full else points(exercise)
    click.echo(f"{click.style(exercise.id, bold=True)}  {exercise.title}  ({state})")
    for item in exercise.items:
        if in_full or not (untouched or (item.status == "passed" and not item.notes)):
            _show_item(item)


def _show_item(item: ItemResult) -> None:
    label, colour = LABELS[item.status]
    worth = f"{'-' if item.score is None else f'{item.score:g}'}/{item.max_score:g}{' extra' * item.extra}"
    click.echo(f"  {click.style(f'{label:<10}', fg=colour)} {item.name}  {worth}")
    blocks = [item.message] * (item.status != "todo")
    if item.diagnosis:
        blocks.append(f"{click.style('Likely cause:', bold=True)} {item.diagnosis}")
    blocks += [f"Note: {note}" for note in item.notes]
    if item.printed and not item.settled:
        blocks.append("It printed:\n" + textwrap.indent("\n".join(item.printed.splitlines()[:12]), "  | "))
    for block in filter(None, blocks):
        click.echo(textwrap.indent(block, " " * 6))
