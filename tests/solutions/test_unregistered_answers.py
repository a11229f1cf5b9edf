"""Answers that the course does not know: subtly wrong ones fail, and unusual right ones pass, on any key."""

import runpy
from pathlib import Path

import pytest

from grader.course.cache import load_key
from grader.course.course import Course
from grader.judging.judge import Judge
from grader.submission.submission import Submission

HERE = Path(__file__).parent
ANSWERS = runpy.run_path(HERE.parent / "benchmarks" / "blind.py")["answers_in"](HERE / "answers" / "subtle.txt")


@pytest.mark.parametrize(("id", "name", "is_right", "label", "source"), ANSWERS, ids=[answer[3] for answer in ANSWERS])
def test_the_verdict_is_right_at_home_and_in_class(id, name, is_right, label, source):
    course = Course.open()
    for seed in (course.settings.public_seed, 1):
        with Judge(load_key(course, seed, [id])) as judge:
            judge.explains = False
            result = judge.grade(Submission({f"{id}.py": source.encode()}))
        [status] = [item.status for _, item in result.items() if item.name == name]
        assert status == ("passed" if is_right else "failed")
