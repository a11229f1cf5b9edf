"""Relations that can be undone: the function passes once its result, or one of its arguments, is corrected."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
from msgspec.structs import replace

from grader.checks.failure import WrongValues
from grader.sandbox.batches import Calls, Output, Repeats
from grader.sandbox.processes.child import Asker
from grader.sandbox.values import Given, pack, unpack
from grader.sandbox.wire import Reply, Request
from grader.stats.law import Floats

Arguments = list[Any]

# What the function does to the right value, and how to undo that.
_OF_RESULTS: dict[str, Callable[[Floats], Floats]] = {
    "1 too large": lambda x: x - 1,
    "1 too small": lambda x: x + 1,
    "twice as large as it should be": lambda x: x / 2,
    "half of what it should be": lambda x: x * 2,
    "the negative of what it should be": np.negative,
    "the reciprocal of what it should be": np.reciprocal,
    "1 minus what it should be": lambda x: 1 - x,
    "the square of what it should be": np.sqrt,
    "the square root of what it should be": np.square,
    "the logarithm of what it should be": np.exp,
    "e to the power of what it should be": np.log,
    "100 times too large, as a percentage would be": lambda x: x / 100,
}
_OF_COUNTS: dict[str, Callable[[Any], Any]] = {"{} − 1": lambda x: x + 1, "{} + 1": lambda x: x - 1}
_OF_REALS: dict[str, Callable[[Any], Any]] = {
    **_OF_COUNTS,
    "1 / {}": np.reciprocal,
    "the square of {}": np.sqrt,
    "the square root of {}": np.square,
    "1 − {}": lambda x: 1 - x,
    "2 × {}": lambda x: x / 2,
    "{} / 2": lambda x: x * 2,
    "exp({})": np.log,
    "log({})": np.exp,
}
_CONSTANTS = {
    "2π": 2 * math.pi,
    "π": math.pi,
    "√(2π)": math.sqrt(2 * math.pi),
    "√2": math.sqrt(2),
    "ln 10": math.log(10),
}


@dataclass(frozen=True)
class Correction:
    sentence: str  # that is true of a function which passes once it is corrected in this way
    arguments: Callable[[Arguments], Arguments] = lambda arguments: arguments
    result: Callable[[Floats, Arguments], Floats] = lambda result, arguments: result


@dataclass
class CorrectedChild(Asker):
    """A student's process as it looks through a correction."""

    child: Asker
    correction: Correction

    @property
    def alive(self) -> bool:
        return self.child.alive

    def ask(self, request: Request) -> Reply:
        assert isinstance(request, Calls | Repeats)
        cases = [unpack(case) for case in (request.cases if isinstance(request, Calls) else [request.case])]
        with np.errstate(all="ignore"):
            sent = [pack(self.correction.arguments(arguments)) for arguments in cases]
            reply = self.child.ask(
                replace(request, cases=sent) if isinstance(request, Calls) else replace(request, case=sent[0])
            )
            return replace(reply, outputs=list(map(self._corrected, reply.outputs, cases)))

    def _corrected(self, output: Output, arguments: Arguments) -> Output:
        if output.text is not None or 8 * sum(map(math.prod, output.shapes)) != len(output.data):
            return output  # it is not plain numbers
        result = np.frombuffer(output.data).reshape(output.shapes[0] if len(output.shapes) == 1 else -1)
        return replace(output, data=np.asarray(self.correction.result(result, arguments), np.float64).tobytes())


def of_results(parameters: Sequence[str], arguments: Arguments, values: WrongValues | None) -> Iterator[Correction]:
    """Corrections of what is returned. `arguments` are those of the failing call."""
    column = _only_wrong_column(values)
    subject = "Its result is" if column is None else f"The value at index {column} of its result is"
    for relation, undo in _undoings(parameters, arguments, values):
        yield Correction(f"{subject} {relation}.", result=undo if column is None else _in_column(undo, column))
    if values:
        yield Correction("It has the right values, in the reverse order.", result=lambda x, _: np.flip(x))
        yield Correction("Its rows and columns are the wrong way round.", result=lambda x, _: x.T)
        yield Correction("It has the right proportions, but they do not add up to 1.", result=lambda x, _: x / x.sum())


def _undoings(
    parameters: Sequence[str], arguments: Arguments, values: WrongValues | None
) -> Iterator[tuple[str, Callable[[Floats, Arguments], Floats]]]:
    def plain(undo: Callable[[Floats], Floats]) -> Callable[[Floats, Arguments], Floats]:
        return lambda x, _: undo(x)

    def with_quantity(operation: np.ufunc, of: Callable[[Arguments], float]) -> Callable[[Floats, Arguments], Floats]:
        return lambda x, arguments: operation(x, of(arguments))

    for relation, undo in _OF_RESULTS.items():
        yield relation, plain(undo)
    if values:
        yield from ((relation, plain(undo)) for relation, undo in _fitted(values))
    for name, quantity in _quantities(parameters, arguments):
        yield f"too large by a factor of {name}", with_quantity(np.divide, quantity)
        yield f"too small by a factor of {name}", with_quantity(np.multiply, quantity)
        yield f"too large by {name}", with_quantity(np.subtract, quantity)
        yield f"too small by {name}", with_quantity(np.add, quantity)


