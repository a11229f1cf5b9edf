"""Anki's card templates, which make a note's fields into a question and an answer."""

import re
from functools import lru_cache
from typing import NamedTuple

from flashcards.formats.cloze import cloze_numbers, only_deletions, with_deletions
from flashcards.formats.markup import has_media, html_to_text, needs_media

_BLANK = re.compile(r"(?:\s|</?(?:br|div) ?/?>)*", re.IGNORECASE)
_ANSWER_RULE = re.compile(r"<hr[^<>]*\bid=[\"']?answer\b[^<>]*>", re.IGNORECASE)
_FURIGANA = re.compile(r" ?([^ >\[\]]+?)\[(?!sound:)(.+?)\]")
_READINGS = {"kanji": r"\1", "kana": r"\2", "furigana": r"\1(\2)"}
_OLD_DELIMITERS = "{{=<% %>=}}"


class TemplateError(Exception):
    """A template can't be rendered, in Anki either. The message is the reason for dropping its cards."""


class CardTemplate(NamedTuple):
    name: str
    front: str
    back: str


class Sides(NamedTuple):
    question: str
    answer: str
    why: str
    needs_media: bool
    has_media: bool


class _Field(NamedTuple):
    name: str
    filters: tuple[str, ...]  # in the order in which they apply


class _Conditional(NamedTuple):
    """What is shown only if a field is filled or, if it is inverted, only if it is blank."""

    name: str
    is_inverted: bool
    parts: list["str | _Field | _Conditional"]


def render(template: CardTemplate, fields: dict[str, str], number: int) -> Sides:
    """Return the text of a note's card, whose number counts from 1."""
    why = fields.get("Why", "") if "{{Why}}" in template.back and "Why" not in template.front else ""
    note = _Filler(fields | {f"c{number}": "1"} | ({"Why": ""} if why else {}), number, _parse(template.front))
    front, back = note.fill(note.front, is_back=False), note.fill(_parse(template.back), is_back=True)
    question, why = html_to_text(front), html_to_text(why)
    *above, below = map(html_to_text, _ANSWER_RULE.split(back, 1))
    if note.has_cloze_filter:
        whole = "\n".join(filter(None, (*above, below)))
        revealed = html_to_text(note.fill(note.front, is_back=True))
        answer, why = (
            (revealed, whole.removeprefix(revealed).strip() or why) if whole.startswith(revealed) else (whole, why)
        )
    else:  # most backs repeat the question, which is still on the screen
        new_above = [line for text in above for line in text.split("\n") if line not in question.split("\n")]
        below = below if above else (below + "\n").removeprefix(question + "\n").strip() or below
        answer = "\n".join(filter(None, (*new_above, below)))
    if note.has_cloze_filter and not note.found_deletion:
        question = ""
    return Sides(question, answer, why, needs_media(front), has_media(front + back))


class _Filler:
    """Fills templates with one note's fields, for one of its cards."""

    def __init__(self, fields: dict[str, str], number: int, front: list[str | _Field | _Conditional]) -> None:
        self.fields, self.number, self.front = fields, number, front
        self.has_cloze_filter = self.found_deletion = False
        self._typed = ""  # what the front asks the student to type

    def fill(self, parts: list[str | _Field | _Conditional], *, is_back: bool) -> str:
        pieces = []
        for part in parts:
            if isinstance(part, str):
                pieces.append(part)
            elif isinstance(part, _Field):
                pieces.append(self._value(part, is_back))
            elif bool(_BLANK.fullmatch(self.fields.get(part.name, ""))) == part.is_inverted:
                pieces.append(self.fill(part.parts, is_back=is_back))
        return "".join(pieces)

    def _value(self, field: _Field, is_back: bool) -> str:
        if field.name == "FrontSide":  # the question is still on the screen, but what was to be typed is now shown
            return f"<div>{self._typed}</div>" if is_back else ""
        if field.name not in self.fields and field.name not in ("", "CardFlag", "CardID"):
            raise TemplateError(f"its template names {field.name!r}, which is no field")
        text = self.fields.get(field.name, "")
        if "type" in field.filters:
            self._typed = "" if "cloze" in field.filters else text
            return self._typed if is_back else ""
        for name in field.filters:
            text = self._filtered(text, name, is_back)
        return text

    def _filtered(self, text: str, name: str, is_back: bool) -> str:
        """Apply one filter. As in Anki, one that belongs to an add-on changes nothing."""
        if name in ("cloze", "cloze-only"):
            is_on_this_card = self.number in cloze_numbers(text)
            self.has_cloze_filter = True
            self.found_deletion |= is_on_this_card
            show = with_deletions if name == "cloze" else only_deletions
            return show(text, self.number, hidden=not is_back) if is_on_this_card else ""
        if name in _READINGS:
            return _FURIGANA.sub(_READINGS[name], text.replace("&nbsp;", " "))
        if name == "text":
            return re.sub(r"<[^<>]*>", "", text)
        return "" if name.startswith("tts") or (name == "hint" and not is_back) else text


@lru_cache(maxsize=256)
def _parse(template: str) -> list[str | _Field | _Conditional]:
    if template.lstrip().startswith(_OLD_DELIMITERS):
        template = template.replace(_OLD_DELIMITERS, "").replace("<%", "{{").replace("%>", "}}")
    # A picture that is the same on every card is only decoration.
    template = re.sub(r"<!--.*?-->|<img\b[^<>{]*>", "", template, flags=re.DOTALL | re.IGNORECASE)
    sections = [_Conditional("", False, [])]
    for at, piece in enumerate(re.split(r"\{\{(.*?)\}\}", template, flags=re.DOTALL)):
        tag = piece.lstrip("{").strip()
        if at % 2 == 0:
            sections[-1].parts.append(piece)
        elif tag.startswith(("#", "^")):
            sections[-1].parts.append(section := _Conditional(tag[1:].strip(), tag[0] == "^", []))
            sections.append(section)
        elif not tag.startswith("/"):
            name, *filters = reversed(tag.split(":"))
            sections[-1].parts.append(_Field(name, tuple(filters)))
        elif len(sections) == 1 or sections.pop().name != tag[1:].strip():
            raise TemplateError(f"its template closes {tag[1:]!r} in the wrong place")
    if len(sections) > 1:
        raise TemplateError(f"its template leaves {sections[-1].name!r} open")
    return sections[0].parts
