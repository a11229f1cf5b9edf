"""One slip costs one item, and no mistake earns points by it."""

import shutil

import pytest

from grader.authoring.audit.follow_through import follow_through_problems
from grader.authoring.references import references_of
from grader.course.cache import load_key
from grader.course.course import Course
from grader.judging.judge import Judge
from grader.submission.submission import Submission

SLIP = "def sample_gaps(rate, size, rng):\n    print('mine')\n    return rng.exponential(rate, size)\n"
STUB = "def sample_gaps(rate, size, rng):\n    raise NotImplementedError\n"
CALLER = """def share_of_long_gaps(rate, size, rng):
    print("seen")
    return (sample_gaps(rate, size, rng) > {}).mean()
"""


@pytest.fixture(scope="module")
def judged(queues):
    course = Course.open(queues)
    with Judge(load_key(course, 1), confined=True) as judge:

        def grade(files, in_class=True, ids=None):
            judge.references = references_of(course, course.ids) if in_class else {}
            submission = Submission({path: text.encode() for path, text in files.items()})
            return {item.name: item for _, item in judge.grade(submission, ids).items()}

        yield grade


@pytest.mark.parametrize(
    "files",
    [
        {"q_arrivals.py": SLIP + CALLER.format(1)},
        {"q_arrivals.py": SLIP.replace("):", ")") + CALLER.format(1)},
        {"gaps.py": SLIP, "q_arrivals.py": "from gaps import *\n" + CALLER.format(1)},
        {"gaps.py": SLIP, "hw.py": "import gaps\n" + CALLER.format(1).replace("(sample_", "(gaps.sample_")},
        {
            "q_arrivals.py": "def sample_gaps(r, n=9, g=None, checked: bool = True):\n    return g.exponential(r, n)\n"
            + CALLER.format(1).replace("(rate, size, rng) >", "(rate, g=rng, n=size, checked=False) >")
        },
    ],
)
def test_a_right_caller_earns_its_points_and_only_the_verdict_comes_out(judged, files):
    items = judged(files)
    caller = items["share_of_long_gaps"]
    assert items["sample_gaps"].score == 0
    assert (caller.status, caller.score, caller.printed, caller.message) == ("passed", caller.max_score, "", "")
    assert "only through `sample_gaps`" in caller.notes[0]


def test_a_wrong_caller_is_shown_its_first_run_alone(judged):
    files = {"q_arrivals.py": SLIP + CALLER.format(2)}
    assert judged(files)["share_of_long_gaps"] == judged(files, in_class=False)["share_of_long_gaps"]
    assert judged(files)["share_of_long_gaps"].score == 0


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_the_second_run_leaves_nothing_for_a_later_function(queues, start, monkeypatch):
    monkeypatch.setenv("BAYESLINGS_START", start)
    course = Course.open(queues)
    hoarder = CALLER.format(1).replace('print("seen")', "np._kept = sample_gaps.__module__")
    teller = "def mean_in_line(a, s):\n    print(getattr(np, '_kept', 'nothing'))\n"
    work = Submission({"hw.py": f"import numpy as np\n{SLIP}{hoarder}{teller}".encode()})
    with Judge(load_key(course, 1), references=references_of(course, course.ids)) as judge:
        items = {item.name: item for _, item in judge.grade(work).items()}
    assert items["share_of_long_gaps"].status == "passed"
    assert items["mean_in_line"].printed.strip() == "nothing"


def test_a_callee_that_was_not_attempted_is_not_supplied(judged):
    assert judged({"q_arrivals.py": STUB + CALLER.format(1)})["share_of_long_gaps"].score == 0


def test_two_functions_that_call_each_other_earn_nothing(judged):
    circle = "def sample_gaps(rate, size, rng):\n    return share_of_long_gaps(rate, size, rng)\n"
    assert judged({"q_arrivals.py": circle + CALLER.format(1)})["share_of_long_gaps"].score == 0


def test_a_callee_in_an_exercise_that_was_not_asked_for_is_still_judged(judged):
    files = {
        "q_load.py": "def mean_in_line(arrival, service):\n    return arrival / service\n",
        "q_arrivals.py": "from q_load import mean_in_line\ndef sample_gaps(rate, size, rng):\n"
        "    return rng.exponential(mean_in_line(3.0, 4.0) / 2.25 / rate, size)\n",
    }
    assert judged(files, ids=["q_arrivals"])["sample_gaps"].status == "passed"
    at_home = judged(files, in_class=False, ids=["q_arrivals"])["sample_gaps"]
    assert at_home.score == 0 and "It calls `mean_in_line`, which does not pass. Mend that first" in at_home.message


def test_the_audit_finds_a_mistake_that_lies_in_a_callee(queues, tmp_path):
    key = load_key(Course.open(queues), 1)
    assert not list(follow_through_problems(Course.open(queues), key, "q_arrivals"))
    course = Course.open(shutil.copytree(queues, tmp_path / "course"))
    marked = CALLER.format(1).replace("def share_of_long_gaps", "@mistake('share_of_long_gaps', None)\ndef borrowed")
    course.variants("q_arrivals").write_text(SLIP + marked)
    [problem] = follow_through_problems(course, key, "q_arrivals")
    assert problem.startswith("borrowed is a mistake, but earns points")
