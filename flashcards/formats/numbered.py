"""Text laid out as "Question 1", the question, "Answer 1", the answer, and so on."""

import re

from flashcards.formats.reading import Reading

# A heading has its line to itself, or is set off from the text after it by punctuation.
HEADING = re.compile(
    r"^[^\S\n]*(?:#+ *|\*\*)?(question|answer)[^\S\n]*#?([0-9]{1,9})(?:\*\*)?[^\S\n]*(?:[:.)–—-](?![0-9])(?:\*\*)?|$)",
    re.IGNORECASE | re.MULTILINE,
)


def read_numbered(text: str) -> Reading:
    title, *pieces = HEADING.split(text)
    reading = Reading(title=title.strip().partition("\n")[0].strip("# "))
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
        reading.add(place, question, answer)
    return reading


def _unquoted(body: str) -> str:
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(line.strip() for line in body.strip().split("\n")))
    quoted = re.fullmatch(r'["“]([^"“”]*)["”]', text)
    return quoted[1] if quoted else text
