from pathlib import Path

import click

from grader.cli.options import course_option
from grader.judging.course import Course


@click.command("check")
@click.argument("names", metavar="[ID]...", nargs=-1)
@click.option(
    "--dir", "folder", type=click.Path(exists=True, file_okay=False, path_type=Path), help="Where the work is."
)
@click.option("--seed", type=int, help="Check on other inputs than the usual ones.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@course_option
def command(names: tuple[str, ...], folder: Path | None, seed: int | None, as_json: bool, course: Course) -> None:
    """Check your work: every exercise, or those named.

    Exits with 0 if all passed (extra credit apart), and 1 if not.
    """
    from contextlib import closing

    from grader.sandbox.runner import start_runner

    ids = course.select(names)
    with closing(start_runner(course.setup())) as runner:  # the template warms up while we import
        import msgspec

        from grader.authoring.keys import load_key
        from grader.judging.judge import Judge
        from grader.judging.submission import Submission, read_folder
        from grader.reports.terminal import show_result

        key = load_key(course, course.settings.public_seed if seed is None else seed, ids)
        result = Judge(key, runner=runner).grade(Submission(read_folder(folder or Path())))
    if as_json:
        click.echo(msgspec.json.format(msgspec.json.encode(result)))
    else:
        show_result(result)
    raise SystemExit(0 if result.passed else 1)
