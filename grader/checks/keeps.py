"""A kernel of the student's choice: chains that start in the target must stay in it, and must move.

No invariant kernel fails the first test, however badly it is tuned.
"""

import math
from typing import ClassVar

import numpy as np
from msgspec import Struct, structs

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
DOUBLINGS = 4  # of a site's first sample, for all of which the key holds starts
QUICK_CALLS = 100  # the most that a first look may cost
RIVAL_BATCHES = (0.25, 1, 4)  # multiples of `chains`: most rivals fall at the first
RIVAL_CALLS = 100_000  # the most that the last of those may cost
RIVAL_NATS = 9  # of evidence, past which chains are taken to have left a target
SIGN_SHARE = 0.25  # a random scan makes its mistake in only some calls


class Floor(Struct):
    """At least `share` of chains must end further than `distance` SDs from their start, in each coordinate."""

    share: float
    distance: float


class Site(Struct):
    """One input at which a kernel is tested."""

    case: bytes
    target: Target
    chains: int  # in its first sample

    def ends(self, function: StudentFunction, starts: Floats, steps: int) -> Floats:
        """Where chains stand after so many steps, which must be in states that can occur."""
        ends = function.iterate(self.case, starts, steps)
        for view in self.target.views:
            view.possible(ends, function, Call(self.case, state=tuple(starts[0].tolist())))
        return ends

    def pilot(self, function: StudentFunction, unused: Starts, lengths: list[int]) -> int:
        """The first of these lengths at which chains travel. The test's own chains play no part in this choice."""
        starts = states = unused.take(PILOT_CHAINS)
        for taken, steps in zip([0, *lengths], lengths[:-1], strict=False):
            states = self.ends(function, states, steps - taken)
            frozen = steps >= FROZEN_AFTER and (states == starts).all(axis=0).any()
            if frozen or self.target.travel(starts, states) >= PILOT_TRAVEL:
                return steps
        return lengths[-1]


class _Chains:
    """The chains run so far at one site."""

    def __init__(self, site: Site, function: StudentFunction, lengths: list[int], floor: Floor | None) -> None:
        self._site, self._function, self._lengths, self._floor = site, function, lengths, floor
        self._unused = Starts(site.target, function.new_rng(site.case))
        self._starts = self._ends = np.empty((0, site.target.starts.shape[1]))
        self._steps = 0

    def look(self, count: int) -> Evidence:
        """Run chains until there are so many, and test where they ended."""
        site, function = self._site, self._function
        if not self._steps:
            site.ends(function, self._unused.take(2), 1)
            self._steps = site.pilot(function, self._unused, self._lengths)
        more = self._unused.take(count - len(self._starts))
        self._starts = np.vstack([self._starts, more])
        self._ends = np.vstack([self._ends, site.ends(function, more, self._steps)])
        kept = site.target.test(self._ends)
        if not self._floor:
            return kept
        moved = self._moved(self._floor)
        stuck = Evidence(too_few(moved.min(), count, self._floor.share), "stuck", view=int(moved.argmin()))
        return strongest(kept.given(1 - FLOOR_SHARE), stuck.given(FLOOR_SHARE / len(moved)))

    def failure(self, evidence: Evidence) -> AnswerFailure:
        """What to tell the student, once this evidence is proof."""
        call, view = (
            Call(self._site.case, state=tuple(self._starts[0].tolist())),
            self._site.target.views[evidence.view],
        )
        if self._floor and evidence.kind == "stuck":
            share = self._moved(self._floor)[evidence.view] / len(self._ends)
            detail = (
                f"After {self._steps} calls, {view.label} was more than {self._floor.distance:g} SD from its start in "
                f"{share:.1%} of chains; at least {self._floor.share:.0%} must be. "
                "Is it ever updated? Are proposals too small to go far, or too large to be accepted? "
                "Is the acceptance ratio made of densities that underflow to 0?"
            )
            return self._function.failure(call, f"It does not move enough in {view.label}.", detail, "stuck")
        context = (
            f"{len(self._ends):,} chains began at exact draws from the target and took "
            f"{counted(self._steps, 'step')} each. Their last states should follow the target too."
        )
        return view.described(self._function.failure(call, NOT_KEPT, context), self._ends, evidence)

    def _moved(self, floor: Floor) -> np.ndarray:
        """For each coordinate, how many chains went as far as the floor asks."""
        far = np.abs(self._ends - self._starts) > floor.distance * self._site.target.starts.std(axis=0, dtype=float)
        return np.asarray(far.sum(axis=0))


