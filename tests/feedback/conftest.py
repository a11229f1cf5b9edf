import textwrap

import pytest

from grader.course.cache import load_key
from grader.course.course import Course
from grader.judging.judge import Judge
from grader.submission.submission import Submission


@pytest.fixture(scope="package")
def judge(queues):
    """A judge for the queues course that knows no registered mistakes, so every cause is worked out."""
    key = load_key(Course.open(queues), 1)
    for exercise in key.exercises:
        for item in exercise.items.values():
            item.mistakes = []
    with Judge(key) as judge:
        yield judge


@pytest.fixture
def verdict(judge):
    """The result for the one function in a file whose first line imports numpy."""

    def grade(source):
        work = Submission({"hw.py": f"import numpy as np\n{textwrap.dedent(source).strip()}\n".encode()})
        [item] = [item for _, item in judge.grade(work).items() if item.status != "todo"]
        return item

    return grade


@pytest.fixture
def searched(judge, verdict):
    """That result after the search for a line, as a class run has it."""
    return lambda source: judge.with_line(verdict(source), with_edit=True)
