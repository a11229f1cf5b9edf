"""A whole chain, or a kernel, that starts at an exact draw from its target must have the target's law in every row.

The exact draw is the author's, or else a draw from the prior, which is an exact posterior draw for data that are then
simulated from it (Geweke, 2004). So any score of a row, or its average over the rows, has the same mean as that score
of the start, however the rows depend on each other. Chains are independent, and so betting on the difference is a fair
game for every valid sampler, however badly it mixes. The scores are fixed without sight of the starts.
"""

import math
from typing import ClassVar

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from grader.checks.check import Check, Trace
from grader.checks.failure import AnswerFailure, Call
from grader.checks.function import StudentFunction, started_at
from grader.checks.parts import averages, scores
from grader.checks.parts.target import NOT_KEPT
from grader.checks.parts.view import View, across
from grader.sandbox.batches import Form
from grader.stats import means
from grader.stats.evidence import Evidence, too_few
from grader.stats.law import LEVELS, SCORES, Floats
from grader.stats.sequential import Search

AVERAGES, EACH_ROW, ONE_ROW, MOVING = 0.6, 0.15, 0.15, 0.1  # shares of the level
MOVING_SHARE = 0.2  # of chains, which must get further than the floor from their start
SUSPICIOUS = -3.0  # nats at which more chains are run. It is low, as hundreds of bets share the level
NUMBERS_AT_ONCE = 400_000
ROWS_KEPT = 8  # of each chain, for the figures in a message


class Baseline(Struct):
    """The scores of many exact draws. It stands in for each chain's own start, which is far noisier."""

    means: Floats
    variances: Floats
    count: int


class Ensemble(Struct):
    """Chains whose states have one shape, and which are tested together."""

    cases: list[bytes]  # one for them all, or one for each with its own simulated data
    starts: Floats
    form: Form  # of one call's result
    places: NDArray[np.intp]  # rows × coordinates: where the states are among a result's numbers
    steps: int  # calls for each chain: 1 if a call returns a whole chain
    views: list[View]  # the coordinates come first. Their laws are the target's, or the prior's
    components: NDArray[np.intp]  # parameters × components of a mixture, which are sorted by the first parameter
    centres: Floats  # of the views' normal scores: one row for all the chains, or one for each
    scales: Floats
    sides: Floats  # likewise: from −1 to 1, a guess from the data at which side of the prior each view lies on
    floor: Floats  # for each coordinate, in normal scores; negative if it need not move
    n: int  # chains in the first sample
    baseline: Baseline | None = None
    groups: NDArray[np.bool_] | None = None  # inputs × chains: which chains' data were simulated at each input

    def run(self, function: StudentFunction, position: int, first: int, starts: Floats) -> Floats:
        """Chains × rows × coordinates, from these starts, on the cases from the `first` on."""
        cases = [self.cases[index % len(self.cases)] for index in range(first, first + len(starts))]
        results = function.walks(cases, starts, position, self.steps, self.form)
        states = results[:, self.places].reshape(len(starts), -1, starts.shape[1])
        if not (finite := np.isfinite(states).all(axis=(1, 2))).all():
            call = Call(started_at(cases[finite.argmin()], position, starts[finite.argmin()].tolist()))
            raise function.failure(call, "It returned NaN (not a number) or infinity in a state.", code="nan")
        return states

    def values(self, states: Floats) -> Floats:
        """Each view of each state, along the last axis."""
        rows = in_order(states.reshape(-1, states.shape[-1]), self.components)
        return np.stack([view.of(rows) for view in self.views], axis=-1).reshape(*states.shape[:-1], -1)

    def normal_scores(self, values: Floats) -> Floats:
        """Views' values on a scale on which the target, or the prior, is about standard normal."""
        laws = [view.law for view in self.views]
        columns = [
            np.interp(values[..., index], law.cuts, np.interp(law.cumulative[1:-1], LEVELS, SCORES))
            for index, law in enumerate(laws)
        ]
        return np.nan_to_num(np.stack(columns, axis=-1))


def in_order(states: Floats, components: NDArray[np.intp]) -> Floats:
    """States, a row each, with a mixture's components in increasing order of their first parameter."""
    if not components.size:
        return states
    order, ordered = states[:, components[0]].argsort(axis=1, kind="stable"), states.copy()
    for columns in components:
        ordered[:, columns] = np.take_along_axis(states[:, columns], order, axis=1)
    return ordered


