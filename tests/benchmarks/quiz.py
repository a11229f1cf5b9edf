"""Times the quiz through a real terminal (POSIX only). Run: python tests/benchmarks/quiz.py

Targets: the first card within 1.5 times an empty Textual app's first frame, and under 30 ms from a key to the next
card, with a large deck and history as with a small one.
"""

import fcntl
import os
import pty
import random
import resource
import select
import sqlite3
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
from contextlib import closing, contextmanager
from pathlib import Path

from flashcards.library.files import from_file
from flashcards.memory.clock import local_now, study_day
from flashcards.memory.store import Store

STARTS, KEYS = 9, 30
QUIZ = [sys.executable, "-m", "grader", "quiz", "--mode", "recall", "--new", "50"]
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("Reveal")
Empty().run()
"""


@contextmanager
def terminal(command, data):
    """Start a command on an 80×24 terminal. Yields a function that sends a key and times the wait for some text."""
    screen, child = pty.openpty()
    fcntl.ioctl(child, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
    env = os.environ | {"BAYESLINGS_DATA": str(data), "TERM": "xterm-256color"}
    process = subprocess.Popen(command, stdin=child, stdout=child, stderr=child, env=env)

    def wait(text, key=b"", rest=0.0):
        while rest and select.select([screen], [], [], rest)[0]:
            os.read(screen, 1 << 16)
        start, seen = time.perf_counter(), b""
        os.write(screen, key)
        while text not in seen:
            if not select.select([screen], [], [], 20)[0]:
                raise TimeoutError(seen[-500:])
            seen += os.read(screen, 1 << 16)
        return (time.perf_counter() - start) * 1000

    try:
        yield wait
    finally:
        process.kill()
        process.wait()
        os.close(screen)
        os.close(child)


def children_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (usage.ru_utime + usage.ru_stime) * 1000


def make_history(data, cards, answers):
    """An imported deck in which every card is in review, and half of them are due."""
    data.mkdir()
    source, rng, today = data / "deck.csv", random.Random(1), study_day(local_now())
    source.write_text("".join(f"What is fact number {n}?,It is the answer to number {n}.\n" for n in range(cards)))
    with closing(Store(data / "quiz.sqlite3")) as store:
        deck = from_file(source, store, importing=True).deck
    with closing(sqlite3.connect(data / "quiz.sqlite3")) as db, db:
        days = sorted(today - rng.randint(1, 400) for _ in range(answers))
        rows = ((rng.choice(deck.cards).id, day * 86400.0, day, rng.choice((1, 3, 3, 3, 4))) for day in days)
        db.executemany("INSERT INTO answers VALUES (NULL, 'deck', ?, ?, ?, ?, 'review')", rows)
        states = ((card.id, today - 400, today - 20, today + rng.randint(-9, 10)) for card in deck.cards)
        db.executemany("INSERT INTO memories VALUES ('deck', ?, 2, NULL, 20.0, 5.0, 0, ?, ?, ?, 0)", states)


def main():
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        make_history(root / "small", 100, 500)
        make_history(root / "large", 10_000, 200_000)
        runs = {
            "empty Textual app": ([sys.executable, "-c", EMPTY_APP], root),
            "built-in deck": (QUIZ, root / "new"),
            "exam deck, with maths": ([*QUIZ, "--deck", "exam"], root / "new"),
            "100 cards, 500 answers": ([*QUIZ, "--deck", "deck"], root / "small"),
            "10,000 cards, 200,000 answers": ([*QUIZ, "--deck", "deck"], root / "large"),
            "the same, from its file": ([*QUIZ, "--deck", str(root / "large" / "deck.csv")], root / "large"),
        }
        starts = {name: [] for name in runs}
        for _ in range(STARTS):
            for name, run in runs.items():
                before = children_cpu()
                with terminal(*run) as wait:
                    elapsed = wait(b"Reveal")
                starts[name].append((elapsed, children_cpu() - before))
        print(f"First frame, best of {STARTS} (target: 1.5 times the empty app's)")
        best = {name: [min(column) for column in zip(*times, strict=True)] for name, times in starts.items()}
        empty, empty_cpu = best["empty Textual app"]
        for name, (elapsed, cpu) in best.items():
            print(f"  {name:32}{elapsed:6.0f} ms {elapsed / empty:5.2f}×   CPU {cpu:4.0f} ms {cpu / empty_cpu:5.2f}×")

        print(f"Key to next card, {KEYS} cards (target: 30 ms)")
        for name, run in list(runs.items())[3:5]:
            with terminal(*run) as wait:
                wait(b"Reveal")
                times = []
                for _ in range(KEYS):
                    wait(b"Rate", b" ", rest=0.15)
                    times.append(wait(b"Reveal", b"4", rest=0.15))
                stats = wait(b"Mastery", b"s", rest=0.15)
            print(
                f"  {name:32}{statistics.median(times):6.1f} ms median, {max(times):.0f} at worst; stats {stats:.0f} ms"
            )


if __name__ == "__main__":
    main()
