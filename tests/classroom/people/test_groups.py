"""Group work, anonymous work, and who is who."""

import pytest

from grader.errors import UserError

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,HW (77)
    Points Possible,,,,,10.00
"Doe, Ann",101,s1,ann,A,
"Roe, Bob",102,s2,bob,A,
"Poe, Cy",103,s3,cy,A,
"Moe, Di",104,s4,di,A,
"""
GITHUB = """identifier,github_username,github_id,name,group_name
"Doe, Ann",a-doe,5551,,alphas
"Roe, Bob",a-roe,5552,Bobby,alphas
"Poe, Cy",a-poe,5553,Cy Poe,betas
"""


def by_name(instructor, column="score"):
    return {row["name"]: row[column] for row in instructor.rows().values()}


@pytest.mark.parametrize("groups", [("Team 1", "Team 2"), ("Red", "Blue")])
def test_canvas_group_work_is_recognised_and_shared_once_the_groups_are_named(instructor, work, groups):
    export = instructor.export({"team1_101_9001_q_load.py": work.right, "team2_LATE_103_9002_q_load.py": work.mistaken})
    said = instructor.grade(export, "--gradebook", instructor.write("canvas.csv", CANVAS))
    assert "looks like group work" in said and "missing" not in by_name(instructor, "status").values()
    roster = "Name,Group\nAnn Doe,{0}\nBob Roe,{0}\nCy Poe,{1}\nDi Moe,{1}".format(*groups)
    assert "group work" not in instructor.grade("--roster", instructor.write("groups.csv", roster))
    assert [row[-1] for row in instructor.table("upload.csv")[2:]] == ["10.00", "10.00", "5.00", "5.00"]
    assert list(by_name(instructor, "late").items()) == [
        ("Ann Doe", ""),
        ("Di Moe", "late"),
        ("Cy Poe", "late"),
        ("Bob Roe", ""),
    ]

    (instructor.out / "overrides.csv").write_text(
        f"student,item,score\n{groups[1]},mean_in_line,4\nDi Moe,total_cost,0"
    )
    instructor.grade(instructor.export({"team1_102_9003_q_load.py": work.from_one}, "again.zip"))
    assert by_name(instructor) == {"Ann Doe": "14", "Bob Roe": "14", "Cy Poe": "14", "Di Moe": "8"}
    for name in ("Bob Roe", "roebob_102", "team1_102", groups[0]):
        assert "scores 14 of 20" in instructor.grade("--replay", name)


def test_a_lab_group_does_not_earn_a_grade_for_a_member_who_handed_in_nothing(instructor, work):
    roster = instructor.write("roster.csv", "Name,Username,Group\nAnn Doe,ann,1\nBob Roe,bob,1\nCy Poe,cy,2")
    instructor.grade(instructor.folder({"ann/q_load.py": work.right}), "--roster", roster)
    assert {id: row["status"] for id, row in instructor.rows().items()} == {
        "ann": "graded",
        "bob": "needs a grade",
        "cy": "missing",
    }
    with pytest.raises(UserError, match="cy handed in nothing"):
        instructor.grade("--replay", "Poe, Cy")


def test_repositories_are_matched_by_login_or_by_group(instructor, work):
    roster = instructor.write("roster.csv", GITHUB)
    instructor.grade(instructor.folder({"hw-1-a-doe/x.pdf": "", "hw-1-a-roe/x.pdf": ""}), "--roster", roster)
    assert [row["name"] for row in instructor.rows().values() if row["status"] != "missing"] == ["Doe, Ann", "Roe, Bob"]
    instructor.use("groups")
    source = instructor.folder({"hw-1-alphas/q_load.py": work.right, "hw-1-betas/q_load.py": work.mistaken}, "teams")
    instructor.grade(source, "--roster", roster)
    assert by_name(instructor) == {"Doe, Ann": "20", "Roe, Bob": "20", "Poe, Cy": "10"}


def test_anonymous_work_is_not_uploaded_until_canvas_names_it(instructor, work):
    export = instructor.export({"anon_aB3dE_9001_q_load.py": work.right, "LATE_anon_Zq81x_9002_q_load.py": work.right})
    said = instructor.grade(export, "--gradebook", instructor.write("canvas.csv", CANVAS))
    assert "anonymous work, which can't be uploaded" in said and not (instructor.out / "upload.csv").exists()
    assert set(by_name(instructor, "status").values()) == {"graded"}
    named = {"doeann_101_9001_q_load.py": work.right, "roebob_LATE_102_9002_q_load.py": work.right}
    assert "0 to judge" in instructor.grade(instructor.export(named, "named.zip"))
    assert by_name(instructor) == {"Doe, Ann": "20", "Roe, Bob": "20", "Poe, Cy": "", "Moe, Di": ""}
