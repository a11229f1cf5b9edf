"""What the audit finds wrong with a course's lessons."""

import contextlib
import io
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from markdown_it import MarkdownIt

from flashcards.library.bundled import decks_tied_to
from flashcards.library.library import Library
from grader.course.course import Course
from grader.course.teaching.lessons import Lesson, declared_lessons


def lesson_problems(course: Course) -> Iterator[str]:
    """Each lesson must name real exercises and cards, and its code must run and print what the lesson says."""
    lessons = declared_lessons(course)
    cards = _card_ids(course) if any(lesson.cards for lesson in lessons) else set()
    for lesson in lessons:
        problems = [f"{id} is not an exercise" for id in lesson.exercises if id not in course.units]
        problems += [f"{id} is not a flashcard" for id in lesson.cards if id not in cards]
        if [other.name for other in lessons].count(lesson.name) > 1:
            problems.append(f"another lesson is called {lesson.name} too")
        for problem in (*problems, *_code_problems(lesson)):
            yield f"in the lesson {lesson.path.name}, {problem}"


def _card_ids(course: Course) -> set[str]:
    """The course's decks are read with an empty history, so that the author's own is left alone."""
    decks = decks_tied_to(course.units) if course.decks is None else course.decks
    with (
        TemporaryDirectory() as folder,
        contextlib.closing(Library(Path(folder, "history"), decks, warn=lambda note: None)) as library,
    ):
        return {card.id for deck in library.course_decks() for card in deck.cards}


def _code_problems(lesson: Lesson) -> Iterator[str]:
    """The `python` blocks run in order, as one program. An `output` block holds what the one above it prints."""
    names: dict[str, object] = {"__name__": "__main__"}
    printed = ""
    for block in MarkdownIt().parse(lesson.text):
        if block.info.strip() == "python":
            try:
                with contextlib.redirect_stdout(io.StringIO()) as output:
                    exec(block.content, names)
            except Exception as error:
                yield f"the code raises {type(error).__name__}: {error}"
                return
            printed = output.getvalue()
        elif block.info.strip() == "output" and block.content.split() != printed.split():
            yield f"an output block is out of date. The code prints:\n{printed.rstrip()}"
