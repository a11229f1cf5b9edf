from pathlib import Path

import click

from grader.cli.options import course_option
from grader.course.course import Course
from grader.errors import UserError


@click.command("assignment")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--only", metavar="ID,...", multiple=True, help="The exercises or units to set. By default, all.")
@click.option("--title", help="By default, the file's name.")
@course_option
def command(file: Path, only: tuple[str, ...], title: str | None, course: Course) -> None:
    """Write a commented assignment file, for `course edition`, `course gradescope` and `grade` to take."""
    from grader.authoring.packaging.assignment_template import assignment_template
    from grader.course.cache import load_outlines

    if file.suffix.lower() != ".toml":
        file = file.with_name(f"{file.name}.toml")
    if file.exists():
        raise UserError(f"{file} exists already. Edit it, or choose another name.")
    text = assignment_template(title or file.stem, load_outlines(course, course.select(only)))
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, "utf-8")
    click.echo(f"Edit this, and then give it to --assignment:\n{file}")
