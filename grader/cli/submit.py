"""`bayeslings submit`: write the zip to hand in, and grade it as the instructor will."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.options import course_option
from grader.course.course import Course
from grader.errors import UserError
from grader.student.workspace.finding import assignment_line, complete_ids, required_workspace, select, shown
from grader.text import counted

if TYPE_CHECKING:
    from grader.course.outline import Outline
    from grader.judging.results import Result


@click.command("submit")
@click.argument("names", metavar="[ID]...", nargs=-1, shell_complete=complete_ids)
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The zip to write. By default, submission.zip in the workspace.",
)
@course_option
def command(names: tuple[str, ...], out: Path | None, course: Course) -> None:
    """Write the zip to hand in, and see what it will score.

    The zip holds all your work. An assignment's edition grades what was set; otherwise, name exercises to have only
    those graded here. Nothing is sent anywhere. Exits with 1 if something that passed for you does not pass in the zip.
    """
    import hashlib

    from grader.course.cache import load_outlines
    from grader.folders import write_atomically
    from grader.reports.terminal import echo_wrapped, points, show_item
    from grader.student.meter import Meter
    from grader.student.workspace.documents import unread_documents
    from grader.student.workspace.handin import lost_passes, own_files, rehearse, unzipped, zipped

    workspace = required_workspace(course, names)
    course, out = workspace.course, out or workspace.root / "submission.zip"
    ids = select(course, names)
    if out.suffix.lower() != ".zip":
        raise UserError(f"--out must name a .zip file, and {out} is not one.")
    if not (files := own_files(workspace)):
        raise UserError(f"There is nothing to hand in yet: no file in {workspace.root} has been changed. Is it saved?")
    data = zipped(files)
    files = unzipped(data)
    out.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(out, data)
    if assignment := assignment_line(course):
        click.secho(assignment, bold=True)
    echo_wrapped(f"{shown(out)} holds {counted(len(files), 'file')}: {', '.join(files)}")

    outlines = load_outlines(course, ids)
    with Meter() as meter:
        rehearsal = rehearse(course, outlines, files, meter.update)
        lost = lost_passes(workspace, outlines, rehearsal.result, meter.update)
    if any(outline.written for outline in outlines):
        rehearsal.result.notes += unread_documents(workspace.root, workspace)
    inputs = "the usual inputs" if course.is_edition else "new inputs"
    walls = ", confined as in a class run" if rehearsal.confined else ""
    click.echo(f"\nGraded from the zip, on {inputs}{walls}:")
    for unit, totals in rehearsal.result.units.items():
        click.secho(f"  {unit}: {points(totals)}", bold=True)
    for line in _unfinished(rehearsal.result, outlines):
        echo_wrapped(line)
    if lost:
        click.secho("\nThese passed for you, but not in the zip:", fg="red", bold=True)
        for _, item in lost:
            show_item(item)
        again = " ".join(dict.fromkeys(id for id, _ in lost))
        if not course.is_edition:
            again += f" --seed {rehearsal.seed}"
        echo_wrapped(f"Mend them and submit again. To try on these inputs: bayeslings check {again}")
    click.echo(f"\nSHA-256: {hashlib.sha256(data).hexdigest()}")
    echo_wrapped(f"Nothing has been sent. Upload this file yourself: {out.resolve()}")
    raise SystemExit(1 if lost else 0)


def _unfinished(result: "Result", outlines: "list[Outline]") -> list[str]:
    from grader.reports.terminal import LABELS, left_to_do, some_of

    lines, untouched = [], []
    for exercise, outline in zip(result.exercises, outlines, strict=True):
        left = [item for item in exercise.items if not item.settled and item.status != "todo"]
        parts = [f"{item.name} ({'extra, ' if item.extra else ''}{LABELS[item.status][0]})" for item in left]
        if outline.written and not (exercise.written or exercise.written_notes):
            parts.append(f"{outline.written} (empty)")
        if all(item.status == "todo" for item in exercise.items) and not (exercise.written or exercise.written_notes):
            untouched.append(exercise.id)
        elif remains := [part for part in (", ".join(parts), left_to_do(exercise), *exercise.written_notes) if part]:
            lines += [f"  {exercise.id}", *(f"    {part}" for part in remains)]
    if untouched:
        lines.append(f"  {len(untouched)} not started: {some_of(untouched)}")
    lines = ["Unfinished:", *lines] if lines else ["Nothing is unfinished."]
    if recorded := sum(item.status == "recorded" for _, item in result.items()):
        lines.append(f"Recorded answers, which only your instructor's run can mark: {recorded}.")
    return lines + [f"Note: {note}" for note in result.notes]
