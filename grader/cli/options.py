"""Options that several commands share."""

from pathlib import Path

import click

from grader.judging.course import Course

course_option = click.option(
    "--course",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    envvar="BAYESLINGS_COURSE",
    callback=lambda _context, _option, root: Course.open(root),
    help="Use the course in this folder, not the one that is installed.",
)
