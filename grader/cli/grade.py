"""`bayeslings grade`: from an LMS download to a gradebook."""

import sys
from pathlib import Path
from typing import Any

import click

from grader.cli.options import course_option
from grader.course.course import Course

TABLE = click.Path(exists=True, dir_okay=False, path_type=Path)
TIME = click.DateTime([f"%Y-%m-%d{gap}%H:%M{end}" for gap in " T" for end in ("", ":%S", "%z", " %z", ":%S%z")])


@click.command()
@click.argument("source", required=False, type=click.Path(exists=True, path_type=Path))
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="Where the results go.")
@click.option("--only", metavar="ID,…", multiple=True, help="The exercises or units to grade, or `all`.")
@click.option("--roster", type=TABLE, help="A class list, to show who handed in nothing.")
@click.option("--gradebook", type=TABLE, help="Your Canvas gradebook or Moodle worksheet, to fill in as upload.csv.")
@click.option("--assignment", metavar="NAME", help="The column to set in a Canvas gradebook.")
@click.option("--extra-credit/--no-extra-credit", default=None, help="Add extra credit to the uploaded grade.")
@click.option("--overrides", type=TABLE, help="Scores that you set, besides those in OUT/overrides.csv.")
@click.option("--due", type=TIME, metavar="'YYYY-MM-DD HH:MM'", help="Flag later Blackboard and Gradescope work.")
@click.option("--release", is_flag=True, help="Show expected values on the feedback pages.")
@click.option("--replay", metavar="STUDENT", help="Judge one student's saved work again, and print everything.")
@click.option("--seed", type=click.IntRange(0, 2**63 - 1), help="The key's seed. By default, a new private one.")
@click.option("--jobs", "-j", type=click.IntRange(1), metavar="N", help="By default every core, as memory allows.")
@click.option("--cluster", metavar="ADDRESS", help="Judge on the workers of this dask scheduler.")
@click.option("--unconfined", is_flag=True, help="Run students' code with your own rights, if you trust all of it.")
@course_option
def command(
    course: Course,
    source: Path | None,
    out: Path,
    only: tuple[str, ...],
    replay: str | None,
    unconfined: bool,
    **options: Any,
) -> None:
    """Grade a class.

    SOURCE is an export from Canvas, Moodle, Blackboard or Gradescope, or a folder with one folder, file or zip per
    student. Run it again to resume, to regrade what has changed, or to add a later download. With no SOURCE, it
    regrades the work already in OUT.

    OUT remembers --only, --roster, --gradebook, --assignment, --extra-credit, --overrides, --due and --seed.
    """
    from grader.classroom import run
    from grader.classroom.publishing.console import RunConsole

    console = RunConsole()
    if replay is not None:
        from grader.judging.results import Result
        from grader.reports.terminal import show_result

        student, result, differences = run.replay(course, out, replay, confined=not unconfined)
        for exercise in result.exercises:  # one at a time, so that passed items are shown too
            show_result(Result.of([exercise]))
        for note in result.notes:
            console.say(f"Note: {note}")
        verdict = f"differ for {', '.join(differences)}: grade again to save them" if differences else "are those saved"
        console.say(
            f"{student} scores {result.score:g} of {result.max_score:g} before overrides. The verdicts {verdict}."
        )
        return
    chosen = run.Options(only=list(only) or None, confined=not unconfined, **options)
    try:
        published = run.grade_class(course, source, out, chosen, console)
    except KeyboardInterrupt:
        click.echo("\nStopped. Finished students are saved, and the same command resumes.", err=True)
        sys.exit(130)
    console.report(published, out)
    if published.overview.unjudged:
        console.say("Some work was not judged, through a fault of the grader or the machine. Run again to retry it.")
        sys.exit(1)
