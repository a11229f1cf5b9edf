"""A kernel of the student's choice: chains that start in the target must stay in it, and must move.

No invariant kernel fails the first test, however badly it is tuned.
"""

import math

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from grader.checks.base import Check, Trace
from grader.checks.fault import Fault
from grader.checks.subject import Subject
from grader.checks.view import View
from grader.stats.law import Floats
from grader.stats.sequential import rejects

PILOT_CHAINS = 16
PILOT_TRAVEL = 0.2  # mean change of quantile; chains that have forgotten their starts show 1/3
FLOOR_WEIGHT = 0.1
RIVAL_BATCHES = (0.25, 1, 3)  # multiples of `chains`: most rivals fall at the first
RIVAL_LEVEL = 1e-4


class Target(Struct):
    starts: NDArray[np.float32]  # exact draws, enough for every stage to have its own
    views: list[View]  # the coordinates come first


class Floor(Struct):
    """At least `share` of chains must end further than `distance` SDs from their start, in each coordinate."""

    share: float
    distance: float


class Invariance(Check, kw_only=True):
    case: bytes
    target: Target
    chains: int
    steps: list[int]  # a pilot takes the first of these at which chains travel
    floor: Floor | None
    rivals: dict[str, Target]  # wrong targets that registered mistakes keep

    def judge(self, subject: Subject) -> None:
        unused = _Starts(self.target, subject.rng)
        self._ends(subject, unused.take(2), 3, self.target)
        steps = self._pilot(subject, unused)
        faults = []

        def p_value(multiple: int) -> float:
            starts = unused.take(self.chains * multiple)
            ends = self._ends(subject, starts, steps, self.target)
            p, view = _test(self.target, ends, subject.rng)
            stuck, coordinate, moved = self._mixing(starts, ends)
            if stuck / FLOOR_WEIGHT < p / (1 - FLOOR_WEIGHT):
                faults.append(lambda: self._stuck(subject, steps, coordinate, moved))
                return stuck / FLOOR_WEIGHT
            context = (
                f"Call: {subject.show(self.case)}\n{len(starts):,} chains began at exact draws from the target and "
                f"took {steps} steps each. Their last states should follow the target too."
            )
            faults.append(lambda: view.fault("It does not keep the target distribution.", view.of(ends), context))
            return p / (1 - FLOOR_WEIGHT)

        if rejects(p_value, subject.alpha):
            raise faults[-1]()

    def _ends(self, subject: Subject, starts: Floats, steps: int, target: Target) -> Floats:
        ends = subject.iterate(self.case, starts, steps)
        for view in target.views:
            view.possible(ends, f"{subject.show(self.case)}, repeated {steps} times")
        return ends

    def _pilot(self, subject: Subject, unused: "_Starts") -> int:
        """Small steps need many calls to show a mistake. The test's own chains play no part in this choice."""
        starts = states = unused.take(PILOT_CHAINS)
        coordinates = self.target.views[: starts.shape[1]]
        for taken, steps in zip([0, *self.steps], self.steps[:-1], strict=False):
            states = self._ends(subject, states, steps - taken, self.target)
            travels = (
                view.law.share_up_to(view.of(states)) - view.law.share_up_to(view.of(starts)) for view in coordinates
            )
            if all(np.abs(travel).mean() >= PILOT_TRAVEL for travel in travels):
                return steps
        return self.steps[-1]

    def _mixing(self, starts: Floats, ends: Floats) -> tuple[float, int, float]:
        """A p-value for meeting the floor, with the slowest coordinate and the share of its chains that moved."""
        from grader.stats.exact import at_most

        if self.floor is None:
            return math.inf, 0, 1.0
        moved = (np.abs(ends - starts) > self.floor.distance * self.target.starts.std(axis=0, dtype=float)).sum(axis=0)
        p = len(moved) * float(at_most(int(moved.min()), len(starts), self.floor.share))
        return p, int(moved.argmin()), float(moved.min() / len(starts))

    def _stuck(self, subject: Subject, steps: int, coordinate: int, moved: float) -> Fault:
        assert self.floor
        label = self.target.views[coordinate].label
        detail = (
            f"Call: {subject.show(self.case)}\nAfter {steps} calls, {label} was more than {self.floor.distance:g} SDs "
            f"from its start in {moved:.1%} of chains; at least {self.floor.share:.0%} must be. "
            "Is it ever updated, and are proposals of a size that is often accepted?"
        )
        return Fault(f"It does not move enough in {label}.", detail, "stuck")

    def observe(self, subject: Subject) -> Trace:
        """Which wrong targets it keeps: 0 for each that it does."""
        if not self.rivals:
            return Trace()
        steps = self._pilot(subject, _Starts(self.target, subject.rng))
        # A kernel that barely moves keeps everything, so it must be seen to leave the right target.
        if self._keeps(subject, self.target, steps):
            return Trace(parts=[np.ones(len(self.rivals))])
        return Trace(
            parts=[np.array([not self._keeps(subject, rival, steps) for rival in self.rivals.values()], float)]
        )

    def _keeps(self, subject: Subject, target: Target, steps: int) -> bool:
        unused = _Starts(target, subject.rng)
        batches = (subject.iterate(self.case, unused.take(int(self.chains * part)), steps) for part in RIVAL_BATCHES)
        return all(np.isfinite(ends).all() and _test(target, ends, subject.rng)[0] > RIVAL_LEVEL for ends in batches)

    def remember(self, subject: Subject, keeps: str | None) -> Trace:
        """A kernel's tuning changes what it does, but not what it keeps; so only that is stored."""
        if keeps is None:
            self._ends(subject, _Starts(self.target, subject.rng).take(2), 3, self.target)
        return Trace(keeps or "")

    def misfit(self, observed: Trace, remembered: Trace) -> float:
        if remembered.code not in self.rivals:
            return 0.0 if remembered.code and not self.rivals else math.inf
        return math.inf if observed.parts[0][list(self.rivals).index(remembered.code)] else 0.0


class _Starts:
    """A target's stored draws in a random order, each handed out once."""

    def __init__(self, target: Target, rng: np.random.Generator) -> None:
        self._starts, self._order = target.starts, rng.permutation(len(target.starts))

    def take(self, count: int) -> Floats:
        taken, self._order = self._order[:count], self._order[count:]
        return self._starts[taken].astype(np.float64)


def _test(target: Target, ends: Floats, rng: np.random.Generator) -> tuple[float, View]:
    p, view = min(((view.test(view.of(ends), rng)[0], view) for view in target.views), key=lambda pair: pair[0])
    return p * len(target.views), view
