"""`bayeslings report`, on the real course and on a student edition of a small one."""

import base64
import html
import json
import re
import shutil
from datetime import date
from pathlib import Path

import msgspec
import numpy as np
import pytest

from grader.course.cache import load_outlines
from grader.course.course import Course
from grader.reports import exhibits, script
from grader.reports.writeup import Writeup
from grader.submission.submission import Submission

ROOT = Path(__file__).parents[2]
ORACLE = json.loads((ROOT / "tests" / "solutions" / "oracle.json").read_text())

SCRIPT = '''
def note_on_gaps(gaps):
    return "These gaps are made up."

def waiting(mean_in_line):
    return mean_in_line(1.0, 2.0)

def q_load_line(waiting):
    """The line"""
    return f"Load\\tWaiting\\nHalf\\t{waiting}"

def q_load_cost(gaps, total_cost, waiting=None):
    """The cost"""
    return f"It costs {total_cost(gaps, abs)} with {waiting} waiting."

def q_load_weight(length_weight):
    """A weight"""
    return length_weight(2, 0.5)
'''
COST = "def total_cost(waits, cost):\n    return sum(map(cost, waits))\n"


def text_of(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def panels(page, id):
    section = re.search(rf'<section id="{id}">.*?</section>', page, re.S)[0]
    return [text_of(figure) for figure in re.findall(r"<figure.*?</figure>", section, re.S)]


def numbers_after(label, text, count):
    found = re.findall(r"\d[\d,]*\.\d+", text.partition(label)[2])
    return [float(number.replace(",", "")) for number in found[:count]]


def page_of(root, files, data):
    course = Course.open(root)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(script, "read_values", lambda *_: data)
        return Writeup.of(course, load_outlines(course), Submission(files)).html("A Student", date(2027, 2, 1))


@pytest.fixture(scope="module")
def edition(queues, tmp_path_factory):
    """The queues course with a report script and data, as students get it: outlines, and no solutions."""
    root = tmp_path_factory.mktemp("edition")
    exercises = shutil.copytree(queues / "exercises", root / "exercises")
    (exercises / "key").mkdir()
    for outline in load_outlines(Course.open(queues)):
        (exercises / "key" / f"{outline.id}.outline").write_bytes(msgspec.msgpack.encode(outline))
    (exercises / "report.py").write_text(SCRIPT)
    (exercises / "gaps.txt").write_text("1\n2.5\n4\n")
    with (exercises / "course.toml").open("a") as settings:
        settings.write('\n[data]\ngaps = "gaps.txt"\n')
    return root


@pytest.fixture
def report(bayeslings, tmp_path):
    def run(course, files):
        for name, source in files.items():
            (tmp_path / name).write_text(source, "utf-8")
        done = bayeslings("report", "--course", course, "--dir", tmp_path)
        assert done.returncode == 0 and not done.stderr, done.stderr
        return Path(done.stdout.splitlines()[-1]).read_text("utf-8")

    return run


@pytest.fixture(scope="module")
def model(bayeslings, tmp_path_factory):
    page = tmp_path_factory.mktemp("model") / "model.html"
    done = bayeslings("report", "--dir", ROOT / "solutions", "--out", page)
    assert done.returncode == 0, done.stderr
    return page.read_text("utf-8")


def test_the_model_answer_is_whole_and_self_contained(model):
    assert 'class="badge' not in model and "written yet" not in model
    assert model.count("<blockquote") == 20
    links = re.findall(r'(?:src|href)="([^"]*)"', model)
    pictures = [base64.b64decode(link.removeprefix("data:image/png;base64,")) for link in links if link[0] != "#"]
    assert len(set(pictures)) == 20 and all(picture.startswith(b"\x89PNG") for picture in pictures)


def test_the_model_answer_agrees_with_r_and_jags(model):
    [table] = panels(model, "exam_3j")
    for row, fit in (("Lognormal Bayes", "lognormal_jags"), ("Gamma Bayes", "gamma_jags")):
        theta = [ORACLE[fit]["theta"][name] for name in ("mean", "sd", "q025", "q975")]
        assert numbers_after(row, table, 4) == pytest.approx(theta, abs=0.4)
    assert numbers_after("CLT", table, 4)[2:] == pytest.approx(ORACLE["clt_interval"], abs=0.01)
    assert numbers_after("Bootstrap", table, 4)[2:] == pytest.approx(ORACLE["bootstrap"]["interval"], abs=0.3)
    assert numbers_after("pD", panels(model, "exam_3e")[1], 1) == pytest.approx([ORACLE["gamma_jags"]["dic"]], abs=0.5)
    for id, name in (("exam_3c", "σ²"), ("exam_3e", "β")):
        diagnostics = panels(model, id)[-1].partition(name)[2].replace(",", "")
        moved, ess, rhat = map(float, re.findall(r"\d[\d.]*", diagnostics)[:3])
        assert moved == 100 and ess > 400 and rhat == pytest.approx(1, abs=0.01)
    assert numbers_after("the margin", panels(model, "exam_2e")[0], 2) == pytest.approx([0.09951, 0.02487], abs=3e-4)


def test_all_that_comes_from_the_stand_in_is_called_synthetic_and_nothing_else(model):
    for id in re.findall(r'<section id="(\w+)">', model):
        assert all(("synthetic" in panel) == id.startswith("exam_3") for panel in panels(model, id))


def test_a_partial_table_shows_the_rows_that_it_can_and_other_data_are_not_called_synthetic():
    files = {
        "exam_3j.py": Course.open(ROOT).reference("exam_3j").read_bytes(),
        "mine.py": b"def lognormal_mle(y):\n    return 1.0, 2.0\n",
    }
    page = page_of(ROOT, files, np.arange(1.0, 100.0))
    [table] = panels(page, "exam_3j")
    assert "ML 7.389 — — Lognormal Bayes unfinished Gamma ML unfinished Gamma Bayes unfinished CLT 50.00" in table
    assert "lognormal_step" in table and "gamma_mle" in table and "From synthetic" not in page


def test_a_student_edition_runs_the_students_functions_on_the_data(report, edition):
    files = {
        "q_load.py": COST + "from report import half\ndef mean_in_line(arrival, service):\n    return half\n",
        "report.py": "half = 0.5\n",  # their own, which is not the course's
    }
    line, cost, weight = panels(report(edition, files), "q_load")
    assert line == "The line Load Waiting Half 0.5 From mean_in_line"
    assert "It costs 7.5 with 0.5 waiting. These gaps are made up." in cost
    assert weight == "A weight unfinished Not written yet: length_weight"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (
            "return 1 / 0",
            "ZeroDivisionError: division by zero. A denominator is exactly 0 for this input, by itself or because it "
            "underflowed. q_load.py, line 4: return 1 / 0",
        ),
        ("return (", "SyntaxError"),
        ("x = 1", "It returned None"),
        ("return float('nan')", "NaN"),
        ("import os; os._exit(3)", "exit code 3"),
        ("while True: pass", "too slow"),
        ("x = 1; raise NotImplementedError", "unfinished"),
    ],
)
def test_a_broken_function_shows_its_cause_and_costs_only_itself(edition, monkeypatch, body, cause):
    monkeypatch.setattr(exhibits, "SECONDS", 0.0)
    source = f"{COST}def mean_in_line(arrival, service):\n    {body}\n"
    line, cost, _ = panels(page_of(edition, {"q_load.py": source.encode()}, np.ones(2)), "q_load")
    assert cause in line and "mean_in_line" in line and "report.py" not in line
    assert "It costs 2.0 with None waiting." in cost


