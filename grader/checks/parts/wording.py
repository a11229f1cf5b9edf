"""Calls, values and shapes as a student would write them."""

from collections.abc import Sequence

import numpy as np

from grader.sandbox.values import Given, Slot, unpack

MAX_SHOWN = 40


def call_text(name: str, parameters: Sequence[str], case: bytes, **slots: object) -> str:
    shown = (f"{parameter}={_literal(value, slots)}" for parameter, value in zip(parameters, unpack(case), strict=True))
    return f"{name}({', '.join(shown)})"


def _literal(value: object, slots: dict[str, object]) -> str:
    match value:
        case Slot():
            return str(slots.get(value.value, value.value))
        case Given(name, parameters) if parameters:
            fixed = ", ".join(f"{key}={_literal(part, slots)}" for key, part in parameters.items())
            return f"partial(givens.{name}, {fixed})"
        case Given(name):
            return f"givens.{name}"
        case np.ndarray() if value.size > MAX_SHOWN:
            return f"<{shape_text([value.shape])}>"
        case np.ndarray():
            return f"np.array({value.tolist()})"
        case list():
            return f"[{', '.join(_literal(part, slots) for part in value)}]"
        case tuple():
            return f"({', '.join(_literal(part, slots) for part in value)}{',' * (len(value) == 1)})"
    return repr(value)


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
