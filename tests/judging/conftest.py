import os
from unittest import mock

import pytest

from grader.course.cache import load_key
from grader.course.course import Course
from grader.judging.judge import Judge
from grader.submission.submission import Submission


def grading(queues, start):
    with mock.patch.dict(os.environ, BAYESLINGS_START=start), Judge(load_key(Course.open(queues), 1)) as judge:
        judge.patience = 0.5  # so that endless loops cost the tests little

        def grade(files):
            encoded = {path: text if isinstance(text, bytes) else text.encode() for path, text in files.items()}
            return {item.name: item for _, item in judge.grade(Submission(encoded)).items()}

        yield grade


@pytest.fixture(scope="module")
def grade(queues):
    """Grade files on the queues course, in real child processes, and return the items by name."""
    yield from grading(queues, "fork")


@pytest.fixture(scope="module")
def grade_spawned(queues):
    yield from grading(queues, "spawn")
