"""Answers that the course does not know: subtly wrong ones fail, and unusual right ones pass, on any key."""

import re
from pathlib import Path

import pytest

from grader.course.cache import load_key
from grader.course.course import Course
from grader.judging.judge import Judge
from grader.submission.submission import Submission

ANSWERS = re.findall(
    r"^# === (wrong|right) (\w+) (\w+) (\w+)\n(.*?)(?=^# === |\Z)",
    (Path(__file__).parent / "answers" / "subtle.txt").read_text(encoding="utf-8"),
    re.M | re.S,
)


@pytest.mark.parametrize(("kind", "id", "name", "label", "source"), ANSWERS, ids=[answer[3] for answer in ANSWERS])
def test_the_verdict_is_right_at_home_and_in_class(kind, id, name, label, source):
    course = Course.open()
    for seed in (course.settings.public_seed, 1):
        with Judge(load_key(course, seed, [id])) as judge:
            judge.explains = False
            result = judge.grade(Submission({f"{id}.py": source.encode()}))
        [status] = [item.status for _, item in result.items() if item.name == name]
        assert status == {"wrong": "failed", "right": "passed"}[kind]
