import json
import os
import subprocess
import sys
import time

import click
import pytest

from grader.checks.failure import Comparison
from grader.reports.terminal import ASCII_BLOCKS, drawing
from grader.student import meter
from grader.student.workspace.progress import Progress

WRONG_SCALE = ("-np.log1p(-rng.random(size)) / rate", "rng.exponential(rate, size)")


def stages(listing):
    return {line.split()[0]: line[14:25].strip() for line in listing.splitlines() if line.startswith("  q_")}


def test_list_follows_checks_and_edits(bayeslings, workspace, answer):
    answer(workspace, "q_load")
    answer(workspace, "q_arrivals", WRONG_SCALE)
    assert bayeslings("check", cwd=workspace.root).returncode == 1
    listing = bayeslings("list", cwd=workspace.root).stdout
    assert stages(listing) == {"q_arrivals": "failing", "q_load": "done", "q_pair": "to do"}
    assert "28/40" in listing
    answer(workspace, "q_load", ("**2", "**3"))
    assert stages(bayeslings("list", cwd=workspace.root).stdout)["q_load"] == "not checked"


def test_a_result_goes_stale_with_a_helper_file(bayeslings, workspace, answer):
    helper = workspace.root / "mine.py"
    helper.write_text("POWER = 2\n")
    answer(workspace, "q_load", ("**2", "**POWER"), ("import numpy as np", "from mine import POWER"))
    assert bayeslings("check", "load", cwd=workspace.root).returncode == 0
    helper.write_text("POWER = 3\n")
    assert stages(bayeslings("list", cwd=workspace.root).stdout)["q_load"] == "not checked"


def test_check_finds_the_workspace_from_anywhere_near(bayeslings, workspace, answer):
    answer(workspace, "q_load")
    root = workspace.root
    for name, folder in [("LOAD", root / "week"), ("q_load", root.parent), (root / "week/q_load.py", root.anchor)]:
        done = bayeslings("check", name, cwd=folder)
        assert done.returncode == 0 and "20/20" in done.stdout, done.stderr


def test_check_leaves_nothing_in_a_plain_folder(bayeslings, queues, tmp_path):
    (tmp_path / "answers.py").write_bytes((queues / "solutions/week/q_load.py").read_bytes())
    done = bayeslings("--course", queues, "check", "--dir", tmp_path, "--json")
    assert (done.returncode, json.loads(done.stdout)["score"]) == (1, 20)
    assert [path.name for path in tmp_path.iterdir()] == ["answers.py"]


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["check", "q_lod"], "Did you mean q_load?"),
        (["chekc"], "Did you mean `bayeslings check`?"),
        (["hint", "week"], "Name one"),
        (["submit"], "bayeslings init"),
        ([], "bayeslings init"),
    ],
)
def test_wrong_use_gets_advice(bayeslings, queues, tmp_path, arguments, advice):
    done = bayeslings("--course", queues, *arguments, cwd=tmp_path)
    assert done.returncode == 2 and advice in done.stderr and "Traceback" not in done.stderr


def test_hints_come_one_at_a_time(bayeslings, workspace):
    first, second = (bayeslings("hint", "load", cwd=workspace.root).stdout for _ in range(2))
    assert "Work out the load" in first and "A power" not in first
    assert "Work out the load" in second and "A power" in second


@pytest.fixture
def guided(workspace_for, own_course):
    """A workspace whose course has a path, and hints for two functions."""
    exercises = own_course / "exercises"
    path = '[[topics]]\ntitle = "First"\n[topics.exercises]\nq_load = []\nq_pair = ["q_load"]\n'
    (exercises / "path.toml").write_text(path)
    (exercises / "hints").mkdir()
    (exercises / "hints/q_load.toml").write_text('mean_in_line = ["Nudge.", "Plan."]\ntotal_cost = ["Add up."]\n')
    return workspace_for(own_course)


