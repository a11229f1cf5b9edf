"""`bayeslings report`: one page of a student's plots, tables and explanations."""

import getpass
import sys
from datetime import date
from pathlib import Path

import click

from grader.cli.options import course_option, folder_option
from grader.course.course import Course
from grader.errors import UserError
from grader.folders import write_atomically
from grader.student.workspace.finding import chosen, required_workspace
from grader.student.workspace.workspace import Workspace, find_workspace

NAME = "report.html"


@click.command("report")
@folder_option
@click.option("--out", type=click.Path(path_type=Path), help=f"The file to write. By default, {NAME} beside the work.")
@click.option("--name", help="Your name, for the top of the page. By default, your login.")
@course_option
def command(folder: Path | None, out: Path | None, name: str | None, course: Course) -> None:
    """Write a page of your plots, tables and explanations.

    It runs your functions on the course's data. What is unfinished or broken is shown as such, with the cause.
    """
    from grader.course.cache import load_outlines
    from grader.reports.writeup import MARK, Writeup
    from grader.submission.files import read_folder
    from grader.submission.submission import Submission

    if folder is None:
        workspace = required_workspace(course)
        folder, course = workspace.root, workspace.course
    elif root := find_workspace(folder):
        course = Workspace.open(root, chosen(course)).course
    page = _destination(out or folder, MARK)
    if sys.stderr.isatty():
        click.echo("Running your functions…", err=True)
    writeup = Writeup.of(course, load_outlines(course), Submission(read_folder(folder)))
    page.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(page, writeup.html(name or getpass.getuser(), date.today()).encode(errors="replace"))
    if writeup.tally:
        click.echo("; ".join(f"{number} {label}" for number, label in writeup.tally) + ".")
    click.echo(page)


def _destination(out: Path, mark: str) -> Path:
    """Only an earlier report may be replaced: any other file could be someone's work."""
    page = (out / NAME if out.is_dir() else out).resolve()
    if page.exists() and not (page.is_file() and (not page.stat().st_size or mark.encode() in page.read_bytes())):
        raise UserError(f"{page} exists and is not a report, so it was left alone. Name another file with --out.")
    return page
