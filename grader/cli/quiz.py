"""`bayeslings quiz`: study the flashcards."""

import gc
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from flashcards.errors import QuizError
from flashcards.study.plan import NEW_PER_DAY, SECONDS_PER_QUESTION, TEST_SIZE, Mode, Plan
from grader.errors import UserError

if TYPE_CHECKING:
    from flashcards.library.library import Library
    from flashcards.study.session import Session

DECK_HELP = "A deck's name, or a file: TOML, Markdown, text, CSV, TSV or .apkg."
# The course is opened by the command, not by the option, so that --help and a typo stay quick.
course_folder_option = click.option(
    "--course",
    "course_folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    envvar="BAYESLINGS_COURSE",
    help="Use the decks of the course in this folder, not of the one that is installed.",
)


@contextmanager
def open_library(course_folder: Path | None) -> Iterator["Library"]:
    """Open the course's decks and the student's own, and report what goes wrong with them as the user's to mend."""
    from flashcards.library.bundled import decks_tied_to
    from flashcards.library.library import Library
    from flashcards.memory.store import default_path
    from grader.course.course import Course

    course = Course.open(course_folder)
    decks = decks_tied_to(course.units) if course.decks is None else course.decks
    try:
        with closing(Library(default_path(), decks, warn=lambda note: click.echo(note, err=True))) as library:
            yield library
    except QuizError as error:
        raise UserError(str(error)) from None


def has_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


@click.command("quiz")
@click.option(
    "--mode",
    type=click.Choice([mode.value for mode in Mode], case_sensitive=False),
    default=Mode.MIXED.value,
    help="mixed (the default) has you type formulas and recall the rest; choice is multiple choice; test is timed.",
)
@click.option("--topic", "topics", metavar="NAME", multiple=True, help="Only this topic. Part of its name will do.")
@click.option("--weak", is_flag=True, help="Only your weak cards, due or not.")
@click.option(
    "--card",
    "cards",
    metavar="N",
    multiple=True,
    help="Only this card, due or not: 17, card_17, or exam_2b for an exercise's cards.",
)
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
@click.option("--deck", "deck_names", metavar="DECK", multiple=True, help=f"{DECK_HELP} A test may have several.")
@course_folder_option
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
    deck_names: tuple[str, ...],
    course_folder: Path | None,
    plain: bool,
) -> None:
    """Study the flashcards, on a schedule that follows your memory."""
    gc.set_threshold(100_000)  # start-up makes many objects and little garbage
    from flashcards.deck import topics_like
    from flashcards.memory.clock import local_now, parse_exam
    from flashcards.study.session import Session

    if minutes is not None and (mode != Mode.TEST or not minutes > 0):
        raise UserError("--minutes is a mock test's time limit: give a positive number, with --mode test.")
    if size and not Plan(Mode(mode), cram).is_practice:
        raise UserError("--size goes with --mode test, --mode choice or --cram. To see fewer new cards, use --new.")
    if cards and (topics or weak):
        raise UserError("--card names its cards itself, so it can't go with --topic or --weak.")
    with open_library(course_folder) as library:
        notes: list[str] = []
        if not (plain := plain or not has_a_terminal()):
            library.warn = notes.append
        named = {deck.id: deck for deck in map(library.open, deck_names)}
        deck, *more_decks = decks = list(named.values()) or [library.deck_with(cards[0]) if cards else library.open()]
        known_topics = [topic for each in decks for topic in each.topics] if topics else []
        topics = tuple(dict.fromkeys(topic for name in topics for topic in topics_like(name, known_topics)))
        cards = tuple(card.id for name in cards for card in deck.find_all(name))
        if exam is not None:
            library.store.set_exam(deck.id, parse_exam(exam, local_now()))
        plan = Plan(Mode(mode), cram, topics, weak, cards, new, size, minutes, seed)
        session = Session(deck, library.store, plan, more_decks=more_decks)
        if plain:
            from flashcards.plain import run_plain

            run_plain(session)
        else:
            run_app(session, library, notes)


def run_app(session: "Session", library: "Library", notes: list[str], browse: str | None = None) -> None:
    from flashcards.screens.app import QuizApp

    app = QuizApp(session, library, notes, browse)
    app.run()
    if app.study.session.answers:
        click.echo(" ".join(app.study.session.summary()))
    sys.exit(app.return_code)
