"""One function never changes another's verdict, and slow code costs only what depends on it."""

import itertools

import pytest

from grader.course.cache import load_key
from grader.course.course import Course
from grader.judging.judge import Judge
from grader.submission.submission import Submission

SPIN = """import time
def spin(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end: pass
"""


def pair(first="pass", top="", factor="1"):
    """mean_in_line is judged first. total_cost is right unless something has made `factor` other than 1."""
    return (
        f"import math, numpy as np\nTABLE = [1]\n{SPIN}{top}\n"
        f"def mean_in_line(a, s):\n    {first}\n    return a * a / s / (s - a)\n"
        f"def total_cost(waits, cost):\n    return ({factor}) * np.sum([cost(wait) for wait in waits])\n"
    )


MEDDLING = {
    "a library's function": ("np.sum = max", "", "1"),
    "a library's class": (
        "Fraction.conjugate = lambda self: 2",
        "from fractions import Fraction",
        "Fraction(1).conjugate()",
    ),
    "a setting": ("np.seterr(all='raise')", "", "np.isinf(np.log(0.0))"),
    "a library's table": ("np.typecodes.clear()", "", "'Float' in np.typecodes"),
    "a list": ("TABLE[0] = 2", "", "TABLE[0]"),
    "an array": ("ONES[5] = 2", "ONES = np.ones(9)", "ONES[5]"),
    "an iterator": ("next(COUNT)", "import itertools\nCOUNT = itertools.count(1)", "repr(COUNT) == 'count(1)'"),
    "a file": ("open('left', 'w').close()", "import os", "not os.path.exists('left')"),
    "a runaway list": ("while True: TABLE.append(np.empty(10**7))", "", "len(np.empty(10**8)) > 0"),
}


@pytest.mark.parametrize(
    "meddling",
    [
        *("np.sum = max", "n = np; n.sum = max", "setattr(np, 'sum', max)", "np.__dict__['sum'] = max"),
        *("TABLE.clear()", "np.typecodes.clear()", "np.typecodes['Float'] = ''"),
    ],
)
def test_code_that_only_computes_leaves_no_trace_either(grade, meddling):
    source = pair(meddling, factor="TABLE[0] * ('d' in np.typecodes['Float'])").replace(SPIN, "")
    assert grade({"q_load.py": source})["total_cost"].status == "passed"


@pytest.mark.parametrize("name", MEDDLING)
@pytest.mark.parametrize("how", ["forked", "kept", "spawned"])
def test_a_sibling_leaves_no_trace(grade, grade_spawned, name, how):
    first, top, factor = MEDDLING[name]
    source = pair(first, f"{top}\nspin(0.11)" if how == "kept" else top, factor)
    item = (grade_spawned if how == "spawned" else grade)({"q_load.py": source})["total_cost"]
    assert item.status == "passed", item.message


def test_another_files_top_level_leaves_no_trace(grade_spawned):
    meddler = "import numpy as np\nnp.sum = max\ndef next_length(k, load, rng):\n    return 0"
    assert grade_spawned({"q_arrivals.py": meddler, "q_load.py": pair()})["total_cost"].status == "passed"


def test_a_process_is_used_again_where_a_new_one_would_be_slow(grade, grade_spawned):
    def processes(grade, top):
        source = pair("print(os.getpid())", f"import os\n{top}", "print(os.getpid()) or 1")
        items = grade({"q_load.py": source})
        return len({items[name].printed.split()[0] for name in ("mean_in_line", "total_cost")})

    assert (processes(grade, ""), processes(grade, "spin(0.11)"), processes(grade_spawned, "")) == (2, 1, 1)


