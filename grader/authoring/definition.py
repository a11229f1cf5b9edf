"""An exercise as its author wrote it: the reference and the checks, loaded by path."""

import inspect
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path
from types import ModuleType

from grader.authoring.builder import CheckBuilder
from grader.authoring.exercise import Exercise, Item, Spec
from grader.authoring.inputs.cases import Inputs
from grader.checks.barred import Barred
from grader.checks.failure import AnswerFailure
from grader.course.course import Course
from grader.course.key import AnyCheck
from grader.course.outline import ItemOutline, Outline
from grader.errors import UserError
from grader.sandbox.processes.inprocess import InProcess

WRITTEN_PREFIX = "WRITTEN_"


@dataclass
class Definition:
    """One exercise's reference, as text and as a module, and the `EXERCISE` of its checks file."""

    course: Course
    id: str
    source: str
    reference: ModuleType
    exercise: Exercise

    @classmethod
    def load(cls, course: Course, id: str) -> "Definition":
        path = course.reference(id)
        with blamed_on(course, path):
            source, reference = path.read_text("utf-8-sig"), ModuleType(id)
            exec(compile(source, path, "exec"), vars(reference))
        with blamed_on(course, course.checks(id)):
            example = 'EXERCISE = Exercise([Item("name", inputs(…), points=10)])'
            if not course.checks(id).exists():
                raise UserError(f"this file is missing. Write it, with {example}.")
            exercise = getattr(checks_module(course, id), "EXERCISE", None)
            if not isinstance(exercise, Exercise) or not isinstance(exercise.items, list | tuple) or not exercise.items:
                raise UserError(f"it must list at least one item, as in {example}.")
            for item in exercise.items:
                _refuse_unfit(item, reference, path.relative_to(course.root).as_posix())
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

    @cached_property
    def runner(self) -> InProcess:
        """Runs the author's own code, in this process."""
        with blamed_on(self.course, self.course.exercises / "givens.py"):
            return InProcess(self.course.setup())

    def specs(self, item: Item) -> list[Spec]:
        """The item's recipes, once each has seen what the reference is like."""
        with blamed_on(self.course, self.course.checks(self.id)):
            return [spec.choose(self._builder(item, 0)) if spec.choose else spec for spec in item.specs]

    def checks(self, item: Item, seed: int, effort: float = 1, breadth: int = 1) -> list[AnyCheck]:
        """The item's checks for one seed. The audit asks for more `effort` or `breadth`, to see what those catch."""
        builder = self._builder(item, seed)
        builder.effort, builder.breadth = item.effort * effort, breadth
        with blamed_on(self.course, self.course.checks(self.id)):
            return [check for spec in item.specs for check in spec.build(builder)]

    def _builder(self, item: Item, seed: int) -> CheckBuilder:
        return CheckBuilder(getattr(self.reference, item.name), self.runner, seed)


@contextmanager
def blamed_on(course: Course, path: Path) -> Iterator[None]:
    """Turn whatever goes wrong into a sentence that names the author's line, or failing that this file."""
    try:
        yield
    except Exception as error:
        frames = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, SyntaxError):
            frames.append((error.filename or "", error.lineno))
        own = [(Path(file), line) for file, line in frames if Path(file).is_relative_to(course.solutions)]
        file, line = own[-1] if own else (path, None)
        place = file.relative_to(course.root).as_posix() + (f", line {line}" if line else "")
        if isinstance(error, AnswerFailure):
            said = f"the reference fails on these inputs. Mend it, or narrow them. {error.summary}\n{error.detail}"
        elif isinstance(error, UserError):
            said = str(error)
        else:
            said = f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"
        raise UserError(f"{place}: {said}") from None


def _refuse_unfit(item: Item, reference: ModuleType, file: str) -> None:
    """Raise a UserError unless the item is one that can be checked."""
    if not isinstance(item, Item) or not isinstance(item.name, str):
        raise UserError('each of the items must be an Item that names its function in quotes, as in Item("name", …).')
    if not isinstance(item.inputs, Inputs | None):
        raise UserError(f"the second argument of `{item.name}`'s Item must be inputs(…). A recipe goes in checks=[…].")
    if not isinstance(item.checks, list | tuple) or not all(isinstance(one, Spec | Barred) for one in item.checks):
        raise UserError(f"the checks of `{item.name}` must be a list of recipes, as in checks=[like_reference(…)].")
    if not hasattr(reference, item.name):
        raise UserError(f"{file} has no function `{item.name}`. Write it there, or mend the item's name.")
    found = getattr(reference, item.name)
    if inspect.isclass(found):
        raise UserError(
            f"`{item.name}` is a class, and an item must be a function. In {file}, write a function that uses the "
            "class and returns what is to be checked, and make that the item."
        )
    if not inspect.isfunction(inner := inspect.unwrap(found)) or inner.__name__ != item.name:
        raise UserError(
            f"`{item.name}` is a variable, and an item must be a function. In {file}, write `def {item.name}():` "
            "with a docstring, and return the value. Student editions withhold it."
        )
    if inner.__module__ != reference.__name__:
        raise UserError(f"`{item.name}` is imported into {file}. Define it there, so that its stub can be written.")
    if inspect.isgeneratorfunction(inner):
        raise UserError(f"`{item.name}` yields its results. In {file}, have it return them as a list or an array.")
    for parameter in inspect.signature(found).parameters.values():
        if parameter.kind not in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD):
            raise UserError(
                f"`{item.name}` is called with its arguments in order, and so can't have a * in its signature. "
                f"In {file}, make `{parameter.name}` an ordinary parameter."
            )


def checks_module(course: Course, name: str) -> ModuleType:
    """The checks folder is imported as a package, so that its files can share code with `from ._laws import …`."""
    package = ModuleType(f"course_checks_{abs(hash(course.root))}")
    package.__path__ = [str(course.solutions / "checks")]
    sys.modules.setdefault(package.__name__, package)
    return import_module(f"{package.__name__}.{name}")
