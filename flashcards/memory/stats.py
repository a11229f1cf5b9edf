"""A deck's statistics on one day."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date
from itertools import count

from flashcards.deck import Card, Deck
from flashcards.memory.schedule import Memory, is_weak, recall_chance
from flashcards.memory.store import Store

FORECAST_DAYS = 14
RETENTION_DAYS = 30
MATURE_DAYS = 21


@dataclass(frozen=True)
class TopicMastery:
    name: str
    cards: int
    seen: int
    mastery: float


@dataclass(frozen=True)
class Stats:
    title: str
    today: int
    exam: int | None
    cards: int
    new: int
    learning: int
    suspended: int
    weak: int
    leeches: list[Card]
    forecast: list[int]  # cards due on each day from today, which takes the overdue too
    answers: dict[int, int]  # by day
    streak: int
    reviewed: int  # within RETENTION_DAYS, learning steps and practice apart
    recalled: int
    topics: list[TopicMastery]

    @property
    def overview(self) -> str:
        in_review = self.cards - self.new - self.learning - self.suspended
        stages = f"{self.new} new, {self.learning} learning, {in_review} in review"
        if self.suspended:
            stages += f", {self.suspended} suspended"
        return f"{counted(self.cards, 'card')}: {stages}; {self.weak} weak"

    @property
    def retention(self) -> str:
        if not self.reviewed:
            return "no reviews yet"
        share = self.recalled / self.reviewed
        return f"{share:.0%} ({self.recalled} of {counted(self.reviewed, 'review')} in {RETENTION_DAYS} days)"

    @property
    def countdown(self) -> str:
        if self.exam is None:
            return "not set"
        days = self.exam - self.today
        return f"{date.fromordinal(self.exam)}, " + (f"in {counted(days, 'day')}" if days else "today")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def weak_cards(deck: Deck, store: Store, memories: dict[str, Memory], today: int) -> list[Card]:
    missed = store.missed_last_time(deck.id)
    return [card for card in deck.cards if is_weak(memories.get(card.id), card.id in missed, today)]


def gather(deck: Deck, store: Store, today: int) -> Stats:
    memories, exam = store.memories(deck.id), store.exam(deck.id, today)
    suspended = store.suspended(deck)
    active = [card for card in deck.cards if card.id not in suspended]
    seen = [(card, memories[card.id]) for card in active if card.id in memories]
    due = Counter(max(0, memory.due(exam) - today) for _, memory in seen)
    days = store.daily_counts(deck.id)
    recent = [row for row in days if row[0] > today - RETENTION_DAYS]
    answers = {day: total for day, total, _, _ in days}
    last = today if today in answers else today - 1  # a streak lives until today is over
    by_topic = defaultdict(list)
    for card in active:
        by_topic[card.topic or "No topic"].append(memories.get(card.id))
    return Stats(
        title=deck.title,
        today=today,
        exam=exam,
        cards=len(deck.cards),
        new=len(active) - len(seen),
        suspended=len(deck.cards) - len(active),
        learning=sum(memory.is_learning for _, memory in seen),
        weak=sum(card.id not in suspended for card in weak_cards(deck, store, memories, today)),
        leeches=[card for card, memory in seen if memory.is_leech],
        forecast=[due[ahead] for ahead in range(FORECAST_DAYS)],
        answers=answers,
        streak=next(back for back in count() if last - back not in answers),
        reviewed=sum(row[2] for row in recent),
        recalled=sum(row[3] for row in recent),
        topics=[_topic(name, group, today) for name, group in by_topic.items()],
    )


def _topic(name: str, memories: list[Memory | None], today: int) -> TopicMastery:
    """A card is mastered when it is likely to be recalled today and its memory lasts three weeks."""
    seen = [memory for memory in memories if memory]
    mastery = sum(recall_chance(memory, today) * min(1, memory.stability / MATURE_DAYS) for memory in seen)
    return TopicMastery(name, len(memories), len(seen), mastery / len(memories))
