"""Markdown decks, in the styles that people and flashcard tools write. docs/quiz.md shows each of them."""

import html
import itertools
import re
import textwrap
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from flashcards.formats.cloze import cloze_numbers
from flashcards.formats.markup import as_html, html_to_text
from flashcards.formats.reading import DeckReading
from flashcards.formats.table import header_roles
from flashcards.maths.prose import FORMULA

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

CLOZE_LINE = re.compile(r"^C:.*\[.+\]", re.MULTILINE)
# What is no part of any card: front matter, comments such as Obsidian's schedules, and lines of tags.
_UNSEEN = re.compile(r"\A(---|\+\+\+)\n(?:[\w-]+ ?[:=].*\n(?:[ -] .*\n)*)+\1$|<!--(?s:.*?)-->|^(?:#[\w/-]+ *)+$", re.M)
_LABEL = re.compile(
    r"^ *(?:[-*] |\d+\. |#+ )?(?:\*\*|__)?(?:(?P<front>q|question|front)|(?P<back>a|answer|back)|(?P<cloze>c|cloze))"
    r" ?\d*(?:(?:\*\*|__)? ?:(?!:)(?:\*\*|__)?|(?<=[a-z]{4})(?:\*\*)? *$)",
    re.IGNORECASE | re.MULTILINE,
)
_DIVIDER = re.compile(
    r"^(?:(?P<level>#{1,6}) +(?P<heading>.*?)[ #]*|-{3,} *|\*{3,} *|_{3,} *|START|END)$", re.MULTILINE
)
_DETAILS = re.compile(r"<details[^>]*>\s*<summary[^>]*>(.*?)</summary>(.*?)</details>", re.DOTALL | re.IGNORECASE)
_TABLE_RULE = re.compile(r"\|? *:?-+:? *(?:\| *:?-+:? *)+\|? *")
_PICTURE = re.compile(r"!\[[^\]]*\]\(|!\[\[|<img\b")
_BRACKETED = re.compile(r"(?<![!\\])\[([^\[\]]+)\](?!\()")
_HIGHLIGHTED = re.compile(r"==(\S(?:.*?\S)?)==")
_CARD_TAG = re.compile(r" +#(?:flash)?cards?(?:[/-]\S+)?")
_BULLET = re.compile(r"^(?:[-*+]|\d+[.)]) +")
_HELD = re.compile("\ue000(\\d+)\ue001")


class _Passage(NamedTuple):
    line: int
    text: str

    def part(self, start: int, end: int | None = None) -> "_Passage":
        text = self.text[start:end]
        start += len(text) - len(text.lstrip())
        return _Passage(self.line + self.text.count("\n", 0, start), text.strip())


class _Section(NamedTuple):
    """A heading, with the passages between it and the next. Horizontal rules cut them apart."""

    line: int
    level: int
    heading: str
    passages: list[_Passage]


class _Note(NamedTuple):
    line: int
    front: str
    back: str = ""
    topic: str = ""
    why: str = ""
    is_card: bool = True  # or text that is left out
    is_a_guess: bool = False  # nothing but its shape says that it is a card


def read_markdown(text: str) -> DeckReading:
    text, held = _hold_back(text)
    sections = _sections(_UNSEEN.sub(lambda found: "\n" * found[0].count("\n"), text))
    is_labelled = {"back", "cloze"} & {label.lastgroup for label in _labels(text)} and not _asks_in_headings(sections)
    marked = [
        [note for passage in section.passages for note in (_labelled if is_labelled else _marked)(passage)]
        for section in sections
    ]
    if is_labelled or len(sections) == 1 or not _headings_are_the_cards(sections, marked):
        pairs = zip(sections, marked, strict=True)
        notes = [note._replace(topic=note.topic or section.heading) for section, found in pairs for note in found]
    else:
        notes = list(_under_headings(sections))

    def as_text(side: str) -> str:
        return markdown_to_text(_restored(side, held))

    titles = [section.heading for section in sections if section.level == 1]
    has_title = len(titles) == 1 and all(note.front != titles[0] for note in notes)
    reading = DeckReading(title=as_text(titles[0]) if has_title else "")
    lines = _true_lines(text, held)
    for note in notes:
        place = f"line {lines[note.line]}"
        if not note.is_card:
            reading.drop(place, "text that is no card")
        elif _PICTURE.search(note.front):
            reading.drop(place, "the question needs a picture or a sound")
        else:
            front, back = (_restored(_CARD_TAG.sub("", side), held) for side in (note.front, note.back))
            topic = "" if has_title and note.topic == titles[0] else as_text(note.topic)
            reading.add_note(place, front, back, markdown_to_text, topic=topic, why=_restored(note.why, held))
    if pictures := sum(note.is_card and _PICTURE.search(note.back) is not None for note in notes):
        reading.remarks.append(f"Pictures or sounds were left out of {pictures:,} of the cards.")
    return reading


