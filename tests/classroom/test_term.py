"""Several assignments, joined."""

import csv

import pytest
from click.testing import CliRunner

from grader.cli.main import bayeslings

ROSTER = (
    "Name,Student ID,Email\nAnn Doe,001,ann@example.edu\nBob Roe,002,bob@example.edu\nBob Roe,003,bob3@example.edu\n"
)


@pytest.fixture
def week(instructor):
    """Grade a week in which these students hand in a PDF, and get these totals out of 20."""

    def grade(name, totals, *more):
        instructor.use(name)
        rows = "".join(f"{student},total,{total}\n" for student, total in totals.items() if total is not None)
        overrides = instructor.write(f"{name}.csv", "student,item,score\n" + rows)
        source = instructor.folder({f"{student}/x.pdf": "" for student in totals}, f"{name}-work")
        instructor.grade(source, "--overrides", overrides, *more)
        return instructor.out

    return grade


def term(instructor, *arguments, code=0):
    out = instructor.root / "term.csv"
    result = CliRunner().invoke(bayeslings, ["term", "--out", *map(str, [out, *arguments])], catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.output if code else list(csv.DictReader(out.read_text("utf-8-sig").splitlines()))


def test_weights_and_drops_over_students_who_come_and_go(instructor, week):
    roster = ("--roster", instructor.write("roster.csv", ROSTER))
    excusing = instructor.write("three.toml", 'title = "Exam"\nexercises = "q_load"\nexcused = ["003"]')
    weeks = [week("one", {"ann": 20, "bob3": 10}, *roster), week("two", {"001": 10, "002": 20, "003": 5}, *roster)]
    assert instructor.rows()["001"]["email"] == "ann@example.edu"
    weeks.append(week("three", {"001": 5, "002": 10}, *roster, "--assignment", excusing))

    def percents(*more):
        return {row["roster_id"]: row["percent"] for row in term(instructor, *weeks, *more)}

    assert percents() == {"001": "58.33", "002": "50", "003": "37.5"}
    assert percents("--weights", "1,1,2") == {"001": "50", "002": "50", "003": "37.5"}
    assert percents("--drop-lowest", 1) == {"001": "75", "002": "75", "003": "50"}
    assert percents("--drop-lowest", 2, "--never-drop", weeks[2]) == {"001": "25", "002": "50", "003": "50"}
    assert "needs 3 numbers" in term(instructor, *weeks, "--weights", "1,2", code=2)


def test_work_that_needs_a_grade_leaves_the_term_blank(instructor, week):
    rows = term(
        instructor, week("one", {"hw1-a": 20, "hw1-b": None}), week("two", {"hw2-b": 20, "hw2-a": 10, "hw2-c": 8})
    )
    assert [(row["percent"], row["notes"]) for row in rows] == [
        ("75", ""),
        ("", "one needs a grade."),
        ("20", "Not listed in one."),
    ]


def test_a_canvas_student_has_one_id_whether_or_not_they_hand_in(instructor):
    book = instructor.write(
        "c.csv", 'Student,ID,Section,HW (7)\nPoints Possible,,,5\n"Doe, Ann",1,A,\n"O\'Roe, Bob",2,A,'
    )
    for name, file in (("one", "doeann_1_11_x.pdf"), ("two", "oroebob_2_12_x.pdf")):
        instructor.use(name)
        instructor.grade(instructor.export({file: ""}), "--gradebook", book)
        assert list(instructor.rows()) == ["doeann_1", "oroebob_2"]
