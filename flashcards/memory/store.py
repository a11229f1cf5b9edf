"""The SQLite file that holds every answer, each card's schedule, settings and the student's own decks."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from flashcards.deck import Card, Deck
from flashcards.errors import QuizError
from flashcards.memory.schedule import Memory, Rating, review

_APPLICATION_ID = 0x42415945
# What each version of the format adds to the one before. A new file goes through them all, as an old one does the rest.
_MIGRATIONS = (
    (
        # No index: every start would have to check it, and only undo, the browser and weak cards would use it.
        # kind: learn (new or in learning steps), review, practice (which leaves the schedule alone), or reset
        """CREATE TABLE answers (id INTEGER PRIMARY KEY AUTOINCREMENT, deck TEXT NOT NULL, card TEXT NOT NULL,
            at REAL NOT NULL, day INTEGER NOT NULL, rating INTEGER NOT NULL, kind TEXT NOT NULL)""",
        """CREATE TABLE memories (deck TEXT, card TEXT, state INTEGER, step INTEGER, stability REAL, difficulty REAL,
            lapses INTEGER, first_day INTEGER, last_day INTEGER, due_day INTEGER, due_at REAL,
            PRIMARY KEY (deck, card)) WITHOUT ROWID""",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value)",
        """CREATE TABLE decks (id TEXT PRIMARY KEY, source TEXT NOT NULL, imported INTEGER NOT NULL,
            body BLOB NOT NULL)""",
        f"PRAGMA application_id = {_APPLICATION_ID}",
    ),
    (
        "CREATE TABLE suspensions (deck TEXT, card TEXT, suspended INTEGER NOT NULL, PRIMARY KEY (deck, card))",
        "CREATE TABLE edits (deck TEXT, card TEXT, body BLOB NOT NULL, PRIMARY KEY (deck, card))",
        "ALTER TABLE decks ADD COLUMN digest TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE decks ADD COLUMN notes TEXT NOT NULL DEFAULT ''",
    ),
)
SCHEMA_VERSION = len(_MIGRATIONS)


class SavedDeck(NamedTuple):
    deck: Deck
    source: str
    imported: bool  # or only opened with --deck, and kept so that edited cards can be recognised
    digest: str = ""  # of the file, as it was read
    notes: tuple[str, ...] = ()  # on what that reading left out

    @property
    def is_from_first_release(self) -> bool:
        """That release kept no digest, and misread many files."""
        return bool(self.source) and not self.digest


class CardEdit(NamedTuple):
    """A card as the student wrote it, and the card of the deck's file that it replaces, if there is one."""

    card: Card
    base: Card | None


def default_path() -> Path:
    from platformdirs import user_data_path

    return Path(os.environ.get("BAYESLINGS_DATA") or user_data_path("bayeslings", appauthor=False)) / "quiz.sqlite3"


