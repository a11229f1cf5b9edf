"""Results that are more than arrays: dicts, pandas objects, nested tuples and text.

A form says where a result's numbers are, and holds none of them. The child reads a result by its form into one row of
numbers, so that labels may come in any order, and every check can treat the result as it does an array.
"""

import hashlib
import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from numbers import Real
from typing import Any

import numpy as np

from grader.sandbox.batches import SIZE, Form
from grader.sandbox.outputs import NotNumbers, as_array, described, parts
from grader.sandbox.values import is_table
from grader.stats.law import Floats

SUMMARIES = ("length", "first number", "last number", "mean", "SD", "least number", "greatest number")
_MOST_NAMED = 8  # labels in a message


def is_plain(value: object) -> bool:
    """Whether it is an array, or a tuple of arrays, and so needs no form."""
    with suppress(NotNumbers):
        return bool(parts(value)) and not _has_labels(value)
    return False


def form_of(value: Any) -> Form:
    """The form of a reference's result. Raises NotNumbers if it holds something that can't be compared."""
    if _is_text(value):
        return Form("text")
    if _is_sequence(value) and not is_table(value) and len(value) and all(isinstance(one, str) for one in value):
        return Form("text", (len(value),))
    if is_table(value) and value.ndim == 1 and list(value.index) == list(range(len(value))):
        with suppress(NotNumbers):
            return Form("column", as_array(value).shape)
        if all(isinstance(one, str) for one in value):
            return Form("text", (len(value),))
    elif (labelled := _by_label(value)) is not None:
        return Form("labelled", parts=[form_of(part) for part in labelled.values()], labels=list(labelled))
    has_parts = isinstance(value, tuple) and any(map(_is_sequence, value))
    if not (has_parts or _has_labels(value)):
        with suppress(NotNumbers):
            return Form("numbers", as_array(value).shape)
    if not _is_sequence(value):
        raise NotNumbers(described(value))
    return Form("sequence", parts=[form_of(part) for part in value])


def leaves(form: Form, path: str = "") -> Iterator[tuple[str, Form]]:
    """Each array or text in it, in the order of the row, with the subscripts that reach it."""
    if form.kind in ("labelled", "sequence"):
        for label, part in zip(form.labels or range(len(form.parts)), form.parts, strict=True):
            yield from leaves(part, f"{path}[{label}]")
    else:
        yield path, form


def width(form: Form) -> int:
    """How many numbers a result makes, or one draw does if the form has a size."""
    return sum(len(SUMMARIES) if leaf.kind == "varying" else abs(math.prod(leaf.shape)) for _, leaf in leaves(form))


def names(form: Form) -> list[str]:
    """The subscripts that reach each number of the row."""
    return [
        path + (str(list(index)) if index else "") for path, leaf in leaves(form) for index in np.ndindex(leaf.shape)
    ]


def flattened(value: object, form: Form, size: int = 1, words: list[str] | None = None) -> Floats:
    """A result's numbers as one row, or as a row for each of `size` draws. Its text is added to `words`."""
    found: list[Floats] = []
    _read(value, form, "", size, found, [] if words is None else words)
    return np.concatenate(found, axis=-1) if found else np.empty(0)


def refilled(example: Any, numbers: Iterator[float]) -> Any:
    """A state of the same types and shapes as the example, which holds these numbers."""
    if isinstance(example, dict):
        return {label: refilled(part, numbers) for label, part in example.items()}
    if isinstance(example, tuple | list):
        return type(example)([refilled(part, numbers) for part in example])
    whole = np.asarray(example).dtype.kind in "biu"
    if not np.ndim(example):
        number = next(numbers)
        return int(number) if whole and number.is_integer() else number
    array = np.fromiter(numbers, np.float64, example.size).reshape(example.shape)
    if is_table(example):
        return example * 0 + array
    return array.astype(example.dtype) if whole and (array == np.rint(array)).all() else array


def code_of(word: str) -> float:
    """The whole number that stands for a text in a row."""
    return float(int.from_bytes(hashlib.blake2b(word.encode(errors="replace"), digest_size=6).digest()))


