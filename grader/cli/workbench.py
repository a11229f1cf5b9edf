"""Bare `bayeslings`: the workbench."""

import sys
from pathlib import Path

import click

from grader.cli.options import course_option
from grader.course.course import Course
from grader.errors import UserError
from grader.student.workspace.finding import USUAL_NAME, chosen, how_to_find_one, nearby_workspace, workspaces_below
from grader.student.workspace.workspace import Workspace


@click.command("workbench")
@course_option
def command(course: Course) -> None:
    """Open the workbench."""
    interactive = sys.stdin.isatty() and sys.stdout.isatty()
    workspace = nearby_workspace(course) or _offer_one(course, interactive)
    if not interactive:
        raise UserError("The workbench needs a terminal. Here, use `bayeslings check` or `bayeslings list`.")

    from grader.course.cache import load_outlines
    from grader.student.workbench.app import Workbench

    app = Workbench(workspace, load_outlines(workspace.course))
    app.run()
    sys.exit(app.return_code)


def _offer_one(course: Course, interactive: bool) -> Workspace:
    from grader.student.workspace.handout import hand_out, prepare

    if not interactive or workspaces_below():
        raise UserError(how_to_find_one())
    folder = Path(USUAL_NAME).resolve()
    click.echo("The exercises need a folder of their own, and you are not in one.")
    if not click.confirm(f"Make {folder}?", default=True):
        click.echo("To put it elsewhere: bayeslings init DIR. For the other commands: bayeslings --help")
        sys.exit(0)
    workspace = prepare(folder, chosen(course))
    hand_out(workspace)
    return workspace
