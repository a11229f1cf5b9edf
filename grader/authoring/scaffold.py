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
    """Return `size` independent exponential draws with this rate, from 0.5 to 5.

    >>> {name}(2.0, 4, rng).shape
    (4,)
    """
    return rng.exponential(1 / rate, size)
'''

CHECKS = """from scipy import stats

from grader.authoring.api import Exercise, Item, draws_from, inputs, laws, reals

RATES = inputs(rate=reals(0.5, 5)).pin(rate=3.0)
LAW = draws_from(lambda rate: laws.of(stats.expon(scale=1 / rate)), RATES, n=500)

EXERCISE = Exercise(
    points={points},
    items=[Item("{name}", points={points}, checks=[LAW])],
    hints=["The mean of the law is 1 / rate.", "numpy's exponential takes a scale, not a rate."],
)
"""

VARIANTS = """import numpy as np

from grader.authoring.variants import correct, mistake


@mistake("{name}", "numpy's exponential takes a scale, which is 1 / rate.")
def rate_for_scale(rate, size, rng):
    return rng.exponential(rate, size)


@mistake("{name}", "The rate shifts your draws, as scipy's `loc` does; it should scale them.")
def rate_for_location(rate, size, rng):
    return rate + rng.exponential(size=size)


@mistake("{name}", "The mean is right, but the draws are uniform.")
def uniform(rate, size, rng):
    return rng.uniform(0, 2 / rate, size)


@correct("{name}")
def by_inversion(rate, size, rng):
    return -np.log(1 - rng.random(size)) / rate


@correct("{name}")
def one_at_a_time(rate, size, rng):
    return [rng.gamma(1) / rate for _ in range(size)]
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
    (folder / "solutions").mkdir()
    new_exercise(Course.open(folder), "waits", None)


def new_exercise(course: Course, id: str, unit: str | None) -> list[Path]:
    """The files to edit. The unit is by default the course's last."""
    units = {one.id: one for one in course.settings.units}
    unit = unit or list(units)[-1]
    if not re.fullmatch(r"[a-z][a-z0-9_]*", id):
        raise UserError(f"{id!r} can't be an ID: use lower-case letters, digits and _, starting with a letter.")
    if unit not in units:
        raise UserError(f"course.toml has no unit {unit!r}; it has {', '.join(units)}.")
    paths = [course.solutions / unit / f"{id}.py", course.checks(id), course.variants(id)]
    if id in course.units or any(path.exists() for path in paths):
        raise UserError(f"The course already has an exercise {id}.")
    for path, template in zip(paths, (REFERENCE, CHECKS, VARIANTS), strict=True):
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
