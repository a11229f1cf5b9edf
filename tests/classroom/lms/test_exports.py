"""Each kind of download, through the command."""

import json

import pytest

from grader.errors import UserError

METADATA = """---
submission_11:
  :submitters:
  - :name: Student One
    :sid: '001'
    :email: one@example.edu
  :created_at: &1 2027-01-10 18:30:00.123456000 -08:00
  :results:
    tests:
    - name: decoy
      output: !binary |-
        AAAA
  :history:
  - :submitters:
    - :name: Not A Submitter
    :created_at: *1
submission_12:
  :submitters:
  - :name: Student Two
    :sid: '002'
    :email: two@example.edu
  - :name: Student Three
    :sid:
    :email: three@example.edu
  :created_at: 2027-01-11 09:00:00.000000000 Z
"""


def test_a_folder_finds_work_however_it_was_handed_in(instructor, work):
    cells = ["%matplotlib inline\n!pip install numpy", work.right]
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": source} for source in cells]})
    nested = {"hw/inner.zip": work.zipped({"a/b/Q_Load (2).py": work.right}), "__MACOSX/hw/._q_load.py": "\0"}
    source = instructor.folder(
        {
            "repo/week/q_load.py": work.stub,
            "repo/final/q_load-1.py": work.right,
            "repo/.git/hooks/q_load.py": work.mistaken,
            "repo/.ipynb_checkpoints/q_load.py": work.mistaken,
            "repo/env/pyvenv.cfg": "",
            "repo/env/bin/q_load.py": work.mistaken,
            "one_file.py": work.mistaken,
            "notepad.py.txt": work.right,
            "notebook.ipynb": notebook,
            "zipped.zip": work.zipped(nested),
            "idle/week/q_load.py": work.stub,
            "README.md": "",
            "q_load.py": work.right,
        }
    )
    (source / "repo/env/bin/python").symlink_to("/usr/bin/python3")
    said = instructor.grade(source)
    expected = {"repo": "20", "one_file": "10", "notepad": "20", "notebook": "20", "zipped": "20", "idle": "0"}
    assert instructor.scores() == expected
    result = instructor.result("repo")
    assert (result["score"], result["max_score"], result["extra_credit"]) == (20, 20, 2)
    assert result["exercises"][0]["items"][0]["file"] == "final/q_load-1.py"
    assert "final/q_load-1.py" in instructor.page("repo")
    assert "belong to no student (2)\n  README.md\n  q_load.py" in said


def test_work_that_cannot_be_read_is_blank_and_never_zero(instructor, work):
    source = instructor.folder(
        {
            "pdf/answers.pdf": "%PDF",
            "r_code/week/q_load.py": work.stub,
            "r_code/q_load.R": "f <- function() 1",
            "own_names/hw.py": "def question_one():\n    return 1\n",
            "torn/hw.zip": work.zipped({"q_load.py": work.right})[:200],
            "broken/hw.ipynb": '{"cells": [',
            "with_report/q_load.py": work.right,
            "with_report/report.pdf": "%PDF",
        }
    )
    (source / "empty").mkdir()
    instructor.grade(source)
    rows = instructor.rows()
    assert rows["with_report"]["score"] == "20" and "report.pdf" in rows.pop("with_report")["notes"]
    assert (rows["empty"]["score"], rows.pop("empty")["status"]) == ("", "missing")
    assert {(row["score"], row["q_load"], row["status"]) for row in rows.values()} == {("", "", "needs a grade")}
    assert "q_load.R" in rows["r_code"]["notes"] and "hw.zip is damaged" in rows["torn"]["notes"]
    assert instructor.result("pdf")["score"] is None


def test_canvas(instructor, work):
    export = {
        "onestudent_101_9001_q_load.py": work.right,
        "onestudent_LATE_102_9002_q_load-1.py": work.mistaken,
        "onestudent_LATE_102_9003_notes_2027_1_2.txt": "",
        "o_twö_103_9004_work.zip": work.zipped({"work/week/q_load.py": work.from_one}),
        "fourstudent_104_link.html": "<a href='https://example.edu'>",
        "LATE_anon_a1B2c_9005_q_load.py": work.right,
        "rubric.docx": "",
    }
    said = instructor.grade(instructor.export(export))
    assert "Canvas export: 5 students" in said and "rubric.docx" in said
    assert {student: (row["score"], row["late"]) for student, row in instructor.rows().items()} == {
        "onestudent_101": ("20", ""),
        "onestudent_102": ("10", "late"),
        "o_twö_103": ("14", ""),
        "fourstudent_104": ("", ""),
        "anon_a1B2c": ("20", "late"),
    }


def test_moodle_in_folders_or_flat(instructor, work):
    export = {
        "Student One_11_assignsubmission_file_/sub/q_load.py": work.right,
        "Student One_11_assignsubmission_onlinetext_/onlinetext.html": "",
        "Student One_12_assignsubmission_file/q_load.py": work.mistaken,
        "Participant_13_assignsubmission_file_q_load.py": work.from_one,
        "Student Four_14_assignsubmission_onlinetext/onlinetext.html": "",
    }
    instructor.grade(instructor.folder({f"unzipped/{name}": content for name, content in export.items()}))
    expected = {"Student_One_11": "20", "Student_One_12": "10", "Participant_13": "14", "Student_Four_14": ""}
    assert instructor.scores() == expected


