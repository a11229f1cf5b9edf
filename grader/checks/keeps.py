"""A kernel of the student's choice: chains that start in the target must stay in it, and must move.

No invariant kernel fails the first test, however badly it is tuned.
"""

import math
from typing import ClassVar

import numpy as np
from msgspec import Struct

from grader.checks.check import Check, Trace
from grader.checks.failure import AnswerFailure
from grader.checks.function import StudentFunction
from grader.checks.parts import formula
from grader.checks.parts.target import NOT_KEPT, PILOT_CHAINS, PILOT_TRAVEL, Starts, Target
from grader.stats.law import Floats
from grader.stats.sequential import rejects

FROZEN_AFTER = 30  # steps in which no pilot chain changed a coordinate
FLOOR_WEIGHT = 0.1
RIVAL_BATCHES = (0.25, 1, 4)  # multiples of `chains`: most rivals fall at the first
RIVAL_CALLS = 100_000  # the most that the last of those may cost
RIVAL_LEVEL = 1e-5
SIGN_SHARE = 0.25  # a random scan makes its mistake in only some calls


class Floor(Struct):
    """At least `share` of chains must end further than `distance` SDs from their start, in each coordinate."""

    share: float
    distance: float


class Keeps(Check, kw_only=True):
    is_random: ClassVar[bool] = True

    case: bytes
    target: Target
    chains: int
    steps: list[int]  # a pilot takes the first of these at which chains travel
    floor: Floor | None
    rivals: dict[str, list[Target]]  # the wrong targets that each kind of mistake may keep
    signs: dict[str, str]  # for mistakes that keep nothing: formulas that one call makes positive

    def judge(self, function: StudentFunction) -> None:
        unused = Starts(self.target, function.rng)
        self._ends(function, unused.take(2), 1, self.target)
        steps = self._pilot(function, unused)
        failures = []

        def p_value(multiple: int) -> float:
            starts = unused.take(self.chains * multiple)
            ends = self._ends(function, starts, steps, self.target)
            p, view = self.target.test(ends, function.rng)
            stuck, coordinate, moved = self._mixing(starts, ends)
            if stuck / FLOOR_WEIGHT < p / (1 - FLOOR_WEIGHT):
                failures.append(lambda: self._stuck(function, steps, coordinate, moved))
                return stuck / FLOOR_WEIGHT
            context = (
                f"Call: {function.show(self.case)}\n{len(starts):,} chains began at exact draws from the target and "
                f"took {steps} step{'s' * (steps > 1)} each. Their last states should follow the target too."
            )
            failures.append(lambda: view.failure(NOT_KEPT, view.of(ends), context))
            return p / (1 - FLOOR_WEIGHT)

        if rejects(p_value, function.alpha):
            raise failures[-1]()

    def _ends(self, function: StudentFunction, starts: Floats, steps: int, target: Target) -> Floats:
        ends = function.iterate(self.case, starts, steps)
        call = f"{function.show(self.case)}, repeated {steps} times"
        for view in target.views:
            view.possible(ends, call)
        return ends

    def _pilot(self, function: StudentFunction, unused: Starts) -> int:
        """Small steps need many calls to show a mistake. The test's own chains play no part in this choice."""
        starts = states = unused.take(PILOT_CHAINS)
        for taken, steps in zip([0, *self.steps], self.steps[:-1], strict=False):
            states = self._ends(function, states, steps - taken, self.target)
            frozen = steps >= FROZEN_AFTER and (states == starts).all(axis=0).any()
            if frozen or self.target.travel(starts, states) >= PILOT_TRAVEL:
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

    def _stuck(self, function: StudentFunction, steps: int, coordinate: int, moved: float) -> AnswerFailure:
        assert self.floor
        label = self.target.views[coordinate].label
        detail = (
            f"Call: {function.show(self.case)}\nAfter {steps} calls, {label} was more than {self.floor.distance:g} SD "
            f"from its start in {moved:.1%} of chains; at least {self.floor.share:.0%} must be. "
            "Is it ever updated? Are proposals too small to go far, or too large to be accepted? "
            "Is the acceptance ratio made of densities that underflow to 0?"
        )
        return AnswerFailure(f"It does not move enough in {label}.", detail, "stuck")

    def observe(self, function: StudentFunction) -> Trace:
        """The name of the sign that it shows, or of the wrong target that it keeps."""
        return Trace(self._sign(function) or self._rival(function))

    def _sign(self, function: StudentFunction) -> str:
        if not self.signs:
            return ""
        ends = function.iterate(self.case, Starts(self.target, function.rng).take(PILOT_CHAINS), 1)
        with np.errstate(all="ignore"):
            values = {name: formula.evaluate(formula.parse(sign), {"x": ends.T}) for name, sign in self.signs.items()}
        return next((name for name in values if (values[name] > 0).mean() >= SIGN_SHARE), "")

    def _rival(self, function: StudentFunction) -> str:
        """Chains drift towards the target that they keep, so the rivals nearest to their ends are tested first."""
        if not self.rivals:
            return ""
        unused = Starts(self.target, function.rng)
        steps = self._pilot(function, unused)
        ends = self._ends(function, unused.take(self.chains), 2 * steps, self.target)
        # A kernel that barely moves keeps everything, so it must be seen to leave the right target.
        if self.target.test(ends, function.rng)[0] > RIVAL_LEVEL:
            return ""
        rivals = [(name, target) for name, targets in self.rivals.items() for target in targets]
        for _, target in sorted(rivals, key=lambda rival: rival[1].distance(ends)):
            if (kept := self._kept(function, target, steps)) is not None:
                # It may only be close to this one. Let the chains settle, and see which is nearest then.
                ends = self._ends(function, kept, 2 * steps, target)
                name, nearest = min(rivals, key=lambda rival: rival[1].distance(ends))
                return name if nearest.test(ends, function.rng)[0] > RIVAL_LEVEL**2 else ""
        return ""

    def _kept(self, function: StudentFunction, target: Target, steps: int) -> Floats | None:
        """The ends of chains that began in this target, if they moved and stayed in it."""
        unused = Starts(target, function.rng)
        for part in RIVAL_BATCHES:
            count = int(self.chains * part)
            if part > 1 and count * steps > RIVAL_CALLS:
                break
            starts = unused.take(count)
            try:
                ends = self._ends(function, starts, steps, target)
            except AnswerFailure as failure:
                if failure.status == "timeout" or not function.child.alive:
                    raise
                return None  # another mistake's target may lie where this function overflows
            if target.test(ends, function.rng)[0] <= RIVAL_LEVEL:
                return None
        return ends if target.travel(starts, ends) >= PILOT_TRAVEL / 4 else None

    def remember(self, function: StudentFunction, keeps: str | None) -> Trace:
        """A kernel's tuning changes what it does, but not what it keeps; so only that is stored."""
        if keeps is None:
            self._ends(function, Starts(self.target, function.rng).take(2), 3, self.target)
        return Trace(keeps or "")

    def misfit(self, observed: Trace, remembered: Trace) -> float:
        """A check that does not know a mistake says nothing against it, unless it saw another."""
        known = remembered.code in self.rivals or remembered.code in self.signs
        return 0.0 if remembered.code and observed.code == (remembered.code if known else "") else math.inf
