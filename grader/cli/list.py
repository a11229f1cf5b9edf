"""`bayeslings list`: the exercises, and how far you are."""

import click

from grader.cli.options import course_option
from grader.course.course import Course
from grader.student.workspace.finding import complete_ids, nearby_workspace

COLOURS = {"done": "green", "failing": "red", "started": "yellow", "not checked": "yellow"}


@click.command("list")
@click.argument("names", metavar="[ID]...", nargs=-1, shell_complete=complete_ids)
@course_option
def command(names: tuple[str, ...], course: Course) -> None:
    """Show the exercises, and how far you are with each.

    It shows the result of each one's last check, and runs nothing.
    """
    from itertools import groupby

    from grader.course.cache import load_outlines
    from grader.student.workspace.progress import Progress

    workspace = nearby_workspace(course, names)
    course = workspace.course if workspace else course
    progress = Progress(workspace) if workspace else None
    outlines = load_outlines(course, course.select(names))
    titles = {unit.id: unit.title for unit in course.settings.units}
    width = max((len(outline.id) for outline in outlines), default=0)
    stages = set()
    for unit, members in groupby(outlines, lambda outline: outline.unit):
        rows, score, total = [], 0.0, 0.0
        for outline in members:
            columns = f"{outline.points:>3g}"
            if progress:
                result = progress.current(outline.id)
                stages.add(stage := progress.stage(outline.id, result))
                earned = f"{result.score if result else 0:g}/{outline.points:g}"
                columns = f"{click.style(f'{stage:<11}', fg=COLOURS.get(stage))} {earned:>7}"
                score += result.score if result else 0
            extra = f" (+{outline.extra_points:g} extra)" * bool(outline.extra_points)
            rows.append(f"  {outline.id:<{width}}  {columns}  {outline.title}{extra}")
            total += outline.points
        click.secho(f"{titles[unit]}: {f'{score:g}/' * bool(progress)}{total:g} points", bold=True)
        click.echo("\n".join(rows))
    if "not checked" in stages:
        click.echo("Some files have changed since their last check. To check them: bayeslings check")
