"""`bayeslings reset`: start an exercise again."""

import click

from grader.cli.options import course_option
from grader.course.course import Course
from grader.student.workspace.finding import complete_ids, one_exercise, required_workspace, shown


@click.command("reset")
@click.argument("name", metavar="ID", shell_complete=complete_ids)
@course_option
def command(name: str, course: Course) -> None:
    """Start an exercise again, keeping a backup of your version."""
    from grader.student.workspace.handout import reset

    workspace = required_workspace(course, (name,))
    id = one_exercise(workspace.course, name)
    backup = reset(workspace, id)
    click.echo(f"{shown(workspace.root / workspace.name_of(id))} is as the course hands it out.")
    if backup:
        click.echo(f"Your version is kept in {shown(backup)}, which is not graded.")
