"""The systems that we know. To add one, write its file and list it here."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from grader.classroom.lms import blackboard, canvas, gradescope, moodle
from grader.classroom.lms.exports import Download, Tops
from grader.classroom.lms.gradebooks import Gradebook
from grader.classroom.people import roster
from grader.classroom.people.students import Student
from grader.classroom.tables import Table, read_table
from grader.errors import UserError


@dataclass(frozen=True)
class System:
    """One system's formats. Each function returns None for what is not its own."""

    name: str  # as in a student's account
    read_export: Callable[[Tops], Download | None]
    read_gradebook: Callable[[Path, Table, str | None], Gradebook | None] | None = None
    # A page's name and contents in the zip that takes feedback back.
    feedback_file: Callable[[Student, bytes], tuple[str, bytes] | None] | None = None


# An export is offered to each in turn, so the one whose file names are least distinctive comes last.
SYSTEMS = (
    System("gradescope", gradescope.read_export),
    System("moodle", moodle.read_export, moodle.read_gradebook, moodle.feedback_file),
    System("blackboard", blackboard.read_export),
    System("canvas", canvas.read_export, canvas.read_gradebook, canvas.feedback_file),
)


def read_gradebook(path: Path, column: str | None, title: str = "") -> Gradebook:
    """In a gradebook with several assignments, `column` names ours. If it is None, the one called `title` is."""
    if title and not column:
        with suppress(UserError):
            return read_gradebook(path, title)
    table = read_table(path, lambda text: roster.is_heading(text) or text in ("section", "grade", "maximumgrade"))
    for system in reversed(SYSTEMS):  # a Moodle worksheet is known only by its shape, so it comes after Canvas
        if system.read_gradebook and (gradebook := system.read_gradebook(path, table, column)):
            return gradebook
    raise UserError(
        f"{path} is neither a Canvas gradebook (with columns Student, ID and Section) nor a Moodle grading "
        "worksheet (with an Identifier, a Grade, and the same number as Maximum Grade on every row)."
    )
