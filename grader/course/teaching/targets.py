"""What a lab's draws are compared with.

A target's formula is often an exercise's answer, so it lives in solutions/labs.py, in a function named for the
student's. An edition ships only the numbers that it gives, for every setting of the knobs that it depends on.
The same goes for the acceptance rate of a sampler whose proposals can't be counted.
"""

import inspect
import runpy
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from msgspec import Struct

from grader.course.course import Course
from grader.course.data import read_values
from grader.course.teaching.labs import Choices, Experiment, lab_file, load_lab
from grader.errors import UserError
from grader.stats.law import Floats

FORMULAS = "labs.py"
ACCEPTANCE_PREFIX = "acceptance_of_"


class Marginal(Struct, array_like=True):
    """One parameter's target: evenly spaced points, and their probabilities. A single point is a true value."""

    points: list[float]
    masses: list[float]


class _Table(Struct, array_like=True):
    function: str
    choices: dict[str, str]  # only of the knobs that matter to it
    marginals: list[Marginal]
    acceptance: float | None = None


@dataclass(frozen=True)
class Lab:
    """One exercise's experiments, with the data and the targets that they need."""

    course: Course
    id: str
    experiments: list[Experiment]
    data: dict[str, Floats]  # by their names in course.toml

    @classmethod
    def open(cls, course: Course, id: str) -> "Lab":
        experiments = load_lab(course, id)
        names = {experiment.data for experiment in experiments if experiment.data}
        if unknown := names - course.settings.data.keys():
            raise UserError(f"{lab_file(course, id)} uses the data {min(unknown)}, which course.toml does not name.")
        data = {name: read_values(course.exercises / course.settings.data[name], name) for name in names}
        return cls(course, id, experiments, data)

    @property
    def tables_file(self) -> Path:
        """Where an edition keeps the targets."""
        return lab_file(self.course, self.id).with_suffix(".targets.json")

    def arguments(self, experiment: Experiment, choices: Choices) -> dict[str, Any]:
        """What the call and the target's formula may use: each declared knob, and the data as `y`."""
        values = experiment.values(choices)
        arguments = {name: values[name] for name in experiment.knobs}
        if experiment.data:
            arguments["y"] = _part_of(self.data[experiment.data], values["data_size"])
        return arguments

    def target(self, experiment: Experiment, choices: Choices) -> list[Marginal]:
        """One marginal for each parameter, or none if the course gives no target."""
        if self.course.is_edition:
            return self._stored(experiment, choices).marginals
        if (pairs := self._evaluate(experiment.function, experiment, choices)) is None:
            return []
        if len(pairs) != len(experiment.parameters):
            raise UserError(
                f"In solutions/{FORMULAS}, {experiment.function} must return (points, weights) for each parameter."
            )
        return [
            Marginal(np.asarray(points, float).tolist(), np.round(weights / np.sum(weights), 7).tolist())
            for points, weights in pairs
        ]

    def acceptance(self, experiment: Experiment, choices: Choices) -> float | None:
        """The share of its proposals that a right sampler keeps, if the course gives it."""
        if self.course.is_edition:
            return self._stored(experiment, choices).acceptance
        share = self._evaluate(ACCEPTANCE_PREFIX + experiment.function, experiment, choices)
        return None if share is None else round(float(share), 7)

    def tables(self) -> bytes:
        """The contents of `tables_file`."""
        tables = []
        for experiment in self.experiments:
            formulas = experiment.function, ACCEPTANCE_PREFIX + experiment.function
            needs = dict.fromkeys(need for formula in formulas for need in self._needs(formula, experiment))
            names = ["data_size" if name == "y" else name for name in needs]
            for labels in product(*(experiment.all_knobs[name].options for name in names)):
                choices = dict(zip(names, labels, strict=True))
                setting = experiment, experiment.default_choices | choices
                tables.append(_Table(experiment.function, choices, self.target(*setting), self.acceptance(*setting)))
        return msgspec.json.encode(tables)

    def _stored(self, experiment: Experiment, choices: Choices) -> _Table:
        stored = self.tables_file.read_bytes() if self.tables_file.is_file() else b"[]"
        for table in msgspec.json.decode(stored, type=list[_Table]):
            if table.function == experiment.function and table.choices.items() <= choices.items():
                return table
        return _Table(experiment.function, {}, [])

    def _needs(self, name: str, experiment: Experiment) -> list[str]:
        """The parameters of the formula that has this name."""
        formula = _formulas(self.course.solutions / FORMULAS).get(name)
        needs = list(inspect.signature(formula).parameters) if formula else []
        if unknown := set(needs) - self.arguments(experiment, experiment.default_choices).keys():
            raise UserError(f"In solutions/{FORMULAS}, {name} takes {min(unknown)}, which is no knob.")
        return needs

    def _evaluate(self, name: str, experiment: Experiment, choices: Choices) -> Any:
        """What the formula that has this name gives, or None if there is no such formula."""
        if not (formula := _formulas(self.course.solutions / FORMULAS).get(name)):
            return None
        arguments = self.arguments(experiment, choices)
        return formula(**{need: arguments[need] for need in self._needs(name, experiment)})


def opening_target(course: Course, id: str) -> list[tuple[list[float], list[float]]] | None:
    """The points and masses, for each parameter, of the target that an exercise's lab opens with, if it has one."""
    lab = Lab.open(course, id)
    target = lab.target(lab.experiments[0], lab.experiments[0].default_choices) if lab.experiments else []
    return [(marginal.points, marginal.masses) for marginal in target] or None


@cache
def _formulas(path: Path) -> dict[str, Any]:
    return runpy.run_path(str(path)) if path.is_file() else {}


def _part_of(data: Floats, size: int | None) -> Floats:
    """Values spread evenly through the file, since it may be sorted."""
    if size is None or size >= len(data):
        return data
    return data[(2 * np.arange(size) + 1) * len(data) // (2 * size)]
