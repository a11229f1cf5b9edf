"""Open what the instructor points at, and recognise how it is laid out."""

import zipfile
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from grader.classroom.lms.exports import Download, Tops
from grader.classroom.lms.folders import read_entries, stem
from grader.classroom.lms.systems import SYSTEMS
from grader.errors import UserError
from grader.submission.archives import DAMAGE, Member, list_folder, list_zip
from grader.submission.clutter import is_clutter

UNDATED_YEAR = 1980  # what a zip says of an entry that has no date


@contextmanager
def open_download(source: Path, course_names: Collection[str], out: Path | None = None) -> Iterator[Download]:
    """Say whose files are whose. `course_names`, the course's own files and folders, are never taken for students."""
    with ExitStack() as stack:
        try:
            if source.is_dir():
                download = _recognise(_by_top(list_folder(source, skip=out)), course_names, zipped=False)
            else:
                archive = stack.enter_context(zipfile.ZipFile(source))
                download, made = _recognise(_by_top(list_zip(archive)), course_names, zipped=True), _made(archive)
                for hand_in in download.hand_ins:
                    hand_in.downloaded = made if hand_in.student.account else None
        except DAMAGE as error:
            raise UserError(f"{source} is neither a folder nor a whole zip file ({error}).") from error
        except OSError as error:
            raise UserError(f"Can't read {source}: {error.strerror}.") from error
        if not download.hand_ins:
            raise UserError(
                f"Found no students in {source}. Give an export from Canvas, Moodle, Blackboard or Gradescope, or a "
                "folder with one folder, file or zip per student. For one student's work, use `bayeslings check --dir`."
            )
        download.hand_ins.sort(key=lambda hand_in: hand_in.student.id)
        yield download


def _recognise(tops: Tops, course_names: Collection[str], zipped: bool) -> Download:
    levels = [tops]
    while len(levels[-1]) == 1 and len(levels) < 4:  # an export is often wrapped in a folder
        levels.append(_by_top(member.inside() for members in levels[-1].values() for member in members))
    for level in levels:
        for system in SYSTEMS:
            if download := system.read_export(level):
                return download
    # Zipping a class's folder wraps it too. On disk, a lone folder is a lone student.
    if zipped and len(levels) > 1:
        inside = read_entries(levels[-1], course_names)
        if len(inside.hand_ins) > max(1, sum(stem(top) in course_names for top in levels[-1])):
            return inside
    return read_entries(tops, course_names)


def _made(archive: zipfile.ZipFile) -> datetime | None:
    """A system dates its zip's entries as it writes them, so they order downloads but say nothing of lateness.

    In any other zip they have whatever times the students' machines gave them.
    """
    with suppress(ValueError):
        newest = datetime(*max(entry.date_time for entry in archive.infolist()))
        return newest if newest.year > UNDATED_YEAR else None
    return None


def _by_top(members: Iterable[Member]) -> Tops:
    tops = defaultdict(list)
    for member in members:
        if member.path and not is_clutter(member.top):
            tops[member.top].append(member)
    return dict(tops)