class _Tally:
    """What the chains of one ensemble have shown so far."""

    def __init__(self, ensemble: Ensemble, position: int, function: StudentFunction, alpha: float) -> None:
        """`alpha` is the chance that the baseline may be further off than is allowed for."""
        self._ensemble, self._position, self._function = ensemble, position, function
        baseline, self._rng = ensemble.baseline, function.new_rng(ensemble.cases[0])
        self._margin = None if baseline is None else means.margin_of_mean(baseline.variances, baseline.count, alpha)
        self._wealth: list[Floats] = []  # on the averages, and on each row; too high, and then too low
        self._groups = [np.ones(len(ensemble.starts), bool), *(() if ensemble.groups is None else ensemble.groups)]
        self._moved = np.zeros(len(ensemble.floor), int)
        self._picked: list[Floats] = []  # the views of one row of each chain, chosen at random
        self._seen: list[Floats] = []
        self._due: list[Floats] = []
        self.differences: list[Floats] = []
        self.count = 0

    def look(self, count: int) -> Evidence:
        """Run chains until there are so many, and test them."""
        ensemble = self._ensemble
        count = min(count, len(ensemble.starts))
        at_once = max(NUMBERS_AT_ONCE // (ensemble.steps * len(ensemble.places) * len(ensemble.views)), 1)
        while self.count < count:
            self._add(min(self.count + at_once, count))
        return max(self._findings(), key=lambda evidence: evidence.nats)

    def _add(self, end: int) -> None:
        ensemble, chains = self._ensemble, np.arange(self.count, end)
        starts, own = ensemble.starts[chains], chains % len(ensemble.centres)
        values = ensemble.values(ensemble.run(self._function, self._position, self.count, starts))
        rows, began = ensemble.normal_scores(values), ensemble.normal_scores(ensemble.values(starts))[:, None]
        centres, scales = ensemble.centres[own, None], ensemble.scales[own, None]
        z, z_began, sides = (rows - centres) / scales, (began - centres) / scales, ensemble.sides[own]
        due = ensemble.baseline.means[None] if ensemble.baseline else scores.averages(z_began, sides)
        margin = np.zeros(due.shape[1]) if self._margin is None else self._margin
        singles = 2 * z.shape[2]
        on_average = scores.averages(z, sides) - due
        by_row = (scores.singles(z) - due[:, None, :singles]).reshape(len(chains), -1)
        reach = 1 + margin + (np.abs(due[0]) if ensemble.baseline else 1)  # no difference is larger than this
        row_margin, row_reach = np.tile(margin[:singles], z.shape[1]), np.tile(reach[:singles], z.shape[1])
        # A fault at one input is faint among them all, so each input's chains are also bet on by themselves.
        parts = [on_average, *(on_average[group[chains]] for group in self._groups[1:])]
        wealth = [
            np.hstack([means.above_zero(sign * part - margin, -reach) for sign in (1, -1) for part in parts]),
            np.hstack([means.above_zero(sign * by_row - row_margin, -row_reach) for sign in (1, -1)]),
        ]
        self._wealth = [old + new for old, new in zip(self._wealth, wealth, strict=True)] if self._wealth else wealth
        self._moved += (np.abs(rows - began).max(axis=1)[:, : len(ensemble.floor)] > ensemble.floor).sum(axis=0)
        self._picked.append(values[chains - self.count, self._rng.integers(z.shape[1], size=len(chains))])
        self._seen.append(z[:, :: math.ceil(z.shape[1] / ROWS_KEPT)])
        self._due.append(z_began[:, 0])
        self.differences.append(on_average)
        self.count = end

    def _findings(self) -> list[Evidence]:
        """The evidence in the averages, in each row, in one row of each chain, and of not moving."""
        (on_average, column), (by_row, place) = map(means.best_bet, self._wealth)
        stuck = too_few(int(self._moved.min()), self.count, MOVING_SHARE)
        return [
            Evidence(on_average, view=column).given(AVERAGES),
            Evidence(by_row, view=place).given(EACH_ROW),
            across(self._ensemble.views, list(np.vstack(self._picked).T)).given(ONE_ROW),
            Evidence(stuck, "stuck", view=int(self._moved.argmin())).given(MOVING / len(self._moved)),
        ]

    def failure(self) -> AnswerFailure:
        """The strongest finding, in words."""
        ensemble, labels = self._ensemble, [view.label for view in self._ensemble.views]
        findings = on_average, by_row, one_row, stuck = self._findings()
        best = max(findings, key=lambda evidence: evidence.nats)
        call = self._call(0)
        if best is stuck:
            detail = (
                f"Only {self._moved.min() / self.count:.1%} of {self.count:,} chains got far from their start in it; "
                f"at least {MOVING_SHARE:.0%} must. Is it ever updated? Are proposals too small, or always rejected?"
            )
            return self._function.failure(call, f"It does not move enough in {labels[stuck.view]}.", detail, "stuck")
        origin = "an exact draw from the target" if ensemble.baseline else "the parameters that simulated its data"
        context = f"Each of {self.count:,} chains began at {origin}, so every later state should follow the target too."
        # A fault in all the rows is said of them all, though one of them may show it best.
        if best is not on_average and on_average.nats > best.nats / 2:
            best = on_average
        if best is one_row:
            view, picked = ensemble.views[best.view], np.vstack(self._picked)[:, best.view]
            alone = View(view.label, "x", view.law)
            failure = alone.described(self._function.failure(call, NOT_KEPT, context), picked, best)
            failure.evidence = None  # these are not draws that the call returned
            return failure
        is_low, column = divmod(best.view, self._wealth[best is by_row].shape[1] // 2)
        if best is by_row:
            row, column = divmod(column, 2 * len(labels))
            is_spread, view_index = divmod(column, len(labels))
            fault = (("high", "low"), ("widely spread", "narrowly spread"))[is_spread][is_low]
            where = f"After {row + 1} calls" if ensemble.steps > 1 else f"In row {row}"
            sentence = f"{where}, {labels[view_index]} is too {fault}."
        else:
            group, column = divmod(column, self.differences[0].shape[1])
            chains = np.flatnonzero(self._groups[group][: self.count])
            seen, due = np.vstack(self._seen)[chains].reshape(-1, len(labels)), np.vstack(self._due)[chains]
            call, sentence = self._call(chains[0]), scores.meaning(column, not is_low, labels, seen, due)
        return self._function.failure(call, NOT_KEPT, f"{context}\n{sentence}\nChance can't explain a gap that large.")

    def _call(self, chain: int) -> Call:
        cases = self._ensemble.cases
        return Call(started_at(cases[chain % len(cases)], self._position, self._ensemble.starts[chain].tolist()))


class Stationary(Check, kw_only=True):
    """A search of some ensembles for one whose chains leave their target, or do not move."""

    is_random: ClassVar[bool] = True

    ensembles: list[Ensemble]
    position: int  # of the start, among the arguments

    def every_case(self) -> list[bytes]:
        return [ensemble.cases[0] for ensemble in self.ensembles]

    def first_look(self, function: StudentFunction) -> None:
        first = self.ensembles[0]
        first.run(function, self.position, 0, first.starts[:2])

    def judge(self, function: StudentFunction) -> None:
        self.first_look(function)
        tallies, sizes = self._tallies(function), [ensemble.n for ensemble in self.ensembles]
        most = max(len(ensemble.starts) for ensemble in self.ensembles)
        search = Search([tally.look for tally in tallies], sizes, function.alpha / 2, most=most, bar=SUSPICIOUS)
        if search.glance(0, max(sizes[0] // 4, 1)):
            raise tallies[0].failure()
        if found := search.run(function.progress):
            raise tallies[found[0]].failure()

    def _tallies(self, function: StudentFunction) -> list[_Tally]:
        alpha = function.alpha / 2 / len(self.ensembles)
        return [_Tally(ensemble, self.position, function, alpha) for ensemble in self.ensembles]

    def observe(self, function: StudentFunction) -> Trace:
        tallies = self._tallies(function)[:2]
        for tally, ensemble in zip(tallies, self.ensembles, strict=False):
            tally.look(ensemble.n)
        return averages.trace_of([np.vstack(tally.differences) for tally in tallies])

    def misfit(self, observed: Trace, remembered: Trace) -> float:
        return averages.misfit(observed, remembered)
