"""A function that has failed, and the means to look at it again."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from grader.checks.failure import AnswerFailure
from grader.checks.function import StudentFunction
from grader.course.key import ItemKey
from grader.course.outline import ItemOutline
from grader.feedback.code import StudentCode
from grader.sandbox.processes.child import Asker
from grader.sandbox.processes.loaded import LoadedProgram
from grader.submission.submission import Submission


@dataclass(kw_only=True)
class FailedItem:
    """What the judge knew when a function failed. It stays usable after the judge has moved on, except for `child`."""

    item: ItemOutline
    key: ItemKey
    submission: Submission
    path: str  # of the file that defines the function
    failure: AnswerFailure
    check: int | None  # the index of the check that it failed, or None if it never got as far as one
    printed: str  # by the batch of calls in which it failed
    child: LoadedProgram | None  # the process in which it failed, or None if it never loaded
    function_for: Callable[[Asker, int, str], StudentFunction]  # in a process, for a check, on a purpose's own stream
    start: Callable[[str | None], LoadedProgram]  # a new process in place of the last, with other text for the file

    @property
    def is_in_a_file(self) -> bool:
        """False for a function that is alive in a notebook, whose lines and process are not ours to change."""
        return bool(self.submission.text_of(self.path))

    @cached_property
    def code(self) -> StudentCode:
        return StudentCode(self.submission.files[self.path].text)
