"""`bayeslings init`: make a workspace, or bring one up to date."""

from pathlib import Path

import click

from grader.cli.options import course_option
from grader.course.course import Course
from grader.student.workspace.finding import USUAL_NAME, assignment_line, cd, chosen, nearby_root, shown
from grader.text import counted


@click.command("init")
@click.argument("folder", metavar="[DIR]", required=False, type=click.Path(file_okay=False, path_type=Path))
@course_option
def command(folder: Path | None, course: Course) -> None:
    """Make a folder of exercises to work in.

    Run it again to get new exercises and corrections. It never changes your work.
    """
    from grader.reports.terminal import echo_wrapped, some_of
    from grader.student.workspace.handout import hand_out, prepare

    workspace = prepare(folder or nearby_root() or Path(USUAL_NAME), chosen(course))
    is_new = not workspace.state.files
    changes = hand_out(workspace)
    here = workspace.root == Path.cwd()
    if is_new:
        place = "this folder" if here else f"the folder {shown(workspace.root)}"
        click.echo(f"{workspace.course.settings.title}: {counted(len(workspace.course.ids), 'exercise')}, in {place}.")
    else:
        for verb, names in (("Added", changes.added), ("Updated", changes.refreshed)):
            if names:
                echo_wrapped(f"{verb} {some_of(names)}.")
        if not (changes.added or changes.refreshed or changes.notices):
            click.echo("The workspace is up to date.")
    if assignment := assignment_line(workspace.course):
        echo_wrapped(f"The assignment is {assignment}: {', '.join(workspace.course.ids)}.")
    for notice in changes.notices:
        echo_wrapped(click.style(notice, fg="yellow"))
    if is_new:
        steps = ["bayeslings"] if here else [cd(workspace.root), "bayeslings"]
        click.echo("To begin, type:\n\n" + "".join(f"    {step}\n" for step in steps))
