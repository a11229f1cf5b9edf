"""A new course, or a new exercise, that passes the audit as it stands."""

import re
import shutil
from pathlib import Path

from grader.authoring.definition import Definition
from grader.authoring.stubs import stub_of
from grader.course.course import Course
from grader.errors import UserError

POINTS = 10

SETTINGS = """title = "A new course"
public_seed = 1

# What students may import, besides the standard library.
packages = ["numpy", "scipy", "matplotlib"]

[[units]]
id = "unit"
title = "The first unit"
"""

GIVENS = '"""Functions that the checks pass to yours. There are no answers here."""\n'

REFERENCE = '''"""Waiting times.

State the problem here. Its first line is the exercise's title.
"""

import numpy as np
from numpy.random import Generator


def {name}(rate: float, size: int, rng: Generator) -> np.ndarray:
    """Return `size` independent exponential draws with this rate.

    >>> {name}(2.0, 4, rng).shape
    (4,)
    """
    return rng.exponential(1 / rate, size)
'''

CHECKS = """from grader.authoring.api import Exercise, Item, inputs, reals

EXERCISE = Exercise([Item("{name}", inputs(rate=reals(0.5, 5)), points={points})])
"""


def new_course(folder: Path, like: Course | None) -> None:
    """With `like`, a copy of that course, to change."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UserError(f"{folder} is not empty. Name a new folder.")
    if like:
        for part in (like.exercises, like.solutions):
            shutil.copytree(part, folder / part.name, ignore=shutil.ignore_patterns("__pycache__"))
        return
    _write(folder / "exercises" / "course.toml", SETTINGS)
    _write(folder / "exercises" / "givens.py", GIVENS)
    (folder / "solutions" / "variants").mkdir(parents=True)
    new_exercise(Course.open(folder), "waits", None)


def new_exercise(course: Course, id: str, unit: str | None) -> list[Path]:
    """The files to edit. The unit is by default the course's last."""
    units = {one.id: one for one in course.settings.units}
    unit = unit or list(units)[-1]
    if not re.fullmatch(r"[a-z][a-z0-9_]*", id):
        raise UserError(f"{id!r} can't be an ID: use lower-case letters, digits and _, starting with a letter.")
    if unit not in units:
        raise UserError(f"course.toml has no unit {unit!r}; it has {', '.join(units)}.")
    paths = [course.solutions / unit / f"{id}.py", course.checks(id)]
    if id in course.units or any(path.exists() for path in (*paths, course.variants(id))):
        raise UserError(f"The course already has an exercise {id}.")
    for path, template in zip(paths, (REFERENCE, CHECKS), strict=True):
        _write(path, template.format(name=f"sample_{id}", points=POINTS))
    if (total := units[unit].points) is not None:
        settings = course.exercises / "course.toml"
        declared = rf"""(id\s*=\s*["']{unit}["'][^[]*?points\s*=\s*)[\d.]+"""
        _write(settings, re.sub(declared, rf"\g<1>{total + POINTS:g}", settings.read_text("utf-8")))
    course = Course.open(course.root)
    _write(course.stub(id), stub_of(Definition.load(course, id)))
    return paths


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
