"""A course's exercises/report.py, which makes plots and tables with a student's functions.

A step is a top-level function, and one named `ID_anything` is shown under that exercise. Each parameter's name says
what it is passed: `rng`, `ax`, a data file of course.toml, the numbers that another step returned, or the student's
function of that name. A parameter that defaults to None gets None if its source is unfinished or broken; without a
default, the step shares its source's fate. `target_of_ID` is the target of that exercise's lab, or None.
"""

import ast
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from grader.course.cache import load_outlines
from grader.course.course import Course
from grader.course.data import read_values
from grader.course.teaching.targets import opening_target
from grader.submission.source import statements_of


@dataclass(frozen=True)
class ReportStep:
    name: str
    exercise: str  # that it is shown under, if any
    caption: str
    parameters: list[str]
    optional: list[str]

    @classmethod
    def of(cls, node: ast.FunctionDef, ids: Iterable[str]) -> "ReportStep":
        names = [parameter.arg for parameter in node.args.args]
        exercise = max((id for id in ids if node.name.startswith(f"{id}_")), key=len, default="")
        caption = (ast.get_docstring(node) or "").partition("\n\n")[0]
        return cls(node.name, exercise, caption, names, names[len(names) - len(node.args.defaults) :])

    @property
    def is_plot(self) -> bool:
        return "ax" in self.parameters


@dataclass(frozen=True)
class ReportScript:
    """The script with all that its steps need from the course, so that it can be sent to a worker."""

    source: str
    seed: int
    steps: dict[str, ReportStep]
    data: dict[str, object]  # the course's data files
    targets: dict[str, object]
    homes: dict[str, tuple[str, str]]  # the exercise and the unit of each function that a student writes

    @classmethod
    def of(cls, course: Course, wanted: Callable[[ReportStep], bool]) -> "ReportScript":
        """Keep the steps that are wanted, and those that they need."""
        path = course.exercises / "report.py"
        source = path.read_text("utf-8-sig") if path.is_file() else ""
        nodes = (statement.node for statement in statements_of(source))
        every = {node.name: ReportStep.of(node, course.ids) for node in nodes if isinstance(node, ast.FunctionDef)}
        needed = [name for name, step in every.items() if wanted(step)]
        for name in needed:
            needed += [other for other in every[name].parameters if other not in needed] if name in every else []
        files = {name: course.exercises / file for name, file in course.settings.data.items() if name in needed}
        outlines = load_outlines(course) if needed else []
        return cls(
            source,
            course.settings.public_seed,
            {name: step for name, step in every.items() if name in needed},
            {name: read_values(file, name) for name, file in files.items()},
            {f"target_of_{id}": opening_target(course, id) for id in course.ids if f"target_of_{id}" in needed},
            {item.name: (outline.id, outline.unit) for outline in outlines for item in outline.items},
        )
