"""The decks that a student can open: the course's, their own, and any file."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from flashcards.deck import Card, Deck, printable, slug
from flashcards.errors import QuizError
from flashcards.library.bundled import BUNDLED, bundled_deck
from flashcards.library.files import from_file
from flashcards.memory.store import CardEdit, SavedDeck, Store

OWN_DECK = "mine"  # it takes the cards that are added while a course's deck is open


class Library:
    """`course` lists the course's decks, the default first: each is a bundled deck's name, or a file.

    `warn` is told whatever reading a file left out. The store is opened only once it is needed.
    """

    def __init__(self, store_path: Path, course: Sequence[str | Path], warn: Callable[[str], None]) -> None:
        self._store_path, self.warn = store_path, warn
        self.course = {deck if isinstance(deck, str) else slug(deck.stem): deck for deck in course}
        if len(self.course) < len(course):
            raise QuizError("Two of the course's decks have the same name. Rename one of their files.")
        if unknown := [deck for deck in course if isinstance(deck, str) and deck not in BUNDLED]:
            raise QuizError(f"The course's deck {unknown[0]!r} is neither a file nor one of: {', '.join(BUNDLED)}.")
        self._opened: dict[str, str] = {}  # from a deck's ID to the name or file that opened it
        self._course_ids = set(BUNDLED.values())

    @cached_property
    def store(self) -> Store:
        return Store(self._store_path)

    def close(self) -> None:
        if "store" in vars(self):
            self.store.close()

    @property
    def names(self) -> list[str]:
        """The name of each deck: the course's first. Where the student has used a name already, it has a prefix."""
        imported = self._imported
        return [*(f"course:{name}" if name in imported else name for name in self.course), *imported]

    @property
    def _imported(self) -> list[str]:
        return self.store.imported_decks() if self._store_path.exists() else []

    def open(self, name: str | None = None) -> Deck:
        """Return the deck in a file or of this name or, with no name, the course's first."""
        if name is None:
            if not self.course:
                own = f" Your own are: {', '.join(self._imported)}." if self._imported else ""
                raise QuizError(f"This course has no flashcards: its course.toml names no decks. Try --deck.{own}")
            name = f"course:{next(iter(self.course))}"
        deck = self._find(name)
        self._opened[deck.id] = name
        return deck

    def course_decks(self) -> list[Deck]:
        return [self.open(f"course:{name}") for name in self.course]

    def deck_with(self, card: str) -> Deck:
        """Return the first of the course's decks that has this card or exercise. A number is in the first deck."""
        decks = (self.open(f"course:{name}") for name in self.course)
        return next((deck for deck in decks if deck.named(card)), None) or self.open()

    def _find(self, name: str) -> Deck:
        if not name.startswith("course:") and Path(name).is_file():
            return self._with_edits(self._read(Path(name)))
        wanted = name.lower()
        if wanted in self._imported and (saved := self.store.saved_deck(wanted)):
            if saved.is_from_first_release and saved.deck.id not in self._opened and not saved.source.endswith(".toml"):
                self.warn(
                    f"An earlier version imported {wanted}, and may have misread it. To read it afresh and keep its "
                    f"history, run: bayeslings cards import {printable(saved.source)}"
                )
            return self._with_edits(saved.deck)
        wanted = wanted.removeprefix("course:")
        source = self.course.get(wanted, wanted)
        if isinstance(source, Path):
            deck = self._read(source)
            self._course_ids.add(deck.id)
            return deck
        if source in BUNDLED:
            return bundled_deck(source)
        raise QuizError(f"{name!r} is neither a file nor one of your decks ({', '.join(self.names) or 'none'}).")

    def _read(self, path: Path) -> Deck:
        saved = from_file(path, self.store, importing=False)
        if saved.deck.id not in self._opened:
            for note in saved.notes:
                self.warn(note)
        return saved.deck

    def import_file(self, path: Path) -> tuple[Deck, tuple[str, ...]]:
        """Keep a copy of a file's deck. Returns it, with notes on whatever was left out."""
        saved = from_file(path, self.store, importing=True)
        return self._with_edits(saved.deck), saved.notes

    def _with_edits(self, deck: Deck) -> Deck:
        """Apply what the student changed here. Where the file has changed the same card since, the file wins."""
        if not (edits := self.store.edits(deck.id)):
            return deck
        cards = [
            edits[card.id].card if card.id in edits and edits[card.id].base == card else card for card in deck.cards
        ]
        own = {card.id for card in deck.cards}
        added = [edit.card for edit in edits.values() if edit.base is None and edit.card.id not in own]
        return replace(deck, cards=(*cards, *added))

    def is_editable(self, deck: Deck) -> bool:
        return deck.id not in self._course_ids

    def reopen(self, deck: Deck) -> Deck:
        return self.open(self._opened.get(deck.id, deck.id))

    def add_card(self, deck: Deck | None, **text: str) -> tuple[Deck, Card]:
        """Add a card to one of the student's decks or, given none of theirs, to "mine". Returns that deck too."""
        from flashcards.library.identity import new_id

        card = _rewritten(Card(""), text)
        if deck is None or not self.is_editable(deck):
            saved = self.store.saved_deck(OWN_DECK) or SavedDeck(Deck((), OWN_DECK, "My cards"), "", imported=True)
            self.store.save_deck(saved._replace(imported=True))
            deck = self._with_edits(saved.deck)
        if any((other.question, other.back) == (card.question, card.back) for other in deck.cards):
            raise QuizError("The deck has that card already.")
        card = replace(card, id=new_id(card, {other.id for other in deck.cards}))
        self.store.save_edit(deck.id, CardEdit(card, base=None))
        return self.reopen(deck), card

    def edit_card(self, deck: Deck, card: Card, **text: str) -> Deck:
        """Change a card's text, and keep its history. Returns the deck as it now is."""
        if not self.is_editable(deck):
            raise QuizError("A course's cards can't be edited. You can add a card of your own, or suspend this one.")
        saved = self.store.saved_deck(deck.id)
        base = next((each for each in (saved.deck.cards if saved else ()) if each.id == card.id), None)
        self.store.save_edit(deck.id, CardEdit(_rewritten(card, text), base))
        return self.reopen(deck)


def exercises_with_cards(course: Sequence[str | Path] | None, exercises: Collection[str]) -> set[str]:
    """Return those of a course's exercises that a card is tied to. A broken deck is the quiz's to report."""
    cards: list[Card] = []
    for deck in BUNDLED if course is None else course:
        if isinstance(deck, str):
            cards += bundled_deck(deck).cards if deck in BUNDLED else ()
        elif deck.suffix.lower() == ".toml":  # no other format names an exercise
            from flashcards.formats.files import read_file

            with suppress(QuizError):
                cards += read_file(deck).cards
    return {card.exercise for card in cards if card.exercise in exercises}


def _rewritten(card: Card, text: dict[str, str]) -> Card:
    changes = {field: printable(value) for field, value in text.items()}
    if changes.get("answer", card.back) == card.back:
        changes.pop("answer", None)
    else:  # its steps, right option and formula were those of the old answer
        card = replace(card, steps=(), right="", formula=None)
    card = replace(card, **changes)
    if not card.question or not card.back:
        raise QuizError("A card needs both a question and an answer.")
    return card
