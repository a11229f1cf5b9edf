"""Calls, values and shapes as a student would write them."""

import hashlib
import math
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from grader.sandbox.values import Given, Slot, is_table, table_source, unpack

MAX_SHOWN = 40


def call_text(name: str, parameters: Sequence[str], case: bytes, **slots: object) -> str:
    """A call that can be pasted into Python, once the names in a workspace's README are defined."""

    def long_array(array: np.ndarray) -> str:
        return f'grader.array("{name}", shape={array.shape}, id="{array_id(array)}")'

    values = zip(parameters, unpack(case), strict=True)
    return f"{name}({', '.join(f'{parameter}={literal(value, slots, long_array)}' for parameter, value in values)})"


def literal(value: object, slots: Mapping[str, object], long_array: Callable[[np.ndarray], str] | None = None) -> str:
    """Python source for an argument. An array that is too long to read is written by `long_array`, if it is given."""

    def text(part: object) -> str:
        return literal(part, slots, long_array)

    match value:
        case Slot():
            return value.value if slots.get(value.value) is None else text(slots[value.value])
        case Given(name, parameters) if parameters:
            return f"partial(givens.{name}, {', '.join(f'{key}={text(part)}' for key, part in parameters.items())})"
        case Given(name):
            return f"givens.{name}"
        case np.ndarray() if long_array and value.size > MAX_SHOWN:
            return long_array(value)
        case np.ndarray() if not value.size:
            return f"np.zeros({value.shape}, dtype=np.{value.dtype})"
        case np.ndarray():
            return f"np.array({text(value.tolist())})"
        case np.generic():
            return text(value.item())
        case float() if not math.isfinite(value):
            return f"-np.{-value}" if value < 0 else f"np.{value}"
        case list():
            return f"[{', '.join(map(text, value))}]"
        case tuple():
            return f"({text(value[0])},)" if len(value) == 1 else f"({', '.join(map(text, value))})"
        case dict():
            return f"{{{', '.join(f'{key!r}: {text(part)}' for key, part in value.items())}}}"
    return table_source(value, text) if is_table(value) else repr(value)


def array_id(array: np.ndarray) -> str:
    """A short name by which `grader.array` finds an array among a check's inputs."""
    return hashlib.blake2b(array.tobytes(), digest_size=4).hexdigest()


def value_text(arrays: Sequence[np.ndarray]) -> str:
    texts = [
        np.array2string(array, 10**6, threshold=MAX_SHOWN, separator=", ", formatter={"all": "{:.8g}".format})
        for array in arrays
    ]
    return " ".join((texts[0] if len(texts) == 1 else f"({', '.join(texts)})").split())


def shape_text(shapes: Sequence[Sequence[int]]) -> str:
    def one(shape: Sequence[int]) -> str:
        return f"an array of shape {tuple(shape)}" if shape else "a single number"

    return one(shapes[0]) if len(shapes) == 1 else f"a tuple of {' and '.join(map(one, shapes))}"
