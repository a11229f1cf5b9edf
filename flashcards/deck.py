"""Cards and decks, laid out as in a deck's TOML file."""

import re

from msgspec import Struct, field

from flashcards.errors import QuizError

DECK_VERSION = 1
_CONTROLS = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ud800-\udfff]"
)


class Formula(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What the marker needs to judge a typed answer by its meaning. docs/quiz.md explains each field."""

    answer: str
    variables: dict[str, tuple[int | float, int | float]]
    subject: str = ""
    quantity: str = ""
    of: tuple[str, ...] = ()
    proportional: bool = False
    vectors: tuple[str, ...] = ()
    sum_to_one: bool = False
    limits: dict[str, tuple[float, float]] = field(default_factory=dict)
    define: dict[str, str] = field(default_factory=dict)
    spellings: dict[str, tuple[str, ...]] = field(default_factory=dict)


class Card(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A card's text is kept as it was written, TeX included, and is set only to be shown."""

    question: str
    id: str = ""
    answer: str = ""
    steps: tuple[str, ...] = ()
    topic: str = ""
    ideas: tuple[str, ...] = ()
    right: str = ""
    wrong: tuple[str, ...] = ()
    why: str = ""
    exercise: str = ""
    suspended: bool = False  # to begin with; the student may decide otherwise
    gives_away: tuple[str, ...] = ()  # the IDs of cards whose answers this one shows
    formula: Formula | None = None

    @property
    def parts(self) -> list[str]:
        """The answer in the pieces that are revealed one at a time."""
        steps = [f"{number}. {step}" for number, step in enumerate(self.steps, 1)]
        return [*steps, self.answer] if self.answer else steps

    @property
    def back(self) -> str:
        return "\n".join(self.parts) if self.steps else self.answer

    @property
    def option(self) -> str:
        """The right option of a multiple choice, worded like the wrong ones so that it doesn't stand out."""
        return self.right or self.back


class Deck(Struct, frozen=True, forbid_unknown_fields=True):
    cards: tuple[Card, ...] = field(default=(), name="card")
    id: str = ""
    title: str = ""
    version: int = DECK_VERSION

    @property
    def topics(self) -> list[str]:
        return list(dict.fromkeys(card.topic for card in self.cards if card.topic))

    def named(self, name: str) -> list[Card]:
        """The card with this ID, or the cards on this exercise, or the card with this number counting from 1."""
        wanted = name.strip().casefold()
        by_id = [card for card in self.cards if wanted and wanted == card.id.casefold()]
        if found := by_id or [card for card in self.cards if wanted and wanted == card.exercise.casefold()]:
            return found
        number = re.fullmatch(r"(?:card[ _-]?)?([0-9]{1,9})", wanted)
        return [self.cards[int(number[1]) - 1]] if number and 1 <= int(number[1]) <= len(self.cards) else []

    def find_all(self, name: str) -> list[Card]:
        if found := self.named(name):
            return found
        raise QuizError(f"There is no card {name!r}. Give a number from 1 to {len(self.cards)}, or a card's ID.")

    def find(self, name: str) -> Card:
        return self.find_all(name)[0]


def topics_like(name: str, topics: list[str]) -> list[str]:
    """The topic of this name, or else every topic that contains it. Case and punctuation don't matter."""
    wanted = slug(name)
    exact = [topic for topic in topics if slug(topic) == wanted]
    if found := exact or [topic for topic in topics if wanted and wanted in slug(topic)]:
        return found
    raise QuizError(f"No topic matches {name!r}. The topics are: {', '.join(topics[:30]) or 'none'}.")


def slug(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", name.casefold()))


def printable(text: str) -> str:
    """The text without characters that a terminal would obey instead of showing."""
    return _CONTROLS.sub("", text).replace("\t", " ").replace("\xa0", " ").strip()
