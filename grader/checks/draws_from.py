"""Independent results with a known law: a sampler's draws, a kernel's moves, or a Monte Carlo estimate."""

import math
from typing import ClassVar

import numpy as np
from msgspec import Struct, field, structs

from grader.checks.check import Check, Trace
from grader.checks.failure import AnswerFailure, Call, WrongDraws
from grader.checks.function import StudentFunction
from grader.checks.parts import likeness
from grader.checks.parts.view import View, across
from grader.sandbox.batches import Form
from grader.stats.dependence import dependence
from grader.stats.evidence import Evidence, strongest
from grader.stats.law import Floats
from grader.stats.sequential import SUSPICIOUS, Search

FIRST_SIZES = (7, 1, 2, 3)  # tiny, so that an endless loop or a wrong shape is met at once
LEADING = 3  # probes, on which a first look is taken and a failed function is compared with registered mistakes
GLANCE = 300  # draws at each of them in a first look, at most
FEW_PROBES = 5
DEEPER = 3  # times the draws, for a function whose code has thresholds
DEPENDENCE_SHARE = 0.15  # of the level
MOST_DRAWS = 200_000  # at one probe, past which its sample is not doubled again
DIAGNOSIS_DRAWS = 1200  # at each leading probe, at most

SELF_SEEDED = (
    "If the function seeds a generator, as in np.random.seed(1) or default_rng(1), every call repeats the same "
    "numbers. Draw from the `rng` that is passed in."
)
_DEPENDENT = "Its results are not independent of each other."
_DEPENDENCE = {
    "pairs": "They repeat or predict each other far more than chance allows.",
    "pool": "One call repeats its own values, as if it drew them from a small pool.",
    "totals": "The totals of whole calls do not vary as those of independent draws do. Does a call fix how many draws "
    "of each kind it makes, or share one random number among them?",
}
_PATTERNS = {
    "constant": ("It gave the same result every time, where results should be random.", SELF_SEEDED),
    "repeats": ("Two calls gave exactly the same draws.", SELF_SEEDED),
    "sorted": (_DEPENDENT, "They came back sorted. Return them in the order drawn."),
    "one draw": (_DEPENDENT, "All the draws of one call are equal. Make a fresh draw for each."),
}


class Probe(Struct):
    """One input at which the law is tested."""

    case: bytes
    shape: tuple[int, ...]  # of one draw
    views: list[View]
    n: int  # draws in its first sample
    size_axis: int | None = None  # where a call's `size` draws lie in its result; None if a call makes one
    size: int = 1  # the most draws to ask of one call
    form: Form | None = None  # by which a result is read, unless it is one array

    def calls(self, function: StudentFunction, times: int, size: int) -> Floats:
        """The results of so many calls, with a row for each call and a column for each of its draws."""
        if self.size_axis is None:
            return function.repeat(self.case, times * size, self.shape, form=self.form).reshape(-1, 1, *self.shape)
        shape = (*self.shape[: self.size_axis], size, *self.shape[self.size_axis :])
        return np.moveaxis(function.repeat(self.case, times, shape, size, self.form), self.size_axis + 1, 1)

    def draw(self, function: StudentFunction, count: int) -> Floats:
        """At least so many draws, from two calls or more, so that a function that seeds itself gives itself away."""
        times = 1 if self.size_axis is None else max(math.ceil(count / self.size), 2)
        return self.calls(function, times, math.ceil(count / times))


class _Sample:
    """The draws taken so far at one probe."""

    def __init__(self, probe: Probe, function: StudentFunction) -> None:
        self.probe, self._function = probe, function
        self.draws = self.latest = np.empty((0, *probe.shape))
        self.evidence = Evidence(-math.inf)

    @property
    def call(self) -> Call:
        return Call(self.probe.case, self.latest.shape[1])

    def add(self, calls: Floats) -> Floats:
        """Take in the results of some calls, all of which must be able to occur, and return them as rows."""
        self.latest, rows = calls, calls.reshape(-1, *self.probe.shape)
        for view in self.probe.views:
            view.possible(rows, self._function, self.call)
        return rows

    def look(self, count: int) -> Evidence:
        """Draw until there are so many, and test them. Dependence is tested on the new calls alone."""
        views, missing = self.probe.views, count - len(self.draws)
        rows = self.add(self.probe.draw(self._function, missing))
        self.draws = np.concatenate([self.draws, rows[:missing]])
        found = [across(views, [view.of(self.draws) for view in views]).given(1 - DEPENDENCE_SHARE)]
        # Small calls are there to show dependence, so every view of those is tested for it.
        many_calls = len(self.latest) > self.latest.shape[1] > 1
        tested = [view for view in views if view.random][: None if many_calls else 1]
        rng = self._function.new_rng(self.probe.case)
        for view in tested:
            values = view.of(rows).reshape(len(self.latest), -1)
            found.append(dependence(values, rng).given(DEPENDENCE_SHARE / len(tested)))
        self.evidence = strongest(*found)
        self.evidence.lean = found[0].lean
        return self.evidence


