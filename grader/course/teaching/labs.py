"""What the lab can run for an exercise, from exercises/labs/ID.toml. docs/lab.md explains the fields."""

import ast
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct

from grader.course.course import Course
from grader.course.tomlfile import read_toml

FOLDER = "labs"
CHAINS = 4  # for a sampler, which has no starts to count
LENGTHS = (100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000)
BURN_IN_PERCENTS = (0, 10, 25, 50)
DATA_SIZES = (5, 20, 100)

Choices = Mapping[str, str]  # from each knob's name to the label of one of its values


class Knob(Struct, forbid_unknown_fields=True):
    """Something that the student can change. `values` is a list of numbers, or a table from a label to any value."""

    values: list[int | float] | dict[str, Any]
    default: int | float | str | None = None  # the first, unless another is named
    about: str = ""

    def __post_init__(self) -> None:
        if self.first_label not in self.options:
            raise ValueError("a knob needs values, and its default must be one of them")

    @property
    def options(self) -> dict[str, Any]:
        """Each value, under the label that is shown for it."""
        return self.values if isinstance(self.values, dict) else {_label(value): value for value in self.values}

    @property
    def first_label(self) -> str:
        """The label of the value that the lab opens with."""
        return next(iter(self.options), "") if self.default is None else _label(self.default)


class Experiment(Struct, forbid_unknown_fields=True):
    """One way to run one of the student's functions.

    `call` is a Python expression. It is a step of a chain if there are `starts`, and otherwise an independent draw.
    If it uses the name `size`, it makes that many steps or draws at once.
    """

    function: str
    call: str
    parameters: Annotated[list[str], Meta(min_length=1)]
    note: str = ""  # what to try
    target: str = "the target"  # what the histogram is compared with
    expect: str = ""  # how to read the histogram, if it should not simply follow the target
    discrete: bool = False
    data: str | None = None  # a name under [data] in course.toml
    length: Annotated[int, Meta(ge=20, le=LENGTHS[-1])] = 2000
    seconds: Annotated[float, Meta(gt=0)] = 0.05  # of CPU, allowed for each step or draw
    starts: dict[str, list[Any]] = {}
    knobs: dict[str, Knob] = {}

    def __post_init__(self) -> None:
        try:
            names = self.names
        except SyntaxError as error:
            raise ValueError(f"the call of {self.function} is not a Python expression: {error.msg}") from None
        if self.function not in names:
            raise ValueError(f"the call does not use {self.function}")
        if ("state" in names) != self.is_chain:
            raise ValueError("a chain needs both `starts` and a call that uses `state`")
        if taken := self.knobs.keys() & {"state", "size", "rng", "y", "start", "length", "burn_in", "data_size"}:
            raise ValueError(f"the lab has its own use for the name {min(taken)}, so no knob may have it")
        for label, starts in self.starts.items():
            widths = {len(start) if isinstance(start, list) else 1 for start in starts}
            if len(starts) < 2 or widths != {len(self.parameters)}:
                raise ValueError(f"starts.{label} needs two starts or more, each with a number for every parameter")

    @property
    def names(self) -> set[str]:
        """The names that the call uses."""
        return {node.id for node in ast.walk(ast.parse(self.call.strip(), mode="eval")) if isinstance(node, ast.Name)}

    @property
    def is_chain(self) -> bool:
        return bool(self.starts)

    @property
    def all_knobs(self) -> dict[str, Knob]:
        """The declared knobs, and then those that the lab adds."""
        knobs = dict(self.knobs)
        if self.data:
            sizes = {str(size): size for size in DATA_SIZES}
            knobs["data_size"] = Knob(sizes | {"all": None}, "all", "How many of the data's values are used.")
        if self.is_chain:
            knobs["start"] = Knob(dict(self.starts), about="Where the chains begin. Each must forget its start.")
        lengths: list[int | float] = sorted({*LENGTHS, self.length})
        knobs["length"] = Knob(lengths, self.length, "How long each run is. Four times the draws halve the error.")
        if self.is_chain:
            shares = {f"{percent}%": percent / 100 for percent in BURN_IN_PERCENTS}
            knobs["burn_in"] = Knob(shares, "25%", "The first part of each chain, dim in the trace, is thrown away.")
        return knobs

    @property
    def default_choices(self) -> dict[str, str]:
        return {name: knob.first_label for name, knob in self.all_knobs.items()}

    def values(self, choices: Choices) -> dict[str, Any]:
        """The value of every knob."""
        return {name: knob.options[choices[name]] for name, knob in self.all_knobs.items()}


class _LabFile(Struct, forbid_unknown_fields=True):
    experiments: list[Experiment] = []


def lab_file(course: Course, id: str) -> Path:
    return course.exercises / FOLDER / f"{id}.toml"


def has_lab(course: Course, id: str) -> bool:
    return lab_file(course, id).is_file()


def load_lab(course: Course, id: str) -> list[Experiment]:
    """An exercise's experiments. There are none if it has no lab."""
    return read_toml(lab_file(course, id), _LabFile).experiments


def _label(value: float | str) -> str:
    return value if isinstance(value, str) else f"{value:g}"
