"""Real processes: job counts, interruptions, faults of the machine, and a cluster on the loopback address."""

import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack

import psutil
import pytest

from grader.classroom import folder as class_folder
from grader.classroom.grading import workers
from grader.errors import UserError
from grader.judging.judge import Judge

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses POSIX signals and confinement")
STUDENTS = 12


@pytest.fixture
def slow_class(instructor, work):
    """Takes long enough to be interrupted, at no cost in CPU."""
    pause = 'import time; time.sleep(0.2); return "b"'
    codes = [code.replace('return "b"', pause) for code in (work.right, work.mistaken, work.from_one)]
    source = instructor.folder({f"s{n:02}/q_load.py": codes[n % 3] for n in range(STUDENTS)})
    return source, {f"s{n:02}": ("20", "10", "14")[n % 3] for n in range(STUDENTS)}


def until(condition):
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return value


def results(instructor):
    return {path.name: path.read_bytes() for path in (instructor.out / "results").glob("*.json")}


def judged(instructor):
    return len(list((instructor.out / "state/marks").glob("*.json")))


def midway(instructor, *arguments):
    pipe = subprocess.PIPE
    run = subprocess.Popen(instructor.command(*arguments), stdout=pipe, stderr=pipe, text=True, start_new_session=True)
    until(lambda: judged(instructor) or run.poll() is not None)
    return run


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_leaves_no_process_and_resumes(instructor, slow_class, stop, monkeypatch):
    monkeypatch.setattr(class_folder, "LOCK_SECONDS", 0)
    source, expected = slow_class
    run = midway(instructor, source, "--jobs", 2)
    run.send_signal(signal.SIGSTOP)
    with pytest.raises(UserError, match="Another run"):
        instructor.grade(source)
    family = psutil.Process(run.pid).children(recursive=True)
    (os.killpg if stop == signal.SIGINT else os.kill)(run.pid, stop)  # a terminal sends Ctrl-C to the whole group
    run.send_signal(signal.SIGCONT)
    _, errors = run.communicate()
    assert "Traceback" not in errors and (stop == signal.SIGKILL or "resumes" in errors)
    until(lambda: all(map(gone, family)))
    saved = judged(instructor)
    assert 0 < saved < STUDENTS
    assert f"{STUDENTS - saved} to judge, {saved} unchanged" in instructor.grade(source)
    assert instructor.scores() == expected


def test_results_are_the_same_for_any_job_count_order_or_killed_worker(instructor, slow_class):
    source, expected = slow_class
    run = midway(instructor, source, "--jobs", 2)
    psutil.Process(run.pid).children()[0].kill()
    run.communicate()
    assert run.returncode == 0 and instructor.scores() == expected
    parallel = results(instructor)
    instructor.use("again")
    late = instructor.root / "late"
    late.mkdir()
    for folder in sorted(source.iterdir())[:5]:
        folder.rename(late / folder.name)
    instructor.grade(source)
    instructor.grade(late)
    assert results(instructor) == parallel


def test_spawned_workers_give_the_same_grades(instructor, slow_class, monkeypatch):
    source, expected = slow_class
    monkeypatch.setenv("BAYESLINGS_START", "spawn")
    subprocess.run(instructor.command(source, "--jobs", 2), check=True, capture_output=True)
    assert instructor.scores() == expected


def test_a_cluster_gives_the_local_grades_though_a_worker_is_killed(instructor, slow_class):
    distributed = pytest.importorskip("distributed")
    source, _ = slow_class
    instructor.grade(source)
    local = results(instructor)
    instructor.use("remote")
    with ExitStack() as stack:
        where = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
        cluster = stack.enter_context(distributed.LocalCluster(n_workers=0, protocol="tcp://", **where))
        command = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address, "--no-nanny"]
        command += ["--nthreads", "2", "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command += ["--local-directory", str(instructor.root / "dask")]
        doomed, survivor = (stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL)) for _ in "12")
        stack.callback(doomed.kill)
        stack.callback(survivor.kill)
        cluster.wait_for_workers(2)
        run = midway(instructor, source, "--cluster", cluster.scheduler_address)
        doomed.kill()
        assert judged(instructor) < STUDENTS
        _, errors = run.communicate()
    assert run.returncode == 0, errors
    assert results(instructor) == local


def test_a_fault_of_the_grader_is_blank_and_retried(instructor, work, monkeypatch):
    source = instructor.folder({"a/q_load.py": work.right, "b/q_load.py": work.mistaken + "# unlucky"})
    grade = Judge.grade

    def short_of_memory(judge, submission, ids):
        if "unlucky" in submission.files["q_load.py"].text:
            raise MemoryError
        return grade(judge, submission, ids)

    with monkeypatch.context() as patch:
        patch.setattr(Judge, "grade", short_of_memory)
        assert "MemoryError" in instructor.grade(source, code=1)
    assert instructor.scores() == {"a": "20", "b": ""}
    assert "1 to judge" in instructor.grade(source)
    assert instructor.scores() == {"a": "20", "b": "10"}


def test_a_full_disk_stops_the_run_and_loses_nothing(instructor, work, monkeypatch):
    source = instructor.folder({"a/q_load.py": work.right, "b/q_load.py": work.mistaken})
    write = class_folder.write_atomically

    def fills_up(path, content):
        if path.match("marks/b.json"):
            raise OSError(28, "No space left on device")
        write(path, content)

    with monkeypatch.context() as patch, pytest.raises(UserError, match=r"No space left.*resumes"):
        patch.setattr(class_folder, "write_atomically", fills_up)
        instructor.grade(source)
    assert "1 to judge, 1 unchanged" in instructor.grade(source)
    assert instructor.scores() == {"a": "20", "b": "10"}


def test_students_are_confined_unless_the_instructor_says_otherwise(instructor, work):
    secret = instructor.write("secret.txt", "b")
    source = instructor.folder(
        {"a/q_load.py": work.right.replace('return "b"', f"return open({str(secret)!r}).read()")}
    )
    instructor.grade(source)
    assert instructor.scores() == {"a": "16"}
    instructor.use("trusting")
    instructor.grade(source, "--unconfined")
    assert instructor.scores() == {"a": "20"}


def test_jobs_are_as_many_as_memory_allows():
    assert workers.default_jobs(memory_mb=10**9) == 1
    assert workers.default_jobs(memory_mb=0) <= len(os.sched_getaffinity(0))
