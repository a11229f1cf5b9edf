"""The recipe for a whole chain or a kernel, from exact draws of its target or from a prior and a simulator."""

import inspect
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.authoring.builder import CheckBuilder
from grader.authoring.exercise import Spec
from grader.authoring.inputs.cases import Arguments, Inputs, call_with
from grader.authoring.specs.like_reference import WORK, work_at
from grader.authoring.specs.regression import guesses
from grader.authoring.specs.views import state_views
from grader.checks.parts import scores
from grader.checks.stationary import MOVING_SHARE, Baseline, Ensemble, Stationary, in_order
from grader.errors import UserError
from grader.sandbox import forms
from grader.sandbox.batches import Form
from grader.stats.law import Floats

CASES, SIMULATED_CASES = 6, 4
FEWEST, MOST = 60, 1000  # chains in an ensemble's first sample
FEWEST_SIMULATED = 500  # the same, where each chain has its own data and so only its start to be compared with
STORED, STORED_SIMULATED = 16, 8  # times the first sample
EXACT_DRAWS = 100_000  # for the views' laws, and again for the baseline
PRIOR_DRAWS = 40_000  # for the laws of the views, where the data are simulated
FLOOR_CHAINS = 60
CALL_SECONDS, STEP_SECONDS = 0.25, 0.01

Function = Callable[..., Any]


def stationary(
    inputs: Inputs | None = None,
    *,
    target: Function | None = None,
    prior: Function | None = None,
    simulate: Function | None = None,
    start: str | None = None,
    components: Sequence[str | int | Sequence[int]] = (),
    views: Mapping[str, str] | None = None,
    steps: int = 8,
    floor: float | None = 0.2,
) -> Spec:
    """Any sampler passes that keeps its target and moves. It may return a whole chain, or else the next state.

    Give `target(size, rng, …)`, which returns exact draws or a scipy distribution. Or give `prior(rng, …)`, which
    returns one state, and `simulate(START, rng, …)`, which returns the data, or a dict of arguments. `start` is the
    parameter that takes the state, by default the first that the inputs leave out.

    `components` names the parts of a state that hold a mixture's components, so that their order counts for nothing:
    labels, places in a tuple, or lists of coordinates. `views` adds formulas of the state's numbers `x`. A kernel is
    called `steps` times. Chains must get `floor` times as far as the reference's do.
    """
    if (target is None) == (prior is None) or (prior is None) != (simulate is None):
        raise UserError("`stationary` needs either target=, or both prior= and simulate=.")
    stated = inputs or Inputs()

    def recipe(builder: CheckBuilder) -> _Recipe:
        lacking = builder.lacking(builder.some_cases(stated)[0])
        named = [name for name in lacking if name in _parameters(simulate)] if simulate else []
        name = start or next(iter(named + lacking), "")
        if name not in builder.parameters:
            raise UserError(f"`{builder.name}` needs a parameter for its starting state, which the inputs leave out.")
        return _Recipe(builder, name, components, list((views or {}).items()), steps, floor)

    def build(builder: CheckBuilder) -> Iterator[Stationary]:
        made, cases = recipe(builder), builder.cases(stated, CASES if target else SIMULATED_CASES)
        work = 2 * WORK * builder.breadth / len(cases)
        if target:
            ensembles = [made.from_target(target, case, work) for case in cases]
        else:
            assert prior and simulate
            ensembles = list(made.from_prior(prior, simulate, cases, work))
        seconds = STEP_SECONDS if len(ensembles[0].places) == 1 else CALL_SECONDS
        yield Stationary(seconds_per_call=seconds, ensembles=ensembles, position=made.position)

    note = "Started at an exact draw from its target, every state that it returns must follow the target too."
    if floor:
        note += f" It must move in every coordinate, at least {floor:.0%} as far as the plain method does."
    return Spec(build, note, STEP_SECONDS, inputs=[stated])


