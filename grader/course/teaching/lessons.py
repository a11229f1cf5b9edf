"""A course's lessons: the Markdown files in exercises/lessons, read in the order of their names."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec import Struct

from grader.course.course import Course
from grader.errors import UserError

FOLDER = "lessons"

_HEADER = re.compile(r"\s*\+\+\+[ \t]*\n(.*?)^\+\+\+[ \t]*$", re.DOTALL | re.MULTILINE)
_TITLE = re.compile(r"\s*# +(.+)")


class _Header(Struct, forbid_unknown_fields=True):
    exercises: list[str] = []
    cards: list[str] = []


@dataclass(frozen=True)
class Lesson:
    """One file. `exercises` and `cards` are the IDs of those that use its idea, and `text` is its Markdown."""

    path: Path
    title: str
    exercises: list[str]
    cards: list[str]
    text: str

    @property
    def name(self) -> str:
        """What students call it: 06-metropolis.md is `metropolis`."""
        return re.sub(r"^\d+[-_ ]+", "", self.path.stem)

    @property
    def page(self) -> str:
        """The Markdown as it is read, with the exercises and cards listed at the end."""
        practice = []
        if self.exercises:
            practice.append(f"- Exercises: {', '.join(self.exercises)}")
        if self.cards:
            practice.append(f"- Flashcards: {', '.join(self.cards)}, as in `bayeslings quiz --card {self.cards[0]}`")
        return "\n".join([self.text, "", "## Where it is used", "", *practice, ""]) if practice else self.text + "\n"


def load_lessons(course: Course) -> list[Lesson]:
    """Every lesson in reading order, each naming only exercises that the course has, as an edition may lack some."""
    return [
        Lesson(one.path, one.title, [id for id in one.exercises if id in course.units], one.cards, one.text)
        for one in declared_lessons(course)
    ]


def declared_lessons(course: Course) -> list[Lesson]:
    """Every lesson in reading order, just as its author wrote it."""
    return [_read(path) for path in sorted((course.exercises / FOLDER).glob("[!._]*.md"))]


def lessons_for(lessons: Iterable[Lesson], id: str) -> list[Lesson]:
    """The lessons that an exercise uses."""
    return [lesson for lesson in lessons if id in lesson.exercises]


def workspace_files(course: Course) -> dict[str, bytes]:
    """The lessons as a workspace holds them, by their paths in it."""
    return {f"{FOLDER}/{lesson.path.name}": lesson.page.encode() for lesson in load_lessons(course)}


def _read(path: Path) -> Lesson:
    try:
        text = path.read_text("utf-8-sig")
        found = _HEADER.match(text)
        header = msgspec.convert(tomllib.loads(found[1] if found else ""), _Header)
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise UserError(f"{path}, between its +++ lines: {error}") from None
    text = text[found.end() :] if found else text
    if not (title := _TITLE.match(text)):
        raise UserError(f"{path} must begin with a heading, as in `# Title`, after any header between +++ lines.")
    return Lesson(path, title[1].strip(), header.exercises, header.cards, text.strip())
