"""The order in which students meet a course's exercises, from exercises/path.toml."""

from collections.abc import Iterator

from msgspec import Struct

from grader.course.course import Course
from grader.course.tomlfile import read_toml

PATH_FILE = "path.toml"


class Topic(Struct, forbid_unknown_fields=True):
    """A heading of the list. `exercises` goes from each ID, in order, to the IDs that it builds on."""

    title: str
    exercises: dict[str, list[str]]


class _PathFile(Struct, forbid_unknown_fields=True):
    topics: list[Topic] = []


def load_path(course: Course) -> list[Topic]:
    """Every exercise once. Those that the path leaves out, or all if there is no path, come last, by unit."""
    left, topics = set(course.ids), []
    for topic in (*_declared(course), *by_unit(course)):
        # An assignment's edition has the whole path, but only some of its exercises.
        exercises = {
            id: [one for one in earlier if one in course.units] for id, earlier in topic.exercises.items() if id in left
        }
        if exercises:
            topics.append(Topic(topic.title, exercises))
            left -= exercises.keys()
    return topics


def by_unit(course: Course) -> list[Topic]:
    """The course's own order, with a heading for each unit."""
    topics = (
        Topic(unit.title, {id: [] for id in course.ids if course.units[id] == unit.id})
        for unit in course.settings.units
    )
    return [topic for topic in topics if topic.exercises]


def in_order(topics: list[Topic]) -> dict[str, list[str]]:
    """Each ID, in order, with the IDs that it builds on."""
    return {id: earlier for topic in topics for id, earlier in topic.exercises.items()}


def path_problems(course: Course) -> Iterator[str]:
    """What the audit finds wrong with the path. A course need not have one, nor put every exercise on it."""
    met: set[str] = set()
    for topic in _declared(course):
        for id, earlier in topic.exercises.items():
            if id not in course.units:
                yield f"{PATH_FILE} names {id}, which is not an exercise"
            elif id in met:
                yield f"{PATH_FILE} has {id} in two topics"
            for one in earlier:
                if one not in met:
                    yield f"in {PATH_FILE}, {id} builds on {one}, which does not stand above it"
            met.add(id)


def _declared(course: Course) -> list[Topic]:
    return read_toml(course.exercises / PATH_FILE, _PathFile).topics
