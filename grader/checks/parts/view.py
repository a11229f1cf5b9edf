"""A random result is tested through scalar views whose laws are known."""

from typing import Any

import numpy as np
from msgspec import Struct

from grader.checks.failure import AnswerFailure
from grader.checks.parts import formula
from grader.checks.parts.evidence import comparison, discrepancy, support_text
from grader.checks.parts.wording import value_text
from grader.stats.law import Floats, Law


class View(Struct, omit_defaults=True):
    label: str  # what the formula gives, as a noun: "θ₁", "the draw", "the sum of a row"
    formula: str  # of x, one result; x[0] is its first number
    law: Law
    upto: Law | None = None  # where conventions differ: anything stochastically between `law` and this passes
    using: dict[str, Any] = {}  # the formula's other names

    @property
    def random(self) -> bool:
        """False for a constraint, which has a support and nothing more to test."""
        return len(self.law.cuts) > 0

    def of(self, draws: Floats) -> Floats:
        x = draws.reshape(len(draws), -1).T if draws.ndim > 1 else draws
        with np.errstate(all="ignore"):
            return np.asarray(formula.evaluate(formula.parse(self.formula), {**self.using, "x": x}), dtype=np.float64)

    def possible(self, draws: Floats, call: str) -> Floats:
        """This view of the draws, all of which must be values that can occur."""
        values = self.of(draws)
        support = (
            self.law if self.upto is None else Law(self.law.cuts, self.law.cumulative, self.law.low, self.upto.high)
        )
        with np.errstate(all="ignore"):
            impossible = support.impossible(values)
        if not impossible.any():
            return values
        first = impossible.argmax()
        what = "NaN (not a number)" if np.isnan(draws[first]).any() else "a result that can't occur"
        lines = [
            f"Call: {call}",
            f"One result was {value_text([draws[first]])}, so {self.label} was {values[first]:.8g}; "
            f"it must be {support_text(support)}.",
        ]
        raise AnswerFailure(f"It returned {what}.", "\n".join(lines))

    def test(self, values: Floats, rng: np.random.Generator) -> tuple[float, Floats | None]:
        """The p-value, and the values' normal scores if their law is known exactly."""
        from grader.stats import exact  # scipy.special is slow to import, and value checks don't need it

        jitter = rng.random(len(values))
        u = self.law.uniforms(values, jitter)
        if self.upto is not None:
            too_small = exact.not_too_large(np.minimum(1 - u, 1 - 1e-16))
            return 2 * min(too_small, exact.not_too_large(self.upto.uniforms(values, jitter))), None
        z = exact.normal_scores(u)
        return exact.uniformity(u, z), z

    def failure(self, summary: str, values: Floats, context: str) -> AnswerFailure:
        law = self.law
        if self.upto is not None and np.median(values) > law.quantiles(np.array(0.5)):
            law = self.upto
        lines = [context, discrepancy(self.label, values, law), "Chance can't explain a gap that large."]
        return AnswerFailure(summary, "\n".join(lines), comparison=comparison(self.label, values, law))
