"""`bayeslings cards`: mark one answer, show statistics, and move decks in and out."""

from pathlib import Path

import click

from grader.cli.quiz import as_user_errors, deck_option, history, load_deck


@click.group("cards")
def command() -> None:
    """Mark a flashcard answer, see your statistics, import or export a deck."""


# An answer such as -log(theta) is no option, and its h must not be taken for -h.
@command.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("card", metavar="N")
@click.argument("answer", nargs=-1, required=True, type=click.UNPROCESSED)
@deck_option
def mark(card: str, answer: tuple[str, ...], deck_name: str | None) -> None:
    """Mark ANSWER to card N, without recording it.

    The first word printed is right, wrong or unreadable or, for a card in prose, self-grade.
    """
    from flashcards.deck import printable
    from flashcards.library import built_in
    from flashcards.marking.marker import mark as mark_answer

    if deck_name is None:
        deck = built_in()
    else:
        with history() as store:
            deck, _ = load_deck(deck_name, store)
    with as_user_errors():
        found = deck.find(card)
        verdict, reading, reason = mark_answer(found, printable(" ".join(answer)))
    click.echo("  ".join(filter(None, (verdict, reading and f"(read as {reading})", reason))))
    if found.formula is None:
        click.echo("\n".join([found.back, *(f"[ ] {idea}" for idea in found.ideas)]))


@command.command()
@deck_option
def stats(deck_name: str | None) -> None:
    """Show what is due, your retention, and your mastery of each topic."""
    from flashcards.memory.clock import local_now, study_day
    from flashcards.memory.stats import gather
    from flashcards.plain import describe

    with history() as store:
        deck, _ = load_deck(deck_name, store)
        click.echo("\n".join(describe(gather(deck, store, study_day(local_now())))))


@command.command()
def decks() -> None:
    """List the decks that --deck knows by name."""
    from flashcards.library import BUILT_IN
    from flashcards.memory.stats import counted

    with history() as store:
        for name in (BUILT_IN, *store.imported_decks()):
            deck, _ = load_deck(name, store)
            click.echo(f"{name}: {deck.title}, {counted(len(deck.cards), 'card')}")


@command.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def import_(file: Path) -> None:
    """Add the deck in FILE to your own, or update it and keep its history.

    FILE is our TOML, "Question 1 / Answer 1" text, CSV, TSV or an Anki .apkg.
    """
    from flashcards.library import from_file
    from flashcards.memory.stats import counted

    with history() as store:
        deck, notes = from_file(file, store, importing=True)
    click.echo("\n".join([f"Imported {counted(len(deck.cards), 'card')} as the deck {deck.id}.", *notes]))
    click.echo(f"Study it with: bayeslings quiz --deck {deck.id}")


@command.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@deck_option
@click.option("--force", is_flag=True, help="Replace FILE even if it is not an earlier export.")
def export(file: Path, deck_name: str | None, force: bool) -> None:
    """Write a deck to FILE for Anki or a spreadsheet. FILE ends in .apkg or .csv."""
    from flashcards.formats.files import write_file
    from flashcards.memory.stats import counted

    with history() as store:
        deck, _ = load_deck(deck_name, store)
        write_file(deck, file, force=force)
    click.echo(f"Wrote {counted(len(deck.cards), 'card')} to {file}.")
