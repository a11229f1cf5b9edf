"""What the student's commands share: which workspace and course are meant, and completion of IDs."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click

from grader.course.assignment import announced
from grader.course.course import Course
from grader.errors import UserError
from grader.student.workspace.workspace import STATE, Workspace, find_workspace

USUAL_NAME = "bayeslings-work"


def chosen(course: Course) -> Course | None:
    """The value of --course if the user gave one, which then outranks the course that a workspace remembers."""
    source = click.get_current_context().get_parameter_source("course")
    return None if source is click.core.ParameterSource.DEFAULT else course


def nearby_root() -> Path | None:
    """The workspace around the current folder or, for someone who forgot to `cd`, the only one just below it."""
    if root := find_workspace(Path()):
        return root
    below = workspaces_below()
    return below[0].resolve() if len(below) == 1 else None


def nearby_workspace(course: Course, names: tuple[str, ...] = ()) -> Workspace | None:
    """A file named on the command line shows the way to its workspace."""
    root = next(filter(None, map(find_workspace, named_files(names))), None) or nearby_root()
    return Workspace.open(root, chosen(course)) if root else None


def required_workspace(course: Course, names: tuple[str, ...] = ()) -> Workspace:
    if workspace := nearby_workspace(course, names):
        return workspace
    raise UserError(how_to_find_one())


def how_to_find_one() -> str:
    if below := workspaces_below():
        return f"There are several workspaces here. Go into one first, as in: {cd(below[0])}"
    return f"This folder is not in a workspace. Go to yours with `cd`, or make one: bayeslings init {USUAL_NAME}"


def named_files(names: tuple[str, ...]) -> list[Path]:
    return [Path(name) for name in names if name.lower().endswith(".py") and Path(name).is_file()]


def shown(path: Path) -> str:
    """Relative to the current folder, where that is shorter."""
    here = Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)


def cd(folder: Path) -> str:
    name = shown(folder)
    return f"cd {name}" if all(letter.isalnum() or letter in "-_./\\:" for letter in name) else f'cd "{name}"'


def complete_ids(context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    with suppress(UserError, OSError), context.scope(cleanup=False):
        course = context.params.get("course") or Course.open()
        workspace = nearby_workspace(course)
        ids = (workspace.course if workspace else course).ids
        short = [id.rpartition("_")[2] for id in ids]
        return [id for id in ids if id.startswith(typed)] or [name for name in short if name.startswith(typed)]
    return []


def select(course: Course, names: Sequence[str]) -> list[str]:
    """The IDs that these names mean. An assignment's edition can check only the exercises that it sets."""
    try:
        return course.select(names)
    except UserError:
        if not (assignment := announced(course)):
            raise
        raise UserError(
            f"{' '.join(names)} names something that is not in this assignment. {assignment.title} has "
            f"{', '.join(course.ids)}. Your work on earlier assignments stays here, and can still be imported."
        ) from None


def assignment_line(course: Course) -> str | None:
    """The title and due time of the assignment that this edition is for, if it is for one."""
    if not (assignment := announced(course)):
        return None
    if not assignment.due:
        return assignment.title
    return f"{assignment.title}, due {assignment.due.astimezone():%a %d %b %Y at %H:%M %Z}"


def one_exercise(course: Course, name: str) -> str:
    ids = select(course, [name])
    if len(ids) != 1:
        raise UserError(f"{name!r} means {len(ids)} exercises. Name one{f', such as {ids[0]}' if ids else ''}.")
    return ids[0]


def workspaces_below() -> list[Path]:
    return sorted(state.parent.parent for state in Path().glob(f"*/{STATE.as_posix()}"))
