"""Full checks, one function at a time, on threads and runners of their own, so that no first look waits for one."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from grader.judging.results import ItemResult
from grader.student.workspace.progress import FAILED

if TYPE_CHECKING:
    from grader.student.checker import Checker, Snapshot

SECONDS_TO_STOP = 1.0
SECONDS_BEFORE_HELP = 1.0  # that a saved function waits behind another, before a second runner is worth starting


@dataclass
class FullCheck:
    """One function's full check. Two are equal if they are of the same version of the same function."""

    id: str
    name: str
    fingerprint: str
    work: "Snapshot" = field(compare=False)
    urgent: bool = field(compare=False)  # whether it follows a save
    share: float = field(default=0.0, compare=False)
    is_failed: bool = field(default=False, compare=False)  # if so, all that is left is to find the line at fault
    since: float = field(default_factory=time.monotonic, compare=False)  # when it was asked for, and then begun


class FullChecks:
    """Two workers. The second takes only saved functions, so that one is always free for what the student is at."""

    def __init__(
        self, new_checker: "Callable[[], Checker]", finished: Callable[[FullCheck, ItemResult | Exception], object]
    ) -> None:
        self._new_checker, self._finished = new_checker, finished
        self._turn = threading.Condition()  # guards everything below
        self._queue: list[FullCheck] = []
        self._running: list[tuple[FullCheck, Checker]] = []
        self._closed = False
        self._threads = [threading.Thread(target=self._run, args=(second,), daemon=True) for second in (False, True)]

    def start(self) -> None:
        with self._turn:
            for thread in self._threads:
                if not (thread.ident or self._closed):
                    thread.start()

    def running(self) -> list[FullCheck]:
        with self._turn:
            return [check for check, _ in self._running]

    def request(self, checks: Sequence[FullCheck]) -> None:
        """One that is under way carries on, and the urgent go to the front."""
        with self._turn:
            under_way = self.running()
            new = [check for check in checks if check not in under_way and (check.urgent or check not in self._queue)]
            others = [check for check in self._queue if check not in new]
            self._queue = sorted([*new, *others], key=lambda check: (not check.urgent, check.is_failed))
            self._turn.notify_all()
        if new:
            self.start()

    def drop(self, unwanted: Callable[[FullCheck], bool]) -> None:
        """Forget these checks, and stop any that is under way."""
        with self._turn:
            self._queue = [check for check in self._queue if not unwanted(check)]
            for check, checker in self._running:
                if unwanted(check):
                    checker.runner.cancel()
            self._running = [(check, checker) for check, checker in self._running if not unwanted(check)]

    def close(self) -> None:
        with self._turn:
            self._closed = True
            self.drop(lambda _: True)
            self._turn.notify_all()
        for thread in self._threads:
            if thread.is_alive():
                thread.join(SECONDS_TO_STOP)

    def _run(self, second: bool) -> None:
        if second:
            with self._turn:
                if not self._wait_for_one(second):
                    return
        with closing(self._new_checker()) as checker:
            while check := self._take(checker, second):
                self._judge(checker, check)

    def _wait_for_one(self, second: bool) -> bool:
        """Wait until this worker should take the head of the queue. Returns False on closing."""
        while not self._closed:
            if not self._queue or (second and not self._queue[0].urgent):
                self._turn.wait()
            elif second and (left := self._queue[0].since + SECONDS_BEFORE_HELP - time.monotonic()) > 0:
                self._turn.wait(left)
            else:
                return True
        return False

    def _take(self, checker: "Checker", second: bool) -> FullCheck | None:
        with self._turn:
            if not self._wait_for_one(second):
                return None
            check = self._queue.pop(0)
            check.since = time.monotonic()
            self._running.append((check, checker))
            checker.runner.cancel(False)
            return check

    def _judge(self, checker: "Checker", check: FullCheck) -> None:
        from grader.sandbox.processes.child import Cancelled

        def note(_name: str, share: float) -> None:
            check.share = share

        checker.on_progress = note
        outcome: ItemResult | Exception
        try:
            [outcome] = checker.check_items(check.work, check.id, [check.name])
            if outcome.status in FAILED:  # shown at once, since the search for its line takes a while
                check.is_failed = True
                self._finished(check, outcome)
                outcome = checker.with_line(outcome)
        except Exception as error:  # the screen must say so, and the next check must still be made
            outcome = error
        with self._turn:
            self._running = [(other, holder) for other, holder in self._running if other is not check]
        if not isinstance(outcome, Cancelled):
            self._finished(check, outcome)
