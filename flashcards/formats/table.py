"""CSV and TSV, from spreadsheets, Quizlet and Anki's text export."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable

from flashcards.deck import Deck, slug
from flashcards.formats.markup import html_to_text, looks_like_html, needs_media, without_html
from flashcards.formats.reading import DeckReading
from tablefiles.table import ParsedTable, Row, guess_separator, parse_table

# Without these Anki guesses the separator, and splits f(x | y). It fills only the fields that the columns name.
EXPORT_HEADER = "#separator:Comma\n#html:false\n#columns:Front,Back,Topic,ID\n#tags column:3\n#guid column:4\n"
_SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "pipe": "|", "colon": ":", "space": " "}
_SETTING = re.compile(r'"?(?:#(separator|html|columns|tags|deck|notetype|if matches|\w+ column):(.*)|sep=(.)"?)', re.I)
_ROLES = {
    "question": (
        *("question", "questions", "front", "prompt", "term", "word", "q", "side-1"),
        *("question-text", "card-front", "front-side", "concept", "text", "frage", "vorderseite", "pregunta"),
    ),
    "answer": (
        *("answer", "answers", "back", "response", "definition", "meaning", "translation", "a", "side-2"),
        *("answer-text", "correct-answer", "card-back", "back-side", "antwort", "rückseite", "réponse", "respuesta"),
        *("description", "explanation", "extra", "back-extra"),
    ),
    "id": ("id", "guid", "card-id"),
    "topic": ("topic", "category", "chapter", "deck", "tags", "tag"),
    "why": ("why", "explanation", "notes", "extra"),
}


def read_table(text: str) -> DeckReading:
    reading = DeckReading()
    settings, text = _take_settings(text, reading)
    table = parse_table(text, lambda cells: len(header_roles(cells)), _named_separator(settings, text))
    columns, width, rows = _layout(table, settings, reading)
    html = settings.get("html", "").strip().lower()
    guessed = 0
    for _, line, cells in rows:
        cells = rejoined(cells, table.separator, width)
        if any(cells[width:]):
            cause = f"more than {width} cells; put quotes round text that holds {table.separator!r}"
            reading.drop(f"line {line}", cause)
            continue
        fields = {role: cells[column] if column < len(cells) else "" for role, column in columns.items()}
        if "tags column" in settings:
            fields["topic"] = fields.get("topic", "").replace("_", " ")
        as_text: Callable[[str], str] = html_to_text if html.startswith("true") else str
        if not html and any(map(looks_like_html, fields.values())):
            as_text, guessed = without_html, guessed + 1
        if as_text is not str and needs_media(fields["question"]):
            reading.drop(f"line {line}", "the question needs a picture or a sound")
        else:
            front, back, note_type = fields.pop("question"), fields.pop("answer"), fields.pop("notetype", "")
            reading.add_note(f"line {line}", front, back, as_text, **fields)
            if note_type.startswith("Basic (and reversed card)"):
                reading.add_note(f"line {line}", back, front, as_text, topic=fields.get("topic", ""))
    if guessed:
        advice = "To keep it as text, start the file with #html:false."
        reading.remarks.append(f"HTML was read as formatting in {guessed:,} of the rows. {advice}")
    return reading


def rejoined(cells: list[str], separator: str, width: int) -> list[str]:
    """Mend a row that has too many cells because it was cut inside brackets, as in P(A|B) or N(0,1)."""
    if not any(cells[width:]):
        return cells
    whole = cells[:1]
    for cell in cells[1:]:
        if len(re.findall(r"[(\[{]", whole[-1])) > len(re.findall(r"[)\]}]", whole[-1])):
            whole[-1] += separator + cell
        else:
            whole.append(cell)
    return whole if len(whole) == width else cells


def _named_separator(settings: dict[str, str], text: str) -> str | None:
    """Saved again by a spreadsheet, a file may no longer use the separator that it names."""
    named = settings.get("separator", "")
    separator = _SEPARATORS.get(named.strip().lower(), named)
    if separator not in _SEPARATORS.values():
        return None
    guess = guess_separator(text)
    return separator if guess in (None, separator) or separator in text.strip().partition("\n")[0] else None


def _take_settings(text: str, reading: DeckReading) -> tuple[dict[str, str], str]:
    """Anki's "#name:value" lines and Excel's "sep=;", and the text with them blanked, to keep line numbers."""
    lines = text.split("\n", 20)
    found = {at: match for at, line in enumerate(lines[:20]) if (match := _SETTING.fullmatch(line))}
    end = max(found, default=-1) + 1
    if skipped := [str(at + 1) for at in range(end) if at not in found and lines[at].strip(",;\t ")]:
        reading.remarks.append(
            f"Lines among the settings at the top are not cards, and were left out: {', '.join(skipped)}."
        )
    settings = {(match[1] or "separator").lower(): match[2] or match[3] or "" for match in found.values()}
    return settings, "\n" * end + "\n".join(lines[end:])


def header_roles(cells: list[str]) -> dict[str, int]:
    """Return the column of each role that a header names, or nothing if these cells are no header."""
    names = [slug(cell[:40]) for cell in cells]
    found = {role: [names.index(name) for name in known if name in names] for role, known in _ROLES.items()}
    found["why"] = [at for at in found["why"] if at not in found["answer"][:1]]
    return {role: at[0] for role, at in found.items() if at} if found["question"] and found["answer"] else {}


def _layout(
    table: ParsedTable, settings: dict[str, str], reading: DeckReading
) -> tuple[dict[str, int], int, list[Row]]:
    """Which column plays which role, how many columns there are, and the rows that hold cards."""
    header = table.header
    # Below rows as full as itself, "Term, Definition" is a card and no header.
    if header and all(sum(map(bool, title.cells)) < len(header.cells) for title in table.titles):
        columns = header_roles(header.cells)
        if table.titles:
            reading.remarks.append(f"The rows above the header on line {header.line} are not cards, and were left out.")
        if unused := [cell for column, cell in enumerate(header.cells) if cell and column not in columns.values()]:
            reading.remarks.append(f"Columns left out: {', '.join(unused).rstrip('.')}.")
        return columns, len(header.cells), [row for row in table.rows if row.cells != header.cells]
    rows = [*table.titles, *([header] if header else []), *table.rows]
    widths = Counter(len(cells) for _, _, cells in rows if len(cells) > 1)
    width = min(widths, key=lambda width: (-widths[width], width), default=2)
    special = {
        name.split()[0]: int(number[1]) - 1
        for name, value in settings.items()
        if name.endswith(" column") and (number := re.match(r"\s*([1-9]\d?)", value))
    }
    width = max([*widths, 2]) if special else width  # Anki's note types differ in their number of fields
    used = [
        at for at in range(width) if at not in special.values() and any(any(row.cells[at : at + 1]) for row in rows)
    ]
    if len(used) > 2 and all("".join(cells[used[0] : used[0] + 1]).isdigit() for _, _, cells in rows[1:] or rows):
        del used[0]  # row numbers
    columns = dict(zip(("question", "answer"), [*used, width, width], strict=False))
    roles = {"guid": "id", "tags": "topic", "deck": "topic", "notetype": "notetype"}
    columns |= {role: special[name] for name, role in roles.items() if name in special}
    if used[2:]:
        left_out = ", ".join(str(at + 1) for at in used[2:])
        reading.remarks.append(f"Columns left out: {left_out}. A header such as Question, Answer, Topic names them.")
    return columns, width, rows


def write_table(deck: Deck) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_ALL, lineterminator="\n")
    for card in deck.cards:
        cells = (card.question, card.back, card.topic.replace(" ", "_"), f"{deck.id}/{card.id}")
        # An invisible word joiner keeps a spreadsheet from running a cell as a formula.
        writer.writerow("\u2060" + cell if cell.startswith(("=", "+", "-", "@")) else cell for cell in cells)
    return (EXPORT_HEADER + out.getvalue()).encode("utf-8-sig")
