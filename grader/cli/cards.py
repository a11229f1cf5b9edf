"""`bayeslings cards`: mark one answer, browse and change cards, show statistics, and move decks in and out."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.cli.quiz import DECK_HELP, course_folder_option, has_a_terminal, open_library, run_app
from grader.errors import UserError
from grader.text import counted

if TYPE_CHECKING:
    from flashcards.deck import Card, Deck
    from flashcards.library.library import Library

card_argument = click.argument("card", metavar="N")
# An answer such as -log(theta) is no option, and its h must not be taken for -h.
_TAKES_ANY_TEXT = {"ignore_unknown_options": True, "help_option_names": ["--help"]}


def deck_options(function: Callable[..., Any]) -> Callable[..., Any]:
    return click.option("--deck", "deck_name", metavar="DECK", help=DECK_HELP)(course_folder_option(function))


@contextmanager
def _open_card(
    card: str, deck_name: str | None, course_folder: Path | None
) -> Iterator[tuple["Library", "Deck", "Card"]]:
    with open_library(course_folder) as library:
        deck = library.open(deck_name) if deck_name else library.deck_with(card)
        yield library, deck, deck.find(card)


def _today() -> int:
    from flashcards.memory.clock import local_now, study_day

    return study_day(local_now())


@click.group("cards")
def command() -> None:
    """Browse and change flashcards, mark an answer, see your statistics, import or export a deck."""


@command.command(context_settings=_TAKES_ANY_TEXT)
@card_argument
@click.argument("answer", nargs=-1, required=True, type=click.UNPROCESSED)
@deck_options
def mark(card: str, answer: tuple[str, ...], deck_name: str | None, course_folder: Path | None) -> None:
    """Mark ANSWER to card N, without recording it.

    The first word printed is right, wrong or unreadable or, for a card in prose, self-grade.
    """
    from flashcards.deck import printable
    from flashcards.marking.marker import mark as mark_answer
    from flashcards.maths.prose import typeset

    with _open_card(card, deck_name, course_folder) as (_, _, found):
        verdict, reading, reason = mark_answer(found, printable(" ".join(answer)))
    click.echo("  ".join(filter(None, (verdict, reading and f"(read as {reading})", reason))))
    if found.formula is None:
        click.echo("\n".join(map(typeset, [found.back, *(f"[ ] {idea}" for idea in found.ideas)])))


@command.command()
@click.argument("words", nargs=-1)
@deck_options
@click.option("--plain", is_flag=True, help="Only list the cards. The default in a pipe.")
def browse(words: tuple[str, ...], deck_name: str | None, course_folder: Path | None, plain: bool) -> None:
    """Open the card browser, on the cards that have all of WORDS.

    is:new, is:learning, is:due, is:suspended and is:leech ask for a state.
    """
    from flashcards.maths.prose import typeset
    from flashcards.study.catalogue import Catalogue
    from flashcards.study.plan import Plan
    from flashcards.study.session import Session

    with open_library(course_folder) as library:
        deck, query = library.open(deck_name), " ".join(words)
        if not plain and has_a_terminal():
            run_app(Session(deck, library.store, Plan()), library, [], browse=query)
        catalogue = Catalogue(deck, library.store, _today())
        rows = [
            f"{catalogue.numbers[card.id]:>4}  {catalogue.state(card):10}  {' '.join(typeset(card.question).split())}"
            for card in catalogue.search(query)
        ]
        click.echo("\n".join(rows) or "No card matches.")


@command.command()
@card_argument
@deck_options
def show(card: str, deck_name: str | None, course_folder: Path | None) -> None:
    """Show card N, with its history."""
    from flashcards.maths.prose import typeset
    from flashcards.study.catalogue import Catalogue

    with _open_card(card, deck_name, course_folder) as (library, deck, found):
        history = Catalogue(deck, library.store, _today()).history(found)
    click.echo("\n".join([f"Question: {typeset(found.question)}", f"Answer: {typeset(found.back)}", *history]))


@command.command()
@card_argument
@deck_options
@click.option("--undo", is_flag=True, help="Have the card asked again.")
def suspend(card: str, deck_name: str | None, course_folder: Path | None, undo: bool) -> None:
    """Stop card N from being asked. It keeps its schedule."""
    with _open_card(card, deck_name, course_folder) as (library, deck, found):
        library.store.suspend(deck.id, found.id, not undo)
    click.echo(f"Card {card} will be asked again." if undo else f"Card {card} is suspended.")


@command.command()
@card_argument
@deck_options
def reset(card: str, deck_name: str | None, course_folder: Path | None) -> None:
    """Make card N new again. Its past answers stay on record."""
    from flashcards.memory.clock import local_now

    with _open_card(card, deck_name, course_folder) as (library, deck, found):
        library.store.reset(deck.id, found.id, local_now().timestamp(), _today())
    click.echo(f"Card {card} is new again.")


@command.command(context_settings=_TAKES_ANY_TEXT)
@click.argument("question")
@click.argument("answer")
@click.option("--topic", default="", metavar="TEXT")
@click.option("--why", default="", metavar="TEXT", help="An explanation, shown after the answer.")
@deck_options
def add(deck_name: str | None, course_folder: Path | None, **text: str) -> None:
    """Add a card to one of your own decks: by default, to the deck called mine."""
    from flashcards.library.library import OWN_DECK

    with open_library(course_folder) as library:
        deck, _ = library.add_card(None if deck_name in (None, OWN_DECK) else library.open(deck_name), **text)
    click.echo(f"Added card {len(deck.cards)} to the deck {deck.id}.")


@command.command()
@card_argument
@click.option("--question", metavar="TEXT")
@click.option("--answer", metavar="TEXT")
@click.option("--topic", metavar="TEXT")
@click.option("--why", metavar="TEXT")
@deck_options
def edit(card: str, deck_name: str | None, course_folder: Path | None, **text: str | None) -> None:
    """Change card N of one of your own decks, and keep its history."""
    if not (changes := {field: value for field, value in text.items() if value is not None}):
        raise UserError("Say what to change, with --question, --answer, --topic or --why.")
    with _open_card(card, deck_name, course_folder) as (library, deck, found):
        library.edit_card(deck, found, **changes)
    click.echo(f"Changed card {card} of the deck {deck.id}.")


@command.command()
@deck_options
def stats(deck_name: str | None, course_folder: Path | None) -> None:
    """Show what is due, your retention, and your mastery of each topic."""
    from flashcards.memory.stats import gather
    from flashcards.plain import describe

    with open_library(course_folder) as library:
        click.echo("\n".join(describe(gather(library.open(deck_name), library.store, _today()))))


@command.command()
@course_folder_option
def decks(course_folder: Path | None) -> None:
    """List the decks that --deck knows by name."""
    with open_library(course_folder) as library:
        for name in library.names:
            deck = library.open(name)
            click.echo(f"{name}: {deck.title}, {counted(len(deck.cards), 'card')}")
        if not library.names:
            click.echo("This course has no decks, and you have imported none.")


@command.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@course_folder_option
def import_(file: Path, course_folder: Path | None) -> None:
    """Add the deck in FILE to your own, or update it and keep its history.

    FILE is our TOML, Markdown, "Question 1 / Answer 1" text, CSV, TSV or an Anki .apkg.
    """
    with open_library(course_folder) as library:
        deck, notes = library.import_file(file)
    click.echo("\n".join([f"Imported {counted(len(deck.cards), 'card')} as the deck {deck.id}.", *notes]))
    click.echo(f"Study it with: bayeslings quiz --deck {deck.id}")


@command.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@deck_options
@click.option("--force", is_flag=True, help="Replace FILE even if it is not an earlier export.")
def export(file: Path, deck_name: str | None, course_folder: Path | None, force: bool) -> None:
    """Write a deck to FILE for Anki or a spreadsheet. FILE ends in .apkg or .csv."""
    from flashcards.formats.files import write_file

    with open_library(course_folder) as library:
        deck = library.open(deck_name)
        write_file(deck, file, force=force)
    click.echo(f"Wrote {counted(len(deck.cards), 'card')} to {file}.")
