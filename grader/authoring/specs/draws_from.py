"""Recipes for independent random results."""

import ast
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from grader.authoring import laws
from grader.authoring.builder import CheckBuilder
from grader.authoring.exercise import Spec
from grader.authoring.inputs.cases import Arguments, Inputs
from grader.authoring.inputs.strategies import integers
from grader.checks.draws_from import DrawsFrom, Probe
from grader.checks.parts import formula
from grader.checks.parts.view import View
from grader.errors import UserError
from grader.sandbox.outputs import parts
from grader.sandbox.values import Slot
from grader.stats.law import Law

CASES = 16
SHARED_SIZES = 4  # past this many generated cases, each gets a quarter of n, and more only if it looks suspicious
SMALL_SIZE, SMALL_CALLS, SMALL_CASES = 10, 200, 2  # many small calls show dependence across a call
SECONDS = 0.005  # a frozen scipy distribution takes about half a millisecond to build, and a draw may build several

LawOf = Callable[..., Law | Sequence[View]]


def view(
    label: str, formula: str, law: Law, *, upto: Law | None = None, also: Sequence[Law] = (), **using: object
) -> View:
    """A scalar function of one result `x`, and its law. The formula may also name the call's arguments and `using`.

    Where conventions differ, anything stochastically between `law` and `upto` passes, or else any law in `also`.
    """
    return View(label, formula, law, upto, using, list(also))


def joint_views(points: ArrayLike, weights: ArrayLike, labels: Sequence[str]) -> list[View]:
    """For a vector of whole numbers with finitely many values: each coordinate, each pair, and the whole."""
    x = np.asarray(points, dtype=np.float64)
    views = [view(label, f"x[{i}]", laws.finite(x[:, i], weights)) for i, label in enumerate(labels)]
    views.sort(key=lambda one: not one.random)
    for i, j in combinations(range(len(labels)), 2) if len(labels) > 2 else ():
        views.append(view(f"{labels[i]} − {labels[j]}", f"x[{i}] - x[{j}]", laws.finite(x[:, i] - x[:, j], weights)))
    places = (10 ** len(str(int(np.ptp(x))))) ** np.arange(len(labels), dtype=np.float64)[::-1]
    total = view("the total", "sum(x)", laws.finite(x.sum(axis=1), weights))
    return [
        *views,
        total,
        view("the result read as digits", "dot(places, x)", laws.finite(x @ places, weights), places=places),
    ]


def draws_from(
    law: LawOf, inputs: Inputs, *, n: int, seconds: float = SECONDS, largest_size: int | None = None
) -> Spec:
    """A sampler. `law(…)` gives the law of a scalar draw, or the views of a vector. A pinned case begins with n draws.

    If the function has a `size` that the inputs leave out, that is how many draws one call returns: at most
    `largest_size`, which is 2n by default.
    """
    summary = "Its draws do not follow the right law."
    spec = _spec(law, inputs, n, seconds, "the draw", summary, "draw", largest_size or 2 * n)
    if largest_size:
        spec.inputs = [replace(inputs, ranges={**inputs.ranges, "size": integers(1, largest_size)})]
    return spec


def moves_like(law: LawOf, inputs: Inputs, *, n: int, seconds: float = SECONDS) -> Spec:
    """A dictated kernel. The inputs fix the start, and `law(…)` is that of the next state."""
    return _spec(law, inputs, n, seconds, "the next state", "Its moves do not follow the right transition law.", "call")


def estimates(law: LawOf, inputs: Inputs, *, n: int, seconds: float = 0.25) -> Spec:
    """A Monte Carlo estimate. The inputs fix its `size`, and `law(…)` is that of the estimate over n calls."""
    return _spec(
        law, inputs, n, seconds, "the estimate", "Over many calls, its estimates do not vary as they should.", "call"
    )


def _spec(
    law: LawOf, inputs: Inputs, n: int, seconds: float, label: str, summary: str, unit: str, largest_size: int = 1
) -> Spec:
    def probe(builder: CheckBuilder, case: Arguments, draws: int) -> Probe:
        found = builder.call(law, case)
        views = [completed(one, case) for one in ([view(label, "x", found)] if isinstance(found, Law) else found)]
        shape, size_axis = _layout(builder, case)
        return Probe(
            builder.pack(case, Slot.SIZE), shape, views, math.ceil(draws * builder.effort), size_axis, largest_size
        )

    def build(builder: CheckBuilder) -> Iterator[DrawsFrom]:
        cases, pinned = builder.cases(inputs, CASES), len(inputs.pinned)
        generated = len(cases) - pinned
        each = n if generated <= SHARED_SIZES else max(n // SHARED_SIZES, 2)
        probes = [probe(builder, case, n if index < pinned else each) for index, case in enumerate(cases)]
        leading = SMALL_CASES if generated > SHARED_SIZES else 1
        # The corners come first, so the second half of twice as many cases fills the gaps between those above.
        twice = replace(inputs, pinned=(), count=2 * generated // builder.breadth)
        more = builder.cases(twice, 0)[generated:] if inputs.varies else []
        reserve = [probe(builder, case, each) for case in more]
        reserve += small_calls([*probes[leading:], *reserve], each)
        probes += small_calls(probes[:leading], n)
        yield DrawsFrom(seconds_per_call=seconds, probes=probes, summary=summary, reserve=reserve)

    return Spec(build, "", seconds, unit, [inputs])


def small_calls(probes: list[Probe], n: int) -> list[Probe]:
    """These probes again, with many small calls, in which dependence across a call shows."""
    draws = min(SMALL_SIZE * SMALL_CALLS, max(n // 2, 2 * SMALL_SIZE))
    sized = [probe for probe in probes if probe.size_axis is not None and probe.size > SMALL_SIZE]
    return [msgspec.structs.replace(probe, n=draws, size=SMALL_SIZE) for probe in sized]


def completed(view: View, case: Arguments) -> View:
    """The view, with the arguments that its formula names."""
    names = {node.id for node in ast.walk(formula.parse(view.formula)) if isinstance(node, ast.Name)} - {"x"}
    return msgspec.structs.replace(view, using={name: case[name] for name in sorted(names & set(case))} | view.using)


def _layout(builder: CheckBuilder, case: Arguments) -> tuple[tuple[int, ...], int | None]:
    """The shape of one draw, and the axis that `size` runs along."""

    def shape(**size: Any) -> tuple[int, ...]:
        first, *others = parts(builder.call(builder.reference, case, **size))
        if others:
            raise UserError(f"the result of `{builder.name}` is not one regular array. Check it with like_reference.")
        return first.shape

    if "size" in case or "size" not in builder.parameters:
        return shape(), None
    two, three = shape(size=2), shape(size=3)
    axis = [a == b for a, b in zip(two, three, strict=True)].index(False)
    return two[:axis] + two[axis + 1 :], axis
