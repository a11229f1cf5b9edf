"""Marking, from the desk's forms to the grades."""

import shutil

from click.testing import CliRunner

from grader.cli.main import bayeslings

PROSE = "WRITTEN_LOAD"
HEADER = "student,item,diagnosis,score,comment\n"


def test_a_grade_is_blank_until_its_explanation_is_marked(instructor, graded, marker, scores):
    graded({"a": "", "b": "", "c": "Idle  time is\nlost.", "d": "Idle time is lost.", "e": r"As $\rho \to 1$, \xi."})
    assert set(instructor.scores().values()) == {""}
    assert "1 explanation still to be marked" in instructor.rows()["a"]["notes"]

    desk = marker().open(PROSE, "blank, marked together")
    assert "as the load nears 1?" in desk.text and "a burst takes ever longer" in desk.text
    assert "2 of 5 marked" in desk.press("0").text
    desk.open(PROSE, "identical").press("1")
    assert scores() == {"a": "10", "b": "10", "c": "20", "d": "20", "e": ""}

    assert "<mi>ρ</mi>" in desk.press("Space").page and r"\xi" in desk.text
    desk.press("2", "3").enter(comment=r"Say why $\rho$ <matters>.")
    assert "5 of 5 explanations marked" in desk.press("Space").text.replace("5explan", "5 explan")
    assert scores()["e"] == "12"
    page = instructor.page("e")
    assert "&lt;matters&gt;" in page and "Does not mention bursts" not in page
    instructor.grade("--release", only=None)
    assert "Does not mention bursts" in instructor.page("e")


def test_changing_a_line_changes_everyone_who_has_it_and_can_be_undone(graded, marker, scores):
    graded({"a": "One.", "b": "Two.", "c": "Three."})
    desk = marker().open(PROSE, "One.").change_rubric(text="Vague", points="−1,5").press("4")
    desk.open(PROSE, "Two.").press("2", "4")
    desk.open(PROSE, "Three.").press("2", "3", "3")
    assert scores() == {"a": "18.5", "b": "12.5", "c": "14"}
    desk.change_rubric(line="idle", text="No idle time", points="-9")
    assert scores() == {"a": "18.5", "b": "10", "c": "11"}
    desk.press("u", "u")
    assert scores() == {"a": "18.5", "b": "12.5", "c": "12"}

    for points in ("11", "ten", "nan"):
        assert desk.enter(points=points).status == 400 and "Not saved" in desk.text


def test_a_mark_survives_a_regrade_and_reopens_only_for_a_changed_answer(graded, marker, scores, work):
    graded({"a": "Same.", "b": "Same.", "c": "Other."})
    desk = marker().open(PROSE, "Same.").press("1")
    stale = marker().open(PROSE, "Other.")
    graded({"a": (work.mistaken, "Same."), "b": "Changed.", "c": "New.", "d": "Same."}, "late")
    assert scores() == {"a": "15", "b": "", "c": "", "d": ""}
    assert "on an earlier answer" in desk.open(PROSE, "Changed.").text
    assert stale.press("1").status == 409
    assert "1 student joined this pile" in desk.open(PROSE, "Same.").text
    desk.press("1")
    assert scores() == {"a": "15", "b": "", "c": "", "d": "20"}


def test_failures_are_marked_by_behaviour_and_one_student_can_be_set_apart(instructor, graded, marker, scores, work):
    odd = work.right.replace("load**2 / (1 - load)", "load**5 + 3")
    alike = work.right.replace("load**2 / (1 - load)", "3 + (arrival / service) ** 5")
    graded({"a": (odd, ""), "b": (alike, ""), "c": (work.mistaken, ""), "d": ""})
    desk = marker().open(PROSE).press("0").open("mean_in_line", "2 students")
    assert "load**5 + 3" in desk.text and "Pile 1 of 2" in desk.text
    assert "3 + (arrival" in desk.press("s", "o").text
    desk.press("4", "o", "2").enter(comment="Check the formula.")
    assert scores() == {"a": "7.5", "b": "10", "c": "5", "d": "10"}
    assert "Check the formula." in instructor.page("a") and "Check the formula." not in instructor.page("b")
    assert 'class="badge failed"' not in instructor.page("a") and 'class="badge failed"' in instructor.page("c")
    assert "total_cost passed" in desk.press("w").text

    graded({"a": "", "b": (odd.replace("+ 3", "+ 4"), "")}, "late")
    assert scores() == {"a": "10", "b": "5", "c": "5", "d": "10"}


