"""The workbench's checks, off the screen's thread.

Each save gets a first look at once, and a later save ends a stale one. What passes goes on to a full check, which
only an edit to that function ends.
"""

import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from typing import TYPE_CHECKING

from grader.course.outline import Outline
from grader.errors import UserError
from grader.judging.results import ItemResult
from grader.student.workbench.attempt import Attempt, CheckUpdate
from grader.student.workbench.full_checks import SECONDS_TO_STOP, FullCheck, FullChecks
from grader.student.workspace.progress import Progress

if TYPE_CHECKING:
    from grader.student.checker import Checker, Snapshot

COMMON_IMPORTS = ("scipy.special", "scipy.stats")
SECONDS_TO_DRAW = 0.05  # left to the screen after a first look, as further checks would slow its drawing


class Background:
    """Calls `report`, on any of its threads, whenever more is known of an exercise."""

    def __init__(
        self, progress: Progress, outlines: Sequence[Outline], report: Callable[[CheckUpdate], object]
    ) -> None:
        self._progress, self._report = progress, report
        self._outlines = {outline.id: outline for outline in outlines}
        self.full_checks = FullChecks(self._new_checker, self._finished)
        self._turn = threading.Condition()  # guards everything below
        self._queue: dict[str, bool] = {}  # whether each was just saved; if not, unchanged files need no look
        self._running: tuple[str, bool] | None = None
        self._running_since = 0.0
        self._upcoming: list[str] = []
        self._preparing: str | None = None
        self._attempts: dict[str, Attempt] = {}
        self._afresh: set[str] = set()  # exercises whose known results are to be ignored
        self._work: Snapshot | None = None
        self._files_changed = True
        self._closed = False
        self._checker: Checker | None = None
        self._thread = threading.Thread(target=self._run, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def check_now(self, id: str) -> None:
        with self._turn:
            interrupted = dict([self._running] if self._running else [])
            self._queue = {id: True} | interrupted | self._queue | {id: True}
            self._files_changed = True
            self._interrupt()

    def check_later(self, ids: Iterable[str], afresh: bool = False) -> None:
        with self._turn:
            for id in ids:
                self._queue.setdefault(id, False)
                if afresh:
                    self._afresh.add(id)
            self._files_changed = True
            self._turn.notify_all()

    def expect(self, ids: Iterable[str]) -> None:
        """When there is nothing else to do, get these exercises' keys, so that a first save is answered at once."""
        with self._turn:
            self._upcoming = list(ids)
            self._turn.notify_all()

    def look_under_way(self) -> tuple[str, float] | None:
        """The exercise that is getting its first look, and when that began."""
        with self._turn:
            return (self._running[0], self._running_since) if self._running else None

    def close(self) -> None:
        with self._turn:
            self._closed = True
            self._interrupt()
        self.full_checks.close()
        if self._thread.is_alive():
            self._thread.join(SECONDS_TO_STOP)  # building a key can't be interrupted, and need not be waited for

    def _interrupt(self) -> None:
        if self._checker:
            self._checker.runner.cancel()
        self._turn.notify_all()

    def _new_checker(self, cores: int | None = None) -> "Checker":
        from grader.student.checker import Checker

        checker = Checker(self._progress.workspace.course, self._outlines.values(), cores=cores)
        with suppress(UserError, OSError):  # a real check will meet it again, and report it
            checker.runner.begin(COMMON_IMPORTS)
        return checker

    def _run(self) -> None:
        with closing(self._new_checker(cores=1)) as checker:
            self._checker = checker
            threading.Thread(target=self._prepare, args=(checker,), daemon=True).start()
            while request := self._next(checker):
                self._look(checker, *request)

    def _next(self, checker: "Checker") -> tuple[str, bool] | None:
        with self._turn:
            self._running = None
            self._turn.notify_all()
            self._turn.wait_for(lambda: self._queue or self._closed)
            if self._closed:
                return None
            if self._files_changed:
                self._work, self._files_changed = None, False
            id = next(iter(self._queue))
            self._running, self._running_since = (id, self._queue.pop(id)), time.monotonic()
            checker.runner.cancel(False)
            return self._running

    def _prepare(self, checker: "Checker") -> None:
        """Get keys ahead of need. It has its own thread, as building one takes seconds and can't be interrupted."""
        while True:
            with self._turn:
                self._preparing = None
                self._turn.notify_all()
                self._turn.wait_for(lambda: self._closed or (self._upcoming and not (self._queue or self._running)))
                if self._closed:
                    return
                id = self._preparing = self._upcoming.pop(0)
            with suppress(Exception):  # a real check will meet it again, and report it
                checker.load_keys([id])
            self.full_checks.start()

    def _look(self, checker: "Checker", id: str, saved: bool) -> None:
        """What changed is looked at first. The rest is looked at too, as a fingerprint can miss a dependence."""
        from grader.sandbox.processes.child import Cancelled

        try:
            attempt, is_known = self._begin_attempt(id, saved)
            with self._turn:  # or its key would be built twice at once
                self._turn.wait_for(lambda: self._preparing != id or not attempt.fingerprints or self._closed)
            changed = attempt.unseen
            others = [name for name in attempt.fingerprints if name not in changed and (saved or not is_known)]
            for names in (changed, others) if changed and others else (changed + others,):
                looks = checker.check_items(attempt.work, id, names, first_look=True) if names else []
                with self._turn:
                    attempt.see(looks)
                    self._publish(attempt)
                    if saved:
                        self._turn.wait_for(lambda: self._closed or self._queue.get(id), SECONDS_TO_DRAW)
                    self._request_full_checks(attempt, saved)
        except Cancelled:
            pass
        except Exception as error:  # the screen must say so, and the next save must still be checked
            self._report_error(id, error)

    def _begin_attempt(self, id: str, saved: bool) -> tuple[Attempt, bool]:
        """The exercise as it is now, and whether its files are just as they were at an earlier check."""
        from grader.student.checker import Snapshot
        from grader.submission.files import read_folder

        work = self._work = self._work or Snapshot(read_folder(self._progress.workspace.root))
        attempt, is_known = Attempt.of(self._outlines[id], work), False
        with self._turn:
            earlier, last = self._attempts.get(id), self._progress.last(id)
            if id in self._afresh:
                self._afresh.remove(id)
            elif earlier:
                attempt.inherit(earlier)
                is_known = earlier.sources == attempt.sources
                attempt.is_renewal = earlier.is_renewal and is_known and not saved
            elif last and last.sources == attempt.sources and not self._progress.is_outdated(id):
                attempt.restore(last.result)
                is_known = True
            else:
                attempt.is_renewal = not saved and self._progress.current(id) is not None
            self._attempts[id] = attempt
            self.full_checks.drop(lambda one: one.id == id and one.fingerprint != attempt.fingerprints.get(one.name))
        return attempt, is_known

    def _request_full_checks(self, attempt: Attempt, urgent: bool) -> None:
        """A function that failed its first look gets one too, to find the line at fault."""
        id, unconfirmed = attempt.outline.id, attempt.unconfirmed
        self.full_checks.request(
            [
                FullCheck(id, name, attempt.fingerprints[name], attempt.work, urgent, is_failed=name not in unconfirmed)
                for name in (*unconfirmed, *attempt.unexplained)
            ]
        )

    def _finished(self, check: FullCheck, outcome: ItemResult | Exception) -> None:
        if isinstance(outcome, Exception):
            self._report_error(check.id, outcome)
            return
        with self._turn:
            attempt = self._attempts[check.id]
            if attempt.fingerprints.get(check.name) == check.fingerprint:
                attempt.accept(outcome, check.work)
                self._publish(attempt)

    def _publish(self, attempt: Attempt) -> None:
        if attempt.unseen or self._queue.get(attempt.outline.id):  # too early, or saved again and so old news
            return
        update = attempt.update()
        if attempt.is_renewal and update.unconfirmed:
            return
        if update.result and not update.unconfirmed:
            self._progress.remember(update.result, attempt.sources)
        self._report(update)

    def _report_error(self, id: str, error: Exception) -> None:
        cause = error if isinstance(error, UserError | OSError) else f"{type(error).__name__}: {error}"
        with self._turn:
            if not self._queue.get(id):
                self._report(CheckUpdate(id, None, [f"It could not be checked: {cause}"]))