class Store:
    """Each change is one transaction, on disk before the call returns."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._reporting():
            path.parent.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(path, timeout=15, isolation_level=None)
        try:
            with self._transaction():
                self._check_and_migrate()
        except QuizError:
            self.close()
            raise
        # A write-ahead log commits with one disk flush in place of four. The mode is kept in the file, so if
        # another quiz holds the lock just now, a later start sets it.
        with suppress(sqlite3.OperationalError):
            self._db.execute("PRAGMA journal_mode = WAL")

    def close(self) -> None:
        self._db.close()

    def _check_and_migrate(self) -> None:
        [(application, version)] = self._rows("SELECT * FROM pragma_application_id, pragma_user_version")
        # SQLite takes a one-byte file for an empty database.
        if not self._rows("SELECT 1 FROM sqlite_master") and self.path.stat().st_size == 0:
            version = 0
        elif application != _APPLICATION_ID:
            raise sqlite3.DatabaseError("it is not a quiz history")
        elif version > SCHEMA_VERSION:
            raise QuizError(f"A newer Bayeslings wrote {self.path} (format {version}). Upgrade Bayeslings to use it.")
        elif self._rows("PRAGMA quick_check(1)") != [("ok",)]:
            raise sqlite3.DatabaseError("it fails SQLite's check")
        for number, statements in enumerate(_MIGRATIONS[version:], version + 1):
            for statement in (*statements, f"PRAGMA user_version = {number}"):
                self._db.execute(statement)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.OperationalError, OSError) as error:
            raise QuizError(f"Can't use the quiz history at {self.path}: {error}.") from None
        except (sqlite3.DatabaseError, msgspec.DecodeError) as error:
            raise QuizError(
                f"The quiz history at {self.path} is damaged ({error}). It has been left as it is. "
                "Restore it from a backup, or move it aside to start afresh."
            ) from None

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._reporting(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._reporting():
            return self._db.execute(query, values).fetchall()

    def memories(self, deck: str) -> dict[str, Memory]:
        rows = self._rows(f"SELECT card, {', '.join(Memory._fields)} FROM memories WHERE deck = ?", deck)
        return {row[0]: Memory._make(row[1:]) for row in rows}

    def timetable(self, deck: str) -> list[tuple[str, int, int, int, int, float]]:
        """Each seen card's ID, state, first, last and due day, and due time: all that a day's queue needs.

        With 10,000 cards, reading these and not whole memories takes a tenth off the time to the first card.
        """
        return self._rows("SELECT card, state, first_day, last_day, due_day, due_at FROM memories WHERE deck = ?", deck)

    def memory(self, deck: str, card: str) -> Memory | None:
        rows = self._rows("SELECT * FROM memories WHERE deck = ? AND card = ?", deck, card)
        return Memory(*rows[0][2:]) if rows else None

    def record(self, deck: str, card: str, rating: Rating, at: float, day: int, *, practice: bool) -> int:
        """Save an answer and return its ID. The state is read under the lock, so another quiz's answers count."""
        with self._transaction():
            before = self.memory(deck, card)
            kind = "practice" if practice else "learn" if before is None or before.is_learning else "review"
            if not practice:
                self._remember(deck, card, review(before, rating, at, day))
            values = (deck, card, at, day, int(rating), kind)
            return self._db.execute("INSERT INTO answers VALUES (NULL, ?, ?, ?, ?, ?, ?)", values).lastrowid or 0

    def forget(self, deck: str, card: str, answer: int) -> None:
        """Remove one answer, and replay the card's others, which may include later ones from another quiz."""
        with self._transaction():
            self._db.execute("DELETE FROM answers WHERE id = ?", (answer,))
            memory = None
            query = "SELECT rating, at, day FROM answers WHERE deck = ? AND card = ? AND kind != 'practice' ORDER BY id"
            for rating, at, day in self._rows(query, deck, card):
                memory = review(memory, Rating(rating), at, day) if rating else None
            self._remember(deck, card, memory)

    def reset(self, deck: str, card: str, at: float, day: int) -> None:
        """Make a card new again. Its answers stay on record, followed by one with no rating."""
        with self._transaction():
            self._db.execute("INSERT INTO answers VALUES (NULL, ?, ?, ?, ?, 0, 'reset')", (deck, card, at, day))
            self._remember(deck, card, None)

    def answers(self, deck: str, card: str) -> list[tuple[float, int, str]]:
        """The time, rating and kind of each of a card's answers, the latest first."""
        return self._rows(
            "SELECT at, rating, kind FROM answers WHERE deck = ? AND card = ? ORDER BY id DESC", deck, card
        )

    def last_answered(self, deck: str, count: int, day: int) -> list[str]:
        """Those of the last few answers' cards that are in this deck and from this day, the latest last."""
        latest = "SELECT * FROM answers ORDER BY id DESC LIMIT ?"
        query = f"SELECT card FROM ({latest}) WHERE deck = ? AND day = ? AND rating ORDER BY id"
        return [card for (card,) in self._rows(query, count, deck, day)]

    def suspended(self, deck: Deck) -> set[str]:
        """The IDs of the cards that are not asked. The student's choice overrides the deck's."""
        chosen = dict(self._rows("SELECT card, suspended FROM suspensions WHERE deck = ?", deck.id))
        by_the_deck = {card.id for card in deck.cards if card.suspended}
        return {card for card in by_the_deck | chosen.keys() if chosen.get(card, True)}

    def suspend(self, deck: str, card: str, suspended: bool) -> None:
        self._rows("REPLACE INTO suspensions VALUES (?, ?, ?)", deck, card, suspended)

    def _remember(self, deck: str, card: str, memory: Memory | None) -> None:
        if memory is None:
            self._db.execute("DELETE FROM memories WHERE deck = ? AND card = ?", (deck, card))
        else:
            self._db.execute("REPLACE INTO memories VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", (deck, card, *memory))

    def missed_last_time(self, deck: str) -> set[str]:
        latest = "SELECT max(id) FROM answers WHERE deck = ? GROUP BY card"
        return {card for (card,) in self._rows(f"SELECT card FROM answers WHERE id IN ({latest}) AND rating = 1", deck)}

    def daily_counts(self, deck: str) -> list[tuple[int, int, int, int]]:
        """For each day with answers: the day, all answers, those to cards in review, and those of them recalled."""
        return self._rows(
            """SELECT day, count(*), sum(kind = 'review'), sum(kind = 'review' AND rating > 1)
               FROM answers WHERE deck = ? AND rating GROUP BY day""",
            deck,
        )

    def setting(self, name: str) -> Any:
        rows = self._rows("SELECT value FROM settings WHERE name = ?", name)
        return rows[0][0] if rows else None

    def change(self, name: str, value: int | str | None) -> None:
        self._rows("REPLACE INTO settings VALUES (?, ?)", name, value)

    def exam(self, deck: str, today: int) -> int | None:
        """The day of the deck's exam, unless it is over."""
        day: int | None = self.setting(f"exam:{deck}")
        return day if day is not None and day >= today else None

    def set_exam(self, deck: str, day: int | None) -> None:
        self.change(f"exam:{deck}", day)

    def imported_decks(self) -> list[str]:
        return [name for (name,) in self._rows("SELECT id FROM decks WHERE imported ORDER BY id")]

    def saved_deck(self, name: str) -> SavedDeck | None:
        return self._saved_deck("id = ?", name)

    def unchanged_deck(self, source: str, digest: str) -> SavedDeck | None:
        return self._saved_deck("source = ? AND digest = ?", source, digest)

    def _saved_deck(self, condition: str, *values: str) -> SavedDeck | None:
        query = f"SELECT body, source, imported, digest, notes FROM decks WHERE {condition}"
        for body, source, imported, digest, notes in self._rows(query, *values):
            with self._reporting():
                deck = msgspec.msgpack.decode(body, type=Deck)
            return SavedDeck(deck, source, bool(imported), digest, tuple(notes.splitlines()))
        return None

    def save_deck(self, saved: SavedDeck) -> None:
        values = (
            saved.source,
            saved.imported,
            msgspec.msgpack.encode(saved.deck),
            saved.digest,
            "\n".join(saved.notes),
        )
        self._rows("REPLACE INTO decks VALUES (?, ?, ?, ?, ?, ?)", saved.deck.id, *values)

    def edits(self, deck: str) -> dict[str, CardEdit]:
        """Each card that the student has added or changed, by its ID, the earliest first."""
        rows = self._rows("SELECT card, body FROM edits WHERE deck = ? ORDER BY rowid", deck)
        with self._reporting():
            return {card: msgspec.msgpack.decode(body, type=CardEdit) for card, body in rows}

    def save_edit(self, deck: str, edit: CardEdit) -> None:
        query = "INSERT INTO edits VALUES (?, ?, ?) ON CONFLICT (deck, card) DO UPDATE SET body = excluded.body"
        self._rows(query, deck, edit.card.id, msgspec.msgpack.encode(edit))
