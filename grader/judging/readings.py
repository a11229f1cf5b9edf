"""A file that meets an error can be read in more than one way. A function that fails is tried in the others."""

from collections.abc import Iterator, Sequence

from grader.judging.blame import traced, with_statements
from grader.sandbox.wire import Skipped
from grader.submission.codefile import CodeFile
from grader.submission.submission import Submission

# What goes wrong only here. On the student's own machine, the lines after one of these ran.
_ONLY_HERE = {
    *("ImportError", "ModuleNotFoundError", "MemoryError", "EOFError"),
    *("OSError", "FileNotFoundError", "PermissionError", "URLError"),
}


def other_readings(
    submission: Submission, name: str, path: str, skipped: Sequence[Skipped], raised: bool
) -> Iterator[Submission]:
    """Copies in which a function that failed may be right. `raised` says that it failed with an error."""
    file = submission.files[path]
    if stopped := _as_python_stops(submission, name, path, skipped):
        yield submission.with_file(stopped)
    if raised and (in_order := file.in_order_run(file.statements)) != file.statements:
        yield submission.with_file(file.with_statements(in_order))


def _as_python_stops(submission: Submission, name: str, path: str, skipped: Sequence[Skipped]) -> CodeFile | None:
    """The file without what Python never reaches: the rest of a cell after an error, and of a script after `exit()`.

    It is None unless those lines could have changed the function, and the function is there without them.
    """
    file, unreached = submission.files[path], set[int]()
    for one, statement in with_statements([one for one in skipped if one.place[0] == path], submission):
        cause, cell = traced(one.failure, skipped, submission), file.cell_at(statement.line)
        if file.is_notebook and statement.node is None:  # none of a cell runs if it does not parse
            unreached.update(cell)
        elif file.is_notebook and cause.kind == "exception" and cause.error not in _ONLY_HERE:
            unreached.update(range(statement.line + statement.source.count("\n") + 1, cell.stop))
        elif cause.error == "SystemExit" and statement.source.startswith(("sys.exit(", "exit(", "quit(", "raise ")):
            unreached.update(range(statement.line + 1, cell.stop))
    dropped = [statement for statement in file.statements if statement.line in unreached]
    stopped = file.with_statements([statement for statement in file.statements if statement.line not in unreached])
    if not dropped or not stopped.defines(name):
        return None
    reach = submission.reach(name, path)
    return stopped if any(reach.may_be_changed_by(path, statement) for statement in dropped) else None
