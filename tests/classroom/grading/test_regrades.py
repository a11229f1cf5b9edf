"""Later downloads, changes to the course, overrides and replays."""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from grader.cli.main import bayeslings
from grader.errors import UserError

HEADER = "student,item,diagnosis,score,comment\n"


def test_a_later_download_merges_and_an_earlier_one_cannot_undo_it(instructor, work):
    first = instructor.export({"one_1_11_q_load.py": work.mistaken, "two_2_12_q_load.py": work.from_one})
    late = instructor.export(
        {"renamed_LATE_1_13_q_load.py": work.right, "three_3_14_q_load.py": work.right}, "late.zip"
    )
    instructor.grade(first)
    said = instructor.grade(late, only=None)
    assert "last graded on: q_load" in said and "2 to judge, 1 unchanged" in said
    assert "one_1: 10 → 20 (mean_in_line 0 → 10)\n  three_3: new, 20" in said
    said = instructor.grade(first)
    assert "0 to judge" in said and "Kept the newer work" in said and "No score changed" in said
    assert instructor.scores() == {"one_1": "20", "two_2": "14", "three_3": "20"}


def test_a_resubmission_that_drops_work_is_flagged(instructor, work):
    instructor.grade(instructor.folder({"one/q_load.py": work.right}))
    instructor.grade(instructor.folder({"one/q_load.py": work.right.replace("def total_cost", "def other")}))
    assert "An earlier hand-in had work that this one lacks: total_cost" in instructor.rows()["one"]["notes"]


def test_a_change_to_the_course_regrades_saved_work(instructor, work):
    instructor.course = shutil.copytree(instructor.course, instructor.root / "course")
    source = instructor.folder({"one/q_load.py": work.from_one})
    instructor.grade(source)
    shutil.rmtree(source)
    checks = instructor.course / "solutions/checks/q_load.py"
    checks.write_text(checks.read_text().replace("points=10", "points=12").replace("points=6", "points=4"))
    assert "one: 14 → 16 (mean_in_line 10 → 12)" in instructor.grade()


def test_overrides_survive_regrades_and_report_their_problems(instructor, work):
    files = {"a/q_load.py": work.mistaken, "b/q_load.py": work.mistaken, "c/q_load.py": work.from_one, "d/x.pdf": ""}
    source = instructor.folder(files)
    instructor.grade(source)
    (instructor.out / "overrides.csv").write_text(
        HEADER + "B,mean_in_line,,8,Nearly <there>\n"
        ",,customer being served,50%,Right idea\n"
        "d,total,,17,Marked on paper\n"
        "e,total,,1,\n"
        "a,mean_in_lines,,1,\n"
        ",,nobody did this,1,\n"
        "c,total_cost,,7,\n"
        ",,counts from 0,50,\n"
    )
    said = instructor.grade(source)
    assert instructor.scores() == {"a": "15", "b": "18", "c": "14", "d": "17"}
    assert instructor.result("b")["score"] == 18 and "Nearly &lt;there&gt;" in instructor.page("b")
    assert "0 to judge" in said and "a: 10 → 15" in said
    assert [line.split(", ", 1)[1] for line in said.splitlines() if "overrides.csv" in line] == [
        "row 5 was not applied: no student matches e.",
        "row 6 was not applied: no item being graded matches mean_in_lines. Did you mean mean_in_line?",
        "row 7 matches nothing: no diagnosis contains 'nobody did this'.",
        "row 8 was not applied: total_cost is worth only 6 points.",
        "row 9 was not applied: total_cost is worth only 6 points.",
    ]

    said = instructor.grade(instructor.folder({"b/q_load.py": work.right, "d/y.pdf": ""}))
    assert instructor.scores() == {"a": "15", "b": "20", "c": "14", "d": "17"}
    assert "row 2 predates a resubmission" in said and "row 4 predates a resubmission" in said


def test_a_row_written_just_before_a_later_download_predates_it(instructor):
    instructor.grade(instructor.folder({"a/x.pdf": ""}))
    overrides = instructor.write("mine.csv", "Student;Item;Score\na;total;7,5\n")
    assert "predates" in instructor.grade(instructor.folder({"a/y.pdf": ""}, "late"), "--overrides", overrides)
    overrides.write_text(HEADER + "a,total,,7.5,confirmed\n")
    assert "predates" not in instructor.grade()
    overrides.unlink()
    instructor.grade()
    assert instructor.scores() == {"a": "7.5"}


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        ("a,total,,ten,", "row 2: the score 'ten'"),
        ("a,,,1,", "needs a student and an item"),
        ("a,total,,7,5,ok", "quotes"),
    ],
)
def test_a_malformed_override_stops_the_run(instructor, rows, complaint):
    with pytest.raises(UserError, match=complaint):
        instructor.grade(instructor.folder({"a/x.pdf": ""}), "--overrides", instructor.write("o.csv", HEADER + rows))


