import hashlib
import json
import shutil
import zipfile

import grader


def notebook(source):
    return json.dumps({"cells": [{"cell_type": "code", "source": source}]})


def test_the_zip_holds_the_work_and_the_summary_says_what_is_left(bayeslings, workspace, answer):
    root = workspace.root
    answer(workspace, "q_load", ("**2", "**3"))
    (root / "été.ipynb").write_text(notebook("def sample_gaps(rate, size, rng): return rng.exponential(1/rate, size)"))
    (root / ".venv").mkdir()
    (root / ".venv" / "site.py").touch()
    done = bayeslings("submit", cwd=root / "week")
    data = (root / "submission.zip").read_bytes()
    assert done.returncode == 0, done.stderr
    assert zipfile.ZipFile(root / "submission.zip").namelist() == ["week/q_load.py", "été.ipynb"]
    for part in ("17/40", "mean_in_line (failed)", "to do      next_length", "1 not started: q_pair", "été.ipynb"):
        assert part in done.stdout
    assert hashlib.sha256(data).hexdigest() in done.stdout


def test_nothing_to_hand_in_writes_no_zip(bayeslings, workspace):
    done = bayeslings("submit", cwd=workspace.root)
    assert done.returncode == 2 and "nothing to hand in" in done.stderr
    assert not (workspace.root / "submission.zip").exists()


def test_a_correct_answer_passes_everywhere_and_a_memorised_one_only_at_home(
    bayeslings, workspace, answer, queues, tmp_path
):
    table = {}

    def mean_in_line(arrival, service):
        table[arrival, service] = (arrival / service) ** 2 / (1 - arrival / service)
        return table[arrival, service]

    assert grader.check(mean_in_line, course=queues)
    memorised = ("load**2 / (1 - load)", f"{table}.get((arrival, service), 0.0)")
    submitted = {}
    for student, replacements in {"student_01": [], "student_02": [memorised]}.items():
        answer(workspace, "q_load", *replacements)
        assert bayeslings("check", "load", cwd=workspace.root).returncode == 0
        submitted[student] = bayeslings("submit", "load", cwd=workspace.root)
        (tmp_path / "class").mkdir(exist_ok=True)
        shutil.copy(workspace.root / "submission.zip", tmp_path / "class" / f"{student}.zip")
    assert submitted["student_01"].returncode == 0 and "Nothing is unfinished" in submitted["student_01"].stdout
    assert submitted["student_02"].returncode == 1 and "passed for you, but not in" in submitted["student_02"].stdout

    options = ("--out", tmp_path / "out", "--only", "q_load", "--course", queues, "--unconfined", "--jobs", 1)
    done = bayeslings("grade", tmp_path / "class", *options)
    assert done.returncode == 0, done.stderr
    scores = {path.stem: json.loads(path.read_text("utf-8"))["score"] for path in (tmp_path / "out/results").iterdir()}
    assert scores == {"student_01": 20, "student_02": 10}


def test_a_pass_undone_by_a_later_edit_is_reported(bayeslings, workspace, answer):
    answer(workspace, "q_load")
    bayeslings("check", "load", cwd=workspace.root)
    answer(workspace, "q_load", ("return load**k", "return load**k)"))
    done = bayeslings("submit", "load", cwd=workspace.root)
    assert done.returncode == 1 and "length_weight" in done.stdout.partition("not in the zip")[2]
