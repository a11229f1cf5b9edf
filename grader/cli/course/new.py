from pathlib import Path

import click

from grader.cli.options import full_course_option
from grader.course.course import Course


@click.command("new")
@click.argument("folder", required=False, type=click.Path(path_type=Path))
@click.option("--copy", is_flag=True, help="Start FOLDER as a copy of the installed course, or of --course.")
@click.option("--exercise", metavar="ID", help="Add an exercise to the course in FOLDER, in --course, or here.")
@click.option("--unit", help="The unit to add it to; by default the last.")
@full_course_option
@click.pass_context
def command(
    context: click.Context, folder: Path | None, copy: bool, exercise: str | None, unit: str | None, course: Course
) -> None:
    """Start a course in FOLDER, or add an exercise. Either passes the audit as it stands."""
    from grader.authoring.scaffold import new_course, new_exercise

    if exercise:
        if folder or context.get_parameter_source("course") is click.core.ParameterSource.DEFAULT:
            course = Course.open(folder or Path())  # never the installed one by accident
        click.echo("\n".join(f"Edit {path}" for path in new_exercise(course, exercise, unit)))
    elif folder:
        new_course(folder, course if copy else None)
        click.echo(f"Started a course. Prove it with: bayeslings course audit --course {folder}")
    else:
        raise click.UsageError("Name a folder for a new course, or pass --exercise ID.")
