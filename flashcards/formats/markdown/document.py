"""Reads a Markdown file as a deck: its title, its topics, and whether its headings are the questions."""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from flashcards.formats.markdown.styles import (
    ANSWER_BESIDE,
    CARD_TAG,
    LABEL,
    MarkdownNote,
    Passage,
    is_a_question,
    labelled_notes,
    labels_in,
    marked_notes,
    with_usual_signs,
)
from flashcards.formats.markdown.text import hold_back, markdown_to_text, restored
from flashcards.formats.reading import DeckReading

CLOZE_LINE = re.compile(r"^C:.*\[.+\]", re.MULTILINE)
# What is no part of any card: front matter, comments such as Obsidian's schedules, and lines of tags.
_UNSEEN = re.compile(
    r"\A(---|\+\+\+)\n(?:[\w-]+ ?[:=].*\n(?:[ -] .*\n)*)+\1$|<!--(?s:.*?)-->|^(?:#[\w/-]+ *)+$"
    r"|^(?:\*\*)?Tags(?:\*\*)?:(?!:).*|(?<=^START\n)(?:Basic|Cloze).*",
    re.MULTILINE,
)
_DIVIDER = re.compile(
    r"^(?:(?P<level>#{1,6}) +(?P<heading>.*?)[ #]*|-{3,} *|\*{3,} *|_{3,} *|START|END)$", re.MULTILINE
)
_PICTURE = re.compile(r"!\[[^\]]*\]\(|!\[\[|<img\b")


class _Section(NamedTuple):
    """A heading, with the passages between it and the next. Horizontal rules cut them apart."""

    line: int
    level: int
    heading: str
    passages: list[Passage]


def read_markdown(text: str) -> DeckReading:
    text, held = hold_back(text)
    text = with_usual_signs(text)
    sections = _sections(_UNSEEN.sub(lambda found: "\n" * found[0].count("\n"), text))
    kinds = {label.lastgroup for label in labels_in(text)}
    has_answers = bool(kinds - {"front"} or (kinds and ANSWER_BESIDE.search(text)))
    is_labelled = has_answers and not _asks_in_headings(sections)
    marked = [
        [note for passage in section.passages for note in (labelled_notes if is_labelled else marked_notes)(passage)]
        for section in sections
    ]
    if is_labelled or not _headings_are_the_cards(sections, marked):
        pairs = zip(sections, marked, strict=True)
        notes = [note._replace(topic=note.topic or section.heading) for section, found in pairs for note in found]
    else:
        notes = list(_under_headings(sections))

    def as_text(side: str) -> str:
        return markdown_to_text(restored(side, held))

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
            front, back = (restored(CARD_TAG.sub("", side), held) for side in (note.front, note.back))
            is_no_topic = (has_title and note.topic == titles[0]) or re.fullmatch(r"(?i)(flash)?card #?\d+", note.topic)
            topic = "" if is_no_topic else as_text(note.topic)
            reading.add_note(place, front, back, markdown_to_text, topic=topic, why=restored(note.why, held))
    if pictures := sum(note.is_card and _PICTURE.search(note.back) is not None for note in notes):
        reading.remarks.append(f"Pictures or sounds were left out of {pictures:,} of the cards.")
    return reading


def _headings_are_the_cards(sections: list[_Section], marked: list[list[MarkdownNote]]) -> bool:
    """A table or a list in the answers under some headings does not make a deck of that style."""
    headings = sections[1:]
    if not headings or (len(headings) == 1 and headings[0].level == 1 and not is_a_question(headings[0].heading)):
        return False  # there is at most a title
    notes = [note for found in marked for note in found]
    trusts_lists = sum(note.is_a_guess for note in notes) > 2 * sum(not note.is_card for note in notes)
    with_cards = sum(any(note.is_card and (trusts_lists or not note.is_a_guess) for note in found) for found in marked)
    asking = sum(is_a_question(section.heading) for section in sections)
    return 2 * with_cards < sum(map(bool, marked)) or 2 * asking > with_cards


def _true_lines(text: str, held: list[str]) -> list[int]:
    """For each line of the text with its placeholders, counting from 0, the number of that line in the file."""
    return list(itertools.accumulate((restored(line, held).count("\n") + 1 for line in text.split("\n")), initial=1))


def _sections(text: str) -> list[_Section]:
    sections, start, line = [_Section(0, 0, "", [])], 0, 0
    for divider in [*(found for found in _DIVIDER.finditer(text) if not LABEL.match(found[0])), None]:
        passage = Passage(line, text[start : divider.start() if divider else None])
        if passage.text.strip():
            sections[-1].passages.append(passage.part(0))
        if divider:
            start, line = divider.end(), line + passage.text.count("\n")
            if divider["level"]:
                sections.append(_Section(line, len(divider["level"]), divider["heading"], []))
    return sections


def _asks_in_headings(sections: list[_Section]) -> bool:
    """Whether headings are the questions, as they are when only the answers have labels."""
    kinds = {
        label.lastgroup for section in sections for passage in section.passages for label in labels_in(passage.text)
    }
    answers = (sum(len(labels_in(passage.text)) for passage in section.passages) for section in sections)
    return kinds == {"back"} and len(sections) > 1 and max(answers) == 1


def _under_headings(sections: list[_Section]) -> Iterator[MarkdownNote]:
    """Read each heading as a question and its text as the answer. A heading with others under it is their topic."""
    topics: dict[int, str] = {}
    for section, following in itertools.zip_longest(sections, sections[1:]):
        body = "\n\n".join(passage.text for passage in section.passages)
        is_a_parent = following and following.level > section.level and not (body and section.heading.endswith("?"))
        topics = {level: topic for level, topic in topics.items() if level < section.level}
        if is_a_parent or not section.level:
            topics[section.level] = section.heading
            if body:
                yield MarkdownNote(section.passages[0].line, "", is_card=False)
            continue
        # The question may run on below its heading, up to a line with only % or to the answer's label.
        *more, answer = re.split(r"(?im)^% *$|^\W{0,2}(?:A|Answer)\W{0,2}:(?:\*\*)?", body, maxsplit=1)
        front = "\n".join([section.heading, *more]).strip()
        yield MarkdownNote(section.line, front, answer, topics[max(topics)] if topics else "")