def _read(value: Any, form: Form, path: str, size: int, found: list[Floats], words: list[str]) -> None:
    if form.kind == "labelled":
        labelled = _by_label(value)
        if labelled is None or labelled.keys() != set(form.labels):
            what = described(value) if labelled is None else f"the labels {_listed(list(labelled))}"
            raise _misread(what, path, f"the labels must be {_listed(form.labels)}")
        for label, part in zip(form.labels, form.parts, strict=True):
            _read(labelled[label], part, f"{path}[{label}]", size, found, words)
    elif form.kind == "sequence":
        if not _is_sequence(value) or len(value) != len(form.parts):
            raise _misread(described(value), path, f"there must be {len(form.parts)} parts")
        for index, (each, part) in enumerate(zip(value, form.parts, strict=True)):
            _read(each, part, f"{path}[{index}]", size, found, words)
    elif form.kind == "text":
        texts = list(_in_order(value, path)) if form.shape and _is_sequence(value) else [value]
        if not all(map(_is_text, texts)):
            raise _misread(described(value), path, "it must be text")
        words += (new := [_word(text) for text in texts])
        found.append(_fitted(np.array([code_of(word) for word in new]), form, path, size))
    elif form.kind == "varying":
        found.append(_summaries(as_array(value)))
    else:
        found.append(_fitted(as_array(_in_order(value, path) if form.kind == "column" else value), form, path, size))


def _fitted(array: Floats, form: Form, path: str, size: int) -> Floats:
    shape = tuple(size if length == SIZE else length for length in form.shape)
    if array.shape != shape and not array.size == math.prod(shape) == 1:
        due = f"its shape must be {shape}" if shape else "it must be one number"
        raise _misread(f"an array of shape {array.shape}" if array.shape else "one number", path, due)
    if SIZE not in form.shape:
        return array.flatten()
    return np.moveaxis(array.reshape(shape), form.shape.index(SIZE), 0).reshape(size, -1)


def _in_order(value: Any, path: str) -> Any:
    """A Series that is labelled 0, 1, 2…, in the order of its labels. An array has those labels already."""
    if not (is_table(value) or isinstance(value, Mapping)):
        return value
    labelled = _by_label(value) or {}
    due = [str(index) for index in range(len(labelled))]
    if labelled.keys() != set(due):
        raise _misread(f"the labels {_listed(list(labelled))}", path, f"the labels must be {_listed(due)}")
    return [labelled[label] for label in due]


def _summaries(array: Floats) -> Floats:
    x = array.ravel() if array.size else np.zeros(1)
    return np.array([len(np.atleast_1d(array)), x[0], x[-1], x.mean(), x.std(), x.min(), x.max()])


def _by_label(value: Any) -> dict[str, Any] | None:
    """A dict's values, a Series' numbers or a DataFrame's columns, by their labels as Python writes them."""
    if not (isinstance(value, Mapping) or is_table(value)):
        return None
    labelled = {_label(label): part for label, part in value.items()}
    if len(labelled) != len(value.keys()):
        raise NotNumbers("a result in which a label is used twice")
    return labelled


def _label(label: Any) -> str:
    if isinstance(label, tuple):
        return f"({', '.join(map(_label, label))})"
    if isinstance(label, Real | np.bool_):
        return f"{float(label):.12g}"
    return repr(str(label))


def _word(value: Any) -> str:
    if isinstance(value, set | frozenset):
        return f"{{{', '.join(sorted(map(_label, value)))}}}"
    return "None" if value is None else repr(str(value))


def _is_text(value: object) -> bool:
    """None and sets count too: like text, they are either the same or not."""
    return value is None or isinstance(value, str | set | frozenset)


def _is_sequence(value: Any) -> bool:
    return isinstance(value, tuple | list) or (getattr(value, "ndim", 0) >= 1 and hasattr(value, "__len__"))


def _has_labels(value: object) -> bool:
    if isinstance(value, tuple | list):
        return any(_has_labels(part) for part in value if type(part) is not float)
    return isinstance(value, Mapping) or is_table(value)


def _listed(labels: Sequence[str]) -> str:
    shown = [label[:30] for label in labels[:_MOST_NAMED]]
    return ", ".join([*shown, "…"] if len(labels) > _MOST_NAMED else shown) or "(none)"


def _misread(what: str, path: str, due: str) -> NotNumbers:
    return NotNumbers(f"{what} at result{path} ({due})" if path else f"{what} ({due})")
