"""One card in front of the student, from its question to its answer."""

import random
import re
from dataclasses import dataclass, field

from flashcards.deck import Card, Deck, printable
from flashcards.marking.verdict import FormulaMark, Verdict
from flashcards.memory.schedule import Memory, Rating

_GIVING_UP = re.compile(
    r"(?:(?:i|i'm|im|i've|i have|sorry|um+|hm+|honestly|really|absolutely)\W+)*"
    r"(?:no (?:idea|clue)|not (?:sure|a clue)|(?:do not|don'?t|can'?t|cannot) (?:know|remember|recall)(?: it| this)?"
    r"|dunno|idk|unsure|forg[eo]t(?:ten)?(?: it)?|give up|pass|skip|n/a)(?:\W+(?:sorry|at all))?\W*|[-?.…! ]*",
    re.IGNORECASE,
)


@dataclass
class Turn:
    card: Card
    memory: Memory | None
    typing: bool = False
    options: list[str] = field(default_factory=list)
    picked: int | None = None
    shown: int = 0  # parts of the answer
    typed: str = ""
    mark: FormulaMark | None = None
    gave_up: bool = False

    @property
    def is_revealed(self) -> bool:
        return self.shown >= len(self.card.parts)

    @property
    def chose_right(self) -> bool:
        return self.picked is not None and self.options[self.picked] == self.card.option

    @property
    def verdict(self) -> Verdict | None:
        return self.mark.verdict if self.mark else None

    @property
    def suggested(self) -> Rating | None:
        """The rating that Enter gives. An unreadable answer has none, as it may be right or wrong."""
        if self.gave_up or self.verdict == Verdict.WRONG:
            return Rating.AGAIN
        return None if self.verdict == Verdict.UNREADABLE else Rating.GOOD

    @property
    def leech_warning(self) -> str:
        if not (self.memory and self.memory.is_leech):
            return ""
        advice = " Working its exercise may help." if self.card.exercise else ""
        return f"Leech: forgotten {self.memory.lapses} times.{advice}"

    def reveal_next(self) -> None:
        self.typing = False
        self.shown += 1

    def submit(self, text: str) -> None:
        """Take a typed answer. An unreadable one leaves the card open; sent again unchanged, it is self-graded."""
        text = printable(text)
        is_the_answer = text.casefold() == self.card.back.casefold()  # on a language card, "pass" may be
        if _GIVING_UP.fullmatch(text.replace("’", "'")) and not is_the_answer:
            self.typed, self.mark, self.gave_up = "", None, True
            self.reveal_next()
            return
        is_repeat, self.typed, self.mark = text == self.typed, text, FormulaMark(Verdict.SELF_GRADE)
        if self.card.formula:
            from flashcards.marking.marker import mark

            self.mark = mark(self.card, text)
        if self.verdict != Verdict.UNREADABLE or is_repeat:
            self.typing, self.shown = False, len(self.card.parts)


def options_for(card: Card, deck: Deck, rng: random.Random) -> list[str]:
    """The right option and up to three wrong ones, shuffled. A card with none of its own borrows other answers."""
    others = rng.sample(deck.cards, min(60, len(deck.cards))) if not card.wrong else []
    others.sort(key=lambda other: other.topic != card.topic)
    borrowed = (other.option for other in others if other.question != card.question)
    options = list(dict.fromkeys([card.option, *card.wrong, *borrowed]))[:4]
    rng.shuffle(options)
    return options
