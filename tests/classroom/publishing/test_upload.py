"""upload.csv and feedback.zip, read by the rules in Canvas's and Moodle's own source."""

import io
import zipfile
from datetime import UTC, datetime, timedelta

import pytest

HEADER = "student,item,diagnosis,score,comment\n"
ENGLISH = (
    'Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,"Last modified (submission)",'
    '"Last modified (grade)",Feedback comments\n'
    'Participant 11,Ann Doe,Submitted,{grade},10.00,Yes,"Wednesday, 3 February 2027, 9:00 AM",{modified},Stale\n'
)
GERMAN = (
    "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Änderbar,Geändert (Abgabe),Geändert (Bewertung),Kommentar\n"
    'Teilnehmer/in11,Ann Doe,Abgegeben,{grade},"10,000",Ja,"Mittwoch, 3. Februar 2027, 09:00",{modified},Alt\n'
)


def canvas(*grades):
    rows = (
        f'"{name}, X",{n},A,{grade}\n' for n, (name, grade) in enumerate(zip(("Ann", "Bob"), grades, strict=True), 1)
    )
    return "Student,ID,Section,HW (7)\nPoints Possible,,,20\n" + "".join(rows)


def test_only_cells_that_are_empty_or_ours_are_set(instructor, work):
    def upload(*cells, more=()):
        said = instructor.grade(*more, "--gradebook", instructor.write("canvas.csv", canvas(*cells)))
        return {row[1]: row[-1] for row in instructor.table("upload.csv")[2:]}, said

    export = instructor.export({"annx_1_11_q_load.py": work.mistaken, "bobx_2_12_q_load.py": work.mistaken})
    grades, said = upload("", "17", more=[export])
    assert grades == {"1": "10.00"} and "bobx_2 has 17 there, and 10 here" in said
    (instructor.out / "overrides.csv").write_text(HEADER + "1,total,,12,\n")
    assert upload("10.00", "17")[0] == {"1": "12.00"}
    assert upload("12", "")[0] == {"1": "12.00", "2": "10.00"}
    grades, said = upload("10", "complete")  # the older grade, typed back in by hand
    assert grades == {} and "annx_1 has 10 there" in said and "bobx_2 has complete there" in said


@pytest.mark.parametrize(
    ("worksheet", "half", "modified"),
    [
        (ENGLISH, "5.00", '"Thursday, 4 February 2027, 2:30 PM"'),
        (GERMAN, "5,00", '"Donnerstag, 4. Februar 2027, 14:30"'),
    ],
    ids=["English", "German"],
)
def test_moodle_gets_no_comments_and_a_time_that_lets_a_second_upload_through(
    instructor, work, worksheet, half, modified
):
    file = instructor.write("moodle.csv", worksheet.format(grade="", modified="-"))
    export = instructor.export({"Ann Doe_11_assignsubmission_file/q_load.py": work.mistaken})
    instructor.grade(export, "--gradebook", file, "--due", "2027-02-01 23:59")
    header, row = instructor.table("upload.csv")
    assert len(header) == 6 and (row[3], row[5]) == (half, "-")
    assert (
        instructor.rows()["Ann_Doe_11"]["submitted"] == "2027-02-03T09:00:00"
        and instructor.result("Ann_Doe_11")["late"]
    )

    (instructor.out / "overrides.csv").write_text(HEADER + "Ann Doe,total,,20,\n")
    assert "corrects an earlier one for Ann_Doe_11" in instructor.grade()
    stamp = datetime.strptime(instructor.table("upload.csv")[1][5], "%Y-%m-%d %H:%M:%S %z")
    assert abs(datetime.now(UTC) - stamp) < timedelta(hours=1)

    file.write_text(worksheet.format(grade=f'"{half}"', modified=modified), "utf-8")
    instructor.grade()
    row = instructor.table("upload.csv")[1]
    assert (row[3][:2], row[5]) == ("10", "2027-02-04 14:30")


def feedback(instructor):
    with zipfile.ZipFile(instructor.out / "feedback.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_canvas_finds_each_pages_user_and_attachment(instructor, work):
    export = {
        "ann_LATE_1_999_notes.txt": "",
        "ann_LATE_1_1000_hw_2_.py": work.right,
        "bob_2_12_work.zip": work.zipped({"q_load.py": work.right}),
        "cy_3_text.html": "",
    }
    assert "feedback.zip has no page for cy_3" in instructor.grade(instructor.export(export))
    found = {tuple(filter(str.isdigit, name.split("_"))): page for name, page in feedback(instructor).items()}
    assert list(found) == [("1", "1000"), ("2", "12")] and found["1", "1000"].endswith(
        instructor.page("ann_1").encode()
    )
    assert zipfile.ZipFile(io.BytesIO(found["2", "12"])).read("feedback.html").decode() == instructor.page("bob_2")


def test_moodle_finds_each_pages_participant(instructor, work):
    instructor.grade(instructor.export({"Ann_2_Doe_11_assignsubmission_file_/q_load.py": work.right}))
    [(name, page)] = feedback(instructor).items()
    assert name.split("_", 4)[1:] == ["11", "assignsubmission", "file", "feedback.html"]
    assert page.decode() == instructor.page("Ann_2_Doe_11")