def test_a_hint_is_for_the_first_function_that_is_not_done_and_list_follows_the_path(bayeslings, guided, answer):
    def hint(name):
        return bayeslings("hint", name, cwd=guided.root).stdout

    assert "1 of 2 for mean_in_line: Nudge." in (first := hint("load")) and "Plan." not in first
    answer(guided, "q_load", ("def total_cost", "def unused"))  # and never checked
    assert "for total_cost: Add up." in (second := hint("load")) and "mean_in_line" not in second
    assert "2 of 2 for mean_in_line: Plan." in hint("mean_in_line")

    listing = bayeslings("list", cwd=guided.root).stdout
    assert list(stages(listing)) == ["q_load", "q_pair", "q_arrivals"] and "Next is q_load" in listing
    assert list(stages(bayeslings("list", "--by-unit", cwd=guided.root).stdout)) == ["q_arrivals", "q_load", "q_pair"]


def test_a_format_1_count_of_hints_and_a_result_of_older_checks_are_kept(bayeslings, workspace, answer):
    answer(workspace, "q_load")
    bayeslings("check", "load", cwd=workspace.root)
    stored = workspace.root / ".bayeslings/results/q_load.json"
    stored.write_text(json.dumps(json.loads(stored.read_text("utf-8")) | {"checks": "older"}))
    listing = bayeslings("list", cwd=workspace.root).stdout
    assert stages(listing)["q_load"] == "done" and "20/20*" in listing and "earlier version" in listing
    (workspace.root / ".bayeslings/hints").mkdir()
    (workspace.root / ".bayeslings/hints/q_load.json").write_text("1")
    assert "Hint 2 of 2" in bayeslings("hint", "load", cwd=workspace.root).stdout


def test_a_long_check_shows_its_progress_and_a_quick_one_nothing(monkeypatch, capsys):
    monkeypatch.setattr(meter, "SECONDS_A_LINE", 0.01)
    with meter.Meter():
        pass
    assert capsys.readouterr().err == ""
    with meter.Meter() as shown:
        shown.update("my_step", 0.25)
        while not (text := capsys.readouterr().err).strip():
            time.sleep(0.01)
    assert "#####............... " in text and "25%" in text and "my_step" in text


def test_check_and_submit_say_what_will_not_be_read(bayeslings, workspace, answer):
    answer(workspace, "q_load", ("WRITTEN_LOAD =", "WRITTEN_LOAD = str(open)\nUNUSED ="))
    for name in ("answers.pdf", "report.html", "plot.png"):
        (workspace.root / name).touch()
    for verb in ("check", "submit"):
        said = bayeslings(verb, "load", cwd=workspace.root).stdout
        assert "Note: answers.pdf will not be read" in said and "WRITTEN_LOAD" in said
        assert "Nothing is unfinished" not in said and "(empty)" not in said


def test_the_line_to_look_at_follows_the_verdict_and_is_remembered(bayeslings, workspace, answer):
    answer(workspace, "q_load", ("(1 - load)", "(1 + load)"))
    verdict, _, line = bayeslings("check", "load", cwd=workspace.root).stdout.partition("Look at: week/q_load.py")
    assert "when_overloaded" in verdict and "1 + load" in line
    assert Progress(workspace).current("q_load").items[0].line


