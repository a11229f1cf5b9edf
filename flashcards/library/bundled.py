"""The decks that come with Bayeslings."""

from collections.abc import Collection
from functools import cache
from pathlib import Path

import msgspec

from flashcards.deck import Deck

# Each deck's name, and the ID under which its history is kept. No file's deck can have a colon in its ID, so a
# student's own deck called "exam" keeps its own history.
BUNDLED = {"bayes": "bayes", "exam": "bayes:exam"}


@cache
def bundled_deck(name: str) -> Deck:
    deck = msgspec.toml.decode((Path(__file__).parent.parent / f"{name}.toml").read_bytes(), type=Deck)
    return msgspec.structs.replace(deck, id=BUNDLED[name])


def decks_tied_to(exercises: Collection[str]) -> list[str]:
    """Return the names of the bundled decks that have a card on one of these exercises."""
    return [name for name in BUNDLED if any(card.exercise in exercises for card in bundled_deck(name).cards)]
