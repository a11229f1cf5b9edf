"""`bayeslings check`: grade one person's work."""

from pathlib import Path

import click

from grader.cli.options import course_option, folder_option
from grader.course.course import Course
from grader.student.workspace.finding import (
    chosen,
    complete_ids,
    how_to_find_one,
    named_files,
    nearby_workspace,
    select,
    shown,
)
from grader.student.workspace.workspace import Workspace, find_workspace


@click.command("check")
@click.argument("names", metavar="[ID]...", nargs=-1, shell_complete=complete_ids)
@folder_option
@click.option("--seed", type=int, help="Check on other inputs than the usual ones.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@course_option
def command(names: tuple[str, ...], folder: Path | None, seed: int | None, as_json: bool, course: Course) -> None:
    """Check your work: every exercise, or those named.

    An ID may be short (2e), whole (exam_2e), a file's path or a unit. Exits with 0 if all passed (extra credit
    apart), and 1 if not.
    """
    from contextlib import closing

    import msgspec

    from grader.course.cache import load_outlines
    from grader.judging.results import Result
    from grader.reports.terminal import echo_wrapped, later_findings, show_result
    from grader.student.checker import Checker, Snapshot
    from grader.student.meter import Meter
    from grader.student.workspace.documents import unread_documents
    from grader.student.workspace.progress import Progress
    from grader.submission.files import read_folder

    place, workspace = _where(folder, names, course)
    course = workspace.course if workspace else course
    ids = select(course, names)
    progress = Progress(workspace) if workspace and workspace.root == place.resolve() and seed is None else None
    with closing(Checker(course, load_outlines(course, ids) if len(ids) > 1 else (), progress, seed)) as checker:
        work = Snapshot(read_folder(place))  # imports numpy, while the template does the same
        with Meter(terminal_only=as_json) as meter:
            checker.on_progress = meter.update
            result = Result.of(checker.check(work, ids), work.submission.notes)
        if any(checker.outline(id).written for id in ids):
            result.notes += unread_documents(place, workspace)
        if not as_json:
            if not (folder or named_files(names) or Path.cwd().is_relative_to(place.resolve())):
                click.echo(f"In the workspace {shown(place)}:")
            show_result(result)
        with Meter(terminal_only=True, at_first="Looking for the lines at fault…"):  # the verdicts need not wait
            verdicts, result.exercises = result.exercises, [checker.with_lines(work, one) for one in result.exercises]
    if as_json:
        click.echo(msgspec.json.format(msgspec.json.encode(result)))
    else:
        for before, after in zip(verdicts, result.exercises, strict=True):
            for findings in map(later_findings, before.items, after.items):
                for line in findings.splitlines():
                    echo_wrapped(line)
        if not (folder or workspace) and all(item.status == "todo" for _, item in result.items()):
            echo_wrapped(how_to_find_one())
    raise SystemExit(0 if result.passed else 1)


def _where(folder: Path | None, names: tuple[str, ...], course: Course) -> tuple[Path, Workspace | None]:
    """The folder to grade, and the workspace that it is in."""
    files = named_files(names)
    if start := folder or (files[0].parent if files else None):
        root = find_workspace(start)
        return folder or root or start, Workspace.open(root, chosen(course)) if root else None
    workspace = nearby_workspace(course)
    return workspace.root if workspace else Path(), workspace
