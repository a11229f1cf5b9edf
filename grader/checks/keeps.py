"""A kernel of the student's choice: chains that start in the target must stay in it, and must move.

No invariant kernel fails the first test, however badly it is tuned.
"""

import math
from typing import ClassVar

import numpy as np
from msgspec import Struct

from grader.checks.check import Check, Trace
from grader.checks.failure import AnswerFailure, Call
from grader.checks.function import StudentFunction
from grader.checks.parts import formula
from grader.checks.parts.target import NOT_KEPT, PILOT_CHAINS, PILOT_TRAVEL, Starts, Target
from grader.stats.evidence import Evidence, strongest, too_few
from grader.stats.law import Floats
from grader.stats.sequential import Search
from grader.text import counted

FROZEN_AFTER = 30  # steps in which no pilot chain changed a coordinate
FLOOR_SHARE = 0.1  # of the level
MOST_CHAINS = 16  # times the first sample
QUICK_CALLS = 100  # the most that a first look may cost
RIVAL_BATCHES = (0.25, 1, 4)  # multiples of `chains`: most rivals fall at the first
RIVAL_CALLS = 100_000  # the most that the last of those may cost
RIVAL_NATS = 9  # of evidence, past which chains are taken to have left a target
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

    def every_case(self) -> list[bytes]:
        return [self.case]

    def first_look(self, function: StudentFunction) -> None:
        if self.chains * self.steps[-1] <= QUICK_CALLS:
            self.judge(function)

    def judge(self, function: StudentFunction) -> None:
        unused = Starts(self.target, function.new_rng(self.case))
        self._ends(function, unused.take(2), 1, self.target)
        steps = self._pilot(function, unused)
        starts = ends = np.empty((0, self.target.starts.shape[1]))

        def look(count: int) -> Evidence:
            nonlocal starts, ends
            more = unused.take(count - len(starts))
            starts, ends = np.vstack([starts, more]), np.vstack([ends, self._ends(function, more, steps, self.target)])
            if not self.floor:
                return self.target.test(ends)
            moved = self._moved(starts, ends)
            stuck = Evidence(too_few(moved.min(), count, self.floor.share), "stuck", view=int(moved.argmin()))
            return strongest(self.target.test(ends).given(1 - FLOOR_SHARE), stuck.given(FLOOR_SHARE / len(moved)))

        most = self.chains * MOST_CHAINS
        if not (found := Search([look], [self.chains], function.alpha, most).run(function.progress)):
            return
        evidence, call = found[1], Call(self.case, state=tuple(starts[0].tolist()))
        if evidence.kind == "stuck":
            raise function.failure(
                call, *self._stuck(steps, evidence.view, self._moved(starts, ends) / len(ends)), "stuck"
            )
        context = (
            f"{len(starts):,} chains began at exact draws from the target and took {counted(steps, 'step')} each. "
            "Their last states should follow the target too."
        )
        raise self.target.views[evidence.view].described(function.failure(call, NOT_KEPT, context), ends, evidence)

    def _ends(self, function: StudentFunction, starts: Floats, steps: int, target: Target) -> Floats:
        ends = function.iterate(self.case, starts, steps)
        for view in target.views:
            view.possible(ends, function, Call(self.case, state=tuple(starts[0].tolist())))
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

    def _moved(self, starts: Floats, ends: Floats) -> np.ndarray:
        """For each coordinate, how many chains went as far as the floor asks."""
        assert self.floor
        far = np.abs(ends - starts) > self.floor.distance * self.target.starts.std(axis=0, dtype=float)
        return np.asarray(far.sum(axis=0))

    def _stuck(self, steps: int, coordinate: int, shares: Floats) -> tuple[str, str]:
        assert self.floor
        label = self.target.views[coordinate].label
        detail = (
            f"After {steps} calls, {label} was more than {self.floor.distance:g} SD from its start in "
            f"{shares[coordinate]:.1%} of chains; at least {self.floor.share:.0%} must be. "
            "Is it ever updated? Are proposals too small to go far, or too large to be accepted? "
            "Is the acceptance ratio made of densities that underflow to 0?"
        )
        return f"It does not move enough in {label}.", detail

    def observe(self, function: StudentFunction) -> Trace:
        """The name of the sign that it shows, or of the wrong target that it keeps."""
        return Trace(self._sign(function) or self._rival(function))

    def _sign(self, function: StudentFunction) -> str:
        if not self.signs:
            return ""
        ends = function.iterate(self.case, Starts(self.target, function.new_rng(self.case)).take(PILOT_CHAINS), 1)
        with np.errstate(all="ignore"):
            values = {name: formula.evaluate(formula.parse(sign), {"x": ends.T}) for name, sign in self.signs.items()}
        return next((name for name in values if (values[name] > 0).mean() >= SIGN_SHARE), "")

    def _rival(self, function: StudentFunction) -> str:
        """Chains drift towards the target that they keep, so the rivals nearest to their ends are tested first."""
        if not self.rivals:
            return ""
        unused = Starts(self.target, function.new_rng(self.case))
        steps = self._pilot(function, unused)
        ends = self._ends(function, unused.take(self.chains), 2 * steps, self.target)
        # A kernel that barely moves keeps everything, so it must be seen to leave the right target.
        if self.target.test(ends).nats < RIVAL_NATS:
            return ""
        rivals = [(name, target) for name, targets in self.rivals.items() for target in targets]
        for _, target in sorted(rivals, key=lambda rival: rival[1].distance(ends)):
            if (kept := self._kept(function, target, steps)) is not None:
                # It may only be close to this one. Let the chains settle, and see which is nearest then.
                ends = self._ends(function, kept, 2 * steps, target)
                name, nearest = min(rivals, key=lambda rival: rival[1].distance(ends))
                return name if nearest.test(ends).nats < 2 * RIVAL_NATS else ""
        return ""

    def _kept(self, function: StudentFunction, target: Target, steps: int) -> Floats | None:
        """The ends of chains that began in this target, if they moved and stayed in it."""
        unused = Starts(target, function.new_rng(self.case))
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
            if target.test(ends).nats >= RIVAL_NATS:
                return None
        return ends if target.travel(starts, ends) >= PILOT_TRAVEL / 4 else None

    def remember(self, function: StudentFunction, keeps: str | None) -> Trace:
        """A kernel's tuning changes what it does, but not what it keeps; so only that is stored."""
        if keeps is None:
            self._ends(function, Starts(self.target, function.new_rng(self.case)).take(2), 3, self.target)
        return Trace(keeps or "")

    def misfit(self, observed: Trace, remembered: Trace) -> float:
        """A check that does not know a mistake says nothing against it, unless it saw another."""
        known = remembered.code in self.rivals or remembered.code in self.signs
        return 0.0 if remembered.code and observed.code == (remembered.code if known else "") else math.inf
