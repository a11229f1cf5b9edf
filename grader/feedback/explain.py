"""What can be said about a failure at once, with the verdict."""

import builtins
import re
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from grader.checks.draws_from import SELF_SEEDED
from grader.checks.failure import AnswerFailure, Call, WrongValues
from grader.feedback.cause import Cause
from grader.feedback.errors.definition import slip_in_definition
from grader.feedback.errors.habits import slip_in
from grader.feedback.errors.sentences import cause_of_failure
from grader.feedback.failed import FailedItem
from grader.feedback.floats import float_trouble
from grader.feedback.kernels import frozen, structural_mistake
from grader.feedback.registered import diagnose
from grader.feedback.relations import relations
from grader.feedback.replay import replay
from grader.feedback.trials import Trials
from grader.sandbox.processes.loaded import LoadedProgram
from grader.sandbox.wire import MAX_PRINTED
from grader.text import printable

SECONDS = 0.25  # of work, as Trials counts it, for relations between values
SEEDS_FOR_PRINTS = 300
KERNEL_CALLS = 300

_SEEDS_ITSELF = re.compile(r"\b(seed|default_rng|RandomState|Random)\(\s*[^\s)]|random_state\s*=\s*\d")
_LIBRARY_ERRORS = ("LinAlgError", "AxisError", "UFuncTypeError", "StatisticsError")


@dataclass(frozen=True)
class FailureAccount:
    """The fields of the same names in an item's result."""

    summary: str
    diagnosis: str | None = None
    line: int | None = None
    expression: str | None = None
    printed: str = ""


def explain(failed: FailedItem) -> FailureAccount:
    """Work out the cause, in the process in which the function failed if that is still alive."""
    printed = _printed(failed)
    cause = _cause(failed)
    place = cause.place if cause and failed.is_in_a_file else None
    line, expression = (place.line, place.expression) if place else (None, None)
    return FailureAccount(safe_summary(failed), cause.sentence if cause else None, line, expression, printed)


def safe_summary(failed: FailedItem) -> str:
    """The summary without the function's own words, which could spell out an input."""
    raised = failed.failure.raised
    if not raised or failed.check is None or raised.kind == "slow" or raised.text in ("None", "MemoryError"):
        return failed.failure.summary
    if raised.kind == "returned":
        return "It returned something other than the numbers asked for."
    if raised.kind == "crash":
        return "It stopped without returning."
    name = raised.error
    return f"It raised {name}." if hasattr(builtins, name) or name in _LIBRARY_ERRORS else "It raised an error."


def _printed(failed: FailedItem) -> str:
    """What the failing call printed, and no other."""
    call, child = failed.failure.call, _living(failed)
    if not (failed.printed and call and child):
        return failed.printed
    child.give_up_after = 0.1 if failed.failure.status == "timeout" else None
    again = replay(failed, child, call, SEEDS_FOR_PRINTS if failed.key.is_random else 1)
    child.give_up_after = None
    return printable(again.reply.printed[:MAX_PRINTED]) if again else ""


def _living(failed: FailedItem) -> LoadedProgram | None:
    return failed.child if failed.child and failed.child.alive else None


def _cause(failed: FailedItem) -> Cause | None:
    """The surest evidence is heard first."""
    failure = failed.failure
    if failure.diagnosis or failure.status == "recorded":
        return Cause(failure.diagnosis) if failure.diagnosis else None
    error, too_slow = _of_error(failed), failure.status == "timeout"
    in_code = error if error and error.place else slip_in(failed.code, failed.item.name, too_slow)
    child = _living(failed)
    if too_slow or not child:
        return in_code or error
    if sentence := _registered(failed, child):  # the author's words suit the exercise better than ours
        return Cause(sentence, in_code.place if in_code else None)
    if in_code:
        return in_code
    if failure.code in ("constant", "repeats") and _seeds_itself(failed):
        return Cause(f"The function seeds its own generator. {SELF_SEEDED}")
    if error or failed.key.is_question or not (failure.call and child.alive):
        return error
    return _of_results(failed, child, failure.call)


def _registered(failed: FailedItem, child: LoadedProgram) -> str | None:
    if failed.check is None or failed.failure.code == "stuck":  # a chain that stays put keeps every wrong target
        return None
    return diagnose(failed.key, failed.check, lambda index: failed.function_for(child, index, "diagnosis"))


def _of_error(failed: FailedItem) -> Cause | None:
    if cause := slip_in_definition(failed.code, failed.item, failed.failure):
        return cause
    raised = failed.failure.raised
    options = [letter for check in failed.key.checks for letter in getattr(check, "options", ())]
    cause = cause_of_failure(raised, failed.submission.text_of, options)
    return Cause(cause.sentence) if cause and raised and raised.frames[-1][0] != failed.path else cause


def _of_results(failed: FailedItem, child: LoadedProgram, call: Call) -> Cause | None:
    if failed.is_in_a_file and (cause := float_trouble(failed, child, call)):
        return cause
    if call.state is not None and not failed.failure.raised and (cause := _of_kernel(failed, child, call)):
        return cause
    sentence = relations.in_the_evidence(failed)
    if not sentence and isinstance(failed.failure.evidence, WrongValues) and child.alive:
        trials = Trials(failed, child, SECONDS)
        sentence = relations.by_correction(failed, trials, call)
        sentence = sentence or relations.ignored_argument(failed) or relations.by_region(failed, trials)
    return Cause(sentence) if sentence else None


def _of_kernel(failed: FailedItem, child: LoadedProgram, call: Call) -> Cause | None:
    assert failed.check is not None
    with suppress(AnswerFailure):
        start = np.array([call.state])
        path = failed.function_for(child, failed.check, "diagnosis").paths(call.case, start, KERNEL_CALLS)
        moved = np.diff(np.vstack([start, path]), axis=0) != 0
        if moved.any() and not moved.any(axis=0).all() and failed.failure.code == "stuck":
            return frozen(int(moved.any(axis=0).argmin()))
        if failed.failure.code != "stuck":
            return structural_mistake(failed.code, failed.item.name, bool(moved.all()))
    return None


def _seeds_itself(failed: FailedItem) -> bool:
    reached = failed.code.reached_from(failed.item.name)
    return any(_SEEDS_ITSELF.search(failed.code.source(statement)) for statement in reached)
