"""CPU per submission beside okpy and, if its environment is given, otter. Every side makes the same calls.

    python tests/benchmarks/peers.py OKPY_VENV [OTTER_VENV]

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

from grader.course.cache import load_key
from grader.course.course import Course
from grader.judging.judge import Judge
from grader.sandbox.batches import Calls, Repeats
from grader.sandbox.outputs import arrays_of
from grader.sandbox.processes.inprocess import InProcess
from grader.sandbox.values import Given, Slot, unpack
from grader.submission.files import read_folder
from grader.submission.submission import Submission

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


class Recorder(InProcess):
    """Writes down every call that our checks make, with what came back, for a peer to make too."""

    def __init__(self, setup):
        super().__init__(setup)
        self.trials = {}

    def exchange(self, request, limit):
        reply = super().exchange(request, limit)
        results = [np.concatenate([part.ravel() for part in arrays_of(output)]) for output in reply.outputs]
        if isinstance(request, Calls):
            made = [(plain(case), 1, result, 0) for case, result in zip(request.cases, results, strict=True)]
            self.trials.setdefault(request.function, []).extend(made)
        elif isinstance(request, Repeats):
            shape = reply.outputs[0].shapes[0]
            rows = results[0].reshape(-1, shape[-1] if len(shape) > 1 else 1)
            tolerance = 2 * rows.std(axis=0).max() if len(rows) > 20 else np.inf
            made = (plain(request.case, request.size), request.times, rows.mean(axis=0), tolerance)
            self.trials.setdefault(request.function, []).append(made)
        return reply


def plain(case, size=None):
    slots = {Slot.RNG: None, Slot.SIZE: size}
    return [slots[a] if type(a) is Slot else (a.name, a.parameters) if type(a) is Given else a for a in unpack(case)]


def write_peer_files(folder):
    key = load_key(FIVE, SEED)
    recorder = Recorder(key.setup())
    assert Judge(key, runner=recorder).grade(Submission(read_folder(FIVE.solutions / "five"))).passed
    cases = recorder.trials
    (folder / "cases.pickle").write_bytes(pickle.dumps(cases))
    (folder / "replay.py").write_text(REPLAY.format(path=str(folder / "cases.pickle")))
    (folder / "givens.py").write_text(FIVE.givens)
    (folder / "hw.py").write_text("\n".join(FIVE.reference(id).read_text() for id in FIVE.ids))
    # otter runs the submission itself, and allows no set-up.
    for peer, setup in (("questions", ">>> from hw import *"), ("otter_questions", "")):
        (folder / peer).mkdir()
        for name in cases:
            case = {
                "code": f">>> from replay import passes\n>>> passes({name})\nTrue\n",
                "hidden": False,
                "locked": False,
            }
            suite = {"cases": [case], "scored": True, "setup": setup, "teardown": "", "type": "doctest"}
            test = {"name": name, "points": 1, "suites": [suite]}
            (folder / peer / f"{name}.py").write_text(f"OK_FORMAT = True\ntest = {test!r}\n")
    config = {"name": "five", "endpoint": "", "src": ["hw.py"], "tests": {"questions/*.py": "ok_test"}}
    (folder / "five.ok").write_text(json.dumps({**config, "default_tests": list(cases), "protocols": ["scoring"]}))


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


def one_round(okpy_environment, otter_environment=None):
    with tempfile.TemporaryDirectory() as scratch:
        write_peer_files(folder := Path(scratch))
        cpu = {"okpy": okpy(okpy_environment, folder), "ours": ours(folder)}
        return cpu | {"otter": otter(otter_environment, folder)} if otter_environment else cpu


def main(*environments):
    rounds = [one_round(*environments) for _ in range(ROUNDS)]
    for name in rounds[0]:
        ratios = sorted(cpu[name] / cpu["ours"] for cpu in rounds)
        milliseconds = 1000 * statistics.median(cpu[name] for cpu in rounds)
        spread = f"{statistics.median(ratios):.2f} times ours, {ratios[0]:.2f} to {ratios[-1]:.2f}"
        print(f"{name}: {milliseconds:.0f} ms of CPU a submission" + ("" if name == "ours" else f", {spread}"))
    print("Target: okpy at least 5 times ours, and 8 if it can be had.")


if __name__ == "__main__":
    main(*(Path(argument).absolute() for argument in sys.argv[1:]))
