"""`grader.array(...)`, which stands for a long array in a printed call, so that the call can still be pasted."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from msgspec import Struct, structs

from grader.checks.parts.wording import array_id
from grader.course.cache import load_key, load_outlines
from grader.course.course import Course
from grader.errors import UserError
from grader.sandbox.values import Given, unpack
from grader.student.workspace.workspace import Workspace, find_workspace


def array(function: str, *, shape: tuple[int, ...], id: str) -> np.ndarray:
    """An array that the usual checks pass to this function."""
    course = Workspace.open(root).course if (root := find_workspace(Path())) else Course.open()
    ids = [outline.id for outline in load_outlines(course) if any(item.name == function for item in outline.items)]
    for exercise in load_key(course, course.settings.public_seed, ids).exercises if ids else ():
        for found in _arrays_in(exercise.items[function].checks):
            if found.shape == shape and array_id(found) == id:
                return found
    raise UserError(
        f"The usual checks of `{function}` have no such array: that call came from a class run, or another seed. "
        f"To get a failing call of your own, run: bayeslings debug {function}"
    )


def _arrays_in(value: object) -> Iterator[np.ndarray]:
    """The arrays in a check, at any depth. The bytes in a check are always packed arguments."""
    match value:
        case np.ndarray():
            yield value
        case bytes():
            yield from _arrays_in(unpack(value))
        case Struct():
            yield from _arrays_in(structs.astuple(value))
        case Given(parameters=named) | (dict() as named):
            yield from _arrays_in(list(named.values()))
        case list() | tuple():
            for part in value:
                yield from _arrays_in(part)
