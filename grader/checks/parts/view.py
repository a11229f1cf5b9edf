"""A random result is tested through scalar views whose laws are known."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from msgspec import Struct

from grader.checks.failure import AnswerFailure, Call, WrongDraws
from grader.checks.function import StudentFunction
from grader.checks.parts import formula
from grader.checks.parts.discrepancy import comparison, discrepancy, support_text
from grader.checks.parts.wording import value_text
from grader.stats.evidence import Evidence, strongest
from grader.stats.fit import against
from grader.stats.law import Floats, Law


class View(Struct, omit_defaults=True):
    """One number that is worked out from a random result, and the law that it should follow."""

    label: str  # what the formula gives, as a noun: "θ₁", "the draw", "the sum of a row"
    formula: str  # of x, one result; x[0] is its first number
    law: Law
    upto: Law | None = None  # where conventions differ: anything stochastically between `law` and this passes
    using: dict[str, Any] = {}  # the formula's other names
    also: list[Law] = []  # other laws that pass, with the same support

    @property
    def random(self) -> bool:
        """False for a constraint, which has a support and nothing more to test."""
        return len(self.law.cuts) > 0

    def of(self, draws: Floats) -> Floats:
        """This view's value for each row."""
        x = draws.reshape(len(draws), -1).T if draws.ndim > 1 else draws
        with np.errstate(all="ignore"):
            return np.asarray(formula.evaluate(formula.parse(self.formula), {**self.using, "x": x}), dtype=np.float64)

    def possible(self, draws: Floats, function: StudentFunction, call: Call) -> Floats:
        """This view of the draws, all of which must be values that can occur."""
        values, law = self.of(draws), self.law
        support = law if self.upto is None else Law(law.cuts, law.cumulative, law.low, self.upto.high)
        with np.errstate(all="ignore"):
            impossible = support.impossible(values)
        if not impossible.any():
            return values
        first = impossible.argmax()
        what = "NaN (not a number)" if np.isnan(draws[first]).any() else "a result that can't occur"
        detail = (
            f"One result was {value_text([draws[first]])}, so {self.label} was {values[first]:.8g}; "
            f"it must be {support_text(support)}."
        )
        failure = function.failure(call, f"It returned {what}.", detail)
        failure.evidence = WrongDraws(draws, self, None, {})
        raise failure

    def test(self, values: Floats) -> Evidence:
        """The evidence that independent values of this view do not follow its law."""
        ordered = np.sort(values)
        if self.upto is not None:
            return strongest(against(self.law, ordered, "low"), against(self.upto, ordered, "high")).given(1 / 2)
        return min((against(law, ordered) for law in (self.law, *self.also)), key=lambda evidence: evidence.nats)

    def described(self, failure: AnswerFailure, draws: Floats, evidence: Evidence | None = None) -> AnswerFailure:
        """Add to a failure how these draws differ from the law, in words and as bins to draw."""
        values, law = self.of(draws), self.law
        if self.upto is not None and np.median(values) > law.quantiles(np.array(0.5)):
            law = self.upto
        failure.detail += f"\n{discrepancy(self.label, values, law, evidence)}\nChance can't explain a gap that large."
        failure.comparison = comparison(self.label, values, law)
        failure.evidence = WrongDraws(draws, self, evidence, {})
        return failure


def across(views: Sequence[View], values: Sequence[Floats]) -> Evidence:
    """The strongest evidence in any random view, given the values of each. It leans as the first of them does."""
    found = {index: view.test(values[index]) for index, view in enumerate(views) if view.random}
    if not found:
        return Evidence(-math.inf)
    index = max(found, key=lambda index: found[index].nats)
    evidence = found[index].given(1 / len(found))
    evidence.view, evidence.lean = index, next(iter(found.values())).lean
    return evidence
