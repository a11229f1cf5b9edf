import asyncio
import re
import shutil

import pytest
from rich.console import Console
from textual.app import App

from flashcards.library.bundled import BUNDLED, bundled_deck
from grader.course.course import Course
from grader.course.teaching.lessons import load_lessons, workspace_files
from grader.errors import UserError
from grader.student.lessons.audit import lesson_problems
from grader.student.lessons.page import LessonPage
from grader.student.lessons.screen import LessonScreen

COURSE = Course.open()
LESSONS = load_lessons(COURSE)
CARDS = {card.id for name in BUNDLED for card in bundled_deck(name).cards}


def shown(text, width=76):
    console = Console(width=width)
    with console.capture() as captured:
        console.print(LessonPage(text))
    return captured.get()


@pytest.fixture
def course_with(queues, tmp_path):
    def make(lesson):
        course = Course.open(shutil.copytree(queues, tmp_path / "course"))
        (course.exercises / "lessons").mkdir()
        (course.exercises / "lessons/1-lines.md").write_bytes(lesson if isinstance(lesson, bytes) else lesson.encode())
        return course

    return make


def test_their_code_runs_and_prints_what_they_say():
    assert list(lesson_problems(COURSE)) == []


def test_every_exercise_and_card_has_a_lesson():
    assert {id for lesson in LESSONS for id in lesson.exercises} == set(COURSE.ids)
    assert {id for lesson in LESSONS for id in lesson.cards} == CARDS


def test_none_names_a_function_that_students_write_or_uses_their_problems():
    functions = {
        name for id in COURSE.ids for name in re.findall(r"^def (\w+)", COURSE.stub(id).read_text("utf-8"), re.M)
    }
    for lesson in LESSONS[:-1]:
        assert not functions & set(re.findall(r"\w+", lesson.text))
        assert not re.search("dirichlet|multinomial|lognormal|income|yule|wallenius|potts", lesson.text, re.I)


@pytest.mark.parametrize("lesson", LESSONS[:-1], ids=lambda lesson: lesson.name)
def test_each_is_short_and_has_its_maths_set(lesson):
    page = shown(lesson.page)
    assert "An example" in page and "The usual mistake" in page and not re.search(r"[\\$]", page)
    assert page.count("\n") < 80


def test_a_narrow_table_loses_nothing():
    assert "…" not in shown(LESSONS[-1].page, 50)


def test_maths_is_not_read_as_markdown_nor_prices_as_maths():
    assert shown(r"$a * b * c_1$ costs $5 or $10 [bold]").split() == [
        "a",
        "*",
        "b",
        "*",
        "c₁",
        "costs",
        "$5",
        "or",
        "$10",
        "[bold]",
    ]


@pytest.mark.parametrize("name", ["7", "Metropolis", "07-metropolis.md", "metro"])
def test_the_command_finds_a_lesson(bayeslings, tmp_path, name):
    assert bayeslings("lesson", name, cwd=tmp_path).stdout.startswith("Metropolis\n")


def test_the_command_lists_them_and_takes_an_exercise(bayeslings, tmp_path):
    assert re.search(r"14 +from-r +From R to numpy", bayeslings("lesson", cwd=tmp_path).stdout)
    assert bayeslings("lesson", "2d", cwd=tmp_path).stdout.startswith("Conjugate priors")
    assert "Did you mean gibbs?" in bayeslings("lesson", "gibs", cwd=tmp_path).stderr


def test_another_course_has_its_own_even_as_windows_saves_them(bayeslings, course_with, tmp_path):
    course = course_with('\ufeff+++\r\nexercises = ["q_load"]\r\n+++\r\n# Long lines\r\n\r\nLoad is $\\rho$.\r\n')
    assert "Load is ρ." in bayeslings("lesson", "q_load", "--course", course.root, cwd=tmp_path).stdout
    [(name, page)] = workspace_files(course).items()
    assert name == "lessons/1-lines.md" and page.startswith(b"# Long lines") and b"q_load" in page


@pytest.mark.parametrize(
    ("lesson", "problem"),
    [
        ('+++\nexercises = ["q_lode"]\n+++\n# A', "q_lode is not an exercise"),
        ('+++\ncards = ["c"]\n+++\n# A', "c is not a flashcard"),
        ("# A\n```python\n1 / 0\n```", "ZeroDivisionError"),
        ("# A\n```python\nprint(2)\n```\n```output\n3\n```", "The code prints:\n2"),
    ],
)
def test_the_audit_names_what_is_wrong(course_with, lesson, problem):
    [found] = lesson_problems(course_with(lesson))
    assert problem in found


@pytest.mark.parametrize(
    ("lesson", "message"),
    [("No title", "must begin with a heading"), ("+++\nexercise = []\n+++\n# A", "exercise"), (b"# \xe9", "not UTF-8")],
)
def test_a_bad_file_is_named(course_with, lesson, message):
    with pytest.raises(UserError, match=f"1-lines.md.*{message}"):
        load_lessons(course_with(lesson))


def test_the_screen_turns_pages_and_has_contents():
    async def main():
        async with (app := App()).run_test() as pilot:
            await app.push_screen(LessonScreen(LESSONS, LESSONS[0]))
            for keys, word in ((["right"], "Maximum"), (["c", "down", "enter"], "Conjugate"), (["left"] * 3, "numpy")):
                await pilot.press(*keys)
                assert word in app.export_screenshot()
            await pilot.press("escape")
            assert not isinstance(app.screen, LessonScreen)

    asyncio.run(main())
