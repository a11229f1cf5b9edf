"""`bayeslings hint`: one more hint each time."""

import click

from grader.cli.options import course_option
from grader.course.course import Course
from grader.course.outline import Outline
from grader.errors import UserError
from grader.student.workspace.finding import complete_ids, nearby_workspace, one_exercise
from grader.student.workspace.workspace import Workspace


@click.command("hint")
@click.argument("name", metavar="ID|FUNCTION", shell_complete=complete_ids)
@click.option("--all", "everything", is_flag=True, help="Show every hint at once.")
@course_option
def command(name: str, everything: bool, course: Course) -> None:
    """Show the next hint. Hints cost no points.

    It is for the function that you name, or for the first in the exercise that is not done.
    """
    from grader.course.hints import WHOLE_EXERCISE
    from grader.reports.terminal import echo_wrapped
    from grader.student.workspace.hints import Hints
    from grader.student.workspace.progress import Progress

    workspace = nearby_workspace(course, (name,))
    course = workspace.course if workspace else course
    outline, function = _find(course, name)
    hints = Hints(course, outline, Progress(workspace) if workspace else None)
    names = [one for one in hints.texts if not function or one in (function, WHOLE_EXERCISE)]
    if not names:
        click.echo(f"{function or outline.id} has no hints.")
        return
    if workspace and not (function or everything) and names != [WHOLE_EXERCISE]:
        names = hints.needed(_done(workspace, outline))
    if not names:
        click.echo(f"All of {outline.id} is done. To read its hints anyway, add --all.")
        return

    item = None if everything else hints.next_item(names)
    if item is not None:
        hints.take(item)
    for one in names if item is None else [item]:
        for label, text in hints.lines(one, everything):
            echo_wrapped(f"{label} {text}")
    if not everything and (following := hints.next_item(names)) is not None:
        subject = "the next one" if following in (item, WHOLE_EXERCISE) else f"a hint for {following}"
        click.echo(f"Run this again for {subject}." if workspace else "Add --all for the rest.")


def _find(course: Course, name: str) -> tuple[Outline, str | None]:
    """The exercise that this name means and, if it is a function's name, that name."""
    from grader.course.cache import load_outlines

    try:
        id = one_exercise(course, name)
    except UserError:
        for outline in load_outlines(course):
            if any(item.name == name for item in outline.items):
                return outline, name
        raise
    return load_outlines(course, [id])[0], None


def _done(workspace: Workspace, outline: Outline) -> set[str]:
    """The items with no known fault: by their last check or, if the work has changed since, by a first look."""
    from contextlib import closing

    from grader.student.checker import Checker, Snapshot
    from grader.student.workspace.progress import Progress
    from grader.submission.files import read_folder

    if result := Progress(workspace).current(outline.id):
        return {item.name for item in result.items if item.settled}
    work = Snapshot(read_folder(workspace.root))
    if not (begun := list(work.entries(outline))):
        return set()
    with closing(Checker(workspace.course, [outline])) as checker:
        return {item.name for item in checker.check_items(work, outline.id, begun, first_look=True) if item.settled}
