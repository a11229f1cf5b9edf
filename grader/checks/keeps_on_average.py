"""Faint mistakes in a kernel of the student's choice, found from every state of its chains and not only the last.

A chain that starts in the target has the target's mean for any score at every step, and so for its average over steps.
"""

from typing import ClassVar

import numpy as np

from grader.checks.check import Check
from grader.checks.function import StudentFunction
from grader.checks.parts.target import NOT_KEPT, PILOT_CHAINS, Starts, Target
from grader.stats.betting import too_high
from grader.stats.law import Floats, Law

STEPS = 30  # several times what a tuned kernel needs to forget its start
PILOT_STEPS = 4
AMPLE_TRAVEL = 0.13  # in one call: no later case is then tried
CLEAR_LEAD = 1.15  # in travel, by which a later case must beat an earlier one
FURTHEST_SCORE = 2.5  # SDs; the tighter a score's bounds, the more can be staked on it


class KeepsOnAverage(Check, kw_only=True):
    is_random: ClassVar[bool] = True

    cases: list[bytes]  # a pilot takes the one on which chains travel best
    targets: list[Target]
    wider: int | None  # the one view to test, and only for too much spread; None tests every view in every way
    gap: float  # the departure to look for, in SDs of a score
    chains: int  # at most

    def judge(self, function: StudentFunction) -> None:
        case, target, unused = self._pilot(function)
        views = target.views if self.wider is None else [target.views[self.wider]]
        laws = [view.law.coarse() for view in views]
        tables = [_scores(law)[: 4 if self.wider is None else 1] for law in laws]
        seen: list[Floats] = []
        call = function.show(case)

        def averages(count: int) -> Floats:
            seen.append(states := function.paths(case, unused.take(count), STEPS))
            values = (view.possible(states, f"{call}, repeated") for view in views)
            bins = (law.cuts.searchsorted(one) for law, one in zip(laws, values, strict=True))
            scores = np.concatenate([table.take(at, axis=1) for table, at in zip(tables, bins, strict=True)])
            means: Floats = scores.reshape(-1, count, STEPS).mean(axis=2).T
            return means

        column = too_high(averages, np.concatenate(tables).min(axis=1), self.gap, self.chains, function.alpha)
        if column is not None:
            view, states = views[column // len(tables[0])], np.concatenate(seen)
            context = (
                f"Call: {call}\n{len(states) // STEPS:,} chains began at exact draws from the target and took "
                f"{STEPS} steps each. All of their states should follow the target too."
            )
            raise view.failure(NOT_KEPT, view.of(states), context)

    def _pilot(self, function: StudentFunction) -> tuple[bytes, Target, Starts]:
        """A mistake in a sweep shows most where the steps suit the target. The test uses none of these chains."""
        furthest = -1.0
        for case, target in zip(self.cases, self.targets, strict=True):
            unused = Starts(target, function.rng)
            if len(self.cases) == 1:
                return case, target, unused
            states = function.paths(case, unused.take(PILOT_CHAINS), PILOT_STEPS + 1)
            later = np.flatnonzero(np.arange(len(states)) % (PILOT_STEPS + 1))
            travel = target.travel(states[later - 1], states[later])
            if travel > CLEAR_LEAD * furthest:
                best, furthest = (case, target, unused), travel
            if furthest >= AMPLE_TRAVEL:
                break
        return best


def _scores(law: Law) -> Floats:
    """For each bin, a score of being too wide, too high, too narrow and too low. Each has mean 0 and SD 1."""
    from grader.stats.exact import normal_scores

    weights = np.diff(law.cumulative)
    z = normal_scores(law.cumulative[:-1] + weights / 2).clip(-FURTHEST_SCORE, FURTHEST_SCORE)
    scores = np.stack([z**2, z])
    scores -= (scores @ weights)[:, None]
    scores /= np.sqrt(scores**2 @ weights)[:, None] + 1e-12
    return np.concatenate([scores, -scores])
