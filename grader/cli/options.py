"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from grader.course.course import Course
from grader.errors import UserError


def _option(open_course: Callable[[Path | None], Course | None]) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    return click.option(
        "--course",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        envvar="BAYESLINGS_COURSE",
        callback=lambda _context, _option, root: open_course(root),
        help="Use the course in this folder, not the one that is installed.",
    )


def _with_solutions(root: Path | None) -> Course:
    if (course := Course.open(root)).is_edition:
        raise UserError("This command needs the full course. A student edition has no solutions.")
    return course


course_option = _option(Course.open)
course_if_given_option = _option(lambda root: Course.open(root) if root else None)
full_course_option = _option(_with_solutions)
folder_option = click.option(
    "--dir",
    "folder",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="Where the work is. By default, the workspace that you are in.",
)
