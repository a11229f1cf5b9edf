"""Recipes for deterministic results."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from grader.authoring.builder import CheckBuilder
from grader.authoring.exercise import Spec
from grader.authoring.inputs.cases import Arguments, Inputs
from grader.authoring.inputs.ranges import Rows, Vectors
from grader.authoring.inputs.spread import complexity
from grader.authoring.inputs.strategies import range_of
from grader.checks.matches import Matches
from grader.checks.near_optimum import NearOptimum
from grader.checks.proportional import Proportional
from grader.errors import UserError
from grader.sandbox import forms
from grader.sandbox.outputs import parts
from grader.stats.law import Floats

CASES, GROUPS, OPTIMA = 120, 40, 16  # generated for `matches`, `proportional` and `near_optimum`
SECONDS = 0.25
ANGLES = 96

Function = Callable[..., Any]


def matches(
    inputs: Inputs,
    *,
    rtol: float = 1e-6,
    atol: float = 1e-10,
    expected: Function | None = None,
    also: Sequence[Function] = (),
    between: Function | None = None,
    seconds: float = SECONDS,
) -> Spec:
    """The result equals the reference's, or `expected`'s.

    Where the stub names no convention, each number may instead equal that of a function in `also`, or lie within
    the pair of results (low, high) that `between` returns.
    """

    def build(builder: CheckBuilder) -> Iterator[Matches]:
        cases = sorted(builder.cases(inputs, math.ceil(CASES * builder.effort)), key=complexity)
        returned = [builder.call(expected or builder.reference, case) for case in cases]
        if all(result is None for result in returned):
            raise UserError(f"`{builder.name}` returns nothing. Have it return its answer, and not print it.")
        labelled = [] if all(map(forms.is_plain, returned)) else [builder.form_of(result) for result in returned]
        words: list[str] = []

        def read(each: Sequence[Any]) -> list[list[Floats]]:
            if not labelled:
                return [parts(result) for result in each]
            return [[forms.flattened(result, form, words=words)] for result, form in zip(each, labelled, strict=True)]

        results = read(returned)
        main = _flat(results)
        bands = [(main, main)]
        for other in also:
            values = _flat(read([builder.call(other, case) for case in cases]))
            bands.append((values, values))
        if between:
            low, high = zip(*(builder.call(between, case) for case in cases), strict=True)
            bands.append((_flat(read(low)), _flat(read(high))))
        lows, highs = np.array(bands).transpose(1, 0, 2)

        def slack(values: Floats) -> Floats:
            is_text = np.isin(values, [forms.code_of(word) for word in set(words)])
            return np.where(np.isfinite(values) & ~is_text, atol + rtol * np.abs(values), 0)

        yield Matches(
            seconds_per_call=seconds,
            cases=[builder.pack(case) for case in cases],
            shapes=[[part.shape for part in result] for result in results],
            likeness=max(rtol, 1e-6),
            varies=inputs.varies,
            forms=labelled,
            words=sorted(set(words)),
            expected=main,
            lows=lows - slack(lows),
            highs=highs + slack(highs),
        )

    bounds = [f"{kind} {bound:g}" for kind, bound in (("a relative", rtol), ("an absolute", atol)) if bound]
    return Spec(build, f"Tolerance: {' plus '.join(bounds) or 'none'}.", seconds, inputs=[inputs])


def proportional(inputs: Inputs, *, over: str, log: bool = False, rtol: float = 1e-6) -> Spec:
    """The result equals the reference's up to a positive factor (or, with `log`, a term) that is free of `over`.

    In each case the input `over` is a sequence, of one length in all cases. Each call gets one of its elements.
    """

    def build(builder: CheckBuilder) -> Iterator[Proportional]:
        groups = sorted(builder.cases(inputs, GROUPS), key=complexity)
        cases = [{**group, over: point} for group in groups for point in _points(group[over])]
        values = np.reshape([builder.call(builder.reference, case) for case in cases], (len(groups), -1))
        check = Proportional(
            seconds_per_call=SECONDS,
            cases=[builder.pack(case) for case in cases],
            shapes=[[()]] * len(cases),
            expected=values,
            scale="log" if log else "linear",
            tolerance=rtol,
        )
        check.expected = check.relative(values)
        yield check

    points = range_of(inputs.ranges.get(over))
    element = points.elements if isinstance(points, Vectors) else points.row if isinstance(points, Rows) else None
    pinned = tuple({**case, over: point} for case in inputs.pinned for point in case[over])
    each = replace(inputs, ranges={**inputs.ranges, over: element}, pinned=pinned)
    return Spec(
        build,
        f"Any {'added term' if log else 'positive factor'} that is free of `{over}` passes.",
        SECONDS,
        inputs=[each],
    )


def near_optimum(objective: Function, inputs: Inputs, *, within: float, seconds: float = 1.0) -> Spec:
    """The result, two numbers, brings `objective(point, …)` to `within` of its maximum, which the reference finds.

    The objective must fall steadily away from there, and take `point` as a 2 × n array as well as a pair.
    """

    def build(builder: CheckBuilder) -> Iterator[NearOptimum]:
        cases = sorted(builder.cases(inputs, OPTIMA), key=complexity)
        best = np.array([builder.call(builder.reference, case) for case in cases], dtype=np.float64)
        if best.shape[1:] != (2,):
            raise UserError(
                f"near_optimum is for two parameters, and `{builder.name}` returns {best[0].size}. Use "
                "matches(inputs, rtol=1e-3), or have the function return the objective's best value."
            )
        regions = [_region(builder, objective, case, point, within) for case, point in zip(cases, best, strict=True)]
        yield NearOptimum(
            seconds_per_call=seconds,
            cases=[builder.pack(case) for case in cases],
            shapes=[[(2,)]] * len(cases),
            likeness=0.01,
            varies=inputs.varies,
            best=best,
            whitening=np.array([whitening for whitening, _ in regions]),
            radii=np.array([radii for _, radii in regions]),
            within=within,
        )

    return Spec(build, f"Tolerance: the objective within {within:g} of its best.", seconds, inputs=[inputs])


def _region(
    builder: CheckBuilder, objective: Function, case: Arguments, best: Floats, within: float
) -> tuple[Floats, Floats]:
    """A map under which the near-optimal region is about round, and the region's radius at each angle there."""

    def fall(offsets: Floats) -> Floats:
        values = builder.call(objective, case, point=best[:, None] + np.column_stack([np.zeros(2), offsets]))
        falls: Floats = values[0] - values[1:]
        return falls

    step = 1e-4 * np.abs(best) + 1e-12
    moves = np.array([[1, -1, 0, 0, 1, -1], [0, 0, 1, -1, 1, -1]]) * step[:, None]
    first, second, both = fall(moves).reshape(3, 2).sum(axis=1)
    mixed = (both - first - second) / 2
    whitening = np.linalg.cholesky(np.array([[first, mixed], [mixed, second]]) / np.outer(step, step) / (2 * within)).T
    angles = np.linspace(-np.pi, np.pi, ANGLES, endpoint=False)
    directions = np.linalg.solve(whitening, [np.cos(angles), np.sin(angles)])
    if fall(0.1 * directions).min() < -within / 100:
        raise UserError(f"`{builder.reference.__name__}` does not find its objective's maximum")
    inside, outside = np.zeros(ANGLES), np.full(ANGLES, 4.0)
    for _ in range(14):
        middle = (inside + outside) / 2
        with np.errstate(all="ignore"):
            near = fall(middle * directions) <= within
        inside, outside = np.where(near, middle, inside), np.where(near, outside, middle)
    return whitening, outside * 1.002  # covers the interpolation between angles


def _points(values: Any) -> Any:
    """The elements of a sequence, with numbers as Python's own."""
    return values.tolist() if isinstance(values, np.ndarray) and values.ndim == 1 else values


def _flat(results: Sequence[list[Floats]]) -> Floats:
    return np.concatenate([part.ravel() for result in results for part in result])
