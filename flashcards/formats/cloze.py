"""Anki's cloze deletions: {{c1::hidden::hint}}. They may nest, and {{c1,2::…}} is hidden on two cards."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_DEEPEST = 10  # as in Anki
_OPENING = r"\{\{c(?P<numbers>\d{1,4}(?:,\d{1,4})*)::"
_MARK = re.compile(rf"{_OPENING}|(?P<tex>(?:\\[A-Za-z]+|[\^_]|(?<=\}}))\{{(?!\{{c\d))|\}}")


class _Deletion(NamedTuple):
    numbers: tuple[int, ...]
    parts: list["str | _Deletion"]
    hint: str = ""


def cloze_numbers(text: str) -> list[int]:
    found = _deletions(_parse(text)) if "{{c" in text else ()
    return sorted({number for deletion in found for number in deletion.numbers if number})


def with_deletions(text: str, number: int, *, hidden: bool) -> str:
    """Return the text as one card shows it: with that card's deletions hidden, or whole."""
    return _shown(_parse(text), number if hidden else -1)


def only_deletions(text: str, number: int, *, hidden: bool) -> str:
    """Return one card's deletions without the text round them."""
    own = (deletion for deletion in _deletions(_parse(text)) if number in deletion.numbers)
    return ", ".join((deletion.hint or "…") if hidden else _shown(deletion.parts, -1) for deletion in own)


def _shown(parts: list[str | _Deletion], hidden: int) -> str:
    def show(deletion: _Deletion) -> str:
        return f"[{deletion.hint or '…'}]" if hidden in deletion.numbers else _shown(deletion.parts, hidden)

    return "".join(part if isinstance(part, str) else show(part) for part in parts)


def _deletions(parts: list[str | _Deletion]) -> Iterator[_Deletion]:
    for part in parts:
        if isinstance(part, _Deletion):
            yield part
            yield from _deletions(part.parts)


def _parse(text: str) -> list[str | _Deletion]:
    """Anki ends a deletion at its first }}, and so cuts x^{2^{n}} in two. Here TeX's braces are matched first."""
    return _parse_once(text, matching_tex=True) or _parse_once(text, matching_tex=False) or [text]


def _parse_once(text: str, *, matching_tex: bool) -> list[str | _Deletion] | None:
    """Return the text's parts, or None if a deletion is left open."""
    unclosed, braces, start = [_Deletion((), [])], [0], 0
    for mark in _MARK.finditer(text):
        if mark.start() < start:
            continue
        if mark["numbers"] and len(unclosed) <= _DEEPEST:
            unclosed[-1].parts.append(text[start : mark.start()])
            unclosed.append(_Deletion(tuple(map(int, mark["numbers"].split(","))), []))
            braces.append(0)
            start = mark.end()
        elif mark["tex"]:
            braces[-1] += 1 if matching_tex else 0
        elif braces[-1]:
            braces[-1] -= 1
        elif len(unclosed) > 1 and text.startswith("}}", mark.start()):
            last, _, hint = text[start : mark.start()].partition("::")
            deletion = unclosed.pop()
            unclosed[-1].parts.append(_Deletion(deletion.numbers, [*deletion.parts, last], hint))
            braces.pop()
            start = mark.start() + 2
    return [*unclosed[0].parts, text[start:]] if len(unclosed) == 1 else None
