"""The student edition: a wheel with the grader, the stubs and a prebuilt public key, and nothing from solutions/."""

import dataclasses
from collections.abc import Iterator
from pathlib import Path

import msgspec

from grader.authoring.definition import Definition
from grader.authoring.packaging.wheel import wheel
from grader.authoring.stubs import stub_of
from grader.course.assignment import ANNOUNCEMENT, Assignment
from grader.course.cache import KeyCache, load_key
from grader.course.course import Course
from grader.course.hints import hints_file
from grader.course.path import PATH_FILE
from grader.course.teaching.shipping import edition_files
from grader.errors import UserError
from grader.sandbox.values import encode


def student_edition(course: Course, assignment: Assignment | None, with_answers: bool) -> tuple[str, bytes]:
    """The wheel's file name and contents. It holds only what is generated here, or listed by the course."""
    set_work = assignment or Assignment(title="", exercises=course.ids)
    files = {path.relative_to(course.root): path.read_bytes() for path in _listed(course, set_work.exercises)}
    keys, outlines = KeyCache(course, course.settings.public_seed), KeyCache(course, None)
    for exercise in set_work.key(load_key(course, course.settings.public_seed, set_work.exercises)).exercises:
        if not with_answers:
            exercise.items = {name: item.withheld() for name, item in exercise.items.items()}
        files[course.stub(exercise.id).relative_to(course.root)] = _stub(course, exercise.id, set_work).encode()
        files[keys.in_edition(Path(), exercise.id)] = encode(exercise)
        files[outlines.in_edition(Path(), exercise.id)] = encode(exercise.outline)
    files |= {Path("exercises", name): data for name, data in edition_files(course, set_work.exercises).items()}
    if assignment:
        files[ANNOUNCEMENT] = msgspec.json.encode(assignment.announcement())
    return wheel("student", set_work.title, {path.as_posix(): data for path, data in files.items()})


def _listed(course: Course, ids: list[str]) -> Iterator[Path]:
    for name in (*course.settings.data.values(), *course.settings.handouts, *course.settings.deck_files):
        if not (path := course.exercises / name).is_file():
            raise UserError(f"course.toml names {name}, but there is no file {path}.")
        if ".." in path.parts or not path.is_relative_to(course.exercises):
            raise UserError(f"Students need the file {name}. Move it into exercises/, and name it there.")
        yield path
    optional = [course.exercises / name for name in ("course.toml", "givens.py", "report.py", PATH_FILE)]
    yield from (path for path in (*optional, *(hints_file(course, id) for id in ids)) if path.is_file())


def _stub(course: Course, id: str, assignment: Assignment) -> str:
    """Written afresh, in case the author has been trying the exercise out in its stub, and with the points as set."""
    definition = Definition.load(course, id)
    points = {item.name: item.points for item in assignment.outline(definition.outline).items}
    items = [dataclasses.replace(item, points=points.get(item.name, 0)) for item in definition.exercise.items]
    return stub_of(dataclasses.replace(definition, exercise=dataclasses.replace(definition.exercise, items=items)))
