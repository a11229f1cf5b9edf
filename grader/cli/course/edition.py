from pathlib import Path

import click

from grader.cli.options import full_course_option
from grader.course.course import Course

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("edition")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default="dist", help="The folder to write to.")
@click.option("--assignment", type=FILE, help="Hold just the exercises of this assignment file.")
@click.option("--with-answers", is_flag=True, help="Mark every item. A student could then read the fixed answers.")
@full_course_option
def command(out: Path, assignment: Path | None, with_answers: bool, course: Course) -> None:
    """Build a wheel for students, with no solutions in it."""
    from grader.authoring.packaging.edition import student_edition
    from grader.course.assignment_file import read_assignment

    name, contents = student_edition(course, read_assignment(assignment, course) if assignment else None, with_answers)
    out.mkdir(parents=True, exist_ok=True)
    (out / name).write_bytes(contents)
    click.echo(f"Students install this with pip, and then run `bayeslings init`:\n{out / name}")
