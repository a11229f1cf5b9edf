"""Run the steps of a course's report in the sandbox, beside a student's functions."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from grader.checks.failure import AnswerFailure
from grader.checks.function import derive_seed, failure_of, not_numbers
from grader.feedback.errors.sentences import cause_of_failure
from grader.judging.loading import SCRIPT, with_script
from grader.reports.script import ReportScript, ReportStep
from grader.sandbox.batches import Calls, Output, ResultKind
from grader.sandbox.outputs import arrays_of
from grader.sandbox.processes.child import MachineFailure
from grader.sandbox.processes.runner import Runner
from grader.sandbox.values import Entry, Slot, pack
from grader.stats.law import Floats
from grader.submission.submission import Submission
from grader.text import printable

SECONDS = 20.0  # of CPU for one step


@dataclass(frozen=True)
class StepFailure:
    status: Literal["todo", "error", "timeout"]
    functions: tuple[str, ...]  # the student's, among which the cause lies
    summary: str = ""  # empty if they are simply not written
    detail: str = ""


@dataclass
class StepResult:
    """What came of a step or of one argument, and what went into it at any depth."""

    value: Any = None  # a PNG, text or numbers; nothing if there are problems
    problems: list[StepFailure] = field(default_factory=list)
    gaps: list[StepFailure] = field(default_factory=list)  # in what it did without
    functions: list[str] = field(default_factory=list)
    data: set[str] = field(default_factory=set)


class Exhibits:
    """The plots and tables that a script makes of one submission."""

    def __init__(
        self, script: ReportScript, submission: Submission, runner: Runner, too_slow: Iterable[str] = ()
    ) -> None:
        """The functions in `too_slow` are not waited for again."""
        self._script, self._submission = script, submission
        self._loader = with_script(runner, submission, script.source)
        names = {name for step in script.steps.values() for name in step.parameters}
        self._paths = {name: submission.locate(name, *script.homes[name]) for name in names & script.homes.keys()}
        self._known = {slot.value: StepResult(slot) for slot in (Slot.RNG, Slot.AXES)}
        self._known |= {name: StepResult(values, data={name}) for name, values in script.data.items()}
        self._known |= {name: StepResult(target) for name, target in script.targets.items()}
        self._known |= {name: StepResult(problems=[StepFailure("timeout", (name,))]) for name in too_slow}
        self._warm = set[str]().union(*map(submission.warm, self._entries(names).values()))
        if any(step.is_plot for step in script.steps.values()):
            self._warm.add("matplotlib.pyplot")

    def show(self, step: ReportStep) -> StepResult:
        """Return a picture if the step takes `ax`, and otherwise the text that it returns."""
        return self._run(step, "picture" if step.is_plot else "text")

    def _argument(self, name: str) -> StepResult:
        if name not in self._known:
            self._known[name] = StepResult(problems=[StepFailure("error", (), f"The course can't supply `{name}`.")])
            if name in self._script.steps:
                self._known[name] = self._run(self._script.steps[name], "numbers")
            elif self._paths.get(name):
                self._known[name] = StepResult(Entry(name), functions=[name])
            elif name in self._paths:
                self._known[name] = StepResult(problems=[StepFailure("todo", (name,))])
        return self._known[name]

    def _run(self, step: ReportStep, reading: ResultKind) -> StepResult:
        outcome, arguments = StepResult(), {name: self._argument(name) for name in step.parameters}
        for name, argument in arguments.items():
            (outcome.gaps if name in step.optional else outcome.problems).extend(argument.problems)
            if not argument.problems:
                outcome.gaps += argument.gaps
                outcome.functions += argument.functions
                outcome.data |= argument.data
        if outcome.problems:
            return outcome
        entries = self._entries(name for name, argument in arguments.items() if isinstance(argument.value, Entry))
        try:
            output = self._call(step, entries, [argument.value for argument in arguments.values()], reading)
            outcome.value = _value(output, reading)
        except AnswerFailure as failure:
            outcome.problems.append(problem := _problem(failure, tuple(entries), self._submission))
            if problem.status == "timeout" and len(entries) == 1:  # wait for an endless loop only once
                self._known[problem.functions[0]] = StepResult(problems=[problem])
        except MachineFailure as failure:
            outcome.problems.append(StepFailure("error", tuple(entries), f"It could not be run: {failure}."))
        return outcome

    def _entries(self, names: Iterable[str]) -> dict[str, str]:
        return {name: path for name in names if (path := self._paths.get(name))}

    def _call(self, step: ReportStep, entries: dict[str, str], arguments: list[Any], reading: ResultKind) -> Output:
        seed = derive_seed(self._script.seed, step.name)
        child = self._loader.start({**entries, step.name: SCRIPT}, self._warm)
        reply = child.ask(Calls([pack(arguments)], reading, function=step.name, seed=seed, seconds_per_call=SECONDS))
        if failure := reply.failure:
            raise failure_of(failure, self._submission.line_at)
        return reply.outputs[0]


def _value(output: Output, reading: ResultKind) -> bytes | str | Floats:
    if reading != "numbers":
        return output.data if reading == "picture" else printable(output.text or "")
    if len(output.shapes) != 1:
        raise AnswerFailure(not_numbers(output.text or "parts of different shapes", "").summary)
    [numbers] = arrays_of(output)
    if not np.isfinite(numbers).all():
        raise AnswerFailure("Its result holds NaN (not a number) or an infinity.")
    return numbers


def _problem(failure: AnswerFailure, functions: tuple[str, ...], submission: Submission) -> StepFailure:
    if failure.status == "timeout":
        return StepFailure("timeout", functions, f"It was too slow to finish within {SECONDS:g} s.", failure.detail)
    if failure.code.startswith("NotImplementedError"):
        reason = failure.code.partition(": ")[2] or "It reaches a part that is not written yet."
        return StepFailure("todo", functions, reason, failure.detail)
    advice = cause.sentence if (cause := cause_of_failure(failure.raised, submission.text_of)) else ""
    return StepFailure(
        "error", functions, f"{failure.summary}. {advice}" if advice else failure.summary, failure.detail
    )
