from pathlib import Path

import click

from grader.cli.options import full_course_option
from grader.course.course import Course


@click.command("gradescope")
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), default="dist/autograder.zip")
@click.option("--only", metavar="ID,...", multiple=True, help="Grade just these exercises.")
@click.option("--seed", type=int, help="The private seed; by default a new one.")
@full_course_option
def command(out: Path, only: tuple[str, ...], seed: int | None, course: Course) -> None:
    """Build an autograder zip for Gradescope. It holds a private key: don't hand it out."""
    import secrets
    import tempfile

    from grader.authoring.packaging.gradescope import autograder_zip
    from grader.course.cache import load_key

    with tempfile.TemporaryDirectory() as folder:
        key = load_key(course, secrets.randbits(63) if seed is None else seed, course.select(only), Path(folder))
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_bytes(autograder_zip(key))
    points = sum(exercise.outline.points for exercise in key.exercises)
    click.echo(f"Upload this to an assignment worth {points:g} points:\n{out}")
