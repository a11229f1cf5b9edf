"""Faint mistakes in a kernel of the student's choice, found from every state of its chains and not only the last.

A chain that starts in the target has the target's mean for any score at every step, and so for its average over steps.
"""

from typing import ClassVar

import numpy as np

from grader.checks.check import Check
from grader.checks.failure import Call
from grader.checks.function import StudentFunction
from grader.checks.parts.target import NOT_KEPT, PILOT_CHAINS, Starts, Target
from grader.stats.betting import too_high
from grader.stats.law import Floats, Law, normal_scores

STEPS = 30  # several times what a tuned kernel needs to forget its start
PILOT_STEPS = 4
AMPLE_TRAVEL = 0.13  # in one call: no later case is then tried
CLEAR_LEAD = 1.15  # in travel, by which a later case must beat an earlier one
ALWAYS_MOVING_GAP = 2.5  # times the gap: the faintest mistakes are those of a kernel that rejects proposals
FURTHEST_SCORE = 2.5  # SDs; the tighter a score's bounds, the more can be staked on it


class KeepsOnAverage(Check, kw_only=True):
    is_random: ClassVar[bool] = True

    cases: list[bytes]  # a pilot takes the one on which chains travel best
    targets: list[Target]
    wider: int | None  # the one view to test, and only for too much spread; None tests every view in every way
    gap: float  # the departure to look for, in SDs of a score
    chains: int  # at most

    def every_case(self) -> list[bytes]:
        return self.cases

    def first_look(self, function: StudentFunction) -> None:
        pass

    def judge(self, function: StudentFunction) -> None:
        case, target, unused, always_moves = self._pilot(function)
        gap = self.gap * (ALWAYS_MOVING_GAP if always_moves else 1)
        views = target.views if self.wider is None else [target.views[self.wider]]
        laws = [view.law.coarse() for view in views]
        tables = [_scores(law)[: 4 if self.wider is None else 1] for law in laws]
        seen: list[Floats] = []
        call = Call(case, state=tuple(target.starts[0].tolist()))

        def averages(count: int) -> Floats:
            seen.append(states := function.paths(case, unused.take(count), STEPS))
            values = (view.possible(states, function, call) for view in views)
            bins = (law.cuts.searchsorted(one) for law, one in zip(laws, values, strict=True))
            scores = np.concatenate([table.take(at, axis=1) for table, at in zip(tables, bins, strict=True)])
            means: Floats = scores.reshape(-1, count, STEPS).mean(axis=2).T
            function.progress(len(seen) / (len(seen) + 4))  # it stops when it has seen enough
            return means

        column = too_high(averages, np.concatenate(tables).min(axis=1), gap, self.chains, function.alpha)
        if column is not None:
            view, states = views[column // len(tables[0])], np.concatenate(seen)
            context = (
                f"{len(states) // STEPS:,} chains began at exact draws from the target and took "
                f"{STEPS} steps each. All of their states should follow the target too."
            )
            raise view.described(function.failure(call, NOT_KEPT, context), states)

    def _pilot(self, function: StudentFunction) -> tuple[bytes, Target, Starts, bool]:
        """A mistake in a sweep shows most where the steps suit the target. The test uses none of these chains.

        The last part of the result says whether every call changed every coordinate.
        """
        furthest = -1.0
        for case, target in zip(self.cases, self.targets, strict=True):
            unused = Starts(target, function.new_rng(case))
            if len(self.cases) == 1:
                return case, target, unused, False
            states = function.paths(case, unused.take(PILOT_CHAINS // 2), PILOT_STEPS + 1)
            later = np.flatnonzero(np.arange(len(states)) % (PILOT_STEPS + 1))
            travel = target.travel(states[later - 1], states[later])
            if travel > CLEAR_LEAD * furthest:
                best, furthest = (case, target, unused, (states[later] != states[later - 1]).all()), travel
            if furthest >= AMPLE_TRAVEL:
                break
        return best


def _scores(law: Law) -> Floats:
    """For each bin, a score of being too wide, too high, too narrow and too low. Each has mean 0 and SD 1."""
    weights = np.diff(law.cumulative)
    z = normal_scores(law.cumulative).clip(-FURTHEST_SCORE, FURTHEST_SCORE)
    scores = np.stack([z**2, z])
    scores -= (scores @ weights)[:, None]
    scores /= np.sqrt(scores**2 @ weights)[:, None] + 1e-12
    return np.concatenate([scores, -scores])
