"""Rosters, and the files that go back to Canvas and Moodle."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.classroom.people.roster import Person, match, read_roster
from grader.classroom.people.students import Student
from grader.classroom.tables import number
from grader.errors import UserError

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Week 1 (8),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,5.00,50.00,(read only)
"One, Student",101,001,one,A,,,80
"One, Student",102,002,uno,A,,,60
"Three, Student",103,003,three,A,5.00,EX,100
"Four, Student",104,004,four,A,5.00,33.00,100
"Five, Student",105,005,five,A,,,100
"Student, Test",999,,abc,A,,,
"""
ROSTER = "Name,ID,Email\nZoë One,007,one@example.edu\nStudent Two,8,two@example.edu\n"


def test_canvas_upload_sets_one_assignment_and_only_real_grades(instructor, work):
    export = {
        "onestudent_101_1_q_load.py": work.right,
        "onestudent_102_2_q_load.py": work.from_one,
        "threestudent_103_3_q_load.py": work.mistaken,
        "fourstudent_104_4_answers.pdf": "",
        "fivestudent_555_5_q_load.py": work.right,
    }
    source, gradebook = instructor.export(export), instructor.write("canvas.csv", CANVAS)
    with pytest.raises(UserError, match=r"--assignment.*Quiz \(7\); Week 1 \(8\)"):
        instructor.grade(source, "--gradebook", gradebook)
    said = instructor.grade(source, "--gradebook", gradebook, "--assignment", "week 1")
    assert instructor.table("upload.csv") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 1 (8)"],
        ["    Points Possible", "", "", "", "", "50.00"],
        ["One, Student", "101", "001", "one", "A", "50.00"],
        ["One, Student", "102", "002", "uno", "A", "35.00"],
    ]
    assert instructor.rows()["threestudent_103"]["status"] == "excused"
    assert "not matched in the gradebook: fivestudent_555" in said and "nothing (1)\n  Five, Student" in said

    gradebook.unlink()
    instructor.grade("--extra-credit")
    assert [row[-1] for row in instructor.table("upload.csv")[2:]] == ["55.00", "40.00"]


@pytest.mark.parametrize(
    ("header", "participant", "maximum", "grade"),
    [
        (
            "Identifier,Full name,Status,Grade,Maximum Grade,Online text,Feedback comments",
            "Participant ",
            "30.00",
            "21.00",
        ),
        ("ID,Vollständiger Name,Status,Bewertung,Bestwertung,Texteingabe,Kommentar", "Teilnehmer/in", "30,00", "21,00"),
    ],
)
def test_moodle_worksheet_sets_our_grades_and_no_comment(instructor, work, header, participant, maximum, grade):
    worksheet = (
        f'{header}\n{participant}11,Student One,2 hours late,,"{maximum}",=1+1,- good\n'
        f'{participant}12,Student One,No submission,5,"{maximum}",-,\n'
    )
    source = instructor.export({"Student One_11_assignsubmission_file/q_load.py": work.from_one})
    instructor.grade(source, "--gradebook", instructor.write("moodle.csv", worksheet))
    assert instructor.table("upload.csv") == [
        header.split(",")[:5],
        [f"{participant}11", "Student One", "2 hours late", grade, maximum],
    ]
    assert instructor.rows()["Student_One_11"]["late"] == "late"


def test_a_moodle_groups_number_is_not_taken_for_a_participants(instructor, work):
    worksheet = (
        "Identifier,Full name,Group,Grade,Maximum Grade\n"
        "Participant 5,Student One,Blue,,10\nParticipant 6,Student Two,Red,,10\n"
    )
    source = instructor.export({"Red_5_assignsubmission_file/q_load.py": work.right})
    instructor.grade(source, "--gradebook", instructor.write("moodle.csv", worksheet))
    assert [row[:4] for row in instructor.table("upload.csv")[1:]] == [["Participant 6", "Student Two", "Red", "10.00"]]
    statuses = {row["name"]: row["status"] for row in instructor.rows().values()}
    assert statuses == {"Student One": "missing", "Student Two": "graded"}


def test_a_roster_shows_who_handed_in_nothing(instructor):
    source = instructor.folder({"week1-one/answers.pdf": "", "week1-guest/answers.pdf": ""})
    said = instructor.grade(source, "--roster", instructor.write("roster.csv", ROSTER))
    assert {student: (row["name"], row["status"]) for student, row in instructor.rows().items()} == {
        "week1-one": ("Zoë One", "needs a grade"),
        "week1-guest": ("week1-guest", "needs a grade"),
        "week1-two": ("Student Two", "missing"),
    }
    assert "not matched in the roster: week1-guest" in said


@pytest.mark.parametrize(
    "content",
    [
        ROSTER.encode("utf-8-sig"),
        ROSTER.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        ROSTER.replace(",", "\t").encode("utf-16"),
        f"Class list, spring\n,,\n{ROSTER},,\n\n".encode(),
        ROSTER.replace("Name,ID,Email", " NAME , Student ID,E-mail address").encode(),
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(tmp_path, content):
    (tmp_path / "roster.csv").write_bytes(content)
    assert read_roster(tmp_path / "roster.csv") == [
        Person("Zoë One", ["007", "one@example.edu"], number="007", email="one@example.edu"),
        Person("Student Two", ["8", "two@example.edu"], number="8", email="two@example.edu"),
    ]


def test_a_workbook_is_refused_with_the_fix(tmp_path, work):
    (tmp_path / "roster.xlsx").write_bytes(work.zipped({"xl/workbook.xml": ""}))
    with pytest.raises(UserError, match="Save it as CSV"):
        read_roster(tmp_path / "roster.xlsx")


def test_matching_never_guesses_between_namesakes():
    listed = [Person("Student One", ["1"]), Person("Student One", ["2"]), Person("Zoë Two-Name")]
    students = [Student(id="a", name="onestudent"), Student(id="b", name="twonamezoe")]
    places, doubts = match(listed, students)
    assert places == {"b": 2} and len(doubts) == 1
    assert match(listed, [*students, Student(id="002", name="002")])[0] == {"002": 1, "a": 0, "b": 2}


@settings(derandomize=True, database=None)
@given(st.integers(0, 10**7))
def test_numbers_read_the_same_in_either_locale(cents):
    english = f"{cents / 100:,.2f}"
    assert number(english) == number(english.translate(str.maketrans(",.", ".,"))) == cents / 100
    assert number("1,000") is number("nan") is number("-1") is None


def test_repositories_reach_canvas_through_the_roster(instructor, work):
    roster = instructor.write("roster.csv", "identifier,github_username\nuno,octo\nfive,cat\n")
    source = instructor.folder({"hw-octo/q_load.py": work.from_one, "hw-cat/q_load.py": work.right})
    gradebook = instructor.write("canvas.csv", CANVAS)
    instructor.grade(source, "--roster", roster, "--gradebook", gradebook, "--assignment", "Quiz")
    assert [(row[1], row[-1]) for row in instructor.table("upload.csv")[2:]] == [("102", "3.50"), ("105", "5.00")]
    assert len(instructor.rows()) == 5


def test_other_exercises_never_go_to_the_remembered_assignment(instructor):
    source, gradebook = instructor.folder({"one/x.pdf": ""}), instructor.write("canvas.csv", CANVAS)
    instructor.grade(source, "--gradebook", gradebook, "--assignment", "Quiz")
    assert (instructor.out / "upload.csv").exists()
    assert "needs --gradebook again" in instructor.grade(source, only="q_pair")
    assert not (instructor.out / "upload.csv").exists() and "q_pair" in instructor.rows()["one"]
