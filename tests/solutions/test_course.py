"""The course as a whole."""

import json
from collections import Counter
from pathlib import Path

import pytest

from grader.checks.choice import Choice
from grader.course.cache import load_key
from grader.course.course import Course

ROOT = Path(__file__).parents[2]


def test_the_quick_audit_passes(bayeslings):
    done = bayeslings("course", "audit", "--quick")
    assert done.stdout.endswith("0 problems in 58 exercises.\n"), done.stdout + done.stderr
    assert not done.stderr


def test_the_solutions_score_full_marks_and_the_stubs_none(bayeslings):
    full, blank = (bayeslings("check", "--dir", ROOT / folder, "--json") for folder in ("solutions", "exercises"))
    assert (full.returncode, blank.returncode) == (0, 1)
    result = json.loads(full.stdout)
    assert (result["units"]["exam"]["score"], result["extra_credit"], result["units"]["cards"]["score"]) == (
        640,
        135,
        380,
    )
    assert {item["status"] for one in json.loads(blank.stdout)["exercises"] for item in one["items"]} == {"todo"}


def test_the_exams_printed_numbers_earn_nothing(check):
    printed = {
        "multinomial_mle": "[727 / 1447, 583 / 1447, 137 / 1447]",
        "margin_interval": "0.0507603936, 0.1482720874",
        "prob_lead": "1.0, 0.0",
        "prob_lead_exact": "1 - 3.390607604e-5",
        "gamma_mle": "1.305, 0.01575",
        "gamma_step": "1.305, 0.01575",
        "clt_interval": "77.6433300674263, 88.1167008114336",
        "clt_coverage": "0.95",
        "bootstrap_interval": "77.78, 88.23",
    }
    source = "".join(f"def {name}(*arguments):\n    return {value}\n" for name, value in printed.items())
    items = check({"answers.py": source}, "exam")
    assert {items[name]["status"] for name in printed} == {"failed"}


@pytest.fixture(scope="module")
def questions():
    course = Course.open()
    key = load_key(course, course.settings.public_seed)
    checks = (check for one in key.exercises for item in one.items.values() for check in item.checks)
    return [check for check in checks if isinstance(check, Choice) and len(check.options) > 2]


def test_neither_position_nor_length_gives_a_question_away(questions):
    def at_rank(question, rank):
        return sorted(question.options, key=lambda letter: len(question.options[letter]))[rank] == question.right

    by_length = [sum(at_rank(question, rank) for question in questions) for rank in (0, 1, -2, -1)]
    assert max(*Counter(question.right for question in questions).values(), *by_length) < 0.4 * len(questions)
