"""Documents beside the code, which a student may think are handed in with it."""

from pathlib import Path

from grader.reports.terminal import some_of
from grader.student.workspace.workspace import Workspace
from grader.submission.clutter import walk
from grader.submission.unpacking import is_document
from grader.text import one_line

REPORT = "report.html"
PLOT = ".png"  # what matplotlib saves


def unread_documents(folder: Path, workspace: Workspace | None) -> list[str]:
    """A note on the documents in this folder that we did not put there, or nothing if it has none."""
    ours = {REPORT, *(workspace.state.files if workspace else ())}
    documents = (name for name in walk(folder) if is_document(name) and not name.lower().endswith(PLOT))
    names = sorted(one_line(name) for name in documents if name not in ours)
    if not names:
        return []
    return [
        f"{some_of(names)} will not be read or handed in. An explanation counts only in its WRITTEN_ variable, "
        "or in a notebook's Markdown cell that is headed with that name."
    ]
