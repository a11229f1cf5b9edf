import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.classroom.marking.marks import Mark, MarkLog, Undo
from grader.classroom.marking.rubrics import read_rubric
from grader.course.course import Course
from grader.errors import UserError

ACTIONS = st.tuples(st.integers(0, 1), st.sampled_from(["mark", "mark", "undo", "merge"]), st.sampled_from("ab"))


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.lists(ACTIONS, max_size=12))
def test_merged_copies_hold_every_entry_and_agree(actions):
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        logs, made = [MarkLog(Path(one)), MarkLog(Path(other))], set()
        for side, action, student in actions:
            log = logs[side]
            if action == "mark":
                seen = [mark.id for mark in log.standing("q", student, "")]
                mark = log.add(Mark, str(side), "q", answers={student: ""}, replaces=seen)
                assert log.standing("q", student, "") == [mark]
                made.add(mark.id)
            elif action == "merge":
                log.merge(logs[1 - side])
            elif last := log.last_by(str(side)):
                made.add(log.add(Undo, str(side), "q", of=last.id).id)
        logs[0].merge(logs[1])
        logs[1].merge(logs[0])
        reopened = MarkLog(Path(one))
        assert reopened.entries.keys() == made
        assert all(reopened.standing("q", student, "") == logs[1].standing("q", student, "") for student in "ab")


def test_a_damaged_line_is_reported_and_a_newer_format_refused(tmp_path):
    MarkLog(tmp_path).add(Mark, "ta", "q", answers={"a": ""})
    [path] = (tmp_path / "marks").iterdir()
    good = path.read_bytes()
    path.write_bytes(b"\xff{\n" + good)
    log = MarkLog(tmp_path)
    assert len(log.entries) == 1 and path.name in log.damage[0]
    path.write_bytes(good.replace(b'"format":1', b'"format":2'))
    with pytest.raises(UserError, match="newer"):
        MarkLog(tmp_path)


def test_every_explanation_of_the_course_has_a_short_rubric():
    course = Course.open()
    asking = [id for id in course.ids if "\nWRITTEN_" in course.reference(id).read_text("utf-8")]
    assert len(asking) == 20
    assert all(2 <= len(read_rubric(course.solutions / "rubrics" / f"{id}.toml")) <= 4 for id in asking)


def test_a_bad_rubric_names_its_line(tmp_path):
    (tmp_path / "r.toml").write_text('vague = { points = -30, text = "Vague" }')
    with pytest.raises(UserError, match="`vague` is not a line"):
        read_rubric(tmp_path / "r.toml")
