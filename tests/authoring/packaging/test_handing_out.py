"""The student edition and the Gradescope zip, built and run as their users would."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

from grader.authoring.variants import variants_of
from grader.checks.choice import Choice
from grader.course.course import Course
from grader.course.key import decode_exercise

WEEK = 'exercises = "q_load"\ndue = "2027-02-01 23:59"\ntimezone = "America/Los_Angeles"\n'
LATE = '[late]\nper_day = "10%"\n[extensions]\nann_doe = "1 day"\n'


def build(bayeslings, *arguments):
    done = bayeslings("course", *arguments)
    assert done.returncode == 0, done.stderr
    return Path(done.stdout.splitlines()[-1])


def install(wheel, environment):
    """Into an environment of its own, which borrows the dependencies but not the checkout."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", environment], check=True)
    python = environment / "bin" / "python"
    pip = [sys.executable, "-m", "pip", "--python", python, "install", "--quiet", "--no-deps", "--no-compile", wheel]
    subprocess.run(pip, check=True, capture_output=True)
    [site] = environment.glob("lib/*/site-packages")
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))


def test_an_edition_checks_and_diagnoses_but_only_records_choices(bayeslings, queues, tmp_path):
    install(build(bayeslings, "edition", "--course", queues, "--out", tmp_path), tmp_path / "venv")
    command, work = tmp_path / "venv" / "bin" / "bayeslings", tmp_path / "work"
    subprocess.run([command, "init", work], check=True, capture_output=True)
    mistaken = (queues / "solutions" / "week" / "q_load.py").read_text().replace("load**2 /", "load /")
    (work / "week" / "q_load.py").write_text(mistaken)
    done = subprocess.run([command, "check", "q_load", "--json"], cwd=work, capture_output=True, text=True)
    wrong, right, _, question = json.loads(done.stdout)["exercises"][0]["items"]
    assert (wrong["diagnosis"], right["status"]) == ("That counts the customer being served too.", "passed")
    assert (question["status"], question["score"]) == ("recorded", None)


def test_the_edition_holds_no_solution(bayeslings, tmp_path):
    course = Course.open()
    with zipfile.ZipFile(build(bayeslings, "edition", "--out", tmp_path)) as wheel:
        files = {name: wheel.read(name) for name in wheel.namelist()}
    assert not [name for name in files if "solutions" in name]
    content = b"\n".join(data for name, data in files.items() if name.startswith("grader/bundled/"))
    lines = {line.strip() for line in content.splitlines()}
    for id in course.ids:
        stub = {line.strip() for line in course.stub(id).read_bytes().splitlines()}
        sources = [course.reference(id), course.checks(id), course.variants(id)]
        secret = {line.strip() for path in sources for line in path.read_bytes().splitlines()} - stub
        given = {line.strip() for line in course.givens.encode().splitlines()}
        assert not {line for line in secret & lines - given if len(line) > 30 and b"import " not in line}
        assert not [one.name for one in variants_of(course, id) if f"def {one.name}(".encode() in content]
        checks = [
            check
            for item in decode_exercise(files[f"grader/bundled/exercises/key/{id}.key"]).items.values()
            for check in item.checks
        ]
        assert all((check.right, check.feedback) == (None, {}) for check in checks if isinstance(check, Choice))


def test_a_weeks_edition_holds_only_what_is_set_and_the_next_replaces_it(bayeslings, queues, tmp_path):
    course = shutil.copytree(queues, tmp_path / "course")
    for name in ("week/q_load.py~", "week/q_load.py.bak", "week/_later.py", "held/q_next.py", "data/key.txt"):
        (course / "exercises" / name).parent.mkdir(exist_ok=True)
        (course / "exercises" / name).write_text("solved")
    (tmp_path / "1.toml").write_text(WEEK + 'drop = "total_cost"\n[points]\nmean_in_line = 7\n' + LATE)
    (tmp_path / "2.toml").write_text('exercises = "q_pair"')
    first, second = (
        build(bayeslings, "edition", "--course", course, "--assignment", tmp_path / name, "--out", tmp_path)
        for name in ("1.toml", "2.toml")
    )
    with zipfile.ZipFile(first) as wheel:
        files = {name.partition("/exercises/")[2]: wheel.read(name) for name in wheel.namelist() if "bundled/" in name}
    assert sorted(files) == [
        *("course.toml", "givens.py", "key/assignment.json", "key/q_load.key", "key/q_load.outline", "week/q_load.py")
    ]
    assert b"ann_doe" not in b"".join(files.values()) and b"7 points" in files["week/q_load.py"]

    command, work = tmp_path / "venv" / "bin" / "bayeslings", tmp_path / "work"
    install(first, tmp_path / "venv")
    subprocess.run([command, "init", work], check=True, capture_output=True)
    shutil.copy(course / "solutions/week/q_load.py", work / "week")
    done = subprocess.run([command, "check", "--json"], cwd=work, capture_output=True, text=True)
    assert [json.loads(done.stdout)[total] for total in ("score", "max_score")] == [7, 11]
    install(second, tmp_path / "venv")
    subprocess.run([command, "init"], cwd=work, check=True, capture_output=True)
    assert sorted(path.name for path in work.glob("week/*.py")) == ["q_load.py", "q_pair.py"]
    assert "NotImplementedError" not in (work / "week/q_load.py").read_text()


def test_answers_go_in_only_when_asked(bayeslings, queues, tmp_path):
    with zipfile.ZipFile(
        build(bayeslings, "edition", "--course", queues, "--out", tmp_path, "--with-answers")
    ) as wheel:
        key = decode_exercise(wheel.read("grader/bundled/exercises/key/q_load.key"))
    assert key.items["when_overloaded"].checks[0].right == "b"


@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")
def test_the_autograder_writes_gradescopes_results(bayeslings, queues, tmp_path):
    (week := tmp_path / "week.toml").write_text(WEEK + LATE)
    metadata = {"created_at": "2027-02-04T08:30:00.123-00:00", "users": [{"name": "A", "email": "ann_doe@example.edu"}]}
    (tmp_path / "submission_metadata.json").write_text(json.dumps(metadata))
    archive = build(bayeslings, "gradescope", "--course", queues, "--assignment", week, "--out", tmp_path / "a.zip")
    with zipfile.ZipFile(archive) as contents:
        assert contents.getinfo("run_autograder").external_attr >> 16 & 0o111
        contents.extractall(tmp_path / "source")
    install(next(tmp_path.glob("source/*.whl")), tmp_path / "venv")  # setup.sh's job, less its downloads
    for folder in ("submission", "results"):
        (tmp_path / folder).mkdir()
    mistaken = (queues / "solutions" / "week" / "q_load.py").read_text().replace("load**2 /", "load /")
    (tmp_path / "submission" / "q_load.py").write_text(mistaken)
    subprocess.run(
        ["bash", tmp_path / "source" / "run_autograder"], env={**os.environ, "AUTOGRADER": tmp_path}, check=True
    )
    tests = json.loads((tmp_path / "results" / "results.json").read_text())["tests"]
    assert [(test["score"], test["max_score"], test["visibility"]) for test in tests] == [
        (0, 10, "visible"),
        (6, 6, "visible"),
        (2, 0, "visible"),
        (4, 4, "after_published"),
        (-2.4, 0, "after_published"),
    ]
    assert "The right option is (b)" in tests[3]["output"]
    assert "being served" in tests[0]["output"]
    assert "Expected" not in tests[0]["output"]
