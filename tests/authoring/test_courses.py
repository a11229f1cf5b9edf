"""The author's commands, on courses that have nothing to do with the one that ships."""

import re
import shutil
from pathlib import Path

import pytest

from grader.course.cache import load_key
from grader.course.course import Course


@pytest.fixture
def own_cache(tmp_path):
    return {"BAYESLINGS_CACHE": str(tmp_path / "cache")}


@pytest.fixture
def copy(queues, tmp_path):
    return shutil.copytree(queues, tmp_path / "course")


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_a_course_on_another_subject_passes_its_audit(bayeslings, queues):
    done = bayeslings("course", "audit", "--course", queues)
    assert done.returncode == 0, done.stdout + done.stderr


def test_scaffolds_and_the_manuals_example_pass_the_audit(bayeslings, tmp_path, own_cache):
    course = tmp_path / "new course"
    assert bayeslings("course", "new", course).returncode == 0
    assert bayeslings("course", "new", "--exercise", "second", cwd=course).returncode == 0
    manual = (Path(__file__).parents[2] / "docs" / "authors.md").read_text()
    example = re.findall(r"```python\n# (solutions/\S+)\n(.*?)```", manual, re.S)
    assert len(example) == 3
    for path, source in example:
        (course / path).write_text(source)
    assert "q_service" in bayeslings("course", "stubs", "--course", course).stdout
    done = bayeslings("course", "audit", "--course", course, env=own_cache)
    assert done.stdout.endswith("0 problems in 3 exercises.\n"), done.stdout + done.stderr


def test_the_audit_finds_each_kind_of_fault(bayeslings, copy, own_cache):
    edit(copy / "solutions/week/q_load.py", "    0.5\n", "    0.6\n")
    edit(copy / "solutions/checks/q_load.py", "points=20", "points=21")
    edit(copy / "solutions/variants/q_load.py", "range(1, len(waits))", "range(len(waits))")
    edit(copy / "solutions/variants/q_load.py", "return (1 - load) * load**k", "return load ** (2 * k)")
    done = bayeslings("course", "audit", "q_load", "--course", copy, env=own_cache)
    assert done.returncode == 1
    for problem in (
        "out of date",
        "add up to 20",
        "worked call is wrong",
        "from_one is a mistake",
        "normalised is right",
    ):
        assert problem in done.stdout


def test_a_reference_that_fails_its_own_check_stops_the_build(bayeslings, copy, own_cache):
    edit(copy / "solutions/week/q_arrivals.py", "size)) / rate", "size)) * rate")
    done = bayeslings("check", "q_arrivals", "--course", copy, "--dir", copy / "exercises", env=own_cache)
    assert done.returncode == 2
    assert "the reference `sample_gaps` fails its own check" in done.stderr


def test_inputs_depend_on_the_seed_and_not_on_what_else_is_built(queues, tmp_path):
    course = Course.open(queues)

    def cases(seed, ids, folder):
        [exercise] = load_key(course, seed, ids, tmp_path / folder).only(["q_load"]).exercises
        return exercise.items["mean_in_line"].checks[0].cases

    assert cases(5, ["q_load"], "alone") == cases(5, ["q_pair", "q_arrivals", "q_load"], "together")
    first, second = set(cases(5, ["q_load"], "alone")), set(cases(6, ["q_load"], "other"))
    assert len(first & second) > 100 and len(first - second) >= 5


def test_judging_imports_no_solution_and_nothing_heavy(bayeslings, queues):
    arguments = ("check", "--course", queues, "--dir", queues / "solutions")
    assert bayeslings(*arguments).returncode == 0
    imported = bayeslings(*arguments, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "grader.judging.judge" in imported
    assert not re.search(r"\| +(hypothesis|scipy\.stats|matplotlib|textual|course_checks)", imported)
