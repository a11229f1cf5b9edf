"""Finds the cards in a passage of Markdown, by their labels or by the signs between their sides."""

import itertools
import re
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from flashcards.formats.cloze import cloze_numbers
from flashcards.formats.table import header_roles, rejoined

LABEL = re.compile(
    r"^ *(?:[-*>] |\d+\. |#+ )?(?:\*\*|__)?(?:(?P<front>q|question|front)|(?P<back>a|answer|back)|(?P<cloze>c|cloze))"
    r" ?\d*(?:(?:\*\*|__)? ?:(?!:)(?:\*\*|__)?|(?<=[a-z]{4})(?:\*\*)? *$)",
    re.IGNORECASE | re.MULTILINE,
)
_DETAILS = re.compile(r"<details[^>]*>\s*<summary[^>]*>(.*?)</summary>(.*?)</details>", re.DOTALL | re.IGNORECASE)
_TABLE_RULE = re.compile(r"\|? *:?-+:? *(?:\| *:?-+:? *)+\|? *")
_BRACKETED = re.compile(r"(?<![!\\])\[([^\[\]]+)\](?!\()")
_HIGHLIGHTED = re.compile(r"==(\S(?:.*?\S)?)==")
CARD_TAG = re.compile(r" +#(?:flash)?cards?(?:[/-]\S+)?")
ANSWER_BESIDE = re.compile(r" (?:[|/–—-] )?(?:\*\*)?(?:A|Answer)(?:\*\*)?:(?:\*\*)? ")
_BULLET = re.compile(r"^(?:[-*+]|\d+[.)]) +")
_PROPERTY = re.compile(r"\s+(?:id|collapsed|card-[a-z-]+):: .*")  # Logseq's, under a list's item


class Passage(NamedTuple):
    """Some of a file's text, and the line on which it starts, counting from 0."""

    line: int
    text: str

    def part(self, start: int, end: int | None = None) -> "Passage":
        text = self.text[start:end]
        start += len(text) - len(text.lstrip())
        return Passage(self.line + self.text.count("\n", 0, start), text.strip())


class MarkdownNote(NamedTuple):
    """The sides of a card, or of several if it has clozes, still in Markdown."""

    line: int
    front: str
    back: str = ""
    topic: str = ""
    why: str = ""
    is_card: bool = True  # or text that is left out
    is_a_guess: bool = False  # nothing but its shape says that it is a card


def with_usual_signs(text: str) -> str:
    """Respell the signs of other flashcard tools. Every line stays where it was."""
    if not any(label["back"] for label in LABEL.finditer(text)) and re.search(r"(?m)^\W{0,2}Q\d*\. ", text):
        text = re.sub(r"(?m)^(\W{0,2}[QA]\d*)\.(?=\W{0,2} )", r"\1:", text)
    if len(re.findall(r"(?m)^#+ ", text)) <= 1:  # under a heading, % ends a question that began there
        text = re.sub(r"(?m)^% *$", "???", text)
    text = re.sub(r"(?m)^> \[!(?:question|faq|card|flashcard)\][-+]? (.+)", r"\1 #card", text)
    return re.sub(r"\{\{cloze (.+?)\}\}", r"==\1==", text)


def is_a_question(line: str) -> bool:
    return line.rstrip("*_ ").endswith("?") or CARD_TAG.search(line) is not None


def labels_in(text: str) -> list[re.Match[str]]:
    """Return the labels, less a multiple choice's options: an "A:" above a "B:", or a "C:" with no deletion."""

    def is_option(label: re.Match[str]) -> bool:
        follows_a_gap = not text[max(0, label.start() - 2) : label.start()].strip("\n")
        if label["cloze"]:
            return not follows_a_gap and not re.compile(r".*(?:\[|\{\{)").match(text, label.end())
        return (
            label["back"] == "A" and re.compile(r".*\nB: (?:.*\n)+?\W*Answer\W*:").match(text, label.end()) is not None
        )

    return [label for label in LABEL.finditer(text) if not is_option(label)]


