"""Find the relation of a wrong answer to the right one."""

import ast
import math
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from grader.checks.failure import AnswerFailure, Call, WrongDraws, WrongValues
from grader.feedback.code import parameters_of
from grader.feedback.failed import FailedItem
from grader.feedback.relations import corrections
from grader.feedback.relations.draws import draws_relation
from grader.feedback.relations.regions import Flags, region_of
from grader.feedback.relations.values import lossy_relation
from grader.feedback.trials import OutOfTime, Trials
from grader.sandbox.values import Slot, unpack

FEW_INPUTS, MAX_INPUTS = 6, 60  # that are judged one by one, to see which fail


def in_the_evidence(failed: FailedItem) -> str | None:
    """A relation that shows in the results that the check already has."""
    evidence = failed.failure.evidence
    if isinstance(evidence, WrongValues):
        return lossy_relation(evidence)
    return draws_relation(evidence) if isinstance(evidence, WrongDraws) else None


def by_correction(failed: FailedItem, trials: Trials, call: Call) -> str | None:
    """A relation that is proved by undoing it, after which the function passes."""
    with suppress(OutOfTime):
        for correction in _corrections(failed, call):
            disguise = partial(corrections.CorrectedChild, correction=correction)
            with suppress(TypeError, ValueError, IndexError, ArithmeticError):  # it does not suit some other input
                if trials.alive and trials.survives(disguise) and trials.passes(disguise):
                    # If it is mostly right already, the correction may only steer the inputs clear of the fault.
                    trials.renew()
                    _, failing = _failing_inputs(failed, trials, FEW_INPUTS)
                    return correction.sentence if failing.mean() >= 0.5 else None
    return None


def _corrections(failed: FailedItem, call: Call) -> Iterator[corrections.Correction]:
    parameters, arguments, evidence = failed.item.parameters, unpack(call.case), failed.failure.evidence
    if call.state is None:  # a kernel's results are its next arguments, so neither can be corrected alone
        if not failed.key.needs_axes and not failed.failure.raised:
            yield from corrections.of_results(
                parameters, arguments, evidence if isinstance(evidence, WrongValues) else None
            )
        yield from corrections.of_arguments(parameters, arguments)


def by_region(failed: FailedItem, trials: Trials) -> str | None:
    """What the failing inputs have in common."""
    with suppress(OutOfTime):
        cases, failing = _failing_inputs(failed, trials, MAX_INPUTS)
        return region_of(failed.item.parameters, cases, failing) if trials.alive else None
    return None


def _failing_inputs(failed: FailedItem, trials: Trials, most: int) -> tuple[list[bytes], Flags]:
    """Inputs of the failed check, and which of them fail. Unless that is known already, at most so many are tried."""
    assert failed.check is not None
    evidence, check = failed.failure.evidence, failed.key.checks[failed.check]
    if isinstance(evidence, WrongValues):
        return evidence.cases, np.isin(np.arange(len(evidence.cases)), evidence.failing)
    cases = check.every_case()
    cases = cases[:: math.ceil(len(cases) / most)]
    checks = (check.narrowed(AnswerFailure("", call=Call(case))) for case in cases)
    return cases, np.array([trials.failure_on(failed.check, one, trials) is not None for one in checks])


def ignored_argument(failed: FailedItem) -> str | None:
    """An argument that the function never reads, though right answers do."""
    function = next(iter(failed.code.reached_from(failed.item.name)), None)
    if failed.check is None or not isinstance(function, ast.FunctionDef):
        return None
    read = {node.id for node in ast.walk(function) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
    cases = [unpack(case) for check in failed.key.checks for case in check.every_case()[:MAX_INPUTS]]
    if failed.failure.call and failed.failure.call.state is not None:
        read |= set(parameters_of(function)[:1])  # an exact draw is a right kernel, and needs no state
    for index, (asked, own) in enumerate(zip(failed.item.parameters, parameters_of(function), strict=False)):
        if own not in read and asked not in failed.key.unused and not _is_redundant(cases, index):
            return f"It never uses `{own}`, though the right answer depends on it."
    return None


def _is_redundant(cases: list[list[Any]], index: int) -> bool:
    """Whether a right answer could do without this argument: it is a tool, or follows from another argument."""
    values = [case[index] for case in cases]
    if values[0] is Slot.RNG or values[0] is Slot.AXES:
        return True
    arrays = [at for at in range(len(cases[0])) if all(isinstance(case[at], np.ndarray) for case in cases)]
    totals = [[measure(case[at]) for case in cases] for at in arrays for measure in (len, np.sum)]
    return all(isinstance(value, int) for value in values) and values in totals