@pytest.mark.parametrize(
    ("top", "factor", "status", "text"),
    [
        ("TABLE[0] = 0\nfor _ in [1]: spin(0.3); TABLE[0] = 1", "TABLE[0]", "passed", ""),
        ("TABLE[0] = 0\nfor _ in [1]: spin(9); TABLE[0] = 1", "TABLE[0]", "timeout", "line 8 of q_load.py was cut"),
        ("A = spin(9)\nB = [A, 1]", "B[1]", "timeout", "A = spin(9)"),
        ("import time; time.sleep(99)", "2", "failed", "wrong"),
        ("TABLE[0] = 0\nTABLE[:] = np.loadtxt('gone.txt')", "TABLE[0]", "error", "may need the statement at line 8"),
        ("assert TABLE[0] == 2\nprint(np.loadtxt('gone.txt') * TABLE)", "2 * TABLE[0]", "failed", "wrong"),
        ("while True: TABLE.append(np.empty(10**7))", "len(np.empty(10**8)) > 0", "passed", ""),
        ("import itertools; sum(itertools.repeat(0))", "1", "passed", ""),
        ('WRITTEN_LOAD = """ \\xi\nTABLE.clear()\n"""', "TABLE[0]", "passed", ""),
    ],
)
def test_a_statement_that_does_not_finish_is_named_where_it_could_be_the_cause(grade, top, factor, status, text):
    item = grade({"q_load.py": pair(top=top, factor=factor)})["total_cost"]
    assert item.status == status and text in item.message, item.message


@pytest.fixture(scope="module")
def judge(queues):
    with Judge(load_key(Course.open(queues), 1)) as judge:
        yield judge


def test_a_table_may_be_built_on_the_first_call(judge):
    source = pair("len(TABLE) > 1 or TABLE.append(spin(1.6))")
    [item] = judge.grade_items(Submission({"q_load.py": source.encode()}), "q_load", ["mean_in_line"])
    assert item.status == "passed"


def test_endless_loops_share_one_allowance_and_a_slow_right_function_still_passes(judge, monkeypatch):
    monkeypatch.setattr("grader.judging.patience.WASTE_SECONDS", 4)
    monkeypatch.setattr(judge, "patience", 0.7)
    endless = ["sample_gaps", "next_length", "share_of_long_gaps", "length_weight", "when_overloaded"]
    source = pair("len(TABLE) > 1 or TABLE.append(spin(0.35))")
    source += "".join(f"def {name}(*_):\n    while True: pass\n" for name in endless[:3])
    items = {item.name: item for _, item in judge.grade(Submission({"all.py": source.encode()})).items()}
    assert [items[name].status for name in (*endless[:3], "mean_in_line")] == [*["timeout"] * 3, "passed"]


def test_a_first_look_does_not_wait_for_slow_code(judge, monkeypatch):
    monkeypatch.setattr(judge, "first_look", True)
    work = Submission({"q_load.py": pair("spin(99)", "spin(99)", "2").encode()})
    assert [item.status for item in judge.grade_items(work, "q_load", ["mean_in_line", "total_cost"])] == [
        "timeout",
        "failed",
    ]


def test_a_first_look_remembers_what_was_slow_at_the_last_save(judge, monkeypatch):
    def status(top):
        source = pair(top=f"{top}\nfor _ in [1]: spin(SECONDS); TABLE[0] = 2", factor="TABLE[0]")
        [item] = judge.grade_items(Submission({"q_load.py": source.encode()}), "q_load", ["total_cost"])
        return item.status

    monkeypatch.setattr(judge, "first_look", True)
    assert [status("SECONDS = 0.15"), status("SECONDS = 99"), status("pass\nSECONDS = 0.15")] == [
        "failed",
        "passed",
        "passed",
    ]


def test_a_student_is_told_once_what_the_check_waited_for(grade):
    notes = [note for item in grade({"q_load.py": pair(top="spin(99)")}).values() for note in item.notes]
    assert len(notes) == 1 and "line 7 of q_load.py" in notes[0]


def test_a_fingerprint_changes_only_with_what_a_function_can_reach():
    def fingerprint(source):
        return Submission({"q_load.py": source.encode()}).fingerprint("total_cost", "q_load", "week")

    same = [pair(), pair("a += 1"), pair(top="# a remark"), pair(top='WRITTEN_LOAD = """Because."""')]
    others = [pair(factor="2"), pair(top="TABLE[0] = 2"), pair("a += 1", factor="mean_in_line(1, 2)")]
    others += [pair(first, factor="eval('1')") for first in ("a += 1", "a += 2")]
    assert len(set(map(fingerprint, same))) == 1
    assert all(fingerprint(one) != fingerprint(other) for one, other in itertools.combinations([same[0], *others], 2))
