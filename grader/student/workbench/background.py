"""The workbench's checks, on a thread of their own. The exercise on screen goes first, and a save ends a stale run."""

import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from grader.course.outline import Outline
from grader.errors import UserError
from grader.judging.results import ExerciseResult
from grader.student.workspace.progress import Progress

if TYPE_CHECKING:
    from grader.student.checker import Checker, Snapshot

COMMON_IMPORTS = ("scipy.special", "scipy.stats")
SECONDS_TO_STOP = 1.0


@dataclass(frozen=True)
class CheckUpdate:
    id: str
    result: ExerciseResult | None
    notes: Sequence[str] = ()  # files that could not be read or, with no result, why there is none


class Background:
    def __init__(
        self, progress: Progress, outlines: Sequence[Outline], report: Callable[[CheckUpdate], object]
    ) -> None:
        self._progress, self._report = progress, report
        self._outlines = {outline.id: outline for outline in outlines}
        self._turn = threading.Condition()  # guards everything below
        self._queue: dict[str, bool] = {}  # whether to check each even if its files are unchanged
        self._running: tuple[str, bool] | None = None
        self._upcoming: str | None = None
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

    def check_later(self, ids: Iterable[str], always: bool = False) -> None:
        with self._turn:
            for id in ids:
                self._queue[id] = always or self._queue.get(id, False)
            self._files_changed = True
            self._turn.notify()

    def expect(self, id: str) -> None:
        """When there is nothing else to do, get this exercise's key, so that its first save is answered at once."""
        with self._turn:
            self._upcoming = id
            self._turn.notify()

    def close(self) -> None:
        with self._turn:
            self._closed = True
            self._interrupt()
        if self._thread.is_alive():
            self._thread.join(SECONDS_TO_STOP)  # building a key can't be interrupted, and need not be waited for

    def _interrupt(self) -> None:
        if self._checker:
            self._checker.runner.cancel()
        self._turn.notify()

    def _run(self) -> None:
        from grader.student.checker import Checker

        self._work: Snapshot | None = None
        course = self._progress.workspace.course
        with closing(Checker(course, self._outlines.values(), self._progress)) as checker:
            self._checker = checker
            while step := self._next(checker):
                step()

    def _next(self, checker: "Checker") -> Callable[[], None] | None:
        with self._turn:
            self._running = None
            self._turn.wait_for(lambda: self._queue or self._upcoming or self._closed)
            if self._closed:
                return None
            if not self._queue:
                upcoming, self._upcoming = self._upcoming or "", None
                return lambda: self._get_ready(checker, upcoming)
            if self._files_changed:
                self._work, self._files_changed = None, False
            id = next(iter(self._queue))
            always = self._queue.pop(id)
            self._running = id, always
            checker.runner.cancel(False)
            return lambda: self._check(checker, id, always)

    def _check(self, checker: "Checker", id: str, always: bool) -> None:
        from grader.sandbox.processes.child import Cancelled
        from grader.student.checker import Snapshot
        from grader.submission.files import read_folder

        try:
            work = self._work = self._work or Snapshot(read_folder(self._progress.workspace.root))
            last = None if always else self._progress.last(id)
            if last and last.sources == work.sources(self._outlines[id]):
                result = last.result
            else:
                [result] = checker.check(work, [id])
            outcome = CheckUpdate(id, result, work.submission.notes)
        except Cancelled:
            return
        except Exception as error:  # the screen must say so, and the next save must still be checked
            cause = error if isinstance(error, UserError | OSError) else f"{type(error).__name__}: {error}"
            outcome = CheckUpdate(id, None, [f"It could not be checked: {cause}"])
        with self._turn:
            if not self._queue.get(id):  # or it has been saved again, and this is old news
                self._report(outcome)

    def _get_ready(self, checker: "Checker", id: str) -> None:
        with suppress(UserError, OSError):  # a real check will meet it again, and report it
            checker.runner.begin(COMMON_IMPORTS)
            checker.load_keys([id])