def labelled_notes(passage: Passage) -> Iterator[MarkdownNote]:
    """Read "Q: … A: …", and "C: …", in which each [bracket] is a deletion."""
    labels = labels_in(passage.text)
    line, start, waiting = passage.line, 0, None
    for label, following in zip([None, *labels], [*labels, None], strict=True):
        if label:
            line, start = line + passage.text.count("\n", start, label.start()), label.start()
        kind = label.lastgroup if label else None
        body = passage.text[label.end() if label else 0 : following.start() if following else None].strip()
        question = body
        if kind != "front" and following and following["back"]:  # the last paragraph is a question with no label
            above, _, last = body.rpartition("\n\n")
            body, question = (above, last) if above or not label else (body, "")
        if waiting and kind != "back":
            yield _on_one_line(waiting)
        if kind == "back":
            answer, *rest = re.split(r"\n\n+(?=.*\{\{c\d)", body, maxsplit=1)  # a cloze below is a card of its own
            yield (waiting or MarkdownNote(line, ""))._replace(back=answer)
            yield from (note for text in rest for note in marked_notes(Passage(line + answer.count("\n") + 2, text)))
        elif kind == "cloze":
            yield MarkdownNote(line, _numbered(_BRACKETED, body))
        elif kind is None:
            yield from marked_notes(Passage(line, body))
        waiting = MarkdownNote(line, question) if kind == "front" or (following and following["back"]) else None
    if waiting:
        yield _on_one_line(waiting)


def _on_one_line(note: MarkdownNote) -> MarkdownNote:
    """A question with no answer below it may have one beside it."""
    front, *back = ANSWER_BESIDE.split(note.front, maxsplit=1)
    return note._replace(front=front, back="".join(back))


def _numbered(deletion: re.Pattern[str], text: str) -> str:
    """Write each deletion in Anki's way."""
    numbers = itertools.count(1)
    return text if cloze_numbers(text) else deletion.sub(lambda found: f"{{{{c{next(numbers)}::{found[1]}}}}}", text)


def marked_notes(passage: Passage) -> Iterator[MarkdownNote]:
    """Read the cards that a sign marks: <details>, a table, a line with only ?, a ::, a deletion or a question mark."""
    line, start = passage.line, 0
    for found in _DETAILS.finditer(passage.text):
        gap = Passage(line, passage.text[start : found.start()])
        lead, line, start = gap.part(0), line + gap.text.count("\n"), found.end()
        if re.fullmatch(r"(?i)(?:<\w+>)*\W*(?:show |view |see |reveal )?(?:answer|solution)\W*(?:</\w+>)*", found[1]):
            yield MarkdownNote(lead.line, lead.text, found[2])
        else:
            yield from marked_notes(lead)
            yield MarkdownNote(line, found[1], found[2])
        line += found[0].count("\n")
    yield from _in_paragraphs(Passage(line, passage.text[start:]).part(0))


def _in_paragraphs(passage: Passage) -> Iterator[MarkdownNote]:
    """Most cards are one paragraph. Those with ??? between the sides, or a question set apart, run over several."""
    sides = re.split(r"\n+\?\?\? *\n+|\n\n+\? *\n\n+", passage.text)
    if len(sides) == 2:
        yield MarkdownNote(passage.line, sides[0], sides[1])
        return
    notes: list[MarkdownNote] = []
    line, is_answering = passage.line, False
    for paragraph in re.split(r"\n *\n", passage.text):
        lines = [each for each in paragraph.split("\n") if not _PROPERTY.fullmatch(each)]
        found = list(_in_paragraph(line, lines)) if paragraph.strip() else []
        if any(note.is_card for note in found):
            notes += found
            is_answering = False
        elif len(lines) == 1 and is_a_question(paragraph):
            notes.append(MarkdownNote(line, _BULLET.sub("", paragraph), is_a_guess=True))
            is_answering = True
        elif is_answering:
            notes[-1] = notes[-1]._replace(back=f"{notes[-1].back}\n\n{textwrap.dedent(paragraph)}")
        else:
            notes += found
        line += paragraph.count("\n") + 2
    yield from notes


