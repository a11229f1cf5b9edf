"""`bayeslings list`: the exercises, and how far you are."""

from collections.abc import Iterable

import click

from grader.cli.options import course_option
from grader.course.course import Course
from grader.student.workspace.finding import assignment_line, complete_ids, nearby_workspace, select

COLOURS = {"done": "green", "failing": "red", "started": "yellow", "not checked": "yellow"}


@click.command("list")
@click.argument("names", metavar="[ID]...", nargs=-1, shell_complete=complete_ids)
@click.option("--by-unit", "in_units", is_flag=True, help="List them in the order of their IDs, unit by unit.")
@course_option
def command(names: tuple[str, ...], in_units: bool, course: Course) -> None:
    """Show the exercises in the order to do them, and how far you are.

    It shows the result of each one's last check, and runs nothing.
    """
    from grader.course.cache import load_outlines
    from grader.course.path import by_unit, in_order, load_path
    from grader.student.workspace.progress import Progress

    workspace = nearby_workspace(course, names)
    course = workspace.course if workspace else course
    progress = Progress(workspace) if workspace else None
    outlines = {outline.id: outline for outline in load_outlines(course, select(course, names))}
    results = {id: progress.current(id) for id in outlines} if progress else {}
    stages = {id: progress.stage(id, results[id]) for id in outlines} if progress else {}
    outdated = {id for id in outlines if progress and results[id] and progress.is_outdated(id)}

    def points(ids: Iterable[str]) -> str:
        shown = [id for id in ids if id in outlines]
        total = sum(outlines[id].points for id in shown)
        score = sum(result.score for id in shown if (result := results.get(id)))
        return f"{score:g}/{total:g}" if progress else f"{total:g}"

    def row(id: str) -> str:
        outline, columns = outlines[id], f"{points([id]):>3}"
        if progress:
            stage = click.style(f"{stages[id]:<11}", fg=COLOURS.get(stages[id]))
            columns = f"{stage} {points([id]):>7}{'*' if id in outdated else ' '}"
        extra = f" (+{outline.extra_points:g} extra)" if outline.extra_points else ""
        return f"  {id:<{max(map(len, outlines))}}  {columns} {outline.title}{extra}"

    if assignment := assignment_line(course):
        click.secho(assignment, bold=True)
    units = by_unit(course)
    topics = units if in_units else load_path(course)
    for topic in topics:
        if ids := [id for id in topic.exercises if id in outlines]:
            click.secho(f"{topic.title}: {points(ids)} points", bold=True)
            click.echo("\n".join(map(row, ids)))
    if topics != units and not names:
        click.echo("\n" + "; ".join(f"{unit.title}: {points(unit.exercises)} points" for unit in units) + ".")
    if outdated:
        click.echo("* From an earlier version of the checks. To renew these: bayeslings check")
    if "not checked" in stages.values():
        click.echo("Some files have changed since their last check. To check them: bayeslings check")
    if following := next((id for id in in_order(topics) if stages.get(id, "done") != "done"), None):
        click.echo(f"Next is {following}, in {course.units[following]}/{following}.py.")