class DrawsFrom(Check, kw_only=True):
    """A search of many inputs for one at which the results are not independent draws from their law."""

    is_random: ClassVar[bool] = True

    probes: list[Probe]
    summary: str  # what to say if the law is wrong
    reserve: list[Probe] = field(default_factory=list)  # for a function whose code has thresholds

    def every_case(self) -> list[bytes]:
        return [probe.case for probe in (*self.probes, *self.reserve)]

    def first_look(self, function: StudentFunction) -> None:
        samples, search = self._begin(function, self.probes)
        for index, sample in enumerate(samples[:LEADING]):
            if sample.probe.n >= 4 and search.glance(index, min(sample.probe.n // 4, GLANCE)):
                raise self._failure(function, sample, samples)

    def judge(self, function: StudentFunction) -> None:
        probes = self.probes
        if function.has_thresholds:
            probes = [structs.replace(probe, n=probe.n * DEEPER) for probe in (*probes, *self.reserve)]
            probes[0].n = max(probes[0].n, 2 * probes[0].size)  # a cap on a whole call shows at the largest size
        samples, search = self._begin(function, probes)
        if found := search.run(function.progress):
            raise self._failure(function, samples[found[0]], samples)

    def narrowed(self, failure: AnswerFailure) -> Check:
        probes = self._probes_at(failure)
        return structs.replace(self, probes=probes, reserve=[]) if probes else self

    def deepened(self, failure: AnswerFailure) -> Check | None:
        if not isinstance(failure.evidence, WrongDraws):
            return None
        shown_by = len(failure.evidence.draws)
        probes = [structs.replace(one, n=max(one.n, shown_by) * 3 // 2) for one in self._probes_at(failure)]
        return structs.replace(self, probes=probes, reserve=[]) if probes else None

    def _probes_at(self, failure: AnswerFailure) -> list[Probe]:
        return [probe for probe in (*self.probes, *self.reserve) if failure.call and probe.case == failure.call.case]

    def _begin(self, function: StudentFunction, probes: list[Probe]) -> tuple[list[_Sample], Search]:
        samples, first = [_Sample(probe, function) for probe in probes], probes[0]
        for size in FIRST_SIZES[: 1 if first.size_axis is None else None]:
            samples[0].add(first.calls(function, 1, size))
        # A few inputs have samples large enough to settle most doubts. Many are only screened.
        bar = SUSPICIOUS if len(probes) > FEW_PROBES else SUSPICIOUS + 1.5
        looks, sizes = [sample.look for sample in samples], [probe.n for probe in probes]
        return samples, Search(looks, sizes, function.alpha, most=MOST_DRAWS, bar=bar)

    def _failure(self, function: StudentFunction, sample: _Sample, samples: list[_Sample]) -> AnswerFailure:
        evidence = sample.evidence
        view = sample.probe.views[evidence.view]
        # A rare value may be missing from a small sample by chance, and a pattern would then be a false lead.
        pattern = likeness.pattern(sample.latest, sample.probe.views[0]) if sample.latest.size >= 8 else ""
        if pattern == "constant" and np.diff(view.law.cumulative).max() > 0.5:
            pattern = ""
        if pattern:
            failure = function.failure(sample.call, *_PATTERNS[pattern], code=pattern)
        elif evidence.kind in _DEPENDENCE:
            failure = function.failure(sample.call, _DEPENDENT, _DEPENDENCE[evidence.kind])
        else:
            failure = view.described(function.failure(sample.call, self.summary), sample.draws, evidence)
        tried = {one.probe.case: (len(one.draws), one.evidence) for one in (*samples, sample) if len(one.draws)}
        failure.evidence = WrongDraws(sample.draws, view, evidence, tried)
        return failure

    def observe(self, function: StudentFunction) -> Trace:
        parts = []
        for probe in self.probes[:LEADING]:
            calls = probe.draw(function, min(3 * probe.n, DIAGNOSIS_DRAWS))
            if (pattern := likeness.pattern(calls, probe.views[0])) in ("repeats", "sorted", "one draw"):
                return Trace(pattern)
            parts += likeness.observed(calls, probe.views, function.new_rng(probe.case))
        return Trace(parts=parts)

    def remember(self, function: StudentFunction, keeps: str | None) -> Trace:
        trace = self.observe(function)
        leeway = max(likeness.leeway(view) for probe in self.probes[:LEADING] for view in probe.views)
        return Trace(trace.code, [likeness.outline(values, leeway) for values in trace.parts])

    def misfit(self, observed: Trace, remembered: Trace) -> float:
        if observed.code != remembered.code:
            return math.inf
        return max(map(likeness.misfit, observed.parts, remembered.parts), default=0.0)