def test_a_cp1252_pipe_gets_the_drawing_and_greek_by_name(workspace, answer):
    answer(workspace, "q_arrivals", WRONG_SCALE, ("return k + 1 if", 'raise ValueError("θ₁ ≤ λ")  #'))
    command, environment = [sys.executable, "-P", "-m", "grader", "check", "arrivals"], {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(command, cwd=workspace.root, env=os.environ | environment, capture_output=True)
    text = done.stdout.decode("cp1252")
    assert (done.returncode, done.stderr) == (1, b"")
    assert "theta_1 <= lambda" in text and "right ##" in text and "takes a scale" in text and "\x1b" not in text


def test_the_drawing_puts_both_histograms_on_one_scale():
    comparison = Comparison("k", [1, 2, 3], observed=[0.3, 0.3, 0.0], expected=[0.9, 0.1, 0.0])
    assert click.unstyle(drawing(comparison, 18, ASCII_BLOCKS)).splitlines()[1:] == [
        "yours ### ###",
        "",
        "      ###",
        "      ###",
        "right ### ...",
        "      1   2   3",
    ]


def test_the_shell_completes_ids(bayeslings, workspace):
    words = {"_BAYESLINGS_COMPLETE": "bash_complete", "COMP_WORDS": "bayeslings check q_l", "COMP_CWORD": "2"}
    assert bayeslings(cwd=workspace.root, env=words).stdout.split() == ["plain,q_load"]


def test_check_starts_the_template_before_numpy_and_never_loads_the_screen(workspace, answer):
    answer(workspace, "q_load")
    command = [sys.executable, "-P", "-c", _SPY, "check", "q_load"]
    done = subprocess.run(command, cwd=workspace.root, capture_output=True, text=True)
    assert done.stderr.splitlines()[-2:] == ["numpy at start: False", "heavy: []"]


_SPY = """
import atexit, sys
def spy(event, arguments):
    if event == "subprocess.Popen" and "grader.sandbox.inside.worker" in arguments[1]:
        print("numpy at start:", "numpy" in sys.modules, file=sys.stderr)
sys.addaudithook(spy)
heavy = {"rich", "textual", "hypothesis", "scipy.stats", "jinja2"}
atexit.register(lambda: print("heavy:", sorted(heavy & set(sys.modules)), file=sys.stderr))
from grader.cli.main import main
main()
"""


def test_doctor_names_what_is_amiss(bayeslings, workspace):
    (workspace.root / "week/q_pair.py").unlink()
    (workspace.root / "statistics.py").touch()
    done = bayeslings("doctor", cwd=workspace.root, env={"EDITOR": "no-such-editor"})
    assert done.returncode == 0, done.stdout
    assert all(part in done.stdout for part in ("week/q_pair.py", "Rename statistics.py", "no-such-editor"))


def test_doctor_fails_when_students_could_not_import_a_package(bayeslings, own_course, tmp_path):
    settings = own_course / "exercises" / "course.toml"
    settings.write_text(settings.read_text().replace('"scipy", "matplotlib"', '"no_such_package"'))
    (tmp_path / "cache").touch()
    done = bayeslings("doctor", "--course", own_course, cwd=tmp_path, env={"BAYESLINGS_CACHE": str(tmp_path / "cache")})
    assert done.returncode == 1 and "Set BAYESLINGS_CACHE" in done.stdout and not done.stderr
    done = bayeslings("doctor", "--course", own_course, cwd=tmp_path, env={"BAYESLINGS_CACHE": str(tmp_path / "new")})
    assert done.returncode == 1 and "could not import no_such_package" in done.stdout


def run_pytest(root, *arguments):
    command = [sys.executable, "-m", "pytest", "-rA", "-vv", *arguments]
    environment = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONUTF8": "1", "PYTEST_ADDOPTS": ""}
    return subprocess.run(command, cwd=root, env=environment, capture_output=True, encoding="utf-8")


def test_pytest_has_one_test_an_item_with_the_verdicts_of_check(bayeslings, workspace, answer):
    answer(workspace, "q_arrivals", WRONG_SCALE)
    done = run_pytest(workspace.root)
    result = json.loads(bayeslings("check", "--json", cwd=workspace.root).stdout)
    for exercise in result["exercises"]:
        for item in exercise["items"]:
            verdict = "PASSED" if item["status"] == "passed" else "SKIPPED" if item["extra"] else "FAILED"
            assert f"week/{exercise['id']}.py::{item['name']} {verdict}" in done.stdout
            assert item["message"] in done.stdout and (item["diagnosis"] or "") in done.stdout
    assert done.returncode == 1 and "6 failed, 2 passed, 1 skipped" in done.stdout


def test_pytest_does_not_import_a_file_that_it_is_given(workspace, answer):
    answer(workspace, "q_load", ("import numpy as np", "import os\nos._exit(7)"))
    done = run_pytest(workspace.root / "week", "q_load.py::mean_in_line")
    assert done.returncode == 0 and "1 passed" in done.stdout


def test_a_student_edition_does_it_all(bayeslings, workspace_for, edition, answer):
    workspace = workspace_for(edition)
    answer(workspace, "q_load")
    checked, listed, hinted, examined, submitted = (
        bayeslings(*arguments, cwd=workspace.root)
        for arguments in (["check", "load"], ["list"], ["hint", "load"], ["doctor"], ["submit"])
    )
    assert checked.returncode == 0 and "recorded" in checked.stdout
    assert stages(listed.stdout)["q_load"] == "done"
    assert "Work out the load" in hinted.stdout
    assert examined.returncode == 0 and "a student edition" in examined.stdout
    assert submitted.returncode == 0 and "16/40" in submitted.stdout and "Recorded answers" in submitted.stdout
