"""`bayeslings quiz`: study the flashcards."""

import gc
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

import click

from flashcards.errors import QuizError
from flashcards.study.plan import NEW_PER_DAY, SECONDS_PER_QUESTION, TEST_SIZE, Mode, Plan
from grader.errors import UserError

if TYPE_CHECKING:
    from flashcards.deck import Deck
    from flashcards.memory.store import Store
    from flashcards.study.session import Session

deck_option = click.option(
    "--deck",
    "deck_name",
    metavar="FILE",
    help="Another deck: a TOML, text, CSV, TSV or .apkg file, or an imported deck.",
)


@contextmanager
def as_user_errors() -> Iterator[None]:
    try:
        yield
    except QuizError as error:
        raise UserError(str(error)) from None


@contextmanager
def history() -> Iterator["Store"]:
    from flashcards.memory.store import Store, default_path

    with as_user_errors(), closing(Store(default_path())) as store:
        yield store


def load_deck(name: str | None, store: "Store") -> tuple["Deck", list[str]]:
    from flashcards.library import open_deck

    deck, notes = open_deck(name, store)
    for note in notes:
        click.echo(note, err=True)
    return deck, notes


@click.command("quiz")
@click.option(
    "--mode",
    type=click.Choice([mode.value for mode in Mode], case_sensitive=False),
    default=Mode.MIXED.value,
    help="mixed (the default) has you type formulas and recall the rest; choice is multiple choice; test is timed.",
)
@click.option("--topic", "topics", metavar="NAME", multiple=True, help="Only this topic. Part of its name will do.")
@click.option("--weak", is_flag=True, help="Only your weak cards, due or not.")
@click.option("--card", "cards", metavar="N", multiple=True, help="Only this card, due or not: 17 or card_17.")
@click.option("--cram", is_flag=True, help="Go through every card, and leave the schedule alone.")
@click.option("--exam", metavar="DATE", help="Bring every card back before YYYY-MM-DD. Remembered; 'none' clears it.")
@click.option(
    "--new", type=click.IntRange(0), default=NEW_PER_DAY, show_default=True, metavar="N", help="New cards a day."
)
@click.option("--size", type=click.IntRange(1), metavar="N", help=f"Cards in a test ({TEST_SIZE}), a choice or a cram.")
@click.option(
    "--minutes",
    type=click.FloatRange(0, 1440, min_open=True),
    metavar="N",
    help=f"A test's time limit ({SECONDS_PER_QUESTION} seconds a question).",
)
@click.option("--seed", type=int, metavar="N", help="Shuffle the same way each time.")
@deck_option
@click.option("--plain", is_flag=True, help="Line by line, for screen readers. The default in a pipe.")
def command(
    mode: str,
    topics: tuple[str, ...],
    weak: bool,
    cards: tuple[str, ...],
    cram: bool,
    exam: str | None,
    new: int,
    size: int | None,
    minutes: float | None,
    seed: int | None,
    deck_name: str | None,
    plain: bool,
) -> None:
    """Study the flashcards, on a schedule that follows your memory."""
    gc.set_threshold(100_000)  # start-up makes many objects and little garbage
    from flashcards.memory.clock import local_now, parse_exam
    from flashcards.study.session import Session

    if minutes is not None and (mode != Mode.TEST or not minutes > 0):
        raise UserError("--minutes is a mock test's time limit: give a positive number, with --mode test.")
    if size and not Plan(Mode(mode), cram).is_practice:
        raise UserError("--size goes with --mode test, --mode choice or --cram. To see fewer new cards, use --new.")
    if cards and (topics or weak):
        raise UserError("--card names its cards itself, so it can't go with --topic or --weak.")
    with history() as store:
        deck, notes = load_deck(deck_name, store)
        topics = tuple(dict.fromkeys(topic for name in topics for topic in deck.topics_like(name)))
        cards = tuple(deck.find(name).id for name in cards)
        if exam is not None:
            store.set_exam(deck.id, parse_exam(exam, local_now()))
        session = Session(deck, store, Plan(Mode(mode), cram, topics, weak, cards, new, size, minutes, seed))
        if plain or not (sys.stdin.isatty() and sys.stdout.isatty()):
            from flashcards.plain import run_plain

            run_plain(session)
        else:
            _run_app(session, notes)


def _run_app(session: "Session", notes: list[str]) -> None:
    from flashcards.screens.app import QuizApp

    app = QuizApp(session, notes)
    app.run()
    if app.study.session.answers:
        click.echo(" ".join(app.study.session.summary()))
    sys.exit(app.return_code)
