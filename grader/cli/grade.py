"""`bayeslings grade`: from an LMS download to a gradebook."""

import sys
from pathlib import Path
from typing import Any

import click

from grader.cli.options import course_if_given_option
from grader.course.course import Course

TABLE = click.Path(exists=True, dir_okay=False, path_type=Path)
FORGETTABLE = ("assignment", "roster", "gradebook", "overrides", "due")
TIME = click.DateTime([f"%Y-%m-%d{gap}%H:%M{end}" for gap in " T" for end in ("", ":%S", "%z", " %z", ":%S%z")])


@click.command()
@click.argument("source", required=False, type=click.Path(exists=True, path_type=Path))
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="Where the results go.")
@click.option(
    "--assignment",
    metavar="FILE.toml",
    multiple=True,
    help="The assignment file. Any other name is taken for --column.",
)
@click.option("--only", metavar="ID,…", multiple=True, help="The exercises or units to grade, or `all`.")
@click.option("--roster", type=TABLE, help="A class list, to show who handed in nothing.")
@click.option("--gradebook", type=TABLE, help="Your Canvas gradebook or Moodle worksheet, to fill in as upload.csv.")
@click.option("--column", metavar="NAME", help="The column to set in a Canvas gradebook.")
@click.option("--extra-credit/--no-extra-credit", default=None, help="Add extra credit to the uploaded grade.")
@click.option(
    "--overrides", type=TABLE, multiple=True, help="Scores that you set, besides OUT/overrides.csv. Repeatable."
)
@click.option("--due", type=TIME, metavar="'YYYY-MM-DD HH:MM'", help="Flag later work, where the download has times.")
@click.option("--release/--no-release", default=None, help="Show the answers on the feedback pages, or hide them.")
@click.option("--forget", type=click.Choice(FORGETTABLE), multiple=True, help="Stop using what OUT remembers of this.")
@click.option("--replay", metavar="STUDENT", help="Judge one student's saved work again, and print everything.")
@click.option("--save", is_flag=True, help="With --replay: keep the new verdicts.")
@click.option("--rebuild-key", is_flag=True, help="Build a damaged key again from its seed, and judge everyone.")
@click.option("--seed", type=click.IntRange(0, 2**63 - 1), help="The key's seed. By default, a new private one.")
@click.option("--jobs", "-j", type=click.IntRange(1), metavar="N", help="By default every core, as memory allows.")
@click.option("--cluster", metavar="ADDRESS", help="Judge on the workers of this dask scheduler.")
@click.option("--unconfined", is_flag=True, help="Run students' code with your own rights, if you trust all of it.")
@course_if_given_option
def command(
    course: Course | None,
    source: Path | None,
    out: Path,
    only: tuple[str, ...],
    assignment: tuple[str, ...],
    column: str | None,
    replay: str | None,
    save: bool,
    unconfined: bool,
    **options: Any,
) -> None:
    """Grade a class.

    SOURCE is an export from Canvas, Moodle, Blackboard or Gradescope, or a folder with one folder, file or zip per
    student. Run it again to resume, to regrade what has changed, or to add a later download. With no SOURCE, it
    regrades the work already in OUT.

    OUT remembers the course and every option that bears on a grade, so later runs need not repeat them.
    """
    from grader.authoring.references import references_of
    from grader.classroom import run
    from grader.classroom.publishing.console import RunConsole
    from grader.classroom.publishing.publisher import Published
    from grader.classroom.settings import Options

    files = [Path(name) for name in assignment if ".toml" in name.lower()]
    columns = [name for name in (column, *assignment) if name and Path(name) not in files]
    if len(files) > 1 or len(columns) > 1:
        raise click.UsageError("One --out holds one assignment, with one file and one column.")
    if save and replay is None:
        raise click.UsageError("--save goes with --replay. Other runs always save.")
    if source and replay is not None:
        raise click.UsageError("--replay judges work that is already in OUT. Leave SOURCE out.")
    chosen = Options(
        assignment=files[0] if files else None,
        column=columns[0] if columns else None,
        only=list(only) or None,
        confined=not unconfined,
        read_references=references_of,
        **options,
    )
    console = RunConsole()
    try:
        if replay is None:
            published: Published | None = run.grade_class(course, source, out, chosen, console)
        else:
            replayed = run.replay(course, out, replay, chosen, save, console)
            console.replay(replayed.student, replayed.result, replayed.differences, save)
            published = replayed.published
    except KeyboardInterrupt:
        click.echo("\nStopped. Finished students are saved, and the same command resumes.", err=True)
        sys.exit(130)
    if published:
        console.report(published, out)
        if published.overview.unjudged:
            console.say(
                "Some work was not judged, through a fault of the grader or the machine. Run again to retry it."
            )
            sys.exit(1)
