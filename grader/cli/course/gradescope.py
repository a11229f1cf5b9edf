from pathlib import Path

import click

from grader.cli.options import full_course_option
from grader.course.course import Course

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("gradescope")
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), default="dist/autograder.zip")
@click.option("--assignment", "file", type=FILE, help="Grade by this assignment file.")
@click.option("--only", metavar="ID,...", multiple=True, help="Grade just these exercises.")
@click.option("--seed", type=int, help="The private seed; by default a new one.")
@full_course_option
def command(out: Path, file: Path | None, only: tuple[str, ...], seed: int | None, course: Course) -> None:
    """Build an autograder zip for Gradescope. It holds a private key and the solutions: don't hand it out."""
    import secrets
    import tempfile

    from grader.authoring.packaging.gradescope import autograder_key, autograder_zip
    from grader.authoring.references import references_of
    from grader.course.assignment import Assignment
    from grader.course.assignment_file import read_assignment
    from grader.course.cache import load_key

    if file and only:
        raise click.UsageError(f"{file} sets the exercises. Edit it, and leave --only out.")
    assignment = read_assignment(file, course) if file else Assignment(title="", exercises=course.select(only))
    with tempfile.TemporaryDirectory() as folder:
        whole_key = load_key(course, secrets.randbits(63) if seed is None else seed, None, Path(folder))
    total = sum(exercise.outline.points for exercise in assignment.key(whole_key).exercises)
    key = autograder_key(whole_key, assignment)
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_bytes(autograder_zip(key, assignment, whole_key, references_of(course, course.ids)))
    points = sum(exercise.outline.points for exercise in key.exercises)
    if assignment.explanation_shares:
        click.echo(
            f"The explanations carry {total - points:g} more points. Turn on manual grading, and mark them there."
        )
    click.echo(f"Upload this to an assignment worth {points:g} points:\n{out}")
