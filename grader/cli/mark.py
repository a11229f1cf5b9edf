"""`bayeslings mark`: open the marking desk on a graded class."""

import getpass
import sys
from pathlib import Path

import click

from grader.errors import UserError
from grader.text import counted, one_line

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("out", type=FOLDER)
@click.option("--marker", metavar="NAME", help="The name to save with your marks. By default, your login.")
@click.option("--hide-names", is_flag=True, help="Start with the students' names hidden.")
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="By default, any free one.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option("--merge", "copies", type=FOLDER, multiple=True, help="Take in the marks of this copy of OUT, and stop.")
@click.option("--publish", is_flag=True, help="Write the grades and pages from the marks so far, and stop.")
def command(
    out: Path,
    marker: str | None,
    hide_names: bool,
    port: int,
    no_browser: bool,
    copies: tuple[Path, ...],
    publish: bool,
) -> None:
    """Mark explanations and failed functions in a browser.

    OUT is the folder that `bayeslings grade` wrote. The desk is served only to this machine, and only at the address
    that it prints. Each mark is saved as it is made.
    """
    from grader.classroom.marking.survey import SurveyFolder

    if not (out / "state").is_dir():
        raise UserError(f"Nothing has been graded into {out}. First run: bayeslings grade SOURCE --out {out}")
    if not SurveyFolder(out).survey():
        raise UserError(
            f"{out} was graded by an earlier version of Bayeslings, or its grading did not finish. "
            f"First run: bayeslings grade --out {out}\n"
            "That reads the explanations again from the work kept there, so it needs no download. Then mark."
        )
    for copy in copies:
        _merge(out, copy)
    if copies or publish:
        from grader.classroom.publishing.console import RunConsole
        from grader.classroom.run import republish

        click.echo("Writing the grades and pages…")
        RunConsole().report(republish(out), out)
    else:
        _open_desk(out, one_line(marker or getpass.getuser()), hide_names, port, not no_browser)


def _merge(out: Path, copy: Path) -> None:
    from grader.classroom.marking.marks import MarkLog

    theirs = MarkLog(copy)
    if not theirs.entries:
        raise UserError(f"{copy} holds no marks. Name the folder that has marks/ in it.")
    click.echo(f"Took {counted(MarkLog(out).merge(theirs), 'new change')} from {copy}.")
    for line in theirs.damage:
        click.echo(f"In {copy}: {line}")
    own, other = out / "overrides.csv", copy / "overrides.csv"
    if own.is_file() and other.is_file() and set(other.read_bytes().splitlines()) - set(own.read_bytes().splitlines()):
        click.echo(
            f"{other} has rows that yours lacks. To count them: bayeslings grade --out {out} --overrides {other}"
        )


def _open_desk(out: Path, marker: str, hide_names: bool, port: int, in_browser: bool) -> None:
    from grader.classroom.marking.desk.republishing import Republisher
    from grader.classroom.marking.desk.server import serve

    def announce(address: str) -> None:
        click.echo(f"The desk is open, for {marker}, at {address}")
        click.echo("Each mark is saved as you make it. Press Ctrl-C to close the desk.")
        if in_browser and sys.stdout.isatty():
            click.launch(address)

    republisher = Republisher(out)
    serve(out, marker, hide_names, port, republisher, announce)
    if republisher.is_behind:
        click.echo("Writing the grades and pages…")
        republisher.finish()
    if republisher.failure:
        raise UserError(
            f"The marks are saved, but the grades were not written. {republisher.failure} "
            f"Then run: bayeslings mark {out} --publish"
        )
    click.echo(f"The desk is closed. Grades: {out / 'grades.csv'}")
