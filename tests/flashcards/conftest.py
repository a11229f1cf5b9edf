import subprocess
import sys
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from flashcards.library.bundled import BUNDLED, bundled_deck
from flashcards.library.library import Library
from flashcards.memory.schedule import Rating
from flashcards.study.plan import Plan
from flashcards.study.session import Session


class Clock:
    """A clock that stands still, in a zone with daylight saving, until a test moves it."""

    def __init__(self):
        self.set("2031-03-03 10:00")

    def set(self, wall_time, zone="Europe/London"):
        self.now = datetime.fromisoformat(wall_time).replace(tzinfo=ZoneInfo(zone))

    def wait(self, **span):
        self.now = (self.now.astimezone(UTC) + timedelta(**span)).astimezone(self.now.tzinfo)

    def __call__(self):
        return self.now


@pytest.fixture(autouse=True)
def history(tmp_path, monkeypatch):
    """The path of this test's own store."""
    monkeypatch.setenv("BAYESLINGS_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    monkeypatch.delenv("NO_COLOR", raising=False)
    return tmp_path / "data" / "quiz.sqlite3"


@pytest.fixture(scope="session")
def deck():
    return bundled_deck("bayes")


@pytest.fixture
def library(history):
    library = Library(history, list(BUNDLED), warn=print)
    yield library
    library.close()


@pytest.fixture
def store(library):
    return library.store


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True, parents=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def sit(deck, store, clock):
    return lambda deck=deck, **plan: Session(deck, store, Plan(seed=1, **plan), clock)


@pytest.fixture
def weeks_of_study(sit, clock):
    """Six weeks in which the student skips some days and keeps forgetting card 25."""
    for day in range(42):
        session = sit(new_per_day=1 if day > 6 else 2) if day % 7 != 5 and day != 17 else None
        while session and (turn := session.turn):
            in_review = turn.memory and not turn.memory.is_learning
            forgets = in_review and (turn.card.id == "card_25" or (day + len(session.answers)) % 11 == 0)
            session.rate(Rating.AGAIN if forgets else Rating.GOOD)
            clock.wait(seconds=20)
        clock.wait(days=1)


@pytest.fixture
def run(tmp_path):
    def run(*arguments, lines=(), status=0):
        command = [sys.executable, "-m", "grader", *map(str, arguments)]
        typed = "".join(f"{line}\n" for line in lines)
        done = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", cwd=tmp_path, timeout=60)
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done.stdout + done.stderr

    return run
