"""The recipe for a plot, and the marks that it can ask for."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtri

from grader.authoring.builder import CheckBuilder
from grader.authoring.exercise import Spec
from grader.authoring.inputs.cases import Inputs
from grader.checks.parts.features import Curve, Histogram, Quantiles
from grader.checks.plots import Plots
from grader.sandbox.values import Slot
from grader.stats.law import Floats

CASES = 4
SECONDS = 5.0
REFINEMENTS = 20


def plots(marks: Callable[..., Sequence[Histogram | Curve | Quantiles]], inputs: Inputs) -> Spec:
    """The function draws every one of `marks(…)` on its argument `ax`, and may draw more."""

    def build(builder: CheckBuilder) -> Iterator[Plots]:
        for index, case in enumerate(builder.cases(inputs, CASES)):
            packed, due = builder.pack(case, Slot.AXES), list(builder.call(marks, case))
            yield Plots(seconds_per_call=SECONDS, case=packed, marks=due, leads=index == 0)

    return Spec(
        build, "Only the data drawn on `ax` counts, whichever matplotlib calls draw it.", SECONDS, inputs=[inputs]
    )


def histogram(values: ArrayLike, *, min_bins: int = 5) -> Histogram:
    return Histogram(_floats(values), min_bins)


def curve(
    label: str, function: Callable[[Floats], ArrayLike], low: float, high: float, *, span: tuple[float, float]
) -> Curve:
    """Compared wherever it is drawn between `low` and `high`. It must be drawn at least across `span`."""
    x = np.linspace(low, high, 1001)
    for _ in range(REFINEMENTS):  # halve each step over which a straight line won't do
        y, middles = _floats(function(x)), (x[1:] + x[:-1]) / 2
        rough = np.abs(_floats(function(middles)) - (y[1:] + y[:-1]) / 2) > 1e-4 * np.abs(y).max()
        if not rough.any():
            break
        x = np.union1d(x, middles[rough])
    return Curve(label, x, _floats(function(x)), (float(span[0]), float(span[1])))


def qq(*, x: ArrayLike, y: ArrayLike) -> Quantiles:
    """Quantiles of the sample y, upwards, against those of the sample x."""
    return Quantiles(_floats(x), _floats(y))


def normal_qq(values: ArrayLike) -> Quantiles:
    """Quantiles of the values, upwards, against the standard normal's."""
    return qq(x=ndtri(np.linspace(1e-15, 1 - 1e-15, 4097)), y=values)


def _floats(values: ArrayLike) -> Floats:
    return np.asarray(values, dtype=np.float64)