def markdown_to_text(source: str) -> str:
    """Return the text without its markup. Formulas stay as they were written, and so does the star in a*b."""
    source = source.strip()
    if not re.search(r"[*_`<&\[\\#~|]|^[-+>] ", source, re.MULTILINE):
        return source
    formulas: list[str] = []

    def hold(found: re.Match[str]) -> str:
        formulas.append(found[0])
        return found[0] if found.lastgroup in ("code", "mathml") else f"\ue000{len(formulas) - 1}\ue001"

    source = re.sub(r"(?<=[\w)])\*(?=[\w(])", hold, FORMULA.sub(hold, re.sub(r"!\[\[.*?\]\]", "", source)))
    page = _parser().render(source) if "\n" in source else _parser().renderInline(source)
    page = re.sub(r"<br />\n|(?<=>)\n(?=<)", lambda found: found[0][:-1], page)
    return html_to_text(as_html(_restored(page, [html.escape(formula) for formula in formulas])))


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"]).disable(["code", "lheading"])


def _headings_are_the_cards(sections: list[_Section], marked: list[list[_Note]]) -> bool:
    """A table or a list in the answers under some headings does not make a deck of that style."""
    notes = [note for found in marked for note in found]
    trusts_lists = sum(note.is_a_guess for note in notes) > 2 * sum(not note.is_card for note in notes)
    with_cards = sum(any(note.is_card and (trusts_lists or not note.is_a_guess) for note in found) for found in marked)
    asking = sum(section.heading.endswith("?") or bool(_CARD_TAG.search(section.heading)) for section in sections)
    return 2 * with_cards < sum(map(bool, marked)) or 2 * asking > with_cards


def _hold_back(text: str) -> tuple[str, list[str]]:
    """Put a placeholder for each formula and piece of code, inside which no sign divides a card."""
    held: list[str] = []

    def hold(found: re.Match[str]) -> str:
        if "{{c" in found[0] or ("\n\n" in found[0] and found.lastgroup != "code"):
            return found[0]
        held.append(found[0])
        return f"\ue000{len(held) - 1}\ue001"

    return FORMULA.sub(hold, re.sub("[\ue000\ue001]", "", text)), held


def _restored(text: str, held: list[str]) -> str:
    return _HELD.sub(lambda found: held[int(found[1])], text)


def _true_lines(text: str, held: list[str]) -> list[int]:
    """For each line of the text with its placeholders, counting from 0, the number of that line in the file."""
    return list(itertools.accumulate((_restored(line, held).count("\n") + 1 for line in text.split("\n")), initial=1))


def _sections(text: str) -> list[_Section]:
    sections, start, line = [_Section(0, 0, "", [])], 0, 0
    for divider in [*(found for found in _DIVIDER.finditer(text) if not _LABEL.match(found[0])), None]:
        passage = _Passage(line, text[start : divider.start() if divider else None])
        if passage.text.strip():
            sections[-1].passages.append(passage.part(0))
        if divider:
            start, line = divider.end(), line + passage.text.count("\n")
            if divider["level"]:
                sections.append(_Section(line, len(divider["level"]), divider["heading"], []))
    return sections


def _labels(text: str) -> list[re.Match[str]]:
    """In the middle of a paragraph, a "C:" with nothing to delete is a multiple choice's third option."""

    def is_option(label: re.Match[str]) -> bool:
        follows_a_gap = not text[max(0, label.start() - 2) : label.start()].strip("\n")
        return bool(label["cloze"]) and not follows_a_gap and not re.compile(r".*(?:\[|\{\{)").match(text, label.end())

    return [label for label in _LABEL.finditer(text) if not is_option(label)]


def _asks_in_headings(sections: list[_Section]) -> bool:
    """Whether headings are the questions, as they are when only the answers have labels."""
    kinds = {label.lastgroup for section in sections for passage in section.passages for label in _labels(passage.text)}
    return kinds == {"back"} and len(sections) > 1


def _labelled(passage: _Passage) -> Iterator[_Note]:
    """Read "Q: … A: …", and "C: …", in which each [bracket] is a deletion."""
    labels = _labels(passage.text)
    if (lead := passage.part(0, labels[0].start() if labels else None)).text:
        yield from _marked(lead)
    line, start, waiting = passage.line, 0, None
    for label, following in itertools.zip_longest(labels, labels[1:]):
        line, start = line + passage.text.count("\n", start, label.start()), label.start()
        body = passage.text[label.end() : following.start() if following else None].strip()
        if waiting and not label["back"]:
            yield waiting
        if label["back"]:
            answer, *rest = re.split(r"\n\n+(?=.*\{\{c\d)", body, maxsplit=1)  # a cloze below is a card of its own
            yield (waiting or _Note(line, ""))._replace(back=answer)
            yield from (note for text in rest for note in _marked(_Passage(line + answer.count("\n") + 2, text)))
        elif label["cloze"]:
            yield _Note(line, _numbered(_BRACKETED, body))
        waiting = _Note(line, body) if label["front"] else None
    if waiting:
        yield waiting


def _numbered(deletion: re.Pattern[str], text: str) -> str:
    """Write each deletion in Anki's way."""
    numbers = itertools.count(1)
    return text if cloze_numbers(text) else deletion.sub(lambda found: f"{{{{c{next(numbers)}::{found[1]}}}}}", text)


