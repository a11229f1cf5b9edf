"""Text laid out as "Question 1", the question, "Answer 1", the answer, and so on."""

import re
from collections.abc import Callable

from flashcards.formats.reading import DeckReading

# A heading has its line to itself, or is set off from the text after it by punctuation.
HEADING = re.compile(
    r"^[^\S\n]*(?:#+ *|\*\*)?(question|answer)[^\S\n]*#?([0-9]{1,9})(?:\*\*)?[^\S\n]*(?:[:.)–—-](?![0-9])(?:\*\*)?|$)",
    re.IGNORECASE | re.MULTILINE,
)
_SHORT_HEADING = re.compile(r"^[^\S\n]*(?:(q|question)|a|answer) ?([0-9]{0,9}) ?:", re.IGNORECASE | re.MULTILINE)


def with_full_headings(text: str) -> str:
    """The text with headings such as "Q1:" and "Answer:" spelt out and numbered, if it has only those."""
    if HEADING.search(text) or len({bool(question) for question, _ in _SHORT_HEADING.findall(text)}) < 2:
        return text
    asked = 0

    def in_full(found: re.Match[str]) -> str:
        nonlocal asked
        asked += bool(found[1])
        return f"{'Question' if found[1] else 'Answer'} {found[2] or asked}\n"

    return _SHORT_HEADING.sub(in_full, text)


def read_numbered(text: str, as_text: Callable[[str], str]) -> DeckReading:
    title, *pieces = HEADING.split(text)
    reading = DeckReading(title=title.strip().partition("\n")[0].strip("# "))
    # In files joined end to end, a title such as "Week 8" is no part of the answer above it.
    if re.search("[A-Za-z] [0-9]", reading.title):
        next_title = re.sub("[0-9]+", "[0-9]+", re.escape(reading.title[:80]))
        pieces = [re.sub(rf"(?i)(?<=\S)[^\S\n]*\n\n[\n#]* ?{next_title}\s*$", "", piece) for piece in pieces]
    if "\n" in title.strip():
        reading.remarks.append("The text between the title and the first question is not a card, and was left out.")
    pairs: list[list[str]] = []
    waiting: dict[int, list[str]] = {}  # answers may all come at the end, and numbers may start again
    for kind, number, body in zip(pieces[::3], map(int, pieces[1::3]), pieces[2::3], strict=True):
        if kind.lower() == "question":
            waiting[number] = [f"Question {number}", _unquoted(body), ""]
            pairs.append(waiting[number])
        elif number in waiting:
            waiting.pop(number)[2] = _unquoted(body)
        else:
            reading.drop(f"Answer {number}", "no question")
    for place, question, answer in pairs:
        reading.add_note(place, question, answer, as_text)
    return reading


def _unquoted(body: str) -> str:
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(line.strip() for line in body.strip().split("\n")))
    quoted = re.fullmatch(r'["“]([^"“”]*)["”]', text)
    return quoted[1] if quoted else re.sub(r"\n+(?:-{3,}|\*{3,})$", "", text)  # a rule between cards
