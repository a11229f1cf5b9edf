"""Judge many versions of a failed function cheaply: first where it is known to fail, and only then in full."""

import time
from collections.abc import Callable
from contextlib import suppress

from grader.checks.check import Check
from grader.checks.failure import AnswerFailure
from grader.feedback.failed import FailedItem
from grader.sandbox.batches import AnyBatch
from grader.sandbox.processes.child import Asker
from grader.sandbox.processes.loaded import LoadedProgram
from grader.sandbox.wire import Reply, Request

SCREENING_LEVEL = 1e-3  # turning a right version down now and then costs only an explanation
GRACE_SECONDS = 0.02  # for any batch
SECONDS_TO_REDEFINE = 0.3
SECONDS_PER_REQUEST = 0.0002  # that a child spends outside the student's code
SLOWDOWN = 30  # times the failed function's own time, past which a version is taken to loop for ever
LEAST_SHARE = 0.05  # of the time that the check allows, which every version gets
OVERRUN = 3  # times the allowance, in real CPU, at which a very slow function's trials are dropped

# The allowance is spent by counting, at these typical costs in seconds, so that it ends alike on every machine.
COST_OF_A_REQUEST, COST_OF_A_CALL, COST_OF_A_BYTE = 5e-4, 2e-6, 6e-8
MOST_BYTES = 1 << 20  # counted for one reply, so that a few edits with huge results don't end a search

Disguise = Callable[[Asker], Asker]


class OutOfTime(Exception):
    """The allowance is spent."""


class Trials(Asker):
    """It stands in for the function's process, so as to count the work that is done and to cut endless loops short."""

    def __init__(self, failed: FailedItem, process: LoadedProgram, seconds: float) -> None:
        assert failed.check is not None
        self.process, self._failed, self._seconds = process, failed, seconds
        self._allowed_so_far, self._confirming = 0.0, False
        self.renew()
        check = failed.key.checks[failed.check]
        self._screens = [(failed.check, check.narrowed(failed.failure))]
        self._closer_look = check.deepened(failed.failure)
        self._share = LEAST_SHARE if failed.failure.status == "timeout" else 1.0
        self._time_the_original()

    @property
    def alive(self) -> bool:
        return self.process.alive

    @property
    def spent(self) -> float:
        """CPU seconds, in the judge and in the function's process."""
        return time.process_time() - self._began + self._child_seconds

    def renew(self) -> None:
        """Start the allowance afresh."""
        self._began, self._child_seconds, self._counted = time.process_time(), 0.0, 0.0

    def ask(self, request: Request) -> Reply:
        if (self._counted > self._seconds and not self._confirming) or self.spent > OVERRUN * self._seconds:
            raise OutOfTime
        calls, allowed = 0, 0.0
        if isinstance(request, AnyBatch):
            calls, allowed = request.calls, request.seconds_per_call * request.calls
        limit = GRACE_SECONDS + self._share * allowed if allowed else SECONDS_TO_REDEFINE
        self.process.give_up_after = None if self._confirming else limit
        try:
            reply = self.process.ask(request)
        finally:
            self.process.give_up_after = None
        self._child_seconds += reply.seconds + SECONDS_PER_REQUEST if self.process.alive else 1.0
        self._allowed_so_far += allowed
        size = min(sum(len(output.data) for output in reply.outputs), MOST_BYTES)
        self._counted += COST_OF_A_REQUEST + (0 if reply.failure else COST_OF_A_CALL * calls) + COST_OF_A_BYTE * size
        return reply

    def survives(self, disguise: Disguise = lambda child: child) -> bool:
        """Whether the function, as it is now, passes at the inputs where it or another version has failed."""
        return not any(self.failure_on(index, check, disguise(self)) for index, check in self._screens)

    def passes(self, disguise: Disguise = lambda child: child) -> bool:
        """Whether it passes every check in full. If not, later versions are screened on the input that it failed."""
        failed = self._failed
        assert failed.check is not None
        self._confirming = True
        try:
            # Among hundreds of versions, one would pass by luck a check that barely saw the fault.
            if self._closer_look and self.failure_on(failed.check, self._closer_look, disguise(self), "closer look"):
                return False
            for index in sorted(range(len(failed.key.checks)), key=lambda index: index != failed.check):
                check = failed.key.checks[index]
                try:
                    check.judge(failed.function_for(disguise(self), index, "verdict"))
                except AnswerFailure as failure:
                    if failure.status != "recorded":
                        self._screens.insert(0, (index, check.narrowed(failure)))
                        return False
            return True
        finally:
            self._confirming = False

    def failure_on(self, index: int, check: Check, child: Asker, purpose: str = "screen") -> AnswerFailure | None:
        """How it fails a version of the item's check with this index, if it does."""
        function = self._failed.function_for(child, index, purpose)
        function.alpha = SCREENING_LEVEL
        try:
            if check.is_random:  # most edits are so wrong that a small sample shows it
                check.first_look(function)
            check.judge(function)
        except AnswerFailure as failure:
            return failure
        return None

    def _time_the_original(self) -> None:
        if self._failed.failure.status == "timeout":
            return
        index, check = self._screens[0]
        with suppress(AnswerFailure, OutOfTime):
            check.first_look(self._failed.function_for(self, index, "screen"))
        used = self._child_seconds / self._allowed_so_far if self._allowed_so_far else 0.0
        self._share = min(max(SLOWDOWN * used, LEAST_SHARE), 1.0)