def _marked(passage: _Passage) -> Iterator[_Note]:
    """Read the cards that a sign marks: <details>, a table, a line with only ?, a ::, a deletion or a question mark."""
    line, start = passage.line, 0
    for found in _DETAILS.finditer(passage.text):
        gap = _Passage(line, passage.text[start : found.start()])
        lead, line, start = gap.part(0), line + gap.text.count("\n"), found.end()
        if re.fullmatch(r"(?i)(?:<\w+>)*\W*(?:show |view |see |reveal )?(?:answer|solution)\W*(?:</\w+>)*", found[1]):
            yield _Note(lead.line, lead.text, found[2])
        else:
            yield from _marked(lead)
            yield _Note(line, found[1], found[2])
        line += found[0].count("\n")
    rest = _Passage(line, passage.text[start:]).part(0)
    line = rest.line
    for paragraph in re.split(r"\n *\n", rest.text):
        if paragraph.strip():
            yield from _in_paragraph(line, paragraph.split("\n"))
        line += paragraph.count("\n") + 2


def _in_paragraph(start: int, lines: list[str]) -> Iterator[_Note]:
    rule = next((at for at, line in enumerate(lines) if at and _TABLE_RULE.fullmatch(line)), 0)
    mark = next((at for at, line in enumerate(lines) if line.strip() in ("?", "??")), 0)
    if mark:
        yield from _both_ways(start, "\n".join(lines[:mark]), "\n".join(lines[mark + 1 :]), "??" in lines[mark])
    elif rule:
        yield from _in_table(start + rule + 1, lines[rule - 1], lines[rule + 1 :])
    elif (text := _numbered(_HIGHLIGHTED, "\n".join(lines))) and cloze_numbers(text):
        yield _Note(start, text)
    elif any("::" in line for line in lines):
        for at, line in enumerate(lines, start):
            sides = re.fullmatch(r"(?: *(?:[-*+]|\d+\.) )?(.*?)(:::?)(.*)", line)
            yield from (
                _both_ways(at, sides[1], sides[3], sides[2] == ":::") if sides else [_Note(at, line, is_card=False)]
            )
    else:
        yield from _in_list(start, lines)


def _in_list(start: int, lines: list[str]) -> Iterator[_Note]:
    """Read a question with its answer on the lines below, or "**term**: meaning". Each may be an item of a list."""
    is_list = _BULLET.match(lines[0])
    firsts = [at for at, line in enumerate(lines) if at == 0 or (is_list and _BULLET.match(line))]
    for first, end in itertools.pairwise([*firsts, len(lines)]):
        head, below = _BULLET.sub("", lines[first]), textwrap.dedent("\n".join(lines[first + 1 : end]))
        if term := re.fullmatch(r"\*\*(.+?)(?::\*\*|\*\* ?[:–—-]|(?<=\?)\*\*) +(.+)", head):
            yield _Note(start + first, term[1], f"{term[2]}\n{below}", is_a_guess=True)
        elif below and (head.rstrip("*_ ").endswith("?") or _CARD_TAG.search(head)):
            yield _Note(
                start + first, head, below if "\n" in below else re.sub(r"^[-*+>] ", "", below), is_a_guess=True
            )
        else:
            yield _Note(start + first, "", is_card=False)


def _both_ways(line: int, front: str, back: str, is_reversible: bool) -> list[_Note]:
    return [_Note(line, front, back), *([_Note(line, back, front)] if is_reversible else [])]


def _in_table(start: int, header: str, rows: list[str]) -> Iterator[_Note]:
    def cells(row: str) -> list[str]:
        return [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", row.strip().strip("|"))]

    columns = header_roles(cells(header)) or {"question": 0, "answer": 1}
    for line, row in enumerate(rows, start):
        found = dict(enumerate(cells(row)))
        front, back, topic, why = (
            found.get(columns.get(role, -1), "") for role in ("question", "answer", "topic", "why")
        )
        yield _Note(line, front, back, topic, why)


def _under_headings(sections: list[_Section]) -> Iterator[_Note]:
    """Read each heading as a question and its text as the answer. A heading with others under it is their topic."""
    topics: dict[int, str] = {}
    for section, following in itertools.zip_longest(sections, sections[1:]):
        body = "\n\n".join(passage.text for passage in section.passages)
        is_a_parent = following and following.level > section.level and not (body and section.heading.endswith("?"))
        topics = {level: topic for level, topic in topics.items() if level < section.level}
        if is_a_parent or not section.level:
            topics[section.level] = section.heading
            if body:
                yield _Note(section.passages[0].line, "", is_card=False)
            continue
        # The question may run on below its heading, up to a line with only % or to the answer's label.
        *more, answer = re.split(r"(?im)^% *$|^\W{0,2}(?:A|Answer)\W{0,2}:(?:\*\*)?", body, maxsplit=1)
        front = "\n".join([section.heading, *more]).strip()
        yield _Note(section.line, front, answer, topics[max(topics)] if topics else "")
