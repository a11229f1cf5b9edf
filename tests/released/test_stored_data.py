"""What the first release stored opens whole. make.py, beside this file, shows what was done to write each zip."""

import csv
import json
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from flashcards.memory.store import Store


@pytest.fixture
def released(tmp_path):
    def unzip(name):
        shutil.unpack_archive(Path(__file__).with_name(f"{name}.zip"), tmp_path / name)
        return tmp_path / name

    return unzip


@pytest.fixture
def run(bayeslings):
    def output(*arguments, status=0, **options):
        done = bayeslings(*arguments, **options)
        assert done.returncode == status and "Traceback" not in done.stderr, done.stderr
        return done.stdout + done.stderr

    return output


def test_a_workspace_keeps_its_work_hints_and_results(released, run):
    workspace = released("workspace")
    work = {path: path.read_bytes() for path in (workspace / "cards/card_11.py", workspace / "cards/card_18.py")}
    stored = {path: json.loads(path.read_bytes()) for path in (workspace / ".bayeslings/results").iterdir()}

    def listed(id):
        return " ".join(next(line for line in run("list", id, cwd=workspace).splitlines() if id in line).split())

    assert "Hint 2 of" in run("hint", "card_18", cwd=workspace)
    assert "to do" in listed("card_12")  # known for an untouched stub
    checked = json.loads(run("check", "card_11", "card_18", "--json", cwd=workspace, status=1))
    assert {one["id"]: one["score"] for one in checked["exercises"]} == {"card_11": 10, "card_18": 0}

    # A result is shown only while the checks that gave it are unchanged, so pass these off as today's.
    for path, record in stored.items():
        path.write_text(json.dumps(record | {"checks": json.loads(path.read_bytes())["checks"]}), "utf-8")
    assert "done 10/10" in listed("card_11") and "failing 0/10" in listed("card_18")
    assert {path: path.read_bytes() for path in work} == work


def test_init_updates_a_workspace_so_that_pytest_runs_in_it(released, run):
    workspace = released("workspace")
    work = (workspace / "cards/card_11.py").read_bytes()
    run("init", cwd=workspace)
    assert (workspace / "cards/card_11.py").read_bytes() == work
    command = [sys.executable, "-m", "pytest", "-q", "cards/card_11.py"]
    done = subprocess.run(command, cwd=workspace, capture_output=True, text=True)
    assert done.returncode == 0 and "1 passed" in done.stdout, done.stdout + done.stderr


def test_a_quiz_history_keeps_its_reviews_schedule_and_decks(released, run, tmp_path):
    folder = released("quiz")
    data = {"BAYESLINGS_DATA": str(folder)}
    assert "capitals" in run("cards", "decks", env=data)
    run("cards", "export", tmp_path / "capitals.csv", "--deck", "capitals", env=data)
    assert '"Peru?","Lima","America"' in (tmp_path / "capitals.csv").read_text("utf-8")

    day = 739985  # on which every answer was given
    with closing(Store(folder / "quiz.sqlite3")) as store:
        schedule = {card: (one.stability, one.last_day, one.due_day) for card, one in store.memories("bayes").items()}
        assert schedule == {
            "card_01": (8.2956, day, day + 8),
            "card_02": (0.212, day, day),
            "card_03": (2.3065, day, day),
        }
        assert [tuple(counts)[:2] for counts in store.daily_counts("bayes")] == [(day, 3)]
        assert store.missed_last_time("bayes") == {"card_02"}
        [peru] = store.memories("capitals")
        assert peru == store.saved_deck("capitals").deck.cards[0].id
        assert store.exam("capitals", day) == 743421


def test_a_class_folder_keeps_its_seed_students_overrides_and_grades(released, run):
    out = released("class")

    def grades():
        with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            return {row["student"]: (row["name"], row["score"], row["status"]) for row in csv.DictReader(file)}

    before = grades()
    assert [score for _, score, _ in before.values()] == ["", "9", "10", "5", "7.5"]
    (out / "grades.csv").unlink()
    shutil.rmtree(out / "feedback")
    run("grade", "--out", out)  # the download and the roster are gone
    assert grades() == before
    assert "Right, but for a factor" in (out / "feedback/two.html").read_text("utf-8")
    assert "Off by one" in (out / "feedback/three.html").read_text("utf-8")

    assert "seed" in run("grade", "--out", out, "--seed", 1, status=2)
    run("grade", "--out", out, "--seed", 2009)
    assert grades() == before
