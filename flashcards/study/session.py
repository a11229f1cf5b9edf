"""One sitting. The full-screen app and the plain quiz both drive it."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from flashcards.deck import Card, Deck
from flashcards.errors import QuizError
from flashcards.memory.clock import Clock, local_now, span, study_day
from flashcards.memory.schedule import Memory, Rating, review
from flashcards.memory.stats import Stats, counted, gather, weak_cards
from flashcards.memory.store import Store
from flashcards.study.plan import NEW_PER_DAY, SECONDS_PER_QUESTION, TEST_SIZE, Mode, Plan
from flashcards.study.queues import DueQueue, Round
from flashcards.study.spacing import GAP
from flashcards.study.turn import Turn, options_for


class GivenAnswer(NamedTuple):
    id: int
    turn: Turn
    rating: Rating


class Session:
    """Practice may draw on `more_decks` too. Each answer is recorded in its card's own deck."""

    def __init__(
        self, deck: Deck, store: Store, plan: Plan, clock: Clock = local_now, more_decks: Sequence[Deck] = ()
    ) -> None:
        if more_decks and (not plan.is_practice or plan.cards):
            raise QuizError("Several decks go together only in a mock test, a multiple choice or a cram.")
        if (
            plan.has_options
            and len({card.option for card in deck.cards}) < 2
            and not any(card.wrong for card in deck.cards)
        ):
            raise QuizError("Multiple choice needs wrong options, or at least two cards with different answers.")
        self.deck, self.store, self.plan, self.clock = deck, store, plan, clock
        self.more_decks = more_decks
        self._homes = {id(card): other for other in more_decks for card in other.cards}  # two decks may share an ID
        self.answers: list[GivenAnswer] = []
        self._rng = random.Random(plan.seed)
        self.cards = self._select()
        self.queue = self._make_queue()
        self.started = self._now[0]
        self.deadline: float | None = None
        if plan.mode == Mode.TEST:
            self.deadline = self.started + (plan.minutes or len(self.cards) * SECONDS_PER_QUESTION / 60) * 60
        self.turn: Turn | None = None
        self.advance()

    @property
    def _now(self) -> tuple[float, int]:
        now = self.clock()
        return now.timestamp(), study_day(now)

    @property
    def exam(self) -> int | None:
        return self.store.exam(self.deck.id, self._now[1])

    @property
    def seconds_left(self) -> float | None:
        return None if self.deadline is None else max(0, self.deadline - self._now[0])

    @property
    def decks(self) -> list[Deck]:
        return [self.deck, *self.more_decks]

    @property
    def deck_title(self) -> str:
        return " + ".join(deck.title for deck in self.decks)

    @property
    def title(self) -> str:
        days = None if (exam := self.exam) is None else exam - self._now[1]
        return self.plan.title + ("" if days is None else f" · exam in {days}d" if days else " · exam today")

    @property
    def status(self) -> str:
        if self.turn and self.turn.picked is not None:  # the queue has moved on, but the card is still showing
            return f"{len(self.answers)} of {len(self.cards)}"
        if (left := self.seconds_left) is None:
            return self.queue.status
        return f"{self.queue.status} · {int(left) // 60}:{int(left) % 60:02} left"

    @property
    def held_back(self) -> int:
        """New cards that today's limit keeps for later."""
        return self.queue.held_back if isinstance(self.queue, DueQueue) else 0

    def _select(self) -> list[Card]:
        plan = self.plan
        cards = [card for deck in self.decks for card in self._askable(deck)]
        if plan.cards:
            cards = [self.deck.find(name) for name in dict.fromkeys(plan.cards)]
        elif plan.topics:
            cards = [card for card in cards if card.topic in plan.topics]
        if plan.is_practice and not plan.cards:
            self._rng.shuffle(cards)
        return cards[: plan.size or (TEST_SIZE if plan.mode == Mode.TEST else None)]

    def _askable(self, deck: Deck) -> list[Card]:
        store, suspended = self.store, self.store.suspended(deck)
        cards = weak_cards(deck, store, store.memories(deck.id), self._now[1]) if self.plan.weak else deck.cards
        return [card for card in cards if card.id not in suspended] if suspended else list(cards)

    def _home(self, card: Card) -> Deck:
        return self._homes.get(id(card), self.deck)

    def _make_queue(self) -> DueQueue | Round:
        plan = self.plan
        if plan.is_practice or plan.weak or plan.cards:
            return Round(self.cards, repeat_misses=not (plan.has_options or plan.cards))
        deck, day = self.deck.id, self._now[1]
        latest = self.store.last_answered(deck, GAP, day)
        just_seen = [card for name in latest for card in self.cards if card.id == name]
        return DueQueue(self.cards, self.store.timetable(deck), day, self.exam, plan.new_per_day, just_seen)

    def _memory(self, card: Card) -> Memory | None:
        return self.store.memory(self._home(card).id, card.id)

    def _open(self, card: Card) -> Turn:
        mode = self.plan.mode
        options = options_for(card, self._home(card), self._rng) if self.plan.has_options else []
        return Turn(card, self._memory(card), mode == Mode.TYPE or (mode == Mode.MIXED and bool(card.formula)), options)

    def advance(self) -> None:
        """Move to the next card, or to none if the sitting is over."""
        at, day = self._now
        if isinstance(self.queue, DueQueue) and self.queue.day != day:
            self.queue = self._make_queue()
        card = self.queue.peek(at, self._memory) if self.seconds_left != 0 else None
        self.turn = self._open(card) if card else None

    def intervals(self) -> dict[Rating, str]:
        """When each rating would bring the card back. Practice has no intervals."""
        if self.turn is None or self.plan.is_practice:
            return dict.fromkeys(Rating, "")
        (at, day), exam = self._now, self.exam
        return {rating: span(review(self.turn.memory, rating, at, day).wait(at, day, exam)) for rating in Rating}

    def rate(self, rating: Rating) -> None:
        self._record(rating)
        self.advance()

    def choose(self, option: int) -> None:
        """Pick an option. A test moves on at once; otherwise the card stays, to show how it went."""
        if self.turn and self.seconds_left != 0:
            self.turn.picked = option
            self._record(Rating.GOOD if self.turn.chose_right else Rating.AGAIN)
        if self.plan.mode == Mode.TEST:
            self.advance()

    def _record(self, rating: Rating) -> None:
        assert self.turn is not None
        card = self.turn.card
        answer = self.store.record(self._home(card).id, card.id, rating, *self._now, practice=self.plan.is_practice)
        self.answers.append(GivenAnswer(answer, self.turn, rating))
        self.queue.answered(card, self._memory(card), missed=rating == Rating.AGAIN)

    @property
    def can_undo(self) -> bool:
        """A test's answers can be changed only until its results are shown."""
        return bool(self.answers) and not (self.plan.mode == Mode.TEST and self.turn is None)

    def undo(self) -> None:
        """Take back the last answer, and show its card again."""
        answer, turn, _ = self.answers[-1]
        self.store.forget(self._home(turn.card).id, turn.card.id, answer)
        self.answers.pop()
        if isinstance(self.queue, Round):
            self.queue.put_back(turn.card)
        else:
            self.queue = self._make_queue()
        self.turn = replace(self._open(turn.card), options=turn.options)

    def reschedule(self, *, more_new: bool = False) -> None:
        """Take account of a new exam date, or let in another day's worth of new cards."""
        if isinstance(self.queue, DueQueue):
            if more_new:
                begun = sum(memory.first_day >= self.queue.day for memory in self.store.memories(self.deck.id).values())
                self.plan = replace(self.plan, new_per_day=begun + NEW_PER_DAY)
            self.queue = self._make_queue()
            if self.turn is None:
                self.advance()

    def take_changes(self, deck: Deck) -> None:
        """Go on with the deck as the browser has left it. Practice keeps its list of cards, and so its score."""
        self.deck, shown = deck, self.turn
        if self.plan.is_practice:
            return
        answered = {answer.turn.card.id for answer in self.answers}
        self.cards = self._select()
        self.queue = self._make_queue()
        if isinstance(self.queue, Round):
            self.queue = Round(
                (card for card in self.cards if card.id not in answered), repeat_misses=self.queue.repeat_misses
            )
        self.advance()
        if shown and self.turn and (shown.card, shown.memory) == (self.turn.card, self.turn.memory):
            self.turn = replace(shown, card=self.turn.card)  # keep what has been typed or revealed

    def stats(self) -> Stats:
        return gather(self.deck, self.store, self._now[1])

    def misses(self) -> list[tuple[Card, str | None]]:
        """The questions that went wrong, each with the option picked, or None if a test never reached it."""
        turns = [answer.turn for answer in self.answers if answer.turn.picked is not None]
        wrong = [(turn.card, turn.options[turn.picked or 0]) for turn in turns if not turn.chose_right]
        return [*wrong, *((card, None) for card in self.cards[len(turns) :] if self.plan.mode == Mode.TEST)]

    def summary(self) -> list[str]:
        """How the sitting went and what comes next. The first line is the headline."""
        done, right = len(self.answers), sum(answer.rating != Rating.AGAIN for answer in self.answers)
        if not self.cards and not self.plan.weak:
            return ["No cards to ask.", "They are all suspended. The card browser brings them back."]
        if not self.cards:
            return ["No weak cards here.", "A card turns weak when you miss it, find it hard, or leave it too long."]
        if self.plan.has_options:
            total = len(self.cards) if self.plan.mode == Mode.TEST else done
            score = f"Score: {right} of {total}" + (f" ({right / total:.0%})" if total else "")
            return [score, "Time ran out."] if self.seconds_left == 0 and done < total else [score]
        tally = [f"{counted(done, 'answer')}, {right} recalled."] if done else []
        if self.plan.cram:
            return ["Cramming is over.", *tally, "Your schedule is unchanged."]
        headline = "Stopped." if self.turn else "Done for now." if done else "Nothing is due."
        return [headline, *tally, *self._outlook()]

    def _outlook(self) -> list[str]:
        (at, day), exam, memories = self._now, self.exam, self.store.memories(self.deck.id)
        waits = [memories[card.id].wait(at, day, exam) for card in self.cards if card.id in memories]
        lines = [f"Next review in {span(min(waits))}."] if waits and min(waits) > 0 else []
        if self.held_back:
            lines.append(f"Held back by the daily limit: {counted(self.held_back, 'new card')}.")
        return lines
