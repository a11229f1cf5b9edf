import ast
import json
from textwrap import indent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.submission.source import statements_of

RIGHT = "def mean_in_line(arrival, service):\n    return arrival**2 / service / (service - arrival)\n"
WRONG = "def mean_in_line(arrival, service):\n    return 1\n"
STUB = 'def mean_in_line(arrival, service):\n    """Do it."""\n    raise NotImplementedError\n'


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]})


@pytest.mark.parametrize(
    ("files", "chosen"),
    [
        ({"hw/deep/Q_Load (2).py": RIGHT, "hw/deep/q_load.py": WRONG}, "hw/deep/Q_Load (2).py"),
        ({"q_load-1.py": RIGHT, "scratch.py": WRONG}, "q_load-1.py"),
        ({"week/q_load.py": RIGHT, "week/q_load copy.py": WRONG, "q_load.py": WRONG}, "week/q_load.py"),
        ({"q_load.py": RIGHT, "backup/week/q_load.py": WRONG, "q_load - Copy.py": WRONG}, "q_load.py"),
        ({"hw/week/q_load.py": RIGHT, "hw - Copy/week/q_load.py": WRONG}, "hw/week/q_load.py"),
        ({"golden/all.py": RIGHT, "Old/q_load.py": WRONG}, "golden/all.py"),
        ({"hw copy/q_load.py": RIGHT, "hw copy/old/week/q_load.py": WRONG}, "hw copy/q_load.py"),
        ({"q_load.py-1.txt": RIGHT, "q_load.py.txt": WRONG}, "q_load.py-1.txt"),
        ({"hw.ipynb.json": notebook(RIGHT)}, "hw.ipynb.json"),
        ({"q_load.py": notebook(RIGHT)}, "q_load.py"),
        ({"hw.ipynb": notebook("x = 1", indent(RIGHT, "  "))}, "hw.ipynb"),
        ({"hw.ipynb": notebook("%ls", f"n = 9\nONE = (10\n  %n\n)\n{RIGHT.rstrip()} * ONE")}, "hw.ipynb"),
        ({"week/q_load.py": STUB, "all.py.txt": RIGHT}, "all.py.txt"),
        ({"all.py": RIGHT, "__MACOSX/q_load.py": WRONG, "env/lib/site-packages/q_load.py": WRONG}, "all.py"),
        (
            {"hw.ipynb": notebook("%matplotlib inline\n!pip install x", "%%bash\nls (", WRONG, f"%%time\n{RIGHT}")},
            "hw.ipynb",
        ),
    ],
)
def test_the_stated_rule_picks_the_file(grade, files, chosen):
    item = grade(files)["mean_in_line"]
    assert (item.status, item.file) == ("passed", chosen)


@pytest.mark.parametrize(
    ("statement", "call"),
    [
        ("from helpers import ratio", "ratio"),
        ("from week.helpers import ratio as r", "r"),
        ("from .helpers import *", "ratio"),
        ("import helpers", "helpers.ratio"),
        ("import week.helpers", "week.helpers.ratio"),
        ("from week import helpers as h", "h.ratio"),
    ],
)
def test_a_renamed_file_is_importable_by_its_original_name(grade, statement, call):
    main = f"{statement}\ndef mean_in_line(a, s):\n    return {call}(a, s) ** 2 / (1 - a / s)\n"
    helpers = "input()\ndef broken(:\n    pass\ndef ratio(a, b):\n    return a / b\n"
    item = grade({"q_load.py": main, "Helpers-1.py": helpers})["mean_in_line"]
    assert item.status == "passed", item.message


def test_missing_and_untouched_work_is_todo(grade):
    assert {item.status for item in grade({"q_load.py": STUB, "notes.ipynb": "{"}).values()} == {"todo"}


GAPS = "def sample_gaps(rate, size, rng):\n    return {}\n"


@pytest.mark.parametrize(
    ("source", "status"),
    [
        ("from scipy import stats\n" + GAPS.format("stats.expon.rvs(scale=1/rate, size=size)"), "failed"),
        ("from scipy.stats import expon as e\n" + GAPS.format("e.rvs(scale=1/rate, size=size)"), "failed"),
        ("from scipy.stats import *\n" + GAPS.format("expon.rvs(scale=1/rate, size=size)"), "failed"),
        ("from scipy.stats import expon\n" + GAPS.format("rng.exponential(1/rate, size)  # not expon"), "passed"),
        ("def expon(r, n, g):\n    return g.exponential(1/r, n)\n" + GAPS.format("expon(rate, size, rng)"), "passed"),
    ],
)
def test_a_barred_call_counts_only_where_it_is_used(grade, source, status):
    item = grade({"q_arrivals.py": source})["sample_gaps"]
    assert item.status == status
    assert item.diagnosis == ("Draw the gaps without scipy." if status == "failed" else None)


@pytest.mark.parametrize("draw", ["rng", "np.random", "np.random.default_rng()"])
def test_every_stream_is_repeatable(grade, grade_spawned, draw):
    files = {"q_arrivals.py": "import numpy as np\n" + GAPS.format(f"{draw}.exponential(1.5 / rate, size)")}
    first = grade(files)["sample_gaps"]
    assert "averages" in first.message
    assert grade({**files, "q_load.py": RIGHT})["sample_gaps"] == grade_spawned(files)["sample_gaps"] == first


def test_a_function_that_seeds_itself_is_told_so(grade):
    source = "import numpy as np\n" + GAPS.format("np.random.default_rng(7).exponential(1 / rate, size)")
    assert "seeds its own generator" in grade({"q_arrivals.py": source})["sample_gaps"].diagnosis


SOUND = [
    "x = 1",
    'def f():\n    """a\nb\n"""\n    return (\n1)',
    "if x:\n    y = 2\nelse:\n    y = 3",
    "@f\nclass C: pass",
]
BROKEN = ["x = = 1", ")", "def g(:\n    pass", "print(1 2)", "for", "'open", "$"]


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(SOUND + BROKEN)))
def test_every_sound_statement_survives_its_broken_neighbours(statements):
    found = [ast.dump(statement.node) for statement in statements_of("\n".join(statements)) if statement.node]
    assert found == [ast.dump(ast.parse(statement).body[0]) for statement in statements if statement in SOUND]


def test_the_file_that_a_function_is_imported_from_holds_no_other_version(grade):
    files = {"q_load.py": "from mine import mean_in_line", "mine.py": "def mean_in_line(a, s):\n    return 0"}
    item = grade(files)["mean_in_line"]
    assert (item.status, item.also_defined_in) == ("failed", [])
