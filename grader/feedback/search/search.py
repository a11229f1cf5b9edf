"""Try small edits of a failed function, in its own process, until one passes every check."""

import ast
from contextlib import suppress
from dataclasses import dataclass

from grader.checks.failure import AnswerFailure
from grader.feedback.cause import Place
from grader.feedback.code import StudentCode
from grader.feedback.failed import FailedItem
from grader.feedback.search.candidates import edits_of
from grader.feedback.search.rules import REMOVAL
from grader.feedback.trials import OutOfTime, Trials
from grader.sandbox.wire import Redefine

MAX_TRIES = 1500
MAX_RESTARTS = 3  # after edits that ended the process
SECONDS = 2.0  # of work, as Trials counts it


@dataclass(frozen=True)
class Repair:
    """An edit with which the function passes."""

    place: Place
    edit: str  # for instructors only
    removes_a_guard: bool


def find_repair(failed: FailedItem) -> Repair | None:
    """The first edit with which the function passes, if one is found within the limits."""
    code = failed.code
    with suppress(OutOfTime, AnswerFailure):
        trials = Trials(failed, failed.start(None), SECONDS)
        editor, restarts = _Editor(failed, trials), 0
        for edit in edits_of(code, failed.item.name)[:MAX_TRIES]:
            lines = edit.applied_to(code)
            if editor.show(lines) and trials.survives():
                trials.process = failed.start("\n".join(lines))  # with nothing left over from earlier tries
                if trials.passes():
                    return Repair(code.place(edit.shown), edit.described(code), edit.rarity < REMOVAL)
                editor.restart()
            elif not trials.alive:
                if (restarts := restarts + 1) > MAX_RESTARTS:
                    break
                editor.restart()
    return None


class _Editor:
    """Keeps a process in step with an edited file, by running again only the statements that differ."""

    def __init__(self, failed: FailedItem, trials: Trials) -> None:
        self._failed, self._trials = failed, trials
        self._statements = sorted(failed.code.reached_from(failed.item.name), key=lambda statement: statement.lineno)
        self._shown = failed.code.lines

    def show(self, lines: list[str]) -> bool:
        """Make the process hold these lines. Return whether they could be run."""
        before, self._shown, ran = self._shown, lines, True
        for statement in self._statements:
            span = StudentCode.span(statement)
            if lines[span] != before[span] or _remembers(statement):
                request = Redefine(self._failed.path, span.start + 1, "\n".join(lines[span]))
                ran &= self._trials.alive and not self._trials.ask(request).failure
        return ran

    def restart(self) -> None:
        self._trials.process, self._shown = self._failed.start(None), self._failed.code.lines


def _remembers(statement: ast.stmt) -> bool:
    """Whether it may be a cache, which would carry one edit's results over to the next."""
    match statement:
        case ast.FunctionDef(decorator_list=[_, *_]) | ast.Assign(value=ast.Dict(keys=[]) | ast.List(elts=[])):
            return True
    return False
