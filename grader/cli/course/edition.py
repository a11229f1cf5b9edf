from pathlib import Path

import click

from grader.cli.options import full_course_option
from grader.course.course import Course


@click.command("edition")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default="dist", help="The folder to write to.")
@click.option("--with-answers", is_flag=True, help="Mark choice questions too. A student could then read the answers.")
@full_course_option
def command(out: Path, with_answers: bool, course: Course) -> None:
    """Build a wheel for students, with no solutions in it."""
    from grader.authoring.packaging.edition import student_edition

    name, contents = student_edition(course, with_answers)
    out.mkdir(parents=True, exist_ok=True)
    (out / name).write_bytes(contents)
    click.echo(f"Students install this with pip:\n{out / name}")
