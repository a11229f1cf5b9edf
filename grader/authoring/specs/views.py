"""Choose the views of a random result for its author: margins, pairs, and summaries of each whole array."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from grader.authoring import laws
from grader.checks.parts.view import View
from grader.sandbox import forms
from grader.sandbox.batches import Form
from grader.stats.law import Floats

MOST_MARGINS = 12  # numbers in an array, past which it is summarised and not taken one by one
MOST_PAIRS = 12
MOST_VIEWS = 80
RESOLUTION = 1e-9  # so that a number which is 0 but for rounding is not held to the reference's rounding

Formula = tuple[str, str]  # a label, and the formula that it names


def views_of(form: Form, pilot: Floats, sample: Floats, noun: str, words: Sequence[str] = ()) -> list[View]:
    """Views that are chosen by the `pilot` draws, with their laws from a `sample` that is independent of those.

    `noun` is "draw" or "result". `words` are the texts that results were seen to hold.
    """
    if sample.ndim == 1:
        return [with_law((f"the {noun}", "x"), sample)]
    rows = pilot.reshape(len(pilot), -1)
    margins: dict[int, str] = {}
    others: list[Formula] = []
    for name, leaf, start, end in _spans(form, noun):
        if leaf.kind == "text":
            others += _texts(name, start, end, words)
        elif leaf.kind == "varying":
            margins |= {start + index: f"the {what} of {name}" for index, what in enumerate(forms.SUMMARIES)}
        elif end - start <= MOST_MARGINS:
            margins |= dict(enumerate(_elements(name, leaf), start))
            others += _totals(name, f"x[{start}:{end}]") if end - start > 2 else ()
        else:
            columns = leaf.shape[-1] if len(leaf.shape) > 1 and leaf.shape[-1] <= MOST_MARGINS else 1
            for column in range(columns):
                label, places = (
                    f"column {column} of {name}" if columns > 1 else name,
                    range(start, end)[column::columns],
                )
                margins |= {places[0]: f"the first of {label}", places[-1]: f"the last of {label}"}
                others += _series(label, places, rows[:, places])
    formulas = [*((label, f"x[{index}]") for index, label in margins.items()), *others, *_pairs(margins, rows)]
    kept = np.unique(np.linspace(0, len(formulas) - 1, MOST_VIEWS).astype(int))
    views = [with_law(formulas[index], sample) for index in kept]
    # Independence is tested on the first view, so that one must not be a constant.
    first = next((view for view in views if np.diff(view.law.cumulative).max() < 0.9), views[0])
    return [first, *(view for view in views if view is not first)]


def state_views(form: Form, name: str, sample: Floats, more: Sequence[Formula]) -> list[View]:
    """Each coordinate of a chain's state, then the mean and SD of each longer array in it, and then `more`."""
    coordinates, wholes = [], []
    for label, leaf, start, end in _spans(form, name, "{}"):
        coordinates += [(one, f"x[{index}]") for index, one in enumerate(_elements(label, leaf), start)]
        if end - start > 2:
            wholes += [
                (f"the mean of {label}", f"mean(x[{start}:{end}])"),
                (f"the SD of {label}", f"sd(x[{start}:{end}])"),
            ]
    return [with_law(formula, sample) for formula in (*coordinates, *more, *wholes)]


def with_law(formula: Formula, sample: Floats) -> View:
    """The view, whose law is that of its values in the sample."""
    view = View(*formula, laws.within(-math.inf, math.inf))
    view.law = laws.sampled(view.of(sample), resolution=RESOLUTION)
    return view


def _spans(form: Form, noun: str, alone: str = "the {}") -> Iterator[tuple[str, Form, int, int]]:
    """Each array's name and form, and where it starts and ends in the row."""
    start = 0
    for path, leaf in forms.leaves(form):
        end = start + forms.width(leaf)
        if end > start:
            yield noun + path if path else alone.format(noun), leaf, start, end
        start = end


def _elements(name: str, leaf: Form) -> list[str]:
    shape = tuple(length for length in leaf.shape if length > 0)
    return [f"{name.removeprefix('the ')}{list(index)}" for index in np.ndindex(shape)] if shape else [name]


def _totals(name: str, x: str) -> Iterator[Formula]:
    yield f"the mean of {name}", f"mean({x})"
    yield f"the SD of {name}", f"sd({x})"
    yield f"the least of {name}", f"min({x})"
    yield f"the greatest of {name}", f"max({x})"


def _series(name: str, places: range, pilot: Floats) -> Iterator[Formula]:
    """A long array may be a sample, a path or a chain. Between them, these see all its numbers and their order."""
    x = f"x[{places.start}:{places.stop}:{places.step}]"
    yield from _totals(name, x)
    yield f"the mean step along {name}", f"mean(abs(diff({x})))"
    close = 1e-9 * float(np.median(np.abs(pilot))) + 1e-12
    yield f"the share of {name} that repeats the number before", f"mean(below(abs(diff({x})), {close!r}))"
    for limit in np.unique(np.quantile(pilot, [0.1, 0.5, 0.9])).tolist():
        limit += 1e-6 * abs(limit) + 1e-9  # clear of a value that many numbers may have
        yield f"the share of {name} up to {limit:.4g}", f"mean(below({x}, {limit!r}))"
    yield f"the second of {name}", f"x[{places[1]}]"
    yield f"the middle one of {name}", f"x[{places[len(places) // 2]}]"


def _texts(name: str, start: int, end: int, words: Sequence[str]) -> Iterator[Formula]:
    for word in words[:MOST_MARGINS]:
        is_word = f"below(abs(x[{start}:{end}] - {forms.code_of(word)!r}), 0.5)"
        yield f"the share of {name} that is {word}", f"mean({is_word})"


def _pairs(margins: dict[int, str], pilot: Floats) -> Iterator[Formula]:
    """For the pairs that go together most, the direction in which they are tightest. For a few, a funnel too."""
    places = [index for index in margins if np.ptp(pilot[:, index]) > 1e-6 * np.abs(pilot[:, index]).max() + 1e-9]
    if len(places := places[:MOST_VIEWS]) < 2:
        return
    x = pilot[:, places]
    centres = np.median(x, axis=0)
    scales = np.abs(x - centres).mean(axis=0)
    correlations = np.corrcoef(np.tanh((x - centres) / scales).T)
    z = [f"((x[{i}] - {c!r}) / {s!r})" for i, c, s in zip(places, centres.tolist(), scales.tolist(), strict=True)]
    for i, j in sorted(combinations(range(len(places)), 2), key=lambda pair: -abs(correlations[pair]))[:MOST_PAIRS]:
        first, second = margins[places[i]], margins[places[j]]
        sign, word = ("-", "difference") if correlations[i, j] > 0 else ("+", "sum")
        yield f"the scaled {word} of {first} and {second}", f"{z[i]} {sign} {z[j]}"
        if len(places) <= 4:
            yield f"scaled {first}, times how far {second} is from its centre", f"{z[i]} * abs({z[j]})"
            yield f"scaled {second}, times how far {first} is from its centre", f"{z[j]} * abs({z[i]})"
