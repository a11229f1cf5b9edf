"""Reads a deck from a file, choosing the format by content, and writes one, choosing by suffix."""

import re
import zipfile
from pathlib import Path

from flashcards.deck import Deck, printable
from flashcards.errors import QuizError
from flashcards.formats.markdown.document import CLOZE_LINE, read_markdown
from flashcards.formats.markdown.text import markdown_to_text
from flashcards.formats.markup import without_html
from flashcards.formats.native import read_native
from flashcards.formats.numbered import HEADING, read_numbered, with_full_headings
from flashcards.formats.reading import MOST_CARDS, DeckReading
from flashcards.formats.table import EXPORT_HEADER, read_table, write_table
from tablefiles.text import FileError, read_text

LARGEST_TEXT = 64 << 20
_FORMATS = 'A deck is our TOML, Markdown, "Question 1 / Answer 1" text, a CSV or TSV table, or an Anki .apkg.'


def read_file(path: Path) -> DeckReading:
    try:
        reading = _read(path)
        if not reading.cards:
            raise QuizError(" ".join(["It holds no cards.", *reading.notes, _FORMATS]))
        if len(reading.cards) > MOST_CARDS:
            raise QuizError(f"It has over {MOST_CARDS:,} cards. Split it into smaller decks.")
    except (QuizError, FileError, OSError) as error:
        cause = f"{error.strerror}." if isinstance(error, OSError) else error
        raise QuizError(f"Can't read {printable(str(path))}. {cause}") from None
    reading.title = printable(reading.title or path.stem)[:80]
    return reading


def _read(path: Path) -> DeckReading:
    suffix = path.suffix.lower()
    if zipfile.is_zipfile(path) or suffix in (".apkg", ".colpkg"):
        from flashcards.formats.apkg import read_apkg

        try:
            with zipfile.ZipFile(path) as package:
                return read_apkg(package)
        except zipfile.BadZipFile:
            raise QuizError("It is not a whole Anki package. Export or download it again.") from None
    text = read_text(path, LARGEST_TEXT)
    if suffix == ".toml" or re.search(r"^\[\[card\]\]", text, re.MULTILINE):
        return read_native(text)
    is_table = suffix in (".csv", ".tsv")
    is_markdown = suffix in (".md", ".markdown") or (not is_table and _has_markdown_signs(text))
    text = text if is_table or is_markdown else with_full_headings(text)
    if len({kind.lower() for kind, _ in HEADING.findall(text)}) >= (2 if is_table or is_markdown else 1):
        return read_numbered(text, markdown_to_text if is_markdown else without_html)
    if is_markdown and ((reading := read_markdown(text)).cards or "\t" not in text):
        return reading
    return read_table(text)


def _has_markdown_signs(text: str) -> bool:
    """Whether text has "C:" lines, or is sentences with clozes or :: in them, which a table's commas would cut."""
    lines = [line for line in text.split("\n") if line.strip()]
    is_sentences = not re.search(r'\t|[|;,](?=[^\s\d])|^["#]', re.sub(r"\([^()]*\)", "", text), re.MULTILINE)
    return CLOZE_LINE.search(text) is not None or (is_sentences and all("::" in line for line in lines))


def write_file(deck: Deck, path: Path, *, force: bool = False) -> None:
    """Export a deck. Only an earlier export is replaced without `force`."""
    from flashcards.formats.apkg import EXPORT_COMMENT, write_apkg

    writer = {".apkg": write_apkg, ".csv": write_table}.get(path.suffix.lower())
    if writer is None:
        raise QuizError(f"Can't tell what to write to {path}. End its name with .apkg or .csv.")
    try:
        old = path.read_bytes() if path.exists() and not force else b""
        if old and not (old.endswith(EXPORT_COMMENT) or old.startswith(EXPORT_HEADER.encode("utf-8-sig"))):
            raise QuizError(f"{path} exists, and is no export of ours. Choose another name, or add --force.")
        path.write_bytes(writer(deck))
    except OSError as error:
        raise QuizError(f"Can't write {path}. {error.strerror}.") from None
