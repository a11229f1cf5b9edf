"""A course's data files."""

from pathlib import Path

import numpy as np

from grader.judging.course import Course
from grader.stats.law import Floats


def column(course: Course, name: str, *, positive: bool = False) -> Floats:
    """The numbers in the file that course.toml lists under this name."""
    return np.loadtxt(course.exercises / course.settings.data[name])


def course_of(file: str) -> Course:
    """The course that a file in solutions/checks belongs to. Pass `__file__`."""
    return Course.open(Path(file).parents[2])
