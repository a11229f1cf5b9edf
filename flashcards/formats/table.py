"""CSV and TSV, from spreadsheets, Quizlet and Anki's text export."""

import csv
import io
import re
from collections import Counter

from flashcards.deck import Deck, slug
from flashcards.errors import QuizError
from flashcards.formats.markup import MEDIA, cloze_numbers, cloze_sides, html_to_text
from flashcards.formats.reading import Reading

# Without these Anki guesses the separator, and splits f(x | y). It fills only the fields that the columns name.
EXPORT_HEADER = "#separator:Comma\n#html:false\n#columns:Front,Back,Topic,ID\n#tags column:3\n#guid column:4\n"
_SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "pipe": "|", "colon": ":", "space": " "}
_SETTING = re.compile(r'"?(?:#(separator|html|columns|tags|deck|notetype|if matches|\w+ column):(.*)|sep=(.)"?)', re.I)
_ROLES = {
    "question": ("question", "questions", "front", "prompt", "term", "word", "q", "side-1"),
    "answer": ("answer", "answers", "back", "response", "definition", "meaning", "translation", "a", "side-2"),
    "id": ("id", "guid", "card-id"),
    "topic": ("topic", "category", "chapter", "deck", "tags", "tag"),
    "why": ("why", "explanation", "notes", "extra"),
}
Rows = list[tuple[int, list[str]]]  # each with its line number


def read_table(text: str, suffix: str) -> Reading:
    reading = Reading()
    settings, text = _take_settings(text, reading)
    # Saved again by a spreadsheet, a file may no longer use the separator that it names.
    named = settings.get("separator", "")
    separator = _SEPARATORS.get(named.strip().lower(), named)
    likeliest = _separator(text, suffix)
    if separator not in _SEPARATORS.values() or 2 * _agreeing(text, separator) < _agreeing(text, likeliest):
        separator = likeliest
    columns, width, rows = _layout(_rows(text, separator), settings, reading)
    is_html = settings.get("html", "").strip().lower().startswith("true")
    for line, cells in rows:
        if any(cells[width:]):
            reading.drop(f"line {line}", f"more than {width} cells; put quotes round text that holds {separator!r}")
            continue
        fields = {role: cells[column] if column < len(cells) else "" for role, column in columns.items()}
        if "tags column" in settings:
            fields["topic"] = fields.get("topic", "").replace("_", " ")
        _add(reading, f"line {line}", fields, is_html)
    return reading


def _take_settings(text: str, reading: Reading) -> tuple[dict[str, str], str]:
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


def _add(reading: Reading, place: str, fields: dict[str, str], is_html: bool) -> None:
    question, answer, name = fields.pop("question"), fields.pop("answer"), fields.pop("id", "")
    if is_html and MEDIA.search(question):
        reading.drop(place, "the question needs a picture or a sound")
        return
    if is_html:
        question, answer = html_to_text(question), html_to_text(answer)
    for number in (numbers := cloze_numbers(question)):
        reading.add(place, *cloze_sides(question, number), id=name and f"{name}#{number}", **fields | {"why": answer})
    if not numbers:
        reading.add(place, question, answer, id=name, **fields)


def _rows(text: str, separator: str) -> Rows:
    text = re.sub(rf'" +(?={re.escape(separator)}|$)', '"', text, flags=re.MULTILINE) if separator != " " else text
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append((line, cells))
            line = reader.line_num + 1
    except csv.Error:
        if separator != "\t":
            raise QuizError(f"A quotation mark in the row at line {line} is not closed where its cell ends.") from None
        rows = list(enumerate((row.split("\t") for row in text.split("\n")), 1))  # unquoted: its quotes are just text
    return [(line, [cell.strip() for cell in cells]) for line, cells in rows if "".join(cells).strip()]


def _sample(text: str, separator: str) -> list[list[str]]:
    return [
        cells for cells in csv.reader(io.StringIO(text[:50_000]), delimiter=separator, skipinitialspace=True) if cells
    ]


def _agreeing(text: str, separator: str) -> int:
    """How many of the first rows this separator cuts into the same number of cells."""
    return max(Counter(len(cells) for cells in _sample(text, separator) if len(cells) > 1).values(), default=0)


def _separator(text: str, suffix: str) -> str:
    """The separator that yields a header or, failing that, the most even rows."""
    agreeing = {separator: _agreeing(text, separator) for separator in "\t;,|"}
    for separator in agreeing:
        if any(map(_header, _sample(text[:5000], separator)[:20])):
            return separator
    best = max(agreeing, key=lambda separator: agreeing[separator])
    # A tab is never punctuation, and the commas of a file that is not called CSV may well be.
    is_prose = suffix != ".csv" and agreeing[best] < 0.8 * len(_sample(text, best))
    return "\t" if is_prose or 2 * agreeing["\t"] > agreeing[best] else best


def _header(cells: list[str]) -> dict[str, int]:
    names = [slug(cell[:40]) for cell in cells]
    found = {role: [names.index(name) for name in known if name in names] for role, known in _ROLES.items()}
    return {role: at[0] for role, at in found.items() if at} if found["question"] and found["answer"] else {}


def _layout(rows: Rows, settings: dict[str, str], reading: Reading) -> tuple[dict[str, int], int, Rows]:
    """Which column plays which role, how many columns there are, and the rows that hold cards."""
    for at, (line, cells) in enumerate(rows[:20]):
        if (columns := _header(cells)) and all(sum(map(bool, above)) < len(cells) for _, above in rows[:at]):
            if at:
                reading.remarks.append(f"The rows above the header on line {line} are not cards, and were left out.")
            if unused := [cell for column, cell in enumerate(cells) if cell and column not in columns.values()]:
                reading.remarks.append(f"Columns left out: {', '.join(unused)}.")
            return columns, len(cells), [row for row in rows[at + 1 :] if row[1] != cells]
    widths = Counter(len(cells) for _, cells in rows if len(cells) > 1)
    width = min(widths, key=lambda width: (-widths[width], width), default=2)
    special = {
        name.split()[0]: int(number[1]) - 1
        for name, value in settings.items()
        if name.endswith(" column") and (number := re.match(r"\s*([1-9]\d?)", value))
    }
    width = max([*widths, 2]) if special else width  # Anki's note types differ in their number of fields
    used = [at for at in range(width) if at not in special.values() and any(any(c[at : at + 1]) for _, c in rows)]
    if len(used) > 2 and all("".join(cells[used[0] : used[0] + 1]).isdigit() for _, cells in rows[1:] or rows):
        del used[0]  # row numbers
    columns = dict(zip(("question", "answer"), [*used, width, width], strict=False))
    roles = {"guid": "id", "tags": "topic", "deck": "topic"}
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
