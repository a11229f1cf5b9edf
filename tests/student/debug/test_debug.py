import json
import os
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import grader
from grader.checks.parts.wording import call_text
from grader.sandbox.values import pack

COST = """\
import givens
def total_cost(waits, cost):
    print("called with", len(waits))
    {}
    return sum(cost(waits[i]) for i in range(len(waits) + {}))
"""


@pytest.fixture
def workspace(bayeslings, queues, tmp_path):
    bayeslings("init", "--course", queues, tmp_path / "work")
    return tmp_path / "work"


def python(*arguments, cwd):
    return subprocess.run([sys.executable, *map(str, arguments)], cwd=cwd, capture_output=True, encoding="utf-8")


def test_an_exception_opens_the_debugger_on_the_students_line(bayeslings, workspace):
    (workspace / "week/q_load.py").write_text("import missing\n" + COST.format("last = waits[len(waits)]", 0))
    done = bayeslings("debug", "total_cost", cwd=workspace, input="p 'length', len(waits) > 0\nq\n")
    assert "Skipped line 1" in done.stdout and done.stdout.count("called with") == 1
    assert "-> last = waits[len(waits)]" in done.stdout and "('length', True)" in done.stdout


def test_a_breakpoint_stops_in_the_failing_call_of_an_exercise(bayeslings, workspace):
    (workspace / "week/q_load.py").write_text(COST.format("breakpoint()", -1))
    done = bayeslings("debug", "q_load", cwd=workspace, input="p type(waits).__name__\nc\n")
    assert "'ndarray'" in done.stdout and "It returned: 0" in done.stdout


def test_the_script_meets_a_rare_error_from_any_folder(bayeslings, workspace, tmp_path):
    source = "import givens\ndef next_length(k, load, rng):\n    u = rng.random()\n    assert u < 0.99, 'rare'\n"
    (workspace / "week/q_arrivals.py").write_text(
        source + "    return k + 1 if u < load / (1 + load) else max(k - 1, 0)"
    )
    assert "Wrote debug_next_length.py" in bayeslings("debug", "next_length", "--script", cwd=workspace).stdout
    assert "AssertionError: rare" in python(workspace / "debug_next_length.py", cwd=tmp_path).stderr


def test_a_script_for_a_file_with_an_awkward_name_is_not_taken_for_the_work(bayeslings, check, queues, tmp_path):
    (tmp_path / "my work.py").write_text(COST.format("pass", -1))
    bayeslings("debug", "total_cost", "--script", "--dir", tmp_path, "--course", queues)
    assert "called with 1" in python("debug_total_cost.py", cwd=tmp_path).stdout
    item = check({}, "--course", queues, "q_load")["total_cost"]
    assert (item["file"], item["also_defined_in"]) == ("my work.py", [])


def test_an_unknown_name_gets_a_suggestion(bayeslings, workspace):
    done = bayeslings("debug", "total_costs", cwd=workspace)
    assert done.returncode == 2 and "Did you mean `total_cost`?" in done.stderr


def test_a_printed_call_with_a_long_array_can_be_pasted(bayeslings, workspace):
    (workspace / "week/q_pair.py").write_text("def plot_waits(waits, rate, ax):\n    assert len(waits) < 50\n")
    items = json.loads(bayeslings("check", "--json", "q_pair", cwd=workspace).stdout)["exercises"][0]["items"]
    call = next(line for line in items[1]["message"].splitlines() if line.startswith("Call: ")).removeprefix("Call: ")
    program = f"import grader\nax = None\nplot_waits = lambda waits, rate, ax: print(waits.shape)\n{call}"
    assert python("-c", program, cwd=workspace).stdout == "(80,)\n"


NUMBERS = st.integers(-9, 9) | st.floats() | arrays(st.sampled_from([float, int]), st.integers(0, 4))


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(
    st.recursive(
        NUMBERS, lambda parts: st.lists(parts, max_size=2) | st.tuples(parts) | st.fixed_dictionaries({"a": parts})
    )
)
def test_a_printed_argument_reads_back_as_itself(value):
    pasted = eval(call_text("f", ["x"], pack([value])), {"f": lambda x: x, "np": np, "partial": partial})
    assert repr(pasted) == repr(value)


@pytest.mark.parametrize("command", [["week/q_pair.py"], ["-c", "import q_pair"], ["-c", "import week.q_pair"]])
def test_an_exercise_imports_givens_and_other_exercises_in_plain_python(workspace, tmp_path, command):
    (workspace / "later").mkdir()
    (workspace / "later/q_more.py").write_text("ANSWER = 42")
    (workspace / "week/q_pair.py").write_text("import givens, q_more\nprint(givens.square_cost(q_more.ANSWER))")
    # An installed copy is run by a .pth file. Here, sitecustomize runs this one.
    (tmp_path / "sitecustomize.py").write_text("import bayeslings_imports")
    startup = Path(grader.__file__).parent / "student" / "startup"
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, [tmp_path, startup]))}
    done = subprocess.run([sys.executable, *command], cwd=workspace, env=environment, capture_output=True, text=True)
    assert done.stdout == "1764\n", done.stderr
