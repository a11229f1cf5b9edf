"""A deck as the card browser shows it: searchable, with each card's state and history."""

from datetime import date, datetime
from functools import cached_property

from flashcards.deck import Card, Deck
from flashcards.maths.prose import typeset
from flashcards.memory.schedule import Rating, recall_chance
from flashcards.memory.stats import counted
from flashcards.memory.store import Store

STATES = ("new", "learning", "due", "suspended", "leech")


class Catalogue:
    def __init__(self, deck: Deck, store: Store, today: int) -> None:
        self.deck, self.store, self.today = deck, store, today
        self.numbers = {card.id: number for number, card in enumerate(deck.cards, 1)}
        self.refresh()

    def refresh(self) -> None:
        self._memories = self.store.memories(self.deck.id)
        self._suspended = self.store.suspended(self.deck)
        self._exam = self.store.exam(self.deck.id, self.today)

    @cached_property
    def _texts(self) -> list[str]:
        fields = ((card.id, card.exercise, card.topic, card.question, card.back, card.why) for card in self.deck.cards)
        return [" ".join(each).casefold() for each in fields]

    def search(self, query: str) -> list[Card]:
        """Return the cards that have every word of the query. is:new and its like ask for a state."""
        words = query.casefold().split()
        states = {word.removeprefix("is:") for word in words if word.removeprefix("is:") in STATES and ":" in word}
        words = [word for word in words if word.removeprefix("is:") not in states or ":" not in word]

        def has(text: str, word: str) -> bool:
            return word in text or (not word.isascii() and word in typeset(text))  # ρ finds \rho

        return [
            card
            for card, text in zip(self.deck.cards, self._texts, strict=True)
            if all(has(text, word) for word in words) and (not states or states <= self._states(card))
        ]

    def _states(self, card: Card) -> set[str]:
        memory = self._memories.get(card.id)
        holds = {"suspended": card.id in self._suspended, "new": memory is None}
        if memory:
            holds |= {
                "learning": memory.is_learning,
                "due": memory.due(self._exam) <= self.today,
                "leech": memory.is_leech,
            }
        return {state for state, does_hold in holds.items() if does_hold}

    def is_suspended(self, card: Card) -> bool:
        return card.id in self._suspended

    def state(self, card: Card) -> str:
        """Return where a card stands, in a word or a date."""
        states = self._states(card)
        if word := next((state for state in ("suspended", "new", "learning", "due") if state in states), None):
            return word
        return str(date.fromordinal(self._memories[card.id].due(self._exam)))

    def history(self, card: Card) -> list[str]:
        """Return a line on the card's memory, and then one for each of its answers, the latest first."""
        state = self.state(card)
        summary = state.capitalize() if state.isalpha() else f"Due on {state}"
        if memory := self._memories.get(card.id):
            chance = recall_chance(memory, max(self.today, memory.last_day))
            summary += f"; {chance:.0%} chance of recall today; forgotten {counted(memory.lapses, 'time')}"
        answers = [
            f"{datetime.fromtimestamp(at):%Y-%m-%d %H:%M}  "
            + (f"{Rating(rating).label} ({kind})" if rating else "Reset")
            for at, rating, kind in self.store.answers(self.deck.id, card.id)
        ]
        return [summary, *(answers or ["Never answered"])]