def _in_paragraph(start: int, lines: list[str]) -> Iterator[MarkdownNote]:
    rule = next((at for at, line in enumerate(lines) if at and _TABLE_RULE.fullmatch(line)), 0)
    mark = next((at for at, line in enumerate(lines) if line.strip() in ("?", "??", "???")), 0)
    if mark:
        is_reversible = lines[mark].strip() == "??"
        yield from _both_ways(start, "\n".join(lines[:mark]), "\n".join(lines[mark + 1 :]), is_reversible)
    elif rule:
        yield from _in_table(start + rule + 1, lines[rule - 1], lines[rule + 1 :])
    elif len(firsts := _starts_of_notes(lines)) > 1:
        for first, end in itertools.pairwise([*firsts, len(lines)]):
            yield from _in_paragraph(start + first, lines[first:end])
    elif cloze_numbers(text := _numbered(_HIGHLIGHTED, "\n".join(lines))):
        yield MarkdownNote(start, text if len(lines) > 1 else _BULLET.sub("", text))
    elif sides := re.fullmatch(r"(?: *(?:[-*+]|\d+\.) )?(.*?)(:::?| >> )(.*)", text):
        yield from _both_ways(start, sides[1], sides[3], sides[2] == ":::")
    else:
        yield from _in_list(start, lines)


def _starts_of_notes(lines: list[str]) -> list[int]:
    """A line with :: is a note of its own, and so is a tagged item. A second c1 starts another cloze."""
    firsts, has_cloze = {0}, False
    for at, line in enumerate(lines):
        if re.search("::| >> ", line) and not re.search(r"\{\{c\d|\}\}", line):
            firsts |= {at, at + 1}
            has_cloze = False
        elif (_BULLET.match(line) and CARD_TAG.search(line)) or (has_cloze and "{{c1::" in line):
            firsts.add(at)
        has_cloze |= "{{c1::" in line
    return sorted(firsts - {len(lines)})


def _in_list(start: int, lines: list[str]) -> Iterator[MarkdownNote]:
    """Read a question with its answer on the lines below, or "**term**: meaning". Each may be an item of a list."""
    is_list = _BULLET.match(lines[0])
    firsts = [at for at, line in enumerate(lines) if at == 0 or (is_list and _BULLET.match(line))]
    for first, end in itertools.pairwise([*firsts, len(lines)]):
        head, below = _BULLET.sub("", lines[first]), textwrap.dedent("\n".join(lines[first + 1 : end]))
        if term := re.fullmatch(r"\*\*(.+?)(?::\*\*|\*\* ?[:–—-]|(?<=\?)\*\*) +(.+)", head):
            yield MarkdownNote(start + first, term[1], f"{term[2]}\n{below}", is_a_guess=True)
        elif below and is_a_question(head):
            yield MarkdownNote(
                start + first, head, below if "\n" in below else re.sub(r"^[-*+>] ", "", below), is_a_guess=True
            )
        else:
            yield MarkdownNote(start + first, "", is_card=False)


def _both_ways(line: int, front: str, back: str, is_reversible: bool) -> list[MarkdownNote]:
    return [MarkdownNote(line, front, back), *([MarkdownNote(line, back, front)] if is_reversible else [])]


def _in_table(start: int, header: str, rows: list[str]) -> Iterator[MarkdownNote]:
    def cells(row: str) -> list[str]:
        return [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", row.strip().strip("|"))]

    headings = cells(header)
    first = 1 if len(headings) > 2 and re.fullmatch(r"(?i)#|no\.?|id|", headings[0]) else 0  # past row numbers
    columns = header_roles(headings) or {"question": first, "answer": first + 1}
    for line, row in enumerate(rows, start):
        found = dict(enumerate(rejoined(cells(row), "|", len(headings))))
        front, back, topic, why = (
            found.get(columns.get(role, -1), "") for role in ("question", "answer", "topic", "why")
        )
        yield MarkdownNote(line, front, back, topic, why)
