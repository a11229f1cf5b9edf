"""Grading by an assignment file: points, lateness and what the folder remembers."""

import shutil
import zipfile

import pytest

from grader.errors import UserError

WEEK = 'title = "Week 1"\nexercises = ["q_load"]\ndue = "2027-02-01 23:59"\n'
RULE = '[late]\nper_day = "10%"\ngrace = "15 minutes"\ncap = "25%"\n'
HEADER = "student,item,diagnosis,score,comment\n"


def blackboard(work, **times):
    return {f"HW_{login}_attempt_2027-02-{time}_q_load.py": work for login, time in times.items()}


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_points_change_without_judging_again_and_every_move_is_printed(instructor, work):
    file = instructor.write("week.toml", WEEK)
    instructor.grade(instructor.folder({"a/q_load.py": work.from_one}), "--assignment", file, only=None)
    file.write_text(WEEK + 'drop = ["total_cost"]')
    said = instructor.grade(only=None)
    assert "0 to judge" in said and "a: 14 → 14 (out of 20 → 14)" in said
    file.write_text(WEEK + "[points]\nmean_in_line = 30")
    assert "a: 14 → 34 (mean_in_line 10 → 30, out of 14 → 40)" in instructor.grade(only=None)
    assert "Week 1" in instructor.page() and instructor.rows()["a"]["max_score"] == "40"
    assert "scores 34 of 40" in instructor.grade("--replay", "a", only=None)
    instructor.grade("--forget", "assignment", only=None)
    assert instructor.scores() == {"a": "14"}


def test_a_penalty_is_a_line_of_its_own_and_follows_a_regrade(instructor, work):
    times = {"prompt": "01-23-59-40", "graced": "02-00-14-00", "one": "02-00-15-00", "two": "03-09-00-00"}
    times |= dict.fromkeys(("capped", "waived", "extended", "overran", "away"), "05-09-00-00")
    arrangements = 'waived = ["waived"]\n[extensions]\nextended = "4 days"\noverran = "2027-02-04 12:00"'
    file = instructor.write("week.toml", f'{WEEK}excused = ["away"]\n{RULE}{arrangements}')
    instructor.grade(instructor.export(blackboard(work.mistaken, **times)), "--assignment", file)
    assert {id: (row["score"], row["late_penalty"], row["late"]) for id, row in instructor.rows().items()} == {
        "prompt": ("10", "", ""),
        "graced": ("10", "", "late"),
        "one": ("9", "1", "late"),
        "two": ("8", "2", "late"),
        "capped": ("7.5", "2.5", "late"),
        "waived": ("10", "", "late"),
        "extended": ("10", "", ""),
        "overran": ("9", "1", "late"),
        "away": ("", "", "late"),
    }
    (instructor.out / "overrides.csv").write_text(HEADER + "two,mean_in_line,,10,\none,total,,15,\n")
    assert "two: 8 → 16 (mean_in_line 0 → 10, late penalty 2 → 4)" in instructor.grade("--release")
    result = instructor.result("two")
    assert (result["score"], result["late_penalty"], result["grade"]) == (20, 4, 16)
    assert "2 days late: 20% off" in instructor.page("two") and instructor.scores()["one"] == "15"


def test_late_work_with_no_time_is_blank_until_the_instructor_gives_one(instructor, work):
    file = instructor.write("week.toml", WEEK + RULE)
    export = instructor.export({"ann_LATE_1_11_q_load.py": work.right, "bob_2_12_q_load.py": work.right})
    assert '"ann_1" = "1 day" under [handed_in]' in instructor.grade(export, "--assignment", file)
    assert instructor.scores() == {"ann_1": "", "bob_2": "20"}
    file.write_text(WEEK + RULE + '[handed_in]\nann_1 = "1 day 2 hours"')
    instructor.grade()
    assert instructor.scores() == {"ann_1": "16", "bob_2": "20"}


