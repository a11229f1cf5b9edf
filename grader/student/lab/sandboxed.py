"""The lab's use of the sandbox: nothing else here knows how a student's code is loaded or called."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from grader.checks.function import failure_of
from grader.course.course import Course
from grader.judging.loading import SCRIPT, with_script
from grader.sandbox.batches import Calls, Output
from grader.sandbox.processes.child import Cancelled
from grader.sandbox.processes.runner import Runner
from grader.sandbox.values import Entry, Slot, pack
from grader.submission.files import read_folder
from grader.submission.submission import Submission

_ENTRY = "advance_chains"

Advance = Callable[[dict[str, Any], int, float], Output]  # from the driver's order, a seed and the CPU seconds allowed


class SavedWork:
    """A student's files as they were when it was made. While it is kept, a slow top level need not run again."""

    def __init__(self, folder: Path, course: Course, id: str, runner: Runner) -> None:
        self._submission, self._id, self._unit = Submission(read_folder(folder)), id, course.units[id]
        self._runner = runner
        self._loader = with_script(runner, self._submission, Path(__file__).with_name("driver.py").read_text("utf-8"))

    def file_of(self, function: str) -> str | None:
        """The file that holds a function, or None if it is not written yet."""
        return self._submission.locate(function, self._id, self._unit)

    def warm_up(self, function: str) -> None:
        """Have the sandbox start on the slow imports of a function's file, and don't wait for it."""
        if path := self.file_of(function):
            self._runner.begin(self._submission.warm(path))

    @contextmanager
    def loaded(self, function: str, path: str) -> Iterator[Advance]:
        """A child with the function and the driver in it. Loading it, and each call, may raise AnswerFailure."""

        def advance(order: dict[str, Any], seed: int, seconds: float) -> Output:
            case = pack([Entry(function), order, Slot.RNG])
            reply = child.ask(Calls([case], "numbers", function=_ENTRY, seed=seed, seconds_per_call=seconds))
            if failure := reply.failure:
                raise failure_of(failure, self._submission.line_at)
            return reply.outputs[0]

        try:
            child = self._loader.start({function: path, _ENTRY: SCRIPT})
            yield advance
        except Cancelled:
            self._runner.release()  # the child is still busy
            raise
