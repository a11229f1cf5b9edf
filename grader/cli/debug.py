"""`bayeslings debug`: make a function's failing call in this terminal."""

from pathlib import Path

import click

from grader.cli.options import course_option, folder_option
from grader.course.course import Course
from grader.student.workspace.finding import chosen, nearby_workspace, shown
from grader.student.workspace.workspace import Workspace, find_workspace


@click.command("debug")
@click.argument("name", metavar="FUNCTION")
@click.option("--step", is_flag=True, help="Stop in the debugger at the function's first line.")
@click.option("--script", "as_script", is_flag=True, help="Write the call to debug_FUNCTION.py instead, for an IDE.")
@folder_option
@click.option("--seed", type=int, help="Use the inputs of `check --seed`.")
@course_option
def command(name: str, step: bool, as_script: bool, folder: Path | None, seed: int | None, course: Course) -> None:
    """Make a function's failing call here, with its real arguments.

    Prints show, breakpoint() works, and an exception or Ctrl-C opens the debugger. Name an exercise instead to take
    its first function that fails.
    """
    from grader.reports.terminal import show_item
    from grader.student.debug.failing import find_failing_call
    from grader.student.debug.session import make_call

    if folder:
        workspace = Workspace.open(root, chosen(course)) if (root := find_workspace(folder)) else None
    else:
        workspace = nearby_workspace(course)
    folder = (folder or (workspace.root if workspace else Path())).resolve()
    results, script = find_failing_call(workspace.course if workspace else course, folder, name, seed)
    for result in results:
        show_item(result)
    if not script:
        click.echo("There is no failing call to make.")
    elif not as_script:
        click.secho(f"\nCalling {script.invocation()} with those arguments:", bold=True)
        make_call(script, step)
    elif script.file.suffix.lower() == ".ipynb":
        click.echo(f"\nRun this in a new cell of {shown(script.file)}:\n\n{script.for_notebook()}")
    else:
        click.echo(f"\nWrote {shown(script.save_in(folder))}. Run it with python, or in your editor's debugger.")