def test_a_replay_shows_everything_and_changes_nothing(instructor, work):
    instructor.grade(instructor.export({"one_101_1_q_load.py": work.mistaken}))
    before = instructor.result("one_101")
    said = instructor.grade("--replay", "101")
    assert "".join(before["exercises"][0]["items"][0]["message"].split()) in "".join(said.split())
    assert "total_cost" in said and "scores 10 of 20" in said
    assert "are those saved" in said and instructor.result("one_101") == before
    with pytest.raises(UserError, match="Did you mean one_101"):
        instructor.grade("--replay", "one_100")


def test_a_folder_keeps_its_seed_and_refuses_a_newer_format(instructor):
    source = instructor.folder({"a/x.pdf": ""})
    instructor.grade(source)
    with pytest.raises(UserError, match="another seed"):
        instructor.grade(source, "--seed", 8)
    (instructor.out / "state/memory.json").write_text('{"format": 99}')
    with pytest.raises(UserError, match="newer Bayeslings"):
        instructor.grade(source)


def test_a_new_folder_draws_a_private_seed_and_never_overwrites_other_files(instructor, work):
    source, out = instructor.folder({"a/q_load.py": work.right}), instructor.root / "class" / "results"
    arguments = ["grade", str(source), "--course", str(instructor.course), "--only", "q_load", "--out"]
    assert CliRunner().invoke(bayeslings, [*arguments, str(out)]).exit_code == 0
    assert json.loads((out / "state/memory.json").read_bytes())["seed"] > 1000
    assert [path.name for path in (out / "results").iterdir()] == ["a.json"] and any((out / "key").iterdir())
    mine = instructor.write("mine/grades.csv", "kept")
    assert "no grading run wrote" in str(CliRunner().invoke(bayeslings, [*arguments, str(mine.parent)]).exception)
    assert mine.read_text() == "kept"


def test_a_later_student_never_takes_an_earlier_ones_id(instructor):
    receipt = "Name: Student One ({})".format
    instructor.grade(instructor.export({"HW_s.one_attempt_2027-01-09-10-00-00.txt": receipt("s.one")}))
    instructor.grade(instructor.export({"HW_s_one_attempt_2027-01-09-10-00-00.txt": receipt("s_one")}, "late.zip"))
    assert list(instructor.rows()) == ["s_one", "s_one~2"]


def test_an_older_download_that_was_never_graded_does_not_replace_newer_work(instructor, work):
    instructor.grade(instructor.export({"one_1_1000_q_load.py": work.right}))
    said = instructor.grade(instructor.export({"one_1_999_q_load.py": work.mistaken, "two_2_5_q_load.py": work.right}))
    assert "Kept the newer work" in said and instructor.scores() == {"one_1": "20", "two_2": "20"}


def test_a_change_to_the_engine_judges_everyone_again(instructor, work, monkeypatch):
    instructor.grade(instructor.folder({"a/q_load.py": work.right}))
    monkeypatch.setattr("grader.classroom.grading.pending.engine_digest", lambda: "mended")
    assert "1 to judge" in instructor.grade()
    assert "0 to judge" in instructor.grade()


def test_what_a_replay_finds_can_be_saved(instructor, work):
    instructor.grade(instructor.folder({"a/q_load.py": work.right}))
    path = instructor.out / "state/marks/a.json"
    path.write_text(path.read_text().replace('"status":"passed","score":10.0', '"status":"timeout","score":0.0'))
    instructor.grade()
    assert "add --save" in instructor.grade("--replay", "a") and instructor.scores() == {"a": "10"}
    assert "a: 10 → 20" in instructor.grade("--replay", "a", "--save") and instructor.scores() == {"a": "20"}


@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_bytes(path.read_bytes()[:-9])])
def test_a_lost_memory_or_key_stops_the_run_with_the_way_out(instructor, work, harm):
    instructor.grade(instructor.folder({"a/q_load.py": work.right}))
    state = instructor.out / "state"
    harm(state / "memory.json")
    with pytest.raises(UserError, match=r"memory.json is (missing|damaged).*Copy .*memory.spare.json over it"):
        instructor.grade()
    shutil.copy(state / "memory.spare.json", state / "memory.json")
    harm(next((instructor.out / "key").iterdir()))
    with pytest.raises(UserError, match=r"key, is (missing|damaged).*--rebuild-key"):
        instructor.grade()
    said = instructor.grade("--rebuild-key")
    assert "1 to judge" in said and "No score changed" in said
