"""`bayeslings demo`: grade a synthetic class."""

import shutil
import tempfile
from pathlib import Path

import click

from grader.cli.options import course_option
from grader.course.course import Course
from grader.errors import UserError

# Quick to build, and between them they use most kinds of check.
TELLING = (*(f"exam_2{part}" for part in "abcde"), *(f"card_{number}" for number in range(11, 21)))
TELLING_TOPICS = "the CBS poll (727, 583, 137) and the Yule-Simon sampler"
MARKER = ".synthetic"


@click.command()
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="Keep the work and the reports here.")
@click.option("--students", type=click.IntRange(1, 10_000), default=8, show_default=True, metavar="N")
@click.option("--only", metavar="ID,…", multiple=True, help="Other exercises or units, or `all` for the whole course.")
@course_option
def command(course: Course, out: Path | None, students: int, only: tuple[str, ...]) -> None:
    """Grade a synthetic class, and print its scores and mistakes."""
    from grader.authoring.references import references_of
    from grader.classroom.publishing.console import RunConsole
    from grader.classroom.run import grade_class
    from grader.classroom.settings import Options, select

    telling = [id for id in TELLING if id in course.ids]
    ids = select(course, list(only) or telling)
    console = RunConsole(quiet=True)
    topic = TELLING_TOPICS if telling and not only else course.settings.title
    console.say(f"Grading {students} synthetic students on {len(ids)} exercises: {topic}.")
    with tempfile.TemporaryDirectory() as scratch:
        folder = out or Path(scratch)
        source = _write_class(course, ids, students, folder)
        # The code is the course's own, so it needs no confinement, and the demo runs on any system.
        options = Options(
            only=ids,
            seed=course.settings.public_seed,
            release=True,
            confined=False,
            save_key=False,
            read_references=references_of,
        )
        overview = grade_class(course, source, folder, options, console).overview
        console.scores(overview)
        console.mistakes(overview, most=8)
        console.example(overview)
    console.say()
    if out:
        console.say(f"Open {out / 'index.html'} for the class report and each student's feedback.")
        console.say(f"To mark their explanations, and see who copied: bayeslings mark {out}")
    else:
        console.say("For the class report, the feedback pages and the marking desk: bayeslings demo --out DIR")
    console.say("To try the exercises yourself: bayeslings init my-work")


def _write_class(course: Course, ids: list[str], students: int, out: Path) -> Path:
    from grader.authoring.samples import sample_class

    if course.is_edition:
        raise UserError("The demo is made from the solutions, which a student edition leaves out.")
    source = out / "submissions"
    if (source / MARKER).exists():  # an earlier demo's class
        shutil.rmtree(source)
        shutil.rmtree(out / "state" / "students", ignore_errors=True)
    elif source.exists() or (out / "state").exists():
        raise UserError(f"{out} holds a real class. Choose another --out for the demo.")
    try:
        source.mkdir(parents=True)
        (source / MARKER).touch()
        for student, files in sample_class(course, ids, students, course.settings.public_seed, with_copy=True):
            for name, content in files.items():
                path = source / student / name
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
    except OSError as error:
        raise UserError(f"Can't write to {out}: {error.strerror}.") from error
    return source
