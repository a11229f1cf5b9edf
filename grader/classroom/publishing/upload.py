"""upload.csv, which sets only the cells of a gradebook that are empty or that an earlier upload.csv set."""

from collections.abc import Container, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

import msgspec

from grader.classroom.folder import ClassFolder, save
from grader.classroom.lms.gradebooks import Gradebook
from grader.classroom.lms.systems import read_gradebook
from grader.classroom.publishing.changes import ScoreChanges
from grader.errors import UserError
from grader.reports.html import points

Written = dict[str, list[float]]  # the grades that we have written for each cell, oldest first


@dataclass
class UploadReport:
    """What the instructor must know before uploading."""

    left_alone: list[str] = field(default_factory=list)  # a line for each cell with a grade that is not ours to replace
    notices: list[str] = field(default_factory=list)


def write_upload(store: ClassFolder, book: Gradebook, rows: Mapping[str, int], changes: ScoreChanges) -> UploadReport:
    """`rows` gives each student's row in the gradebook, and `changes` their grade."""
    graded_before = (id for id, scores in changes.before.items() if scores.grade is not None and id in rows)
    written = _written(store, book, {book.people[rows[id]].account for id in graded_before})
    report = UploadReport()
    to_set: dict[int, float] = {}
    corrections: dict[int, str] = {}
    for student, row in sorted(rows.items()):
        grade, shown = changes.now[student].uploaded, book.grade(row)
        ours = written.setdefault(_cell_name(book, row), [])
        is_empty = book.cell(row) in ("", "-")
        if book.excused(row) or (is_empty and grade is None):
            continue
        if grade is None or not (is_empty or shown in ours):
            report.left_alone.append(f"{student} has {book.cell(row)} there, and {points(grade) or 'no grade'} here.")
            continue
        if shown is not None:
            del ours[: ours.index(shown)]  # an older grade of ours can come back only by being typed
        if ours[-1:] != [grade]:
            ours.append(grade)
        to_set[row] = grade
        unseen = ours if is_empty else ours[1:]  # written since the export
        if len(unseen) > 1:
            corrections[row] = student
    save(store.state / "uploads.json", msgspec.json.encode(written, order="sorted"))
    save(store.out / "upload.csv", book.upload(to_set, corrections.keys()))
    if corrections:
        report.notices.append(
            f"upload.csv corrects an earlier one for {', '.join(corrections.values())}. Your export does not show that "
            "one, so a grade typed in for them since the export would be replaced."
        )
    if report.left_alone:
        report.notices.append(
            "upload.csv leaves alone every grade that it did not set. To replace one, empty its cell in your exported "
            "file, and run again."
        )
    return report


def _written(store: ClassFolder, book: Gradebook, graded_before: Container[str]) -> Written:
    """If the record is damaged, no cell counts as ours, which is the safe mistake."""
    with suppress(msgspec.DecodeError):
        try:
            return msgspec.json.decode((store.state / "uploads.json").read_bytes(), type=Written)
        except FileNotFoundError:
            return _in_last_upload(store, book, graded_before)
    return {}


def _in_last_upload(store: ClassFolder, book: Gradebook, graded_before: Container[str]) -> Written:
    """A folder of format 1 has no record but its last upload.csv, which on Moodle repeats other people's grades too."""
    try:
        last = read_gradebook(store.out / "upload.csv", book.title)
    except UserError:
        return {}
    rows = (row for row, person in last.people.items() if person.account in graded_before)
    return {_cell_name(last, row): [grade] for row in rows if (grade := last.grade(row)) is not None}


def _cell_name(book: Gradebook, row: int) -> str:
    return f"{book.title}/{book.people[row].account}"
