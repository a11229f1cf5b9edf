"""The text of an Anki field, which is HTML and may hold cloze deletions."""

import re
from html.parser import HTMLParser

CLOZE = re.compile(r"\{\{c(\d{1,4})::((?:(?!\{\{c\d).)*?)(?:::([^{}]*?))?\}\}(?!\})", re.DOTALL)
MEDIA = re.compile(r"<(?:img|audio|video|object)\b|\[sound:", re.IGNORECASE)
_BLOCKS = ("div", "p", "li", "tr", "hr", "h1", "h2", "h3", "h4", "pre", "blockquote")


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.pieces.append("\n" if tag in _BLOCKS else {"br": "\n", "sup": "^(", "sub": "_(", "td": " "}.get(tag, ""))

    def handle_endtag(self, tag: str) -> None:
        self.pieces.append("\n" if tag in _BLOCKS else ")" if tag in ("sup", "sub") else "")

    def handle_data(self, data: str) -> None:
        if self.cdata_elem not in ("script", "style"):
            self.pieces.append(data)


def html_to_text(field: str) -> str:
    text = re.sub(r"\[sound:[^\]\[]*\]", "", field)
    if "<" in text or "&" in text:
        parser = _Text()
        parser.feed(text)
        parser.close()
        text = "".join(parser.pieces)
    return "\n".join(filter(None, map(str.strip, text.replace("\xa0", " ").split("\n"))))


def cloze_numbers(text: str) -> list[int]:
    return sorted({int(number) for number in re.findall(r"\{\{c(\d{1,4})::", text)})


def cloze_sides(text: str, number: int) -> tuple[str, str]:
    """The text with one numbered deletion hidden, and the text whole."""
    question = answer = text
    for _ in range(3):  # deletions may be nested; the innermost go first
        question = CLOZE.sub(lambda gap: f"[{gap[3] or '…'}]" if int(gap[1]) == number else gap[2], question)
        answer = CLOZE.sub(r"\2", answer)
    return question, answer
