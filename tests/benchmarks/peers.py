"""CPU per submission beside okpy and otter, on the same inputs and numbers of draws.

    python tests/benchmarks/peers.py OKPY_VENV OTTER_VENV

Each peer needs an environment of its own, with numpy and scipy (otter with ipykernel too).
Their tests only make the calls and compare values or means, which is less than our checks do.
"""

import csv
import json
import pickle
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

import numpy as np
from measure import BAYESLINGS, ROOT, timed

from grader.checks.matches import Values
from grader.course.cache import load_key
from grader.course.course import Course
from grader.sandbox.values import Given, Slot, unpack

FIVE = Course.open(ROOT / "tests" / "courses" / "five")
SEED = 0  # one key for us and the peers: what the student's code costs depends on its inputs
ROUNDS = 5  # a shared machine changes speed, so each round times everything, and ratios are taken within it
CLASS, PEER_CLASS = 100, 10  # a peer starts afresh for each submission, so its cost does not fall with numbers

REPLAY = """
import pickle
from functools import partial
import numpy as np
import givens

def passes(function):
    rng = np.random.default_rng()
    with open({path!r}, "rb") as file:
        trials = pickle.load(file)[function.__name__]
    for arguments, times, expected, tolerance in trials:
        arguments = [
            rng if a is None else partial(getattr(givens, a[0]), **a[1]) if type(a) is tuple else a for a in arguments
        ]
        results = np.array([function(*arguments) for _ in range(times)]).reshape(-1, len(expected))
        if not np.allclose(results.mean(axis=0), expected, rtol=1e-4, atol=tolerance):
            return False
    return True
"""


def trials(check):
    """The calls of one of our checks at its first stage, for a peer to make."""

    def plain(case, size=None):
        slots = {Slot.RNG: None, Slot.SIZE: size}
        values = unpack(case)
        return [slots[a] if type(a) is Slot else (a.name, a.parameters) if type(a) is Given else a for a in values]

    if isinstance(check, Values):
        expected = np.split(check.expected, check.ends()[:-1])
        return [(plain(case), 1, value, 0) for case, value in zip(check.cases, expected, strict=True)]
    middles = np.array([view.law.quantiles(np.linspace(0.01, 0.99, 99)) for view in check.views if view.random])
    times, size = (check.n, None) if check.size_axis is None else (2, check.n // 2)
    return [(plain(check.case, size), times, middles.mean(axis=1), 2 * middles.std(axis=1).max())]


def write_peer_files(folder):
    items = {name: item for one in load_key(FIVE, SEED).exercises for name, item in one.items.items()}
    cases = {name: [trial for check in item.checks for trial in trials(check)] for name, item in items.items()}
    (folder / "cases.pickle").write_bytes(pickle.dumps(cases))
    (folder / "replay.py").write_text(REPLAY.format(path=str(folder / "cases.pickle")))
    (folder / "givens.py").write_text(FIVE.givens)
    (folder / "hw.py").write_text("\n".join(FIVE.reference(id).read_text() for id in FIVE.ids))
    # otter runs the submission itself, and allows no set-up.
    for peer, setup in (("questions", ">>> from hw import *"), ("otter_questions", "")):
        (folder / peer).mkdir()
        for name in items:
            case = {
                "code": f">>> from replay import passes\n>>> passes({name})\nTrue\n",
                "hidden": False,
                "locked": False,
            }
            suite = {"cases": [case], "scored": True, "setup": setup, "teardown": "", "type": "doctest"}
            test = {"name": name, "points": 1, "suites": [suite]}
            (folder / peer / f"{name}.py").write_text(f"OK_FORMAT = True\ntest = {test!r}\n")
    config = {"name": "five", "endpoint": "", "src": ["hw.py"], "tests": {"questions/*.py": "ok_test"}}
    (folder / "five.ok").write_text(json.dumps({**config, "default_tests": list(items), "protocols": ["scoring"]}))


def okpy(environment, folder):
    command = (environment / "bin" / "ok", "--local", "--no-update", "--nointeract", "--score")
    runs = [timed(*command, cwd=folder, HOME=str(folder)) for _ in range(PEER_CLASS + 1)][1:]
    assert all("Total: 5.0" in run.output for run in runs), runs[0].output
    return statistics.mean(run.cpu for run in runs)


def otter(environment, folder):
    programs = environment / "bin"
    settings = {"cwd": folder, "HOME": str(folder), "PATH": f"{programs}:/usr/bin:/bin", "PYTHONPATH": folder}
    made = timed(programs / "otter", "generate", "-t", "otter_questions", **settings)
    grade = "from otter.api import grade_submission as grade; print(grade('hw.py', 'autograder.zip', quiet=True).total)"
    run = timed(programs / "python", "-c", f"for _ in range({PEER_CLASS}): {grade}", **settings)
    assert run.output.split().count("5.0") + run.output.split().count("5") == PEER_CLASS, made.output + run.output
    return run.cpu / PEER_CLASS


def ours(folder):
    """From cold: the key is built inside the timed run."""
    for number in range(CLASS):
        student = shutil.copytree(FIVE.solutions / "five", folder / "class" / f"student_{number:03}")
        for path in student.glob("*.py"):
            path.write_text(f"{path.read_text()}\n# synthetic submission {number}\n")
    run = timed(BAYESLINGS, "grade", folder / "class", "--out", folder / "out", "--course", FIVE.root, "--seed", SEED)
    with (folder / "out" / "grades.csv").open(encoding="utf-8-sig") as grades:
        assert [float(row["score"]) for row in csv.DictReader(grades)] == [5] * CLASS, run.output
    return run.cpu / CLASS


def one_student(folder, *ids):
    for unit in ("exam", "cards"):
        shutil.copytree(ROOT / "solutions" / unit, folder / "student" / unit, dirs_exist_ok=True)
    run = timed(BAYESLINGS, "check", "--dir", folder / "student", *ids)
    assert "failed" not in run.output and "Error" not in run.output, run.output
    return run.cpu


def one_round(okpy_environment, otter_environment):
    kernels = ["exam_3c", "exam_3e"]
    with tempfile.TemporaryDirectory() as scratch:
        write_peer_files(folder := Path(scratch))
        return {
            "okpy": okpy(okpy_environment, folder),
            "a submission": ours(folder),
            "otter": otter(otter_environment, folder),
            "56 exercises": one_student(folder, *sorted(set(Course.open().ids) - set(kernels))),
            "3c and 3e": one_student(folder, *kernels),
        }


def main(*environments):
    load_key(course := Course.open(), course.settings.public_seed)
    rounds = [one_round(*environments) for _ in range(ROUNDS)]
    for name in rounds[0]:
        print(f"CPU of {name}: {statistics.median(cpu[name] for cpu in rounds) * 1000:.0f} ms")
    for above, below, target in (
        ("okpy", "a submission", "at least 5"),
        ("otter", "a submission", "at least 25"),
        ("56 exercises", "otter", "at most 1"),
        ("3c and 3e", "otter", "at most 1"),
    ):
        ratios = sorted(cpu[above] / cpu[below] for cpu in rounds)
        print(f"{above} / {below}: {statistics.median(ratios):.2f}, {ratios[0]:.2f} to {ratios[-1]:.2f} ({target})")


if __name__ == "__main__":
    main(*(Path(argument).absolute() for argument in sys.argv[1:]))