def test_two_markers_never_erase_each_other(instructor, graded, marker, scores):
    graded({"a": "One.", "b": "Two.", "c": "Three."})
    copy = shutil.copytree(instructor.out, instructor.root / "copy")
    first, second = marker("first").open(PROSE, "One."), marker("second").open(PROSE, "One.")
    first.press("1")
    assert "These marks disagree" in second.press("2").text
    assert "first" in second.text and scores()["a"] == "" and "disagree" in instructor.rows()["a"]["notes"]
    second.enter(comment="A comment settles nothing.")
    assert scores()["a"] == ""
    second.press("3")

    first.open(PROSE, "Two.").press("1")
    away = marker("third", copy).open(PROSE, "Two.").press("1").enter(comment="Well put.")
    away.open(PROSE, "Three.").press("0")
    for new in ("3 new changes", "0 new changes"):
        assert new in CliRunner().invoke(bayeslings, ["mark", str(instructor.out), "--merge", str(copy)]).output
    assert instructor.scores() == {"a": "18", "b": "20", "c": "10"} and "Well put." in instructor.page("b")


def test_overrides_and_marks_are_one_mechanism(instructor, graded, marker, scores, work):
    graded({"a": (work.mistaken, "One."), "b": (work.mistaken, "Two."), "c": "Three."})
    desk = marker().open(PROSE, "One.").press("2").open(PROSE, "Two.").press("2")
    desk.open("mean_in_line").press("o", "1")
    rows = "b,written_load,,100%,\nc,WRITTEN_LOAD,,,Only a comment\n,,being served,3,\n"
    (instructor.out / "overrides.csv").write_text(HEADER + rows)
    assert scores() == {"a": "10.25", "b": "18", "c": ""} and "Only a comment" in instructor.page("c")
    assert "overrides.csv, row 2 sets the score" in desk.open(PROSE, "Two.").text

    more = instructor.write("more.csv", HEADER + "everyone,mean_in_line,,80%,\n*,WRITTEN_LOAD,,10,\na,,,,See me\n")
    said = instructor.grade("--overrides", more, only=None)
    assert instructor.scores() == {"a": "19", "b": "19", "c": "20"}
    assert "passed over 1 student who had more" in said and "See me" in instructor.page("a")


def test_what_could_not_be_read_reaches_the_marker(instructor, graded, marker):
    letters = 'def when_overloaded():\n    return "b"\n'
    files = {"b/answers.pdf": "%PDF", "d/q_load.py": letters}
    graded({"a": "", "b": "", "c": "long " * 5000}, files=files)
    notes = {student: row["notes"] for student, row in instructor.rows().items()}
    assert "answers.pdf" in notes["b"] and "cut after 20,000" in notes["c"] and "Only the choice" in notes["d"]
    assert "Pile" in marker().open(PROSE, "cut after 20,000").text
    assert "marked together" not in marker().open(PROSE, "answers.pdf").text


def test_names_can_be_hidden_and_students_text_stays_text(graded, marker, work):
    attack = r"<img src=x> [a](javascript:alert(1)) $\text{<script>alert(1)</script>} \href{javascript:x}{y}$"
    signed = work.mistaken.replace("load = arrival / service", "load = arrival / service  # <b> by Sample, Student")
    graded({"Student Sample": (signed, f"{attack} By student sample.")})
    desk = marker().open(PROSE).press("w")
    assert "Student Sample" in desk.text and "<img src=x>" in desk.text and "<script>alert(1)" in desk.text
    assert not any(tag in desk.page for tag in ("<img", "<script>", 'href="java', "<b> by"))
    assert "sample" not in desk.press("h").page.lower() and "By NAME" in desk.text


def test_a_student_set_apart_with_only_a_comment_still_comes_up_for_a_mark(graded, marker, scores):
    graded({"a": "Same.", "b": "Same."})
    desk = marker().open(PROSE).press("s", "o").enter(comment="See me.").press("o", "1")
    assert scores() == {"a": "20", "b": ""}
    assert "alone, out of 2" in desk.open(PROSE).text
    desk.press("3")
    assert scores() == {"a": "20", "b": "18"}
