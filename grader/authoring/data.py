"""How a check gets at a course's data."""

from pathlib import Path

from grader.course.course import Course
from grader.course.data import read_values
from grader.errors import UserError
from grader.stats.law import Floats


def column(course: Course, name: str, *, positive: bool = False) -> Floats:
    """Return the numbers in the file that course.toml lists under this name. In a table, the name picks the column."""
    if name not in course.settings.data:
        raise UserError(f'course.toml names no file for {name}. Add `{name} = "data/…"` under [data].')
    return read_values(course.exercises / course.settings.data[name], name, positive=positive)


def course_of(file: str) -> Course:
    """Return the course that a file in solutions/checks belongs to. Pass `__file__`."""
    return Course.open(Path(file).parents[2])