def test_students_text_stays_text(report, edition):
    tag = "<img src=x onerror=alert(1)>"
    source = (
        f'WRITTEN_LOAD = "{tag} {{{{ 7 * 7 }}}}"\ndef length_weight(k, load):\n    return "{tag}\\t{tag}"\n'
        f'def mean_in_line(arrival, service):\n    raise ValueError("{tag}")\n'
    )
    page = report(edition, {"q_load.py": source})
    assert "<img" not in page and "{{ 7 * 7 }}" in page
    assert text_of(page).count(tag) >= 4


def test_a_course_without_a_script_gets_a_page_of_explanations(report, queues):
    page = report(queues, {"q_load.py": 'WRITTEN_LOAD = "Idle time is lost."'})
    assert "as the load nears 1? Idle time is lost." in text_of(page) and "<figure" not in page


def test_in_a_workspace_it_needs_no_options_and_replaces_only_a_report(bayeslings, queues, tmp_path):
    assert bayeslings("init", tmp_path / "work", "--course", queues).returncode == 0
    for _ in range(2):
        done = bayeslings("report", cwd=tmp_path / "work" / "week")
        assert done.stdout.splitlines() == ["0 of 1 explanations written.", str(tmp_path / "work" / "report.html")]
    mine = tmp_path / "work" / "week" / "q_load.py"
    before = mine.read_bytes()
    done = bayeslings("report", "--out", mine, cwd=tmp_path / "work")
    assert done.returncode == 2 and "not a report" in done.stderr and mine.read_bytes() == before


def test_empty_axes_and_tables_of_nan_are_not_done_and_the_page_is_signed():
    code = (
        "def plot_income_histogram(y, ax):\n    ax.set_title('Soon')\n"
        "def clt_interval(y, level):\n    return float('nan'), float('nan')\n"
    )
    page = page_of(ROOT, {"mine.py": code.encode()}, np.arange(1.0, 100.0))
    assert "broken In plot_income_histogram : The plot is empty" in panels(page, "exam_3a")[0]
    assert "broken" in panels(page, "exam_3f")[0] and "holds NaN" in panels(page, "exam_3f")[0]
    assert "A Student · 1 February 2027" in text_of(page) and " 0 of " in text_of(page).partition("plots and")[0]