class Keeps(Check, kw_only=True):
    """A search of some inputs for one at which chains leave their target, or hardly move."""

    is_random: ClassVar[bool] = True

    sites: list[Site]
    reserve: list[Site]  # for a function whose code has thresholds
    steps: list[int]  # a pilot takes the first of these at which chains travel
    floor: Floor | None
    rivals: dict[str, list[Target]]  # the wrong targets that each kind of mistake may keep, at the first site
    signs: dict[str, str]  # for mistakes that keep nothing: formulas that one call makes positive

    def every_case(self) -> list[bytes]:
        return [site.case for site in (*self.sites, *self.reserve)]

    def first_look(self, function: StudentFunction) -> None:
        if sum(site.chains for site in self.sites) * self.steps[-1] <= QUICK_CALLS:
            self.judge(function)

    def judge(self, function: StudentFunction) -> None:
        sites = self.sites + self.reserve if function.has_thresholds else self.sites
        runs, sizes = [_Chains(site, function, self.steps, self.floor) for site in sites], [one.chains for one in sites]
        search = Search([run.look for run in runs], sizes, function.alpha, doublings=DOUBLINGS)
        if found := search.run(function.progress):
            raise runs[found[0]].failure(found[1])

    def narrowed(self, failure: AnswerFailure) -> Check:
        sites = [site for site in (*self.sites, *self.reserve) if failure.call and site.case == failure.call.case]
        return structs.replace(self, sites=sites, reserve=[]) if sites else self

    def observe(self, function: StudentFunction) -> Trace:
        """The name of the sign that it shows, or of the wrong target that it keeps."""
        return Trace(self._sign(function) or self._rival(function))

    def _sign(self, function: StudentFunction) -> str:
        if not self.signs:
            return ""
        site = self.sites[0]
        ends = function.iterate(site.case, Starts(site.target, function.new_rng(site.case)).take(PILOT_CHAINS), 1)
        with np.errstate(all="ignore"):
            values = {name: formula.evaluate(formula.parse(sign), {"x": ends.T}) for name, sign in self.signs.items()}
        return next((name for name in values if (values[name] > 0).mean() >= SIGN_SHARE), "")

    def _rival(self, function: StudentFunction) -> str:
        """Chains drift towards the target that they keep, so the rivals nearest to their ends are tested first."""
        if not self.rivals:
            return ""
        site = self.sites[0]
        unused = Starts(site.target, function.new_rng(site.case))
        steps = site.pilot(function, unused, self.steps)
        ends = site.ends(function, unused.take(site.chains), 2 * steps)
        # A kernel that barely moves keeps everything, so it must be seen to leave the right target.
        if site.target.test(ends).nats < RIVAL_NATS:
            return ""
        rivals = [(name, target) for name, targets in self.rivals.items() for target in targets]
        for _, target in sorted(rivals, key=lambda rival: rival[1].distance(ends)):
            if (kept := self._kept(function, target, steps)) is not None:
                # It may only be close to this one. Let the chains settle, and see which is nearest then.
                ends = Site(site.case, target, 0).ends(function, kept, 2 * steps)
                name, nearest = min(rivals, key=lambda rival: rival[1].distance(ends))
                return name if nearest.test(ends).nats < 2 * RIVAL_NATS else ""
        return ""

    def _kept(self, function: StudentFunction, target: Target, steps: int) -> Floats | None:
        """The ends of chains that began in this target, if they moved and stayed in it."""
        site = self.sites[0]
        unused = Starts(target, function.new_rng(site.case))
        for part in RIVAL_BATCHES:
            count = int(site.chains * part)
            if part > 1 and count * steps > RIVAL_CALLS:
                break
            starts = unused.take(count)
            try:
                ends = Site(site.case, target, 0).ends(function, starts, steps)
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
            site = self.sites[0]
            site.ends(function, Starts(site.target, function.new_rng(site.case)).take(2), 3)
        return Trace(keeps or "")

    def misfit(self, observed: Trace, remembered: Trace) -> float:
        """A check that does not know a mistake says nothing against it, unless it saw another."""
        known = remembered.code in self.rivals or remembered.code in self.signs
        return 0.0 if remembered.code and observed.code == (remembered.code if known else "") else math.inf
