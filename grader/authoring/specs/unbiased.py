"""The recipe for an estimator whose method is free."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.authoring.builder import CheckBuilder
from grader.authoring.exercise import Spec
from grader.authoring.inputs.cases import Arguments, Inputs
from grader.authoring.specs.like_reference import CALL_SECONDS, WORK, work_at
from grader.checks.unbiased import Estimand, Unbiased
from grader.errors import UserError
from grader.sandbox import forms
from grader.sandbox.outputs import NotNumbers

CASES = 6
FEWEST, MOST = 100, 1000  # calls in the first sample at one case
REFERENCE_CALLS = 4  # times that sample


def unbiased(
    inputs: Inputs,
    *,
    truth: Callable[..., Any] | None = None,
    error: float | Callable[..., Any] | None = None,
    times: float = 3,
    bias: float = 0.15,
    seconds: float = CALL_SECONDS,
) -> Spec:
    """Any estimator passes whose root mean squared error is within a bound, and whose bias is a small share of that.

    What is estimated is `truth(…)`, or else the reference's mean. The bound on each number of the result is `error`,
    or else so many `times` the reference's own error. The bias may be the share `bias` of the bound, plus twice the
    reference's own.
    """

    def read(builder: CheckBuilder, value: Any, case: Arguments, estimand: Estimand) -> Any:
        found = builder.call(value, case) if callable(value) else value
        try:
            return float(found) if np.isscalar(found) else forms.flattened(found, estimand.form)  # type: ignore[arg-type]
        except NotNumbers as description:
            raise UserError(
                f"`truth` and `error` must look like a result of `{builder.name}`, not {description}."
            ) from None

    def estimand(builder: CheckBuilder, case: Arguments, work: float) -> Estimand:
        packed = builder.pack(case)
        form = builder.form_of(builder.watch(packed, 1).results[0])
        n = math.ceil(min(max(work / work_at(builder, packed), FEWEST), MOST) * builder.effort)
        labels = [f"result{name}" if name else "the estimate" for name in forms.names(form)]
        zeros = np.zeros(len(labels))
        found = Estimand(packed, form, labels, zeros, zeros + 1, zeros, n)
        if truth is not None and error is not None:
            found.truth, found.bound = (zeros + read(builder, one, case, found) for one in (truth, error))
            found.bias = zeros + bias
        else:
            estimates = found.errors(builder.function("sample"), REFERENCE_CALLS * n)
            found.truth = estimates.mean(axis=0) if truth is None else zeros + read(builder, truth, case, found)
            errors = estimates - found.truth
            bound = times * np.sqrt((errors**2).mean(axis=0)) if error is None else read(builder, error, case, found)
            found.bound = np.maximum(bound, 1e-6 * np.abs(found.truth) + 1e-10)
            found.bias = bias + 2 * np.abs(errors.mean(axis=0)) / found.bound
        return found

    def build(builder: CheckBuilder) -> Iterator[Unbiased]:
        cases = builder.cases(inputs, CASES)
        work = WORK * builder.breadth / len(cases)
        yield Unbiased(seconds_per_call=seconds, estimands=[estimand(builder, case, work) for case in cases])

    if error is None:
        bound = f"{times:g} times that of the plain method"
    else:
        bound = "the bound that is stated" if callable(error) else f"{error:g}"
    note = (
        f"Any method passes whose root mean squared error is at most {bound}, and whose bias is at most "
        f"{bias:.0%} of that."
    )
    return Spec(build, note, seconds, inputs=[inputs])