def _fitted(values: WrongValues) -> Iterator[tuple[str, Callable[[Floats], Floats]]]:
    """The constant factor, and the constant term, that would explain the first wrong value."""
    actual, expected = values.actual[values.failing[0]], values.expected[values.failing[0]]
    with np.errstate(all="ignore"):
        at = np.abs(actual - expected).argmax()
        factor, term = float(actual[at] / expected[at]), float(actual[at] - expected[at])
    if math.isfinite(factor) and factor and abs(factor - 1) > 1e-3:
        size, how = (factor, "large") if abs(factor) > 1 else (1 / factor, "small")
        named = next((name for name, value in _CONSTANTS.items() if math.isclose(size, value, rel_tol=1e-6)), None)
        yield f"too {how} by a constant factor, {named or f'{size:.4g}'}", lambda x: x / factor
    if math.isfinite(term):
        yield f"too {'large' if term > 0 else 'small'} by a constant, {abs(term):.4g}", lambda x: x - term


def _quantities(parameters: Sequence[str], arguments: Arguments) -> Iterator[tuple[str, Callable[[Arguments], float]]]:
    """Numbers that are made from one argument, and that a formula may have too many or too few of."""

    def of(index: int, measure: Callable[[Any], float]) -> Callable[[Arguments], float]:
        return lambda arguments: measure(arguments[index])

    for index, (name, value) in enumerate(zip(parameters, arguments, strict=True)):
        measures: dict[str, Callable[[Any], float]] = {}
        if isinstance(value, int | float):
            measures = {f"`{name}`": float}
        elif _is_numeric(value):
            measures = {
                f"`len({name})`": len,
                f"the square root of `len({name})`": lambda x: np.sqrt(len(x)),
                f"n / (n − 1), where n is `len({name})`": lambda x: np.divide(len(x), len(x) - 1),
                f"the square root of n / (n − 1), where n is `len({name})`": lambda x: (
                    np.divide(len(x), len(x) - 1) ** 0.5
                ),
                f"the sum of `{name}`": np.sum,
            }
        yield from ((text, of(index, measure)) for text, measure in measures.items())


def _only_wrong_column(values: WrongValues | None) -> int | None:
    """Where results are a few numbers of which just one is ever wrong, its index."""
    if not values or len({len(row) for row in values.expected}) > 1 or not 1 < len(values.expected[0]) <= 8:
        return None
    wrong = np.flatnonzero(~np.isclose(values.actual, values.expected, rtol=1e-5, atol=1e-12).all(axis=0))
    return int(wrong[0]) if len(wrong) == 1 else None


def _in_column(undo: Callable[[Floats, Arguments], Floats], column: int) -> Callable[[Floats, Arguments], Floats]:
    return lambda x, arguments: np.where(np.arange(x.size) == column, undo(x.ravel(), arguments), x.ravel())


def of_arguments(parameters: Sequence[str], arguments: Arguments) -> Iterator[Correction]:
    """Corrections of what is passed in."""

    def swap(i: int, j: int) -> Callable[[Arguments], Arguments]:
        return lambda old: [old[{i: j, j: i}.get(index, index)] for index in range(len(old))]

    def change(at: int, undo: Callable[[Any], Any]) -> Callable[[Arguments], Arguments]:
        return lambda old: [undo(value) if index == at else value for index, value in enumerate(old)]

    for i, j in combinations(range(len(arguments)), 2):
        if isinstance(arguments[i], int | float) == isinstance(arguments[j], int | float) and _can_swap(
            arguments, i, j
        ):
            yield Correction(f"It would be right if `{parameters[i]}` and `{parameters[j]}` were swapped.", swap(i, j))
    for index, (name, value) in enumerate(zip(parameters, arguments, strict=True)):
        if isinstance(value, int | float | np.ndarray) and _is_numeric(value):
            for form, undo in (_OF_REALS if np.asarray(value).dtype.kind == "f" else _OF_COUNTS).items():
                used = form.format(f"`{name}`")
                yield Correction(f"It gives the right answer for {used}, instead of for `{name}`.", change(index, undo))
        if isinstance(value, np.ndarray) and value.ndim == 2:
            yield Correction(f"It takes the rows of `{name}` for its columns.", change(index, np.transpose))


def _can_swap(arguments: Arguments, i: int, j: int) -> bool:
    first, second = arguments[i], arguments[j]
    return (_is_numeric(first) and _is_numeric(second)) or type(first) is type(second) is Given


def _is_numeric(value: object) -> bool:
    if isinstance(value, list | tuple):
        return all(isinstance(part, int | float) for part in value)
    return isinstance(value, int | float) or (isinstance(value, np.ndarray) and value.dtype.kind in "iuf")
