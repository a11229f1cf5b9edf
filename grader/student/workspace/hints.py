"""Which of an exercise's hints a student has taken, and which comes next."""

from collections.abc import Collection

from grader.course.course import Course
from grader.course.hints import WHOLE_EXERCISE, load_hints
from grader.course.outline import Outline
from grader.student.workspace.progress import Progress


class Hints:
    """One exercise's hints, by item. With no `progress`, what is taken is not remembered."""

    def __init__(self, course: Course, outline: Outline, progress: Progress | None) -> None:
        self.texts = load_hints(course, outline)
        self._id, self._progress = outline.id, progress
        taken = progress.hints_taken(outline.id) if progress else {}
        self._taken = self._first(taken) if isinstance(taken, int) else taken

    def needed(self, done: Collection[str]) -> list[str]:
        """The items that have hints and are not done, in order."""
        return [name for name in self.texts if name not in done]

    def next_item(self, names: list[str]) -> str | None:
        """The first of these items that has a hint left."""
        return next((name for name in names if self._taken.get(name, 0) < len(self.texts[name])), None)

    def take(self, name: str) -> None:
        self._taken[name] = self._taken.get(name, 0) + 1
        if self._progress:
            self._progress.remember_hints(self._id, self._taken)

    def lines(self, name: str, everything: bool = False) -> list[tuple[str, str]]:
        """A label and a text for each of an item's hints that has been taken."""
        texts, subject = self.texts[name], "" if name == WHOLE_EXERCISE else f" for {name}"
        shown = texts if everything else texts[: self._taken.get(name, 0)]
        return [(f"Hint {number} of {len(texts)}{subject}:", text) for number, text in enumerate(shown, 1)]

    def _first(self, count: int) -> dict[str, int]:
        """Format 1 kept one count for the exercise. It stands for that many hints, from the first."""
        taken = {}
        for name, texts in self.texts.items():
            taken[name] = min(count, len(texts))
            count -= taken[name]
        return taken
