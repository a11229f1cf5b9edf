"""Run one function's checks, and reach its verdict."""

import errno
import os
import shutil
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from grader.checks.failure import AnswerFailure
from grader.checks.function import StudentFunction
from grader.checks.parts.thresholds import has_thresholds
from grader.course.key import ItemKey
from grader.course.outline import ItemOutline
from grader.judging.barred import refuse_barred
from grader.judging.blame import excused
from grader.judging.loading import SubmissionLoader
from grader.judging.readings import other_readings
from grader.sandbox.processes.child import Asker, MachineFailure
from grader.sandbox.processes.loaded import LoadedProgram
from grader.stats.sequential import ALPHA


@dataclass
class CheckRun:
    """One run of an item's checks on the function in `path`. After `run`, the last fields say what came of it."""

    item: ItemOutline
    key: ItemKey
    path: str
    loader: SubmissionLoader
    stream: object = 0
    alpha: float = ALPHA
    first_look: bool = False

    failure: AnswerFailure | None = field(init=False, default=None)
    functions: list[StudentFunction] = field(init=False, default_factory=list)  # one for each check that began
    loaded: LoadedProgram | None = field(init=False, default=None)
    was_hurried: bool = field(init=False, default=False)  # it ran out of time with less than the full patience

    @property
    def is_wrong(self) -> bool:
        return self.failure is not None and self.failure.status != "recorded"

    def run(self, on_progress: Callable[[float], None] = lambda share: None) -> "CheckRun":
        """Return the run that counts: this one, or one that passes on another reading of the file."""
        self._run_once(on_progress)
        if not (self.failure and self.is_wrong and self.loaded):
            return self
        raised = self.failure.status == "error"
        readings = list(other_readings(self.loader.submission, self.item.name, self.path, self.loaded.skipped, raised))
        for reading in readings:
            again = replace(self, loader=self.loader.for_trials(reading, self.loader.patience))._run_once(on_progress)
            if not again.is_wrong:
                return again
        # A failure is explained in its own process, which those runs have ended.
        return replace(self)._run_once(on_progress) if readings else self

    def _run_once(self, on_progress: Callable[[float], None]) -> "CheckRun":
        try:
            refuse_barred(self.key.barred, self.loader.submission, self.item.name, self.path)
        except AnswerFailure as failure:
            self.failure = failure
            return self
        try:
            self._check(self.start(), on_progress)
        except AnswerFailure as failure:
            self._failed(failure)
        self.loaded = self.loader.loaded
        return self

    def start(self, text: str | None = None) -> LoadedProgram:
        """Load the function afresh; with `text`, as if its file held that."""
        loader = self.loader.for_trials(self.loader.submission.edited(self.path, text)) if text else self.loader
        return loader.start({self.item.name: self.path}, plotting_imports(self.key))

    def function_for(self, child: Asker, index: int, purpose: str) -> StudentFunction:
        """The function as one check sees it, on a stream that is this purpose's own."""
        name, seconds = self.item.name, self.key.checks[index].seconds_per_call
        line_at, stream = self.loader.submission.line_at, (self.stream, name, index, purpose)
        deep = self._has_thresholds
        return StudentFunction(name, self.item.parameters, child, line_at, stream, seconds, self.alpha, deep)

    @cached_property
    def _has_thresholds(self) -> bool:
        if not self.key.is_random or self.first_look:
            return False
        reach = self.loader.submission.reach(self.item.name, self.path)
        return has_thresholds(statement.node for _, statement in reach if statement.node)

    def _check(self, child: Asker, on_progress: Callable[[float], None]) -> None:
        def report(check: int, share: float) -> None:
            on_progress((check + share) / len(self.key.checks))

        for index, check in enumerate(self.key.checks):
            self.functions.append(function := self.function_for(child, index, "verdict"))
            function.progress = partial(report, index)
            (check.first_look if self.first_look else check.judge)(function)

    def _failed(self, failure: AnswerFailure) -> None:
        loaded, submission = self.loader.loaded, self.loader.submission
        assert loaded
        errors = [one.failure for one in loaded.skipped] + ([loaded.last_failure] if loaded.last_failure else [])
        no_space = any(os.strerror(errno.ENOSPC) in error.text for error in errors)
        if no_space and shutil.disk_usage(tempfile.gettempdir()).free < 1 << 20:
            raise MachineFailure("the disk is full")
        if loaded.skipped and not (loaded.last_failure and loaded.last_failure.is_traced):
            failure = excused(failure, loaded.skipped, submission, submission.reach(self.item.name, self.path))
        if loaded.stalls:
            self.loader.patience.waste(loaded.patience)
        full = self.loader.patience.full
        cut_early = any(one.is_cut and one.seconds < full for one in self.loader.given_up)
        self.was_hurried = failure.status == "timeout" and (cut_early or loaded.patience < full)
        self.failure = failure


def plotting_imports(key: ItemKey) -> set[str]:
    """What a child must have imported to give a function its Axes."""
    return {"matplotlib.pyplot"} if key.needs_axes else set()
