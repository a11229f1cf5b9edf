"""Decks that live in files. Each is saved in the store as it was last read, to recognise its cards by."""

from contextlib import suppress
from itertools import count
from pathlib import Path

from flashcards.deck import Card, Deck, slug
from flashcards.library.bundled import BUNDLED
from flashcards.memory.store import SavedDeck, Store

_READER = 3  # raise this when a file would be read differently, so that no earlier reading is reused


def from_file(path: Path, store: Store, *, importing: bool) -> SavedDeck:
    """Return the file's deck. A file that has not changed is not read again, which with 10,000 cards saves seconds."""
    source, digest = str(path.resolve()), _digest(path)
    if not importing and digest and (saved := store.unchanged_deck(source, digest)):
        return saved
    from flashcards.formats.files import read_file
    from flashcards.library.identity import with_ids

    reading = read_file(path)
    stem = reading.id or slug(path.stem) or "deck"
    for name in (f"{stem}-{number}" if number > 1 else stem for number in count(1)):
        saved = store.saved_deck(name)
        # An edited copy of the first bundled deck shares its history, but no new import takes a bundled deck's name.
        is_reserved = (
            (importing or not reading.id) if name == "bayes" else (name in BUNDLED and importing and not saved)
        )
        if not is_reserved and (saved is None or reading.id or _is_earlier_reading(saved, source, reading.cards)):
            break
    deck = Deck(with_ids(reading.cards, saved.deck.cards if saved else ()), name, reading.title)
    for card in deck.cards:
        if card.formula:
            from flashcards.marking.marker import check_formula

            check_formula(card)
    latest = SavedDeck(deck, source, importing or bool(saved and saved.imported), digest, tuple(reading.notes))
    store.save_deck(latest)
    return latest


def _is_earlier_reading(saved: SavedDeck, source: str, cards: list[Card]) -> bool:
    """Whether a saved deck came from this file, which may since have been moved or edited."""
    from flashcards.library.identity import is_misreading_of, is_same_deck

    if saved.source == source or is_same_deck(saved.deck.cards, cards):
        return True
    return saved.is_from_first_release and is_misreading_of(saved.deck.cards, cards)


def _digest(path: Path) -> str:
    import hashlib

    with suppress(OSError), path.open("rb") as file:  # reading the deck reports the error
        return f"{_READER}:{hashlib.file_digest(file, 'sha256').hexdigest()}"
    return ""
