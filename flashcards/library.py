"""Finds a deck by name or by file, and keeps each card attached to its history when the file is edited."""

import hashlib
from collections import Counter
from collections.abc import Callable
from itertools import count
from pathlib import Path

import msgspec
from msgspec.structs import replace

from flashcards.deck import Card, Deck, slug
from flashcards.errors import QuizError
from flashcards.memory.store import SavedDeck, Store

BUILT_IN = "bayes"


def built_in() -> Deck:
    return msgspec.toml.decode(Path(__file__).with_name("bayes.toml").read_bytes(), type=Deck)


def open_deck(name: str | None, store: Store) -> tuple[Deck, list[str]]:
    """The deck in a file, an imported deck or the built-in one, with notes on anything that reading left out."""
    if name is not None and Path(name).is_file():
        return from_file(Path(name), store, importing=False)
    if name is None or name.lower() == BUILT_IN:
        return built_in(), []
    if (saved := store.saved_deck(name.lower())) and saved.imported:
        return saved.deck, []
    known = ", ".join([BUILT_IN, *store.imported_decks()])
    raise QuizError(f"{name!r} is neither a file nor one of your decks ({known}).")


def from_file(path: Path, store: Store, *, importing: bool) -> tuple[Deck, list[str]]:
    from flashcards.formats.files import read_file

    reading, source = read_file(path), str(path.resolve())
    # An edited copy of the built-in deck shares its history, but an import never takes its name.
    may_be_built_in = reading.id == BUILT_IN and not importing
    stem = reading.id or slug(path.stem) or "deck"
    for name in (f"{stem}-{number}" if number > 1 else stem for number in count(1)):
        saved = store.saved_deck(name)
        if name == BUILT_IN and not may_be_built_in:
            continue
        if saved is None or reading.id or saved.source == source or _is_same_deck(saved.deck, reading.cards):
            break
    deck = Deck(_with_ids(reading.cards, saved.deck.cards if saved else ()), name, reading.title)
    for card in deck.cards:
        if card.formula:
            from flashcards.marking.marker import check_formula

            check_formula(card)
    latest = SavedDeck(deck, source, importing or bool(saved and saved.imported))
    if latest != saved:
        store.save_deck(latest)
    return deck, reading.notes


def _is_same_deck(old: Deck, cards: list[Card]) -> bool:
    """Two files called cards.csv are one deck, moved or edited, only if they share most of their questions."""
    questions = {card.question for card in old.cards}
    return 2 * sum(card.question in questions for card in cards) >= max(len(cards), len(old.cards))


def _with_ids(cards: list[Card], before: tuple[Card, ...]) -> tuple[Card, ...]:
    """Give each card without an ID that of the card which it used to be, or else a new one."""
    repeats = Counter(card.id for card in cards)
    ids = {at: card.id for at, card in enumerate(cards) if card.id and repeats[card.id] == 1}
    taken = set(ids.values())
    likenesses: list[Callable[[Card], object]] = [
        lambda card: (card.question, card.back),
        lambda card: card.question,
        lambda card: card.back if len(card.back) > 8 else object(),  # many cards share an answer such as "True"
    ]
    for likeness in likenesses:
        unclaimed = {likeness(card): card.id for card in before if card.id not in taken}
        for at, card in enumerate(cards):
            if at not in ids and (name := unclaimed.pop(likeness(card), None)):
                ids[at] = name
                taken.add(name)
    places = {card.id: at for at, card in enumerate(before)}
    for at, card in enumerate(cards):
        if at not in ids:
            place = places.get(ids[at - 1], len(before)) + 1 if at else 0
            old = before[place] if place < len(before) and before[place].id not in taken else None
            ids[at] = old.id if old and _is_rewording(old, card) else _new_id(card, taken)
            taken.add(ids[at])
    return tuple(replace(card, id=ids[at]) for at, card in enumerate(cards))


def _is_rewording(old: Card, new: Card) -> bool:
    from difflib import SequenceMatcher

    sides = ((old.question, new.question), (old.back, new.back))
    return all(SequenceMatcher(None, a[:300], b[:300], autojunk=False).ratio() >= 0.6 for a, b in sides)


def _new_id(card: Card, taken: set[str]) -> str:
    names = (
        hashlib.sha256(f"{attempt}\n{card.question}\n{card.back}".encode()).hexdigest()[:12] for attempt in count()
    )
    return next(name for name in names if name not in taken)
