"""The recipes for a kernel of the student's choice."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np

from grader.authoring import laws
from grader.authoring.builder import CheckBuilder
from grader.authoring.exercise import Spec
from grader.authoring.inputs.cases import Arguments, Inputs
from grader.authoring.specs.draws_from import completed, view
from grader.checks.keeps import DOUBLINGS, RIVAL_BATCHES, Floor, Keeps, Site
from grader.checks.keeps_on_average import STEPS, KeepsOnAverage
from grader.checks.parts.target import PILOT_CHAINS, Target
from grader.sandbox.values import Slot
from grader.stats.betting import sample_to_centre
from grader.stats.law import Floats, Law

SECONDS = 0.01
RESERVE_MULTIPLE = 5
SAMPLE_PER_CHAIN = 100  # exact draws that the chains' last states are compared with

Sampler = Callable[..., Floats]


def keeps(
    target: Sampler,
    inputs: Inputs,
    *,
    views: Mapping[str, str],
    chains: int,
    steps: int | Sequence[int],
    floor: tuple[float, float] | None = None,
    rivals: Mapping[str, Sampler | Sequence[Sampler]] | None = None,
    signs: Mapping[str, str] | None = None,
    reserve: Inputs | None = None,
    seconds: float = SECONDS,
) -> Spec:
    """Any kernel passes that keeps the law from which `target(size, rng, …)` makes exact draws, as rows.

    `views` maps labels to formulas, the coordinates first. Given several `steps`, a pilot takes the first at which
    chains travel. `floor` is (share, distance): that share of chains must move that many SDs in each coordinate.
    `rivals` samples the wrong target, or each of several, that mistakes name with `keeps=`. A mistake that runs away
    keeps nothing: it names one of `signs`, a formula of the state `x` that one such call makes positive.
    The `reserve` inputs are tried, with more chains, only on code that has a cap, a guard or another threshold.
    """
    lengths = [steps] if isinstance(steps, int) else list(steps)

    def site(builder: CheckBuilder, case: Arguments, count: int) -> Site:
        count = math.ceil(count * builder.effort)
        tabulated = _target(builder, target, case, views, (count << DOUBLINGS) + 2, SAMPLE_PER_CHAIN * count)
        return Site(_packed(builder, case), tabulated, count)

    def build(builder: CheckBuilder) -> Iterator[Keeps]:
        cases, rival_chains = builder.cases(inputs, 1), int(chains * sum(RIVAL_BATCHES)) + 2
        yield Keeps(
            seconds_per_call=seconds,
            sites=[site(builder, case, chains) for case in cases],
            reserve=[site(builder, case, RESERVE_MULTIPLE * chains) for case in builder.cases(reserve, 1)]
            if reserve
            else [],
            steps=lengths,
            floor=Floor(*floor) if floor else None,
            rivals={
                name: [
                    _target(builder, rival, cases[0], views, rival_chains, 60 * chains)
                    for rival in (samplers if isinstance(samplers, Sequence) else [samplers])
                ]
                for name, samplers in (rivals or {}).items()
            },
            signs=dict(signs or {}),
        )

    return Spec(build, "", seconds)


def keeps_on_average(
    target: Sampler,
    *cases: Inputs,
    views: Mapping[str, str],
    gap: float,
    calls: int,
    wider: str | None = None,
    seconds: float = SECONDS,
) -> Spec:
    """As `keeps`, for mistakes too faint for it: every state of every chain counts, for at most so many `calls`.

    It finds a view whose centre or spread is off by `gap`, in SDs of z or of z². If `wider` names a view, it looks
    only for too much spread in that one, which is quicker. Given several cases, a pilot takes the one on which
    chains travel best, or an earlier one that is nearly as good.
    """

    def build(builder: CheckBuilder) -> Iterator[KeepsOnAverage]:
        chosen = [case for inputs in cases for case in builder.cases(inputs, 1)]
        yield KeepsOnAverage(
            seconds_per_call=seconds,
            cases=[_packed(builder, case) for case in chosen],
            targets=[
                _target(
                    builder,
                    target,
                    case,
                    views,
                    calls // STEPS,
                    math.ceil(sample_to_centre(gap) / (1 - laws.PILOT_SHARE)),
                )
                for case in chosen
            ],
            wider=None if wider is None else list(views).index(wider),
            gap=gap,
            chains=calls // STEPS,
        )

    return Spec(build, "", seconds)


def _packed(builder: CheckBuilder, case: Arguments) -> bytes:
    return builder.pack({builder.parameters[0]: Slot.STATE, **case})


def _target(
    builder: CheckBuilder, sampler: Sampler, case: Arguments, views: Mapping[str, str], chains: int, sample_size: int
) -> Target:
    count = chains + PILOT_CHAINS
    draws = builder.call(sampler, case, size=count + sample_size)
    blank = Law(np.empty(0), np.empty(0))
    seen = [completed(view(label, formula, blank), case) for label, formula in views.items()]
    for one in seen:
        one.law = laws.sampled(one.of(draws[count:]))
    return Target(draws[:count].astype(np.float32), seen)
