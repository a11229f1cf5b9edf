"""`bayeslings hint`: one more hint each time."""

import click

from grader.cli.options import course_option
from grader.course.course import Course
from grader.student.workspace.finding import complete_ids, nearby_workspace, one_exercise


@click.command("hint")
@click.argument("name", metavar="ID", shell_complete=complete_ids)
@click.option("--all", "everything", is_flag=True, help="Show every hint at once.")
@course_option
def command(name: str, everything: bool, course: Course) -> None:
    """Show the next hint for an exercise. Hints cost no points."""
    from grader.course.cache import load_outlines
    from grader.reports.terminal import echo_wrapped
    from grader.student.workspace.progress import Progress

    workspace = nearby_workspace(course, (name,))
    course = workspace.course if workspace else course
    [outline] = load_outlines(course, [one_exercise(course, name)])
    hints = outline.hints
    if not hints:
        click.echo(f"{outline.id} has no hints.")
        return
    taken = len(hints) if everything else Progress(workspace).take_hint(outline.id, len(hints)) if workspace else 1
    for number, hint in enumerate(hints[:taken], 1):
        echo_wrapped(f"Hint {number} of {len(hints)}: {hint}")
    if taken < len(hints):
        click.echo("Run this again for the next one." if workspace else "Add --all for the rest.")
