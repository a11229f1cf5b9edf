"""The SQLite file that holds every answer, each card's schedule, settings and imported decks."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from flashcards.deck import Deck
from flashcards.errors import QuizError
from flashcards.memory.schedule import Memory, Rating, review

SCHEMA_VERSION = 1
_APPLICATION_ID = 0x42415945
_SCHEMA = (
    # No index: every start would have to check it, and only undo and the search for weak cards would use it.
    # kind: learn (new or in learning steps), review, or practice (which leaves the schedule alone)
    """CREATE TABLE answers (id INTEGER PRIMARY KEY AUTOINCREMENT, deck TEXT NOT NULL, card TEXT NOT NULL,
        at REAL NOT NULL, day INTEGER NOT NULL, rating INTEGER NOT NULL, kind TEXT NOT NULL)""",
    """CREATE TABLE memories (deck TEXT, card TEXT, state INTEGER, step INTEGER, stability REAL, difficulty REAL,
        lapses INTEGER, first_day INTEGER, last_day INTEGER, due_day INTEGER, due_at REAL,
        PRIMARY KEY (deck, card)) WITHOUT ROWID""",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value)",
    "CREATE TABLE decks (id TEXT PRIMARY KEY, source TEXT NOT NULL, imported INTEGER NOT NULL, body BLOB NOT NULL)",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {SCHEMA_VERSION}",
)


class SavedDeck(NamedTuple):
    deck: Deck
    source: str
    imported: bool  # or only opened with --deck, and kept so that edited cards can be recognised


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
                self._check_or_create()
        except QuizError:
            self.close()
            raise
        # A write-ahead log commits with one disk flush in place of four. The mode is kept in the file, so if
        # another quiz holds the lock just now, a later start sets it.
        with suppress(sqlite3.OperationalError):
            self._db.execute("PRAGMA journal_mode = WAL")

    def close(self) -> None:
        self._db.close()

    def _check_or_create(self) -> None:
        [(application, version)] = self._rows("SELECT * FROM pragma_application_id, pragma_user_version")
        # SQLite takes a one-byte file for an empty database.
        if not self._rows("SELECT 1 FROM sqlite_master") and self.path.stat().st_size == 0:
            for statement in _SCHEMA:
                self._db.execute(statement)
        elif application != _APPLICATION_ID:
            raise sqlite3.DatabaseError("it is not a quiz history")
        elif version > SCHEMA_VERSION:
            raise QuizError(f"A newer Bayeslings wrote {self.path} (format {version}). Upgrade Bayeslings to use it.")
        elif self._rows("PRAGMA quick_check(1)") != [("ok",)]:
            raise sqlite3.DatabaseError("it fails SQLite's check")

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
                memory = review(memory, Rating(rating), at, day)
            self._remember(deck, card, memory)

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
               FROM answers WHERE deck = ? GROUP BY day""",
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
        for source, imported, body in self._rows("SELECT source, imported, body FROM decks WHERE id = ?", name):
            with self._reporting():
                return SavedDeck(msgspec.msgpack.decode(body, type=Deck), source, bool(imported))
        return None

    def save_deck(self, saved: SavedDeck) -> None:
        body = msgspec.msgpack.encode(saved.deck)
        self._rows("REPLACE INTO decks VALUES (?, ?, ?, ?)", saved.deck.id, saved.source, saved.imported, body)