def test_blackboard_grades_the_last_attempt(instructor, work):
    export = {
        "Home_work 1_s_one_attempt_2027-01-09-10-00-00_q_load.py": work.mistaken,
        "Home_work 1_s_one_attempt_2027-01-09-10-00-00_helper.py": "",
        "Home_work 1_s_one_attempt_2027-01-11-10-00-00_q_load.py": work.right,
        "Home_work 1_s_one_attempt_2027-01-11-10-00-00.txt": "Name: Student One (s_one)\r\nAssignment: Home_work 1",
        "Home_work 1_two_attempt_2027-01-09-11-00-00_q_load.py": work.from_one,
    }
    instructor.grade(instructor.export(export), "--due", "2027-01-10 23:59")
    rows = instructor.rows()
    assert {student: (row["name"], row["score"], row["late"]) for student, row in rows.items()} == {
        "s_one": ("Student One", "20", "late"),
        "two": ("two", "14", ""),
    }
    assert "helper.py" in rows["s_one"]["notes"]


def test_gradescope_gives_a_groups_grade_to_every_submitter(instructor, work):
    export = {
        "assignment_1_export/submission_metadata.yml": METADATA,
        "assignment_1_export/submission_11/q_load.py": work.right,
        "assignment_1_export/submission_12/q_load.py": work.mistaken,
        "assignment_1_export/submission_13/q_load.py": work.right,
    }
    said = instructor.grade(instructor.export(export), "--due", "2027-01-11 03:00+0000")
    rows = instructor.rows()
    assert {row["name"]: (row["score"], row["late"]) for row in rows.values()} == {
        "Student One": ("20", ""),
        "Student Two": ("10", "late"),
        "Student Three": ("10", "late"),
    }
    assert "submission_13/q_load.py" in said


def test_a_zipped_class_folder_with_names_that_differ_only_in_case(instructor, work):
    instructor.grade(instructor.export({"class/Kim/q_load.py": work.right, "class/kim/q_load.py": work.mistaken}))
    assert instructor.scores() == {"Kim": "20", "kim~2": "10"}


def test_dated_file_names_are_not_taken_for_canvas(instructor):
    instructor.grade(instructor.folder({"hw_2027_1_one.pdf": "", "hw_2027_1_two.pdf": ""}))
    assert list(instructor.scores()) == ["hw_2027_1_one", "hw_2027_1_two"]


def test_sources_that_hold_no_class_are_refused(instructor, work):
    with pytest.raises(UserError, match="check --dir"):
        instructor.grade(instructor.folder({"week/q_load.py": work.right, "givens.py": ""}))
    with pytest.raises(UserError, match="neither a folder nor a whole zip"):
        instructor.grade(instructor.write("cut.zip", work.zipped({"a/q_load.py": work.right})[:100]))


def test_code_in_disguise_is_blank_and_never_zero(instructor, work):
    in_r = json.dumps({"cells": [{"cell_type": "code", "source": "mean_in_line <- function(a, s) {1}"}]})
    files = {
        "text/week/q_load.py": work.stub,
        "text/answers.txt": work.right,
        "no_suffix/week/q_load.py": work.stub,
        "no_suffix/q_load": work.right,
        "rich_text.py": "{\\rtf1\\ansi\n" + work.right.replace("\n", "\\\n") + "}",
        "in_r.ipynb": in_r,
        "idle/week/q_load.py": work.stub,
        "idle/data.txt": "1 2 3",
    }
    instructor.grade(instructor.folder(files))
    assert instructor.scores() == {"text": "", "no_suffix": "", "rich_text": "", "in_r": "", "idle": "0"}


def test_a_zero_is_flagged_if_another_version_was_not_graded(instructor, work):
    files = {
        "two/v1.py": work.mistaken,
        "two/v2.py": work.right,
        "same/a.py": work.mistaken,
        "same/b.py": work.mistaken,
    }
    instructor.grade(instructor.folder(files))
    assert instructor.rows()["two"]["notes"].endswith("a version that was not graded: mean_in_line.")
    assert instructor.rows()["same"]["notes"] == ""


def test_canvas_is_told_from_dated_names_even_where_a_group_shares_a_file(instructor, work):
    instructor.grade(instructor.export({"one_11_900_q_load.py": work.right, "two_12_900_q_load.py": work.right}))
    assert instructor.scores() == {"one_11": "20", "two_12": "20"}
    instructor.use("dated")
    instructor.grade(instructor.folder({"one_2027_1_31.py": work.right, "two_2027_2_1.py": work.mistaken}))
    assert instructor.scores() == {"one_2027_1_31": "20", "two_2027_2_1": "10"}


def test_text_typed_into_blackboard_is_not_missing_work(instructor):
    receipt = "Name: Student One (one)\nSubmission Field:\nSee my repository."
    source = instructor.export({"HW_one_attempt_2027-02-01-09-00-00.txt": receipt})
    instructor.grade(source, "--due", "2027-01-30 23:59 -0500")
    row = instructor.rows()["one"]
    assert (row["status"], row["late"]) == ("needs a grade", "late")


def test_a_refusal_costs_only_that_student(instructor, work):
    source = instructor.folder({"fine/q_load.py": work.right, "slip.zip": work.zipped({"../x.py": ""})})
    (source / "linked").mkdir()
    (source / "linked/q_load.py").symlink_to(source / "fine/q_load.py")
    instructor.grade(source)
    assert instructor.scores() == {"fine": "20", "linked": "", "slip": ""}
    assert "link that leaves its folder" in instructor.rows()["linked"]["notes"]
