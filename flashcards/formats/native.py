"""Our own format: TOML with one [[card]] table for each card."""

import tomllib
from typing import Any

import msgspec

from flashcards.deck import DECK_VERSION, Deck, printable, slug
from flashcards.errors import QuizError
from flashcards.formats.reading import DeckReading


def read_native(text: str) -> DeckReading:
    try:
        data = _tidy(tomllib.loads(text))
        if isinstance(version := data.get("version"), int) and version > DECK_VERSION:
            raise QuizError(f"It is in a newer deck format ({version}). Upgrade Bayeslings to read it.")
        deck = msgspec.convert(data, Deck)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError, RecursionError) as error:
        raise QuizError(f"It is not a valid deck: {printable(str(error))}.") from None
    reading, ids = DeckReading(slug(deck.id), deck.title), set()
    for number, card in enumerate(deck.cards, 1):
        if card.id in ids:
            raise QuizError(f"Two cards have the id {card.id!r}. Give card {number} an id of its own.")
        if card.id:
            ids.add(card.id)
        if card.question and card.back:
            reading.cards.append(card)
        else:
            reading.drop(f"card {number}", "no answer" if card.question else "no question")
    return reading


def _tidy(value: Any, key: str = "") -> Any:
    """Make all text printable, and take a number for text where a person would write one: id = 7, answer = 42."""
    if isinstance(value, dict):
        return {printable(name): _tidy(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_tidy(item, key) for item in value]
    if isinstance(value, str) or (type(value) in (int, float) and key in ("id", "answer", "right", "wrong")):
        return printable(str(value))
    return value
