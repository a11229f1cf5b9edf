"""An assignment: which exercises are set, what they are worth, and when they are due."""

import math
from dataclasses import dataclass, field
from datetime import datetime, timedelta, tzinfo
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from grader.course.course import Course
from grader.course.outline import Outline

if TYPE_CHECKING:
    from grader.course.key import Key

ANNOUNCEMENT = Path("exercises/key/assignment.json")  # within an edition


@dataclass(frozen=True)
class LateRule:
    """What lateness costs, as shares of the points that the work earned."""

    per_day: float
    grace: timedelta = timedelta()
    cap: float = 1.0

    def days(self, lateness: timedelta) -> int:
        """Count each day that has begun since the due time. Work within the grace period counts none."""
        return math.ceil(lateness / timedelta(days=1)) if lateness > self.grace else 0

    def share(self, days: int) -> float:
        return min(self.cap, round(days * self.per_day, 9))


@dataclass(frozen=True)
class Arrangement:
    """What one line of the assignment file says about one student."""

    student: str  # as the instructor typed it
    where: str  # the file and the line, for messages
    due: datetime | None = None  # an extension
    handed_in: datetime | None = None  # for downloads that don't say
    waived: bool = False  # lateness costs nothing
    excused: bool = False  # the assignment doesn't count


class Announcement(Struct):
    """The part of an assignment that its edition tells students. It names nobody."""

    title: str
    exercises: list[str]
    due: datetime | None = None
    explanation_shares: dict[str, float] = {}


@dataclass(frozen=True, kw_only=True)
class Assignment:
    """An assignment file, with every exercise and item under its own name. A time with no zone is this machine's."""

    title: str
    exercises: list[str]  # in course order
    points: dict[str, float] = field(default_factory=dict)  # by item, where they differ from the course's
    dropped: frozenset[str] = frozenset()  # items that count for nobody
    explanation_shares: dict[str, float] = field(default_factory=dict)  # by exercise; only those above 0
    column: str | None = None  # in a Canvas gradebook
    due: datetime | None = None
    timezone: tzinfo | None = None
    late: LateRule | None = None
    arrangements: list[Arrangement] = field(default_factory=list)

    def outline(self, outline: Outline) -> Outline:
        """The exercise as this assignment sets it: with its points, and without the dropped items."""
        items = [item for item in outline.items if item.name not in self.dropped]
        return replace(outline, items=[replace(item, points=self.points.get(item.name, item.points)) for item in items])

    def key(self, key: "Key") -> "Key":
        """The key for this assignment's exercises as it sets them, for a judge that will not be told of it."""
        exercises = [
            replace(
                exercise,
                outline=self.outline(exercise.outline),
                items={name: item for name, item in exercise.items.items() if name not in self.dropped},
            )
            for exercise in key.only(self.exercises).exercises
        ]
        return replace(key, exercises=exercises)

    def announcement(self) -> Announcement:
        return Announcement(self.title, self.exercises, self.due, self.explanation_shares)


def announced(course: Course) -> Announcement | None:
    """The assignment that this edition was built for, if it was built for one."""
    path = course.root / ANNOUNCEMENT
    return msgspec.json.decode(path.read_bytes(), type=Announcement) if path.is_file() else None
