"""FSRS, counted in study days. The `fsrs` library is loaded only once an answer needs it."""

from datetime import UTC, datetime, timedelta
from enum import IntEnum
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import fsrs

LEECH_LAPSES = 4
IN_REVIEW = 2  # fsrs.State.Review
_EPOCH = datetime(2000, 1, 1, tzinfo=UTC)


class Rating(IntEnum):
    AGAIN = 1
    HARD = 2
    GOOD = 3
    EASY = 4

    @property
    def label(self) -> str:
        return self.name.title()


class Memory(NamedTuple):
    """A card's state after its last scheduled answer. A new card has none."""

    state: int
    step: int | None
    stability: float
    difficulty: float
    lapses: int
    first_day: int
    last_day: int
    due_day: int
    due_at: float  # Unix time; counts only while the card is in its learning steps

    @property
    def is_learning(self) -> bool:
        return self.state != IN_REVIEW

    @property
    def is_leech(self) -> bool:
        return self.lapses >= LEECH_LAPSES

    def due(self, exam: int | None) -> int:
        return due_before(exam, self.last_day, self.due_day)

    def wait(self, at: float, day: int, exam: int | None) -> float:
        """Seconds until it is due."""
        return self.due_at - at if self.is_learning else (self.due(exam) - day) * 86400


def due_before(exam: int | None, last_day: int, due_day: int) -> int:
    """The day on which a card is next due. The cap is never stored, so moving the exam moves every card."""
    return min(due_day, exam - 1) if exam is not None and last_day < exam - 1 else due_day


def review(memory: Memory | None, rating: Rating, at: float, day: int) -> Memory:
    """The state after an answer given at a Unix time, on a study day."""
    import fsrs

    day = max(day, memory.last_day) if memory else day  # flying west can turn the calendar back
    card, _ = scheduler().review_card(_fsrs_card(memory, day), fsrs.Rating(rating), _EPOCH)
    assert card.stability is not None and card.difficulty is not None
    interval = card.due - _EPOCH
    is_lapse = memory is not None and not memory.is_learning and rating == Rating.AGAIN
    return Memory(
        state=int(card.state),
        step=card.step,
        stability=card.stability,
        difficulty=card.difficulty,
        lapses=(memory.lapses if memory else 0) + is_lapse,
        first_day=memory.first_day if memory else day,
        last_day=day,
        due_day=day + interval.days,
        due_at=at + interval.total_seconds(),
    )


def recall_chance(memory: Memory, day: int) -> float:
    return scheduler().get_card_retrievability(_fsrs_card(memory, day), _EPOCH)


def is_weak(memory: Memory | None, missed_last_time: bool, day: int) -> bool:
    if memory is None or missed_last_time:
        return missed_last_time
    return memory.is_leech or (memory.difficulty >= 7 and memory.stability < 21) or recall_chance(memory, day) < 0.8


@cache
def scheduler() -> "fsrs.Scheduler":
    import fsrs

    return fsrs.Scheduler(enable_fuzzing=False)  # so that a button gives the interval that it shows


def _fsrs_card(memory: Memory | None, day: int) -> "fsrs.Card":
    """The library counts whole 24-hour periods in UTC, so it gets a clock on which study days are just that."""
    import fsrs

    if memory is None:
        return fsrs.Card(card_id=0, due=_EPOCH)
    last_review = _EPOCH - timedelta(days=day - memory.last_day)
    return fsrs.Card(0, fsrs.State(memory.state), memory.step, memory.stability, memory.difficulty, _EPOCH, last_review)
