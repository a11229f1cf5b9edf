"""Run one experiment on a student's function, a piece at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from grader.checks.failure import AnswerFailure
from grader.checks.function import derive_seed
from grader.checks.parts.wording import shape_text
from grader.course.teaching.labs import CHAINS, Choices, Experiment
from grader.course.teaching.targets import Lab, Marginal
from grader.sandbox.batches import Output
from grader.sandbox.outputs import arrays_of
from grader.sandbox.processes.child import MachineFailure
from grader.stats.law import Floats
from grader.student.lab.driver import LARGEST
from grader.student.lab.sandboxed import SavedWork
from grader.text import counted, printable

# Steps of each chain in one request. The first pieces are small, so that slow code shows something at once. They don't
# depend on the clock, so that a seed always gives the same draws.
FIRST_PIECES = (5, 15, 30, 50)
PIECE = 100


@dataclass(frozen=True)
class Setting:
    """All that decides a run, apart from the student's code."""

    experiment: Experiment
    choices: Choices
    seed: int = 0


@dataclass(frozen=True)
class Run:
    """A run so far. `draws` is indexed by chain, step and parameter, and a chain's start is not among them."""

    experiment: Experiment
    length: int  # the steps of each chain, once it is finished
    burn_in_share: float
    starts: Floats
    target: list[Marginal]
    draws: Floats
    proposals: int = 0  # as counted by the experiment's call, if it counts them
    right_acceptance: float | None = None  # of a right sampler, for when proposals can't be counted
    failure: AnswerFailure | None = None

    @property
    def steps(self) -> int:
        return int(self.draws.shape[1])

    @property
    def is_over(self) -> bool:
        return self.failure is not None or self.steps == self.length

    @property
    def burn_in(self) -> int:
        return int(self.steps * self.burn_in_share)

    @property
    def kept(self) -> Floats:
        return self.draws[:, self.burn_in :]

    @property
    def kept_count(self) -> int:
        return len(self.draws) * (self.steps - self.burn_in)

    @cached_property
    def moves(self) -> list[float]:
        """For each parameter of a chain, the share of the kept steps that changed it."""
        if not self.experiment.is_chain or self.kept.shape[1] < 2:
            return []
        return [float(share) for share in (np.diff(self.kept, axis=1) != 0).mean(axis=(0, 1))]

    @property
    def accepted(self) -> float | None:
        """For a sampler whose proposals are counted, the share of them that became draws. Otherwise, the course's."""
        return min(1, len(self.draws) * self.steps / self.proposals) if self.proposals else self.right_acceptance


def run_experiment(lab: Lab, setting: Setting, work: SavedWork) -> Iterator[Run]:
    """Yield the run each time that it grows. The last one is over: it has its full length, or else a failure."""
    experiment, values = setting.experiment, setting.experiment.values(setting.choices)
    width = len(experiment.parameters)
    starts = np.array(values["start"], float).reshape(-1, width) if experiment.is_chain else np.zeros((CHAINS, width))
    draws = np.empty((len(starts), values["length"], width))
    target = lab.target(experiment, setting.choices)
    run = Run(experiment, values["length"], values.get("burn_in", 0), starts, target, draws[:, :0])
    run = replace(run, right_acceptance=lab.acceptance(experiment, setting.choices))
    order = {
        "function": experiment.function,
        "call": experiment.call,
        "arguments": lab.arguments(experiment, setting.choices),
        "at_once": "size" in experiment.names,
        "discrete": experiment.discrete,
        "width": width,
    }
    try:
        if not (path := work.file_of(experiment.function)):
            stub = f"{lab.course.units[lab.id]}/{lab.id}.py"
            raise AnswerFailure(f"It is not written yet. You will find it in {stub}.")
        with work.loaded(experiment.function, path) as advance:
            for steps in _pieces(run.length):
                piece = order | {"states": (run.draws[:, -1] if run.steps else starts).tolist(), "steps": steps}
                output = advance(piece, derive_seed(setting.seed, run.steps), experiment.seconds * steps * len(starts))
                if output.shapes != [(len(starts), steps, width), (1,)]:
                    raise _not_draws(output, experiment, steps)
                draws[:, run.steps : run.steps + steps], [proposals] = arrays_of(output)
                run = replace(run, draws=draws[:, : run.steps + steps], proposals=run.proposals + int(proposals))
                yield run
    except AnswerFailure as failure:
        yield replace(run, failure=_for_the_lab(failure))
    except MachineFailure as failure:
        yield replace(run, failure=AnswerFailure(f"It could not be run: {failure}."))


def _pieces(length: int) -> Iterator[int]:
    for steps in (*FIRST_PIECES, *[PIECE] * (length // PIECE + 1)):
        if length > 0:
            yield min(steps, length)
        length -= steps


def _not_draws(output: Output, experiment: Experiment, steps: int) -> AnswerFailure:
    """Describe the result that the driver sent back in place of draws."""
    width = len(experiment.parameters)
    shape = (width,) if width > 1 else ()
    wanted = shape_text([(steps, *shape) if "size" in experiment.names else shape])
    if not output.shapes:
        advice = " Is a `return` missing?" if output.text == "None" else ""
        return AnswerFailure(f"It returned {printable(output.text or 'nothing')[:300]}, not {wanted}.{advice}")
    numbers = np.frombuffer(output.data)
    if np.isnan(numbers).any():
        return AnswerFailure("It returned NaN (not a number). Look for the log or the root of a negative number.")
    if (abs(numbers) >= LARGEST).any():
        return AnswerFailure(f"It ran away: it returned {numbers[abs(numbers).argmax()]:.3g}.")
    return AnswerFailure(f"It returned {shape_text(output.shapes[:16])}, where {wanted} was asked for.")


def _for_the_lab(failure: AnswerFailure) -> AnswerFailure:
    """The checks' words for slow code speak of judging it, which the lab doesn't do."""
    if failure.status == "timeout":
        return replace(failure, summary="It was stopped, because it is too slow or never ends.")
    return failure


def progress_text(run: Run) -> str:
    """How far a run has come, as in "4 chains × 2,000 steps"."""
    row, unit = ("chain", "step") if run.experiment.is_chain else ("run", "draw")
    steps = counted(run.steps, unit) if run.steps == run.length else f"{run.steps:,} of {counted(run.length, unit)}"
    return f"{counted(len(run.draws), row)} × {steps}"