def test_a_bad_setting_changes_nothing(instructor, work):
    file, roster = instructor.write("week.toml", WEEK), instructor.write("roster.csv", "Name,ID\nAnn Doe,a\nBob Roe,b")
    instructor.grade(instructor.folder({"a/x.pdf": ""}), "--assignment", file, "--roster", roster)
    before, late = snapshot(instructor.out), instructor.folder({"b/x.pdf": ""}, "late")
    file.write_text(WEEK + '[extensions]\n"Ann Do" = "1 day"')
    with pytest.raises(UserError, match=r"line 5: no student matches Ann Do. Did you mean Ann Doe\?"):
        instructor.grade(late, "--release")
    assert snapshot(instructor.out) == before
    instructor.out = instructor.root / "new"
    with pytest.raises(UserError, match="line 5"):
        instructor.grade(late, "--assignment", file, "--roster", roster)
    assert not instructor.out.exists()


def test_the_folder_remembers_its_course(instructor, work):
    instructor.course = shutil.copytree(instructor.course, instructor.root / "course")
    instructor.grade(instructor.folder({"a/q_load.py": work.right}))
    course, instructor.course = instructor.course, None
    assert "0 to judge" in instructor.grade("--release") and instructor.scores() == {"a": "20"}
    instructor.course = course.rename(instructor.root / "moved")
    moved, instructor.course = instructor.course, None
    with pytest.raises(UserError, match=r"which is gone\. Say where it is with --course"):
        instructor.grade()
    assert "No score changed" in instructor.grade("--course", moved)


def test_every_file_of_overrides_counts_until_it_is_forgotten(instructor):
    files = [instructor.write(f"{name}.csv", f"{HEADER}{name},total,,{ord(name) - 96},") for name in "abc"]
    source = instructor.folder({f"{name}/x.pdf": "" for name in "abc"})
    instructor.grade(source, "--overrides", files[0], "--overrides", files[1])
    instructor.grade("--overrides", files[2])
    assert instructor.scores() == {"a": "1", "b": "2", "c": "3"}
    assert "a: 1 → blank" in instructor.grade("--forget", "overrides", "--overrides", files[2])
    assert instructor.scores() == {"a": "", "b": "", "c": "3"}


def worksheet(ann, bob="-"):
    header = "Identifier,Full name,Grade,Maximum grade,Last modified (submission),Last modified (grade)\n"
    return f'{header}Participant 1,Ann Doe,,20,"{ann}",-\nParticipant 2,Bob Roe,,20,"{bob}",-\n'


def test_moodle_work_is_never_timed_by_a_worksheet_from_before_it_came_in(instructor, work):
    ann, bob = "Ann Doe_1_assignsubmission_file/q_load.py", "Bob Roe_2_assignsubmission_file/q_load.py"
    file, sheet = instructor.write("week.toml", WEEK + RULE), instructor.write("m.csv", worksheet("1 Feb 2027, 9:00"))
    instructor.grade(instructor.export({ann: work.mistaken}), "--assignment", file, "--gradebook", sheet)
    assert instructor.scores() == {"Ann_Doe_1": "10", "Bob_Roe_2": ""}
    said = instructor.grade(instructor.export({ann: work.right, bob: work.right}, "late.zip"))
    assert instructor.scores() == {"Ann_Doe_1": "", "Bob_Roe_2": ""} and "Export the worksheet again" in said
    sheet.write_text(worksheet("2 Feb 2027, 9:00", "03/02/2027 09:00"))  # the second could be in March
    instructor.grade()
    assert instructor.scores() == {"Ann_Doe_1": "18", "Bob_Roe_2": ""}
    sheet.write_text(worksheet("3 Feb 2027, 9:00", "13/02/2027 09:00"))
    assert "Ann_Doe_1 (16): The worksheet shows a later hand-in" in instructor.grade()
    assert instructor.scores()["Bob_Roe_2"] == "15"


def test_moodle_downloads_are_ordered_by_the_dates_in_their_zips(instructor, work):
    def download(day, code):
        entry = zipfile.ZipInfo("Ann Doe_1_assignsubmission_file/q_load.py", (2027, 2, day, 9, 0, 0))
        return instructor.export({entry: code}, f"{day}.zip")

    instructor.grade(download(2, work.right))
    assert "Kept the newer work" in instructor.grade(download(1, work.mistaken))
    assert instructor.scores() == {"Ann_Doe_1": "20"}
    instructor.grade(download(3, work.mistaken))
    instructor.grade(download(4, work.right))  # she went back to an earlier version
    assert instructor.scores() == {"Ann_Doe_1": "20"}
