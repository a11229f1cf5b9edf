"""An estimator whose method is free: its error must be within a bound, and its bias a small part of that.

Right estimators have different laws, so no one law is tested. The null is that each number's mean squared error is at
most the square of its bound, and its bias at most what is allowed. Calls are independent, and under that null every
bet in stats/means.py is fair or worse, however heavy the errors' tails are. Capping a squared error only lowers it.
"""

import math
from typing import ClassVar

import numpy as np
from msgspec import Struct, structs

from grader.checks.check import Check, Trace
from grader.checks.failure import AnswerFailure, Call
from grader.checks.function import StudentFunction
from grader.checks.parts import averages
from grader.sandbox.batches import Form
from grader.stats import means
from grader.stats.evidence import Evidence, strongest
from grader.stats.law import Floats
from grader.stats.sequential import Search

WILD = 5  # bounds, beyond which an error counts as no larger


class Estimand(Struct):
    """What is to be estimated at one input. Each array has an entry for each number of the result."""

    case: bytes
    form: Form
    labels: list[str]
    truth: Floats
    bound: Floats  # on the root mean squared error
    bias: Floats  # that is allowed, as a share of the bound
    n: int  # calls in the first sample

    def errors(self, function: StudentFunction, calls: int) -> Floats:
        """A row for each call, in units of the bound."""
        estimates = function.repeat(self.case, calls, self.truth.shape, form=self.form)
        if not np.isfinite(estimates).all():
            raise function.failure(Call(self.case), "It returned NaN (not a number) or infinity.", code="nan")
        with np.errstate(over="ignore"):
            return np.asarray(((estimates - self.truth) / self.bound).clip(-1e100, 1e100))


class _Errors:
    """The errors seen so far at one input."""

    def __init__(self, estimand: Estimand, function: StudentFunction) -> None:
        self._estimand, self._function = estimand, function
        self._rows = np.empty((0, len(estimand.truth)))

    def look(self, count: int) -> Evidence:
        """Call until there are so many estimates, and test them."""
        if count > len(self._rows):
            self._rows = np.vstack([self._rows, self._estimand.errors(self._function, count - len(self._rows))])
        rows, allowed = self._rows, self._estimand.bias
        size, worst = means.best_bet(means.above_zero(np.minimum(rows**2, WILD**2) - 1, -1.0))
        bias, column = means.best_bet(np.hstack([means.biased_upward(sign * rows, allowed) for sign in (1, -1)]))
        found = Evidence(size, "spread", view=worst), Evidence(bias, "centre", view=column % rows.shape[1])
        return strongest(*found).given(1 / 2)

    def failure(self, evidence: Evidence) -> AnswerFailure:
        """The evidence in words. A large error is put down to bias if that is most of it."""
        estimand, index = self._estimand, evidence.view
        errors, bound, truth = self._rows[:, index], estimand.bound[index], estimand.truth[index]
        subject = f"Over {len(errors):,} calls, {estimand.labels[index]}"
        bias, size = float(errors.mean()), math.sqrt((errors**2).mean())
        if abs(bias) > size / 2 or size <= 1:
            summary = "Its estimates are biased."
            detail = (
                f"{subject} averages {truth + bias * bound:.5g}. It should average {truth:.5g}, "
                f"give or take {estimand.bias[index] * bound:.2g}."
            )
        else:
            summary = "Its estimates are too far from the truth."
            detail = (
                f"{subject} is off {truth:.5g} by {size * bound:.3g} (root mean square); at most {bound:.3g} passes."
            )
        return self._function.failure(Call(estimand.case), summary, f"{detail}\nChance can't explain a gap that large.")


class Unbiased(Check, kw_only=True):
    """A search of many inputs for one at which the estimates are biased, or too far from the truth."""

    is_random: ClassVar[bool] = True

    estimands: list[Estimand]

    def every_case(self) -> list[bytes]:
        return [estimand.case for estimand in self.estimands]

    def first_look(self, function: StudentFunction) -> None:
        self.estimands[0].errors(function, 1)

    def judge(self, function: StudentFunction) -> None:
        self.first_look(function)
        samples, sizes = [_Errors(one, function) for one in self.estimands], [one.n for one in self.estimands]
        search = Search([sample.look for sample in samples], sizes, function.alpha)
        if evidence := search.glance(0, min(sizes[0], 16)):
            raise samples[0].failure(evidence)
        if found := search.run(function.progress):
            raise samples[found[0]].failure(found[1])

    def narrowed(self, failure: AnswerFailure) -> Check:
        estimands = [one for one in self.estimands if failure.call and one.case == failure.call.case]
        return structs.replace(self, estimands=estimands) if estimands else self

    def observe(self, function: StudentFunction) -> Trace:
        errors = [np.arcsinh(estimand.errors(function, estimand.n)) for estimand in self.estimands[:3]]
        return averages.trace_of([np.hstack([rows, np.abs(rows)]) for rows in errors])

    def misfit(self, observed: Trace, remembered: Trace) -> float:
        return averages.misfit(observed, remembered)
