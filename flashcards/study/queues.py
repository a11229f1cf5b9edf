"""The order of cards. Taking the next one costs the same whatever the size of the deck."""

import math
from collections import deque
from collections.abc import Callable, Iterable

from flashcards.deck import Card
from flashcards.memory.schedule import IN_REVIEW, Memory, due_before
from flashcards.study.spacing import spaced

LEARN_AHEAD = 20 * 60  # with nothing else to do, show a learning card this many seconds early


class DueQueue:
    """Anki's order: learning steps that are due, then reviews, oldest first, then the day's new cards."""

    def __init__(
        self,
        cards: list[Card],
        timetable: Iterable[tuple[str, int, int, int, int, float]],
        day: int,
        exam: int | None,
        new_per_day: int,
        just_seen: list[Card],
    ) -> None:
        self.day, self.exam = day, exam
        self.learning: dict[str, tuple[float, Card]] = {}
        unseen_by_id = {card.id: card for card in cards}
        days_due: dict[str, int] = {}
        begun_today = 0
        for name, state, first_day, last_day, due_day, due_at in timetable:
            if (card := unseen_by_id.pop(name, None)) is None:
                continue
            begun_today += first_day >= day
            if state != IN_REVIEW:
                self.learning[name] = (due_at, card)
            elif (due := due_before(exam, last_day, due_day)) <= day:
                days_due[name] = due
        self.reviews = deque(
            sorted((card for card in cards if card.id in days_due), key=lambda card: days_due[card.id])
        )
        unseen = list(unseen_by_id.values())
        if exam is not None and new_per_day:  # in time for each to come round again on the eve
            new_per_day = max(new_per_day, math.ceil((len(unseen) + begun_today) / max(1, exam - 1 - day)))
        self.new = deque(spaced(unseen, max(0, new_per_day - begun_today), just_seen))
        self.held_back = len(unseen) - len(self.new)
        self._last = ""

    @property
    def status(self) -> str:
        return f"{len(self.new)} new · {len(self.learning)} learning · {len(self.reviews)} due"

    def peek(self, at: float, current: Callable[[Card], Memory | None]) -> Card | None:
        """The next card. `current` reads its stored state, since another quiz may have answered it meanwhile."""
        while card := self._first(at):
            memory = current(card)
            if card.id in self.learning:
                is_as_queued = memory is not None and memory.is_learning and memory.due_at == self.learning[card.id][0]
            else:
                is_as_queued = memory is None or (not memory.is_learning and memory.due(self.exam) <= self.day)
            if is_as_queued:
                return card
            self.answered(card, memory, missed=False)
        return None

    def _first(self, at: float) -> Card | None:
        # The card just answered waits behind the others.
        steps = ((name == self._last, due, name) for name, (due, _) in self.learning.items() if due <= at + LEARN_AHEAD)
        _, due, name = min(steps, default=(False, math.inf, ""))
        if due > at and (waiting := self.reviews or self.new):
            return waiting[0]
        return self.learning[name][1] if name else None

    def answered(self, card: Card, memory: Memory | None, *, missed: bool) -> None:
        self._last = card.id
        if self.learning.pop(card.id, None) is None:
            for waiting in (self.reviews, self.new):
                if waiting and waiting[0].id == card.id:
                    waiting.popleft()
                    break
            else:  # it was brought back out of turn by undo
                self.reviews, self.new = (
                    deque(c for c in cards if c.id != card.id) for cards in (self.reviews, self.new)
                )
        if memory and memory.is_learning:
            self.learning[card.id] = (memory.due_at, card)


class Round:
    """A fixed list of cards, due or not. A missed one may come round again."""

    def __init__(self, cards: Iterable[Card], *, repeat_misses: bool) -> None:
        self.cards, self.repeat_misses = deque(cards), repeat_misses
        self.total = len(self.cards)

    @property
    def status(self) -> str:
        return f"{min(self.total, self.total - len(self.cards) + 1)} of {self.total}"

    def peek(self, at: float, current: Callable[[Card], Memory | None]) -> Card | None:
        return self.cards[0] if self.cards else None

    def answered(self, card: Card, memory: Memory | None, *, missed: bool) -> None:
        self.cards.popleft()
        if missed and self.repeat_misses:
            self.cards.append(card)

    def put_back(self, card: Card) -> None:
        if self.cards and self.cards[-1] is card:
            self.cards.pop()
        self.cards.appendleft(card)