@dataclass
class _Recipe:
    """What every ensemble of one check is built from."""

    builder: CheckBuilder
    start: str
    components: Sequence[str | int | Sequence[int]]
    formulas: list[tuple[str, str]]
    steps: int
    floor: float | None

    @property
    def position(self) -> int:
        return self.builder.parameters.index(self.start)

    def from_target(self, target: Function, case: Arguments, work: float) -> Ensemble:
        """Chains on one input, whose scores are compared with those of many exact draws."""
        example, sample = self._exact(target, case, math.ceil(EXACT_DRAWS * self.builder.effort))
        ensemble, cost = self._ensemble({**case, self.start: example}, sample)
        ensemble.n = math.ceil(min(max(work / cost, FEWEST), MOST) * self.builder.effort)
        ensemble.starts = self._exact(target, case, STORED * ensemble.n)[1]
        fresh, total, squares = self._exact(target, case, len(sample))[1], 0.0, 0.0
        for part in np.array_split(fresh, math.ceil(len(fresh) / 5000)):
            each = scores.averages(ensemble.normal_scores(ensemble.values(part))[:, None], np.zeros(1))
            total, squares = total + each.sum(axis=0), squares + (each**2).sum(axis=0)
        means, count = np.asarray(total) / len(fresh), len(fresh)
        ensemble.baseline = Baseline(means, np.maximum(squares - count * means**2, 0) / (count - 1), count)
        self._set_floor(ensemble)
        return ensemble

    def from_prior(
        self, prior: Function, simulate: Function, cases: list[Arguments], work: float
    ) -> Iterator[Ensemble]:
        """Chains that each have their own data. Cases whose states and results have one shape share an ensemble."""
        alike: dict[str, list[Arguments]] = {}
        for case in cases:
            called = self._simulated(prior, simulate, case, self.builder.generator(case))
            result = self.builder.watch(self.builder.pack(called), 1).results[0]
            shapes = repr([self.builder.form_of(one) for one in (called[self.start], result)])
            alike.setdefault(shapes, []).append(case)
        for group in alike.values():
            yield self._simulations(prior, simulate, group, work * len(group))

    def _simulations(self, prior: Function, simulate: Function, cases: list[Arguments], work: float) -> Ensemble:
        builder, rng = self.builder, self.builder.generator(cases[0])
        first = self._simulated(prior, simulate, cases[0], rng)
        form = builder.form_of(first[self.start])

        def chosen(count: int) -> list[Arguments]:
            return [cases[index] for index in rng.integers(len(cases), size=count)]

        def from_the_prior(some: Sequence[Arguments]) -> Floats:
            return np.array([forms.flattened(call_with(prior, one, builder.resolve, rng=rng), form) for one in some])

        ensemble, cost = self._ensemble(first, from_the_prior(chosen(PRIOR_DRAWS)))
        ensemble.n = math.ceil(min(max(work / cost, FEWEST_SIMULATED), MOST) * builder.effort)
        settings = chosen(STORED_SIMULATED * ensemble.n)
        if len(cases) > 1:
            ensemble.groups = np.array([[one is case for one in settings] for case in cases])
        calls = [self._simulated(prior, simulate, case, rng) for case in settings]
        ensemble.cases = [builder.pack(call) for call in calls]
        ensemble.starts = np.array([forms.flattened(call[self.start], form) for call in calls])
        others = [self._simulated(prior, simulate, case, rng) for case in chosen(ensemble.n)]
        states = np.array([forms.flattened(call[self.start], form) for call in others])
        names = [name for name in first if name not in cases[0] and name != self.start]
        known, data = ([_numbers([call[name] for name in names]) for call in some] for some in (others, calls))
        ensemble.sides = guesses(known, ensemble.normal_scores(ensemble.values(states)), data)
        self._locate_posteriors(ensemble, from_the_prior(settings))
        self._set_floor(ensemble)
        return ensemble

    def _locate_posteriors(self, ensemble: Ensemble, elsewhere: Floats) -> None:
        """Find roughly where each posterior lies, by running the reference from an unrelated draw of the prior.

        That depends on the data alone, so the level holds however poor a guess it is. Only the power suffers.
        """
        function, steps, centres, scales = self.builder.function("pilot"), ensemble.steps, [], []
        ensemble.steps = 2 * steps if len(ensemble.places) == 1 else 1
        for first in range(0, len(elsewhere), 100):
            states = ensemble.run(function, self.position, first, elsewhere[first : first + 100])
            rows = ensemble.normal_scores(ensemble.values(states[:, states.shape[1] // 4 :]))
            centres.append(rows.mean(axis=1))
            scales.append(rows.std(axis=1))
        ensemble.steps, ensemble.centres, spread = steps, np.vstack(centres), np.vstack(scales)
        ensemble.scales = np.sqrt(0.75 * spread**2 + 0.5 * np.median(spread, axis=0) ** 2) + 1e-6

    def _simulated(self, prior: Function, simulate: Function, case: Arguments, rng: np.random.Generator) -> Arguments:
        """All the arguments of one call: a state from the prior, and data that are simulated from it."""
        known = {**case, self.start: call_with(prior, case, self.builder.resolve, rng=rng)}
        data, lacking = call_with(simulate, known, self.builder.resolve, rng=rng), self.builder.lacking(known)
        if isinstance(data, dict) and set(lacking) <= data.keys():
            return known | data
        if len(lacking) != 1:
            raise UserError(
                f"`simulate` must return the arguments of `{self.builder.name}` that the inputs leave out"
                + (f", as a dict of {', '.join(lacking)}." if lacking else ", but they leave out none.")
            )
        return known | {lacking[0]: data}

    def _exact(self, target: Function, case: Arguments, count: int) -> tuple[Any, Floats]:
        """One exact draw, as a function would be given it, and so many as rows of numbers."""
        draws = self.builder.call(target, case, size=count)
        if hasattr(draws, "rvs"):
            draws = draws.rvs(size=count, random_state=self.builder.generator(case))
        try:
            return _first(draws), _as_rows(draws, count)
        except (ValueError, IndexError, TypeError):
            raise UserError(
                "`target` must return a scipy distribution, or `size` draws: an array with a row for each, "
                "or a dict or tuple of such arrays."
            ) from None

    def _ensemble(self, call: Arguments, sample: Floats) -> tuple[Ensemble, float]:
        """An ensemble that has no starts yet, and the work of one chain."""
        builder, packed = self.builder, self.builder.pack(call)
        state, result = map(builder.form_of, (call[self.start], builder.watch(packed, 1).results[0]))
        is_kernel = forms.width(result) == forms.width(state)
        places = np.arange(forms.width(state))[None] if is_kernel else self._places(state, result)
        components = self._components(state)
        views = state_views(state, self.start, in_order(sample, components), self.formulas)
        steps, zeros = self.steps if is_kernel else 1, np.zeros((1, len(views)))
        no_floor = np.full(sample.shape[1], -1.0)
        form = state if is_kernel else result
        ensemble = Ensemble(
            [packed], sample[:0], form, places, steps, views, components, zeros, zeros + 1, zeros, no_floor, 0
        )
        return ensemble, steps * work_at(builder, packed)

    def _places(self, state: Form, result: Form) -> NDArray[np.intp]:
        """Where each row's coordinates are in a whole chain. Other parts, such as an acceptance rate, are left."""
        arrays, start = {}, 0
        for path, leaf in forms.leaves(result):
            arrays[path] = np.arange(start, start := start + forms.width(leaf)).reshape(leaf.shape)
        rows = max((len(array) for array in arrays.values() if array.ndim), default=0)
        long = {path: array.reshape(rows, -1) for path, array in arrays.items() if array.shape[:1] == (rows,)}
        by_label = [[path for path in long if path.endswith(own)] for own, _ in forms.leaves(state) if own]
        paths = [found[0] for found in by_label] if state.labels and all(by_label) else list(long)
        ends = np.cumsum([long[path].shape[1] for path in paths]).tolist()
        if forms.width(state) not in ends:
            raise UserError(
                f"`{self.builder.name}` must return a state like its `{self.start}`, or else a chain of them "
                "with a row for each step."
            )
        return np.hstack([long[path] for path in paths[: ends.index(forms.width(state)) + 1]])

    def _components(self, state: Form) -> NDArray[np.intp]:
        names = forms.names(state)
        found = [
            [index for index, name in enumerate(names) if name.startswith(f"[{part!r}]")]
            if isinstance(part, str | int)
            else list(part)
            for part in self.components
        ]
        if len({len(columns) for columns in found}) > 1 or not all(found):
            raise UserError(
                f"`components` must name parts of `{self.start}` that each have a number for each component."
            )
        return np.array(found, np.intp)

    def _set_floor(self, ensemble: Ensemble) -> None:
        """A share of the distance that most of the reference's chains pass. Where they may stay put, any chain may."""
        if self.floor is None:
            return
        starts, width = ensemble.starts[:FLOOR_CHAINS], ensemble.starts.shape[1]
        states = ensemble.run(self.builder.function("floor"), self.position, 0, starts)
        rows, began = (ensemble.normal_scores(ensemble.values(one))[..., :width] for one in (states, starts))
        far = np.quantile(np.abs(rows - began[:, None]).max(axis=1), 1 - 3 * MOVING_SHARE, axis=0)
        ensemble.floor = np.where((far > 1e-6) | (self.floor == 0), self.floor * far + 1e-9, -1.0)


def _parameters(function: Function) -> list[str]:
    return list(inspect.signature(function).parameters)


def _numbers(values: list[Any]) -> Floats:
    return np.concatenate([[], *(forms.flattened(value, forms.form_of(value)) for value in values)])


def _first(draws: Any) -> Any:
    """The first of some draws, with a number as Python's own."""
    if isinstance(draws, dict):
        return {label: _first(part) for label, part in draws.items()}
    if isinstance(draws, tuple):
        return tuple(map(_first, draws))
    first = np.asarray(draws)[0]
    return first if first.ndim else first.item()


def _as_rows(draws: Any, count: int) -> Floats:
    if isinstance(draws, dict | tuple):
        return np.hstack([_as_rows(part, count) for part in (draws.values() if isinstance(draws, dict) else draws)])
    if len(draws) != count:
        raise ValueError
    return np.asarray(draws, np.float64).reshape(count, -1)
