"""What a worker is sent to judge one student, and what it sends back."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from grader.classroom.folder import ClassFolder
from grader.classroom.grading.class_key import load_class_key
from grader.course.cache import KeyCache, load_outlines
from grader.course.course import Course
from grader.course.key import ExerciseKey
from grader.judging.results import Result
from grader.reports.plots import StudentPlot

# The source of a right version of each function in some exercises, by its name.
ReadReferences = Callable[[Course, Iterable[str]], dict[str, str]]


@dataclass
class Task:
    """One student's files, and the exercises to judge them on."""

    files: dict[str, bytes]
    exercises: list[str]
    # For follow-through, exercises that were not set but that the work calls on, such as last week's.
    borrowed: list[ExerciseKey] = field(default_factory=list)
    references: dict[str, str] = field(default_factory=dict)  # of those


@dataclass
class TaskOutcome:
    """The verdicts and plots that came of a task."""

    result: Result
    plots: list[StudentPlot] = field(default_factory=list)
    unknown_callees: set[str] = field(default_factory=set)  # names that failed functions use, and that no key had


class TaskMaker:
    """Makes tasks. Building a key is slow, so an exercise that was not set is built only once a student needs it."""

    def __init__(self, store: ClassFolder, course: Course, read_references: ReadReferences | None) -> None:
        self._store, self._course = store, course
        self._read_references = None if course.is_edition else read_references
        self._cache = KeyCache(course, store.memory.seed)

    def first(self, student: str, exercises: list[str]) -> Task:
        return Task(self._store.files(self._store.records[student]), exercises)

    def next(self, task: Task, outcome: TaskOutcome) -> Task | None:
        """The same task with the exercises that it turned out to call on, or None if its outcome stands."""
        if not (self._read_references and outcome.unknown_callees):
            return None
        called = {self._exercise_of[name] for name in outcome.unknown_callees if name in self._exercise_of}
        if not (ids := sorted(called - {exercise.id for exercise in task.borrowed})):
            return None
        borrowed = load_class_key(self._store, self._course, ids).exercises
        return Task(task.files, task.exercises, task.borrowed + borrowed, task.references | self.references(ids))

    def references(self, ids: Iterable[str]) -> dict[str, str]:
        return self._read_references(self._course, ids) if self._read_references else {}

    def digests(self, ids: Iterable[str]) -> dict[str, str]:
        """The digest of each exercise's reference and checks, as the course has them now."""
        return {id: self._cache.digest(id) for id in ids if id in self._course.units}

    @cached_property
    def _exercise_of(self) -> Mapping[str, str]:
        return {item.name: outline.id for outline in load_outlines(self._course) for item in outline.items}
