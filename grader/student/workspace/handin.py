"""The zip to hand in, and a rehearsal of its grading."""

import io
import zipfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass

from grader.course.course import Course
from grader.course.outline import Outline
from grader.errors import UserError
from grader.judging.results import ItemResult, Result
from grader.sandbox.confinement.canary import prove_guards
from grader.student.checker import Checker, Snapshot
from grader.student.workspace.progress import Progress
from grader.student.workspace.workspace import Workspace
from grader.submission.archives import Refused, list_archive
from grader.submission.files import read_folder
from grader.submission.unpacking import unpack


@dataclass
class Rehearsal:
    """The zip's grade, and how it was reached."""

    result: Result
    seed: int
    confined: bool


def own_files(workspace: Workspace) -> dict[str, bytes]:
    """Every script and notebook, less those that are still as they were handed out."""
    files = read_folder(workspace.root)
    return {name: files[name] for name in sorted(files) if workspace.is_edited(name)}


def zipped(files: Mapping[str, bytes]) -> bytes:
    """With no dates in it, so that the same work always has the same checksum."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name.encode(errors="replace").decode())
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def unzipped(data: bytes) -> dict[str, bytes]:
    """Through the reader of a class run."""
    try:
        return unpack(list_archive("work.zip", io.BytesIO(data))).files
    except Refused as reason:
        raise UserError(f"This work could not be graded, so no zip was written: {reason}.") from None


def rehearse(
    course: Course, outlines: Sequence[Outline], files: Mapping[str, bytes], on_progress: Callable[[str, float], None]
) -> Rehearsal:
    """The other seed is always the same one, so that its key is built once and a failure can be repeated."""
    seed = course.settings.public_seed if course.is_edition else course.settings.public_seed + 1
    checker, confined = Checker(course, outlines, seed=seed, confined=True), True
    try:
        prove_guards(checker.runner)
    except UserError:  # one's own code needs no walls
        checker.close()
        checker, confined = Checker(course, outlines, seed=seed), False
    with closing(checker):
        checker.on_progress = on_progress
        work = Snapshot(files)
        result = Result.of(checker.check(work, [outline.id for outline in outlines]), work.submission.notes)
    return Rehearsal(result, seed, confined)


def lost_passes(
    workspace: Workspace, outlines: Sequence[Outline], result: Result, on_progress: Callable[[str, float], None]
) -> list[tuple[str, ItemResult]]:
    """Items that pass in the workspace, or did at their last check, and not in the zip. Each has its exercise's ID."""
    progress, work, lost = Progress(workspace), Snapshot(read_folder(workspace.root)), []
    with closing(Checker(workspace.course, outlines)) as checker:
        checker.on_progress = on_progress
        for exercise in result.exercises:
            if doubted := {item.name: item for item in exercise.items if not item.settled}:
                at_home = checker.check_items(work, exercise.id, list(doubted))
                if (last := progress.last(exercise.id)) and not progress.is_outdated(exercise.id):
                    at_home += last.result.items
                passed = {item.name for item in at_home if item.settled}
                lost += [(exercise.id, item) for name, item in doubted.items() if name in passed]
    return lost
