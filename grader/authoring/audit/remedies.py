"""Find what change to an item's checks would catch a wrong answer that passes them."""

import re
from functools import cache

import numpy as np
from msgspec import structs

from grader.authoring.definition import Definition
from grader.checks.failure import AnswerFailure, Call, WrongValues
from grader.checks.matches import Matches
from grader.checks.parts.wording import literal
from grader.course.key import AnyCheck, ItemKey
from grader.judging.checkrun import CheckRun
from grader.judging.judge import Judge
from grader.judging.loading import SubmissionLoader
from grader.sandbox.values import Slot, unpack
from grader.submission.submission import Submission

BREADTH, EFFORT = 4, 8  # times the cases, and times the draws, that are tried
ROUNDING = 1e-11  # the least relative tolerance that is worth suggesting
LONGEST_CALL = 300  # characters of a case that are shown


class Remedies:
    """Tries a tighter tolerance, more inputs and more draws, in that order. Each stronger check is built once."""

    def __init__(self, definition: Definition, judge: Judge, name: str) -> None:
        [self._item] = [item for item in definition.exercise.items if item.name == name]
        [self._outline] = [item for item in definition.outline.items if item.name == name]
        [exercise] = judge.key.only([definition.id]).exercises
        self._judge, self._key = judge, exercise.items[name]
        self._built = cache(lambda effort, breadth: definition.checks(self._item, judge.key.seed, effort, breadth))

    def advice(self, source: str) -> str:
        """A sentence that says what would catch this answer, or else what was tried."""
        tight = [_tightened(check) for check in self._key.checks if isinstance(check, Matches)]
        if tight and (failure := self._failure(source, tight)) and isinstance(failure.evidence, WrongValues):
            return f"A tighter tolerance would catch it: it is off by a relative {_largest_gap(failure.evidence):.1g}."
        if (failure := self._failure(source, self._built(1, BREADTH))) and failure.call:
            return f"More inputs would catch it, such as .pin({self._arguments(failure.call)})."
        if self._key.is_random and self._failure(source, self._built(EFFORT, 1)):
            return f"More draws would catch it: give its Item effort={self._item.effort * EFFORT:g}."
        other = f"{EFFORT} times the draws" if self._key.is_random else "a tighter tolerance"
        return f"It passes {BREADTH} times the inputs, and {other}. If it is wrong, pin an input at which that shows."

    def _failure(self, source: str, checks: list[AnyCheck]) -> AnswerFailure | None:
        loader = SubmissionLoader(self._judge.runner, Submission({"answer.py": source.encode()}))
        return CheckRun(self._outline, ItemKey(checks, [], []), "answer.py", loader).run().failure

    def _arguments(self, call: Call) -> str:
        named = zip(self._outline.parameters, unpack(call.case), strict=True)
        text = ", ".join(f"{name}={literal(value, {})}" for name, value in named if not isinstance(value, Slot))
        text = re.sub(r"partial\(givens\.(\w+)", r'given("\1"', text)
        return text if len(text) <= LONGEST_CALL else f"{text[:LONGEST_CALL]}…"


def _tightened(check: Matches) -> AnyCheck:
    """Where several conventions pass, it is left as it is."""
    if len(check.lows) > 1:
        return check
    slack = np.nan_to_num(ROUNDING * np.abs(check.expected), posinf=0) + 1e-14
    return structs.replace(check, lows=(check.expected - slack)[None], highs=(check.expected + slack)[None])


def _largest_gap(values: WrongValues) -> float:
    actual, expected = np.concatenate(values.actual), np.concatenate(values.expected)
    with np.errstate(all="ignore"):
        return float(np.nanmax(np.abs(actual - expected) / np.maximum(np.abs(actual), np.abs(expected))))
