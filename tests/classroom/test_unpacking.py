"""What a refused hand-in does to the class. The refusals are in tests/submission/test_unpacking.py."""


def test_a_refusal_costs_only_that_student(instructor, work):
    source = instructor.folder({"fine/q_load.py": work.right, "slip.zip": work.zipped({"../x.py": ""})})
    (source / "linked").mkdir()
    (source / "linked/q_load.py").symlink_to(source / "fine/q_load.py")
    instructor.grade(source)
    assert instructor.scores() == {"fine": "20", "linked": "", "slip": ""}
    assert "link that leaves its folder" in instructor.rows()["linked"]["notes"]
