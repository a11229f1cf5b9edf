"""An exercise's hints: those of each item, from exercises/hints/ID.toml, and any for the exercise as a whole."""

from collections.abc import Iterator
from pathlib import Path

from grader.course.course import Course
from grader.course.outline import Outline
from grader.course.tomlfile import read_toml

WHOLE_EXERCISE = ""  # stands for an item's name, for the hints of `Exercise(hints=…)`


def hints_file(course: Course, id: str) -> Path:
    return course.exercises / "hints" / f"{id}.toml"


def load_hints(course: Course, outline: Outline) -> dict[str, list[str]]:
    """The hints of each item that has any, with extra credit after the rest, and then those of the whole exercise."""
    declared = _declared(course, outline.id)
    hints = {item.name: declared.get(item.name) for item in sorted(outline.items, key=lambda item: item.extra)}
    return {name: texts for name, texts in (hints | {WHOLE_EXERCISE: outline.hints}).items() if texts}


def hint_problems(course: Course, outline: Outline) -> Iterator[str]:
    """What the audit finds wrong with an exercise's hints. It need have none, but a file must cover every item."""
    declared, names = _declared(course, outline.id), [item.name for item in outline.items]
    place = hints_file(course, outline.id).relative_to(course.root).as_posix()
    for name in declared:
        if name not in names:
            yield f"{place} has hints for {name}, which is not one of its items"
    if declared and not outline.hints and (bare := [name for name in names if not declared.get(name)]):
        yield f"it has no hints for {', '.join(bare)}: write them in {place}"


def _declared(course: Course, id: str) -> dict[str, list[str]]:
    return read_toml(hints_file(course, id), dict[str, list[str]])
