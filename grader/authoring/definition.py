"""An exercise as its author wrote it: the reference and the checks, loaded by path."""

import inspect
import sys
from dataclasses import dataclass
from importlib import import_module
from types import ModuleType

from grader.authoring.exercise import Exercise
from grader.course.course import Course
from grader.course.outline import ItemOutline, Outline
from grader.errors import UserError

WRITTEN_PREFIX = "WRITTEN_"


@dataclass
class Definition:
    course: Course
    id: str
    source: str
    reference: ModuleType
    exercise: Exercise

    @classmethod
    def load(cls, course: Course, id: str) -> "Definition":
        path = course.reference(id)
        if not course.checks(id).exists():
            raise UserError(f"{id} has no checks: {course.checks(id)} is missing")
        source, reference = path.read_text("utf-8-sig"), ModuleType(id)
        exec(compile(source, path, "exec"), vars(reference))
        exercise = checks_module(course, id).EXERCISE
        if missing := [item.name for item in exercise.items if not hasattr(reference, item.name) or not item.specs]:
            raise UserError(f"{id}: {', '.join(missing)} must have both a reference and a check")
        return cls(course, id, source, reference, exercise)

    @property
    def outline(self) -> Outline:
        items = [
            ItemOutline(
                item.name,
                list(inspect.signature(getattr(self.reference, item.name)).parameters),
                item.points,
                item.extra,
            )
            for item in self.exercise.items
        ]
        title = (inspect.getdoc(self.reference) or self.id).partition("\n")[0].rstrip(".")
        written = next((name for name in vars(self.reference) if name.startswith(WRITTEN_PREFIX)), None)
        return Outline(self.id, self.course.units[self.id], title, items, list(self.exercise.hints), written)


def checks_module(course: Course, name: str) -> ModuleType:
    """The checks folder is imported as a package, so that its files can share code with `from ._laws import …`."""
    package = ModuleType(f"course_checks_{abs(hash(course.root))}")
    package.__path__ = [str(course.solutions / "checks")]
    sys.modules.setdefault(package.__name__, package)
    return import_module(f"{package.__name__}.{name}")
