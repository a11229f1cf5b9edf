import re
import shutil

import pytest

from grader.course.cache import load_outlines
from grader.course.course import Course
from grader.course.hints import hint_problems, hints_file, load_hints
from grader.course.path import in_order, load_path, path_problems
from grader.errors import UserError


@pytest.fixture
def course(queues, tmp_path):
    return Course.open(shutil.copytree(queues, tmp_path / "course"))


def declare(course, *topics):
    text = "".join(f'[[topics]]\ntitle = "T{n}"\n[topics.exercises]\n{lines}\n' for n, lines in enumerate(topics))
    (course.exercises / "path.toml").write_text(text)


def test_our_path_holds_everything_after_what_it_builds_on():
    course = Course.open()
    topics = load_path(course)
    order = list(in_order(topics))
    assert not list(path_problems(course))
    assert not {topic.title for topic in topics} & {unit.title for unit in course.settings.units}
    assert order[0] == "card_21" and sorted(order) == sorted(course.ids)
    assert order.index("exam_1b") < order.index("exam_1a") and order.index("card_06") < order.index("exam_3c")


def test_each_of_our_items_has_hints_and_none_dictates_code():
    course = Course.open()
    for outline in load_outlines(course):
        hints = load_hints(course, outline)
        assert not list(hint_problems(course, outline))
        for item in outline.items:
            is_question = re.search(rf"def {item.name}\([^)]*\) -> str", course.stub(outline.id).read_text("utf-8"))
            assert len(hints[item.name]) >= (1 if is_question else 2)
            assert not re.search(r"\b(np|rng|ax|math|scipy)\.[\w.]+\(|\w\[|==|<=|\*\*", " ".join(hints[item.name]))


def test_with_no_path_the_order_is_the_courses_own(course):
    assert list(in_order(load_path(course))) == course.ids


def test_what_the_path_leaves_out_comes_last_and_what_the_course_lacks_is_skipped(course):
    declare(course, "q_gone = []", 'q_pair = []\nq_load = ["q_pair", "q_gone"]')
    assert [(topic.title, topic.exercises) for topic in load_path(course)] == [
        ("T1", {"q_pair": [], "q_load": ["q_pair"]}),
        (course.settings.units[0].title, {"q_arrivals": []}),
    ]


def test_the_audit_finds_a_wrong_path(course):
    declare(course, 'q_load = ["q_pair"]\nq_pair = []\nq_gone = []', "q_pair = []")
    early, unknown, twice = path_problems(course)
    assert "q_load builds on q_pair" in early and "q_gone" in unknown and "two topics" in twice


def test_a_damaged_path_is_named(course):
    declare(course, 'q_load = "q_pair"')
    with pytest.raises(UserError, match=r"path\.toml.*array"):
        load_path(course)


def test_the_audit_finds_missing_and_misplaced_hints(course, queues):
    [outline] = load_outlines(Course.open(queues), ["q_load"])
    assert not list(hint_problems(course, outline))
    outline.hints = []
    hints_file(course, "q_load").parent.mkdir(exist_ok=True)
    hints_file(course, "q_load").write_text('mean_in_lien = ["A nudge."]\ntotal_cost = ["A nudge."]')
    misplaced, missing = hint_problems(course, outline)
    assert "mean_in_lien" in misplaced and "mean_in_line" in missing and "total_cost" not in missing
