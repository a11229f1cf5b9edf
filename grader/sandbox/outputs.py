"""Turn whatever a function returned into plain numbers, and back into arrays on the judge's side."""

import math
import reprlib
from collections.abc import Sized
from contextlib import suppress
from numbers import Number
from typing import Any

import numpy as np

from grader.sandbox.batches import MAX_NUMBERS, Output
from grader.stats.law import Floats


class NotNumbers(Exception):
    """The message describes what was returned, to follow the words "it returned"."""


def numbers(result: object) -> Output:
    if type(result) is float:
        return Output([()], np.float64(result).tobytes())
    try:
        return output_of(parts(result))
    except NotNumbers as description:
        return Output(text=str(description))


def stacked(results: list[Any]) -> Output:
    """Many results as one array, a row each."""
    with suppress(NotNumbers):
        return output_of([as_array(results)])
    rows = [parts(result) for result in results]
    if len({tuple(part.shape for part in row) for row in rows}) > 1 and any(row[0].size != 1 for row in rows):
        raise NotNumbers("results of different shapes from one call to the next")
    if any(len(row) > 1 for row in rows):
        raise NotNumbers(described(results[0]))
    return output_of([as_array([row[0].squeeze() for row in rows])])


def parts(result: object) -> list[Floats]:
    """One array, or several for a tuple of unlike shapes."""
    try:
        return [as_array(result)]
    except NotNumbers:
        if not isinstance(result, tuple | list) or not 0 < len(result) <= 16:
            raise
    arrays = [as_array(part) for part in result]
    return [np.array([part.item() for part in arrays])] if all(part.size == 1 for part in arrays) else arrays


def output_of(arrays: list[Floats], text: str | None = None) -> Output:
    if sum(array.size for array in arrays) > MAX_NUMBERS:
        raise NotNumbers(f"more than {MAX_NUMBERS:,} numbers")
    return Output([array.shape for array in arrays], b"".join(array.tobytes() for array in arrays), text)


def arrays_of(output: Output) -> list[Floats]:
    """Raises ValueError if the shapes and the data disagree."""
    flat = np.frombuffer(output.data)
    ends = np.cumsum([0, *map(math.prod, output.shapes)])
    return [flat[start:end].reshape(shape) for start, end, shape in zip(ends, ends[1:], output.shapes, strict=False)]


def as_array(result: object) -> Floats:
    """One regular array of floats. Raises NotNumbers for anything else."""
    if _size(result) > MAX_NUMBERS:
        raise NotNumbers(f"more than {MAX_NUMBERS:,} numbers")
    with suppress(ValueError, TypeError, OverflowError):
        array = np.asarray(result)
        # Fractions and very large integers arrive as objects.
        real = array.dtype.kind in "biuf" or (array.dtype == object and all(isinstance(x, Number) for x in array.flat))
        if real and array.ndim < 8:
            return array.astype(np.float64, copy=False)
    raise NotNumbers(described(result))


def _size(result: object) -> int:
    """Roughly how many numbers it holds, found without copying any."""
    size = 1
    for _ in range(8):
        if not (isinstance(result, list | tuple) and result):
            break
        size, result = size * len(result), result[0]
    if isinstance(result, np.ndarray):
        return size * result.size
    return size * (len(result) if isinstance(result, Sized) else 1)


def described(result: object) -> str:
    """A result in a few words, to follow "it returned"."""
    return "None" if result is None else f"{reprlib.repr(result)[:200]} (of type {type(result).__name__})"
