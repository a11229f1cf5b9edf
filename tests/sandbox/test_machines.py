"""What goes wrong with a machine is never a student's grade, and never a traceback."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import closing, suppress

import psutil
import pytest

from grader.course.cache import load_key
from grader.course.course import Course
from grader.errors import UserError
from grader.folders import cache_folder
from grader.judging.judge import Judge
from grader.sandbox.confinement.canary import prove_guards
from grader.sandbox.processes.runner import start_runner
from grader.sandbox.wire import Setup
from grader.submission.submission import Submission

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these faults are staged with Linux's tools")

RIGHT = "def mean_in_line(a, s):\n    {}\n    return a * a / s / (s - a)\n"


def command(queues, folder, source):
    (folder / "q_load.py").write_text(source)
    load_key(Course.open(queues), 1, ["q_load"])
    return [sys.executable, "-P", "-m", "grader", "check", "q_load", "--json", "--course", queues, "--dir", folder]


def first_item(output):
    return json.loads(output)["exercises"][0]["items"][0]


def in_workers(folder, monkeypatch, code):
    """Have each process that runs student code execute this as it starts."""
    (folder / "site").mkdir()
    body = "\n".join(f"    {line}" for line in code.split("\n"))
    (folder / "site" / "sitecustomize.py").write_text(f"import sys\nif 'inside.worker' in str(sys.orig_argv):\n{body}")
    monkeypatch.setenv("PYTHONPATH", str(folder / "site"))


def test_a_memory_limit_below_the_courses_leaves_the_grade_blank(queues, tmp_path):
    check = command(queues, tmp_path, RIGHT.format("import numpy; numpy.empty(10**8)"))
    item = first_item(subprocess.run(["prlimit", "--as=700000000", *check], capture_output=True).stdout)
    assert (item["status"], item["score"]) == ("grader_error", None)
    assert "ulimit -v" in item["message"]


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_a_killed_judge_leaves_no_process_and_no_folder(queues, tmp_path, start):
    (temporary := tmp_path / "temporary").mkdir()
    stuck = RIGHT.format("import itertools; open('begun', 'w'); sum(itertools.repeat(0))")
    environment = {**os.environ, "BAYESLINGS_START": start, "TMPDIR": str(temporary)}
    with subprocess.Popen(command(queues, tmp_path, stuck), env=environment) as judge:
        while not list(temporary.rglob("begun")):
            assert judge.poll() is None
            time.sleep(0.02)
        processes = psutil.Process(judge.pid).children(recursive=True)
        judge.send_signal(signal.SIGKILL)
    deadline = time.monotonic() + 30
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            while process.status() != psutil.STATUS_ZOMBIE:
                assert time.monotonic() < deadline
                time.sleep(0.02)
    assert len(processes) == 2 and not list(temporary.iterdir())


def test_a_wall_that_fails_after_the_canary_stops_the_child(queues, tmp_path, monkeypatch):
    failing = f"""import os
from grader.sandbox.confinement import linux
real = linux._syscall
linux._syscall = lambda call, *rest: (
    -1 if call == linux._RESTRICT_SELF and os.path.exists({str(tmp_path / "fail")!r}) else real(call, *rest))"""
    in_workers(tmp_path, monkeypatch, failing)
    with Judge(load_key(Course.open(queues), 1, ["q_load"]), confined=True) as judge:
        (tmp_path / "fail").touch()
        [item] = judge.grade_items(Submission({"q_load.py": RIGHT.format("").encode()}), "q_load", ["mean_in_line"])
    assert (item.status, item.score) == ("grader_error", None) and "Landlock" in item.message


def test_a_kernel_without_landlock_is_named_with_what_works_there(tmp_path, monkeypatch):
    in_workers(tmp_path, monkeypatch, "from grader.sandbox.confinement import linux\nlinux._ruleset = lambda *_: -1")
    runner = start_runner(Setup("", ["numpy"], 500, confined=True))
    with closing(runner), pytest.raises(UserError, match=r"no Landlock.*course gradescope"):
        prove_guards(runner)


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_slow_imports_are_not_the_students_time(queues, tmp_path, monkeypatch, start):
    sleepy = """import time
class Sleepy:
    def find_spec(name, *_):
        if name in ("numpy.ma", "colorsys"): time.sleep(1)
sys.meta_path.insert(0, Sleepy)"""
    in_workers(tmp_path, monkeypatch, sleepy)
    monkeypatch.setenv("BAYESLINGS_START", start)
    with Judge(load_key(Course.open(queues), 1, ["q_load"])) as judge:
        judge.patience = 0.5
        work = Submission({"q_load.py": RIGHT.format("import colorsys").encode()})
        assert [item.status for item in judge.grade_items(work, "q_load", ["mean_in_line"])] == ["passed"]


def test_an_ascii_locale_just_works(queues, tmp_path, tmp_path_factory):
    (folder := tmp_path / "José").mkdir()
    (folder / "θ.py").write_text("print('θ')\nONE = 1", "utf-8")
    check = command(queues, folder, "from θ import ONE\n" + RIGHT.format("print('λ'); a *= ONE"))
    ascii = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert first_item(subprocess.run(check, env=os.environ | ascii, capture_output=True).stdout)["status"] == "passed"
    grade = [sys.executable, "-m", "grader", "grade", tmp_path, "--course", queues, "--only", "q_load", "--seed", "1"]
    out = tmp_path_factory.mktemp("results")
    subprocess.run([*grade, "--out", out], env=os.environ | ascii, check=True, capture_output=True)
    assert "José" in (out / "grades.csv").read_text("utf-8")


def test_without_a_home_the_cache_is_temporary(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("HOME", str(tmp_path / "file" / "home"))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    for name in ("BAYESLINGS_CACHE", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)
    assert cache_folder().parent == tmp_path


def test_a_damaged_cached_key_is_rebuilt(queues, tmp_path):
    load_key(Course.open(queues), 1, ["q_load"], tmp_path)
    [stored] = tmp_path.glob("*.key")
    stored.write_bytes(stored.read_bytes().replace(b"The load on one", b"The toad on one"))
    assert load_key(Course.open(queues), 1, ["q_load"], tmp_path).exercises[0].outline.title.startswith("The load")
