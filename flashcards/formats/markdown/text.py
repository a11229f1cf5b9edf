"""Markdown as plain text, with its formulas and code kept as they were written."""

import html
import re
from functools import cache
from typing import TYPE_CHECKING

from flashcards.formats.markup import as_html, html_to_text
from flashcards.maths.prose import FORMULA

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_HELD = re.compile("\ue000(\\d+)\ue001")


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
    return html_to_text(as_html(restored(page, [html.escape(formula) for formula in formulas])))


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"]).disable(["code", "lheading"])


def hold_back(text: str) -> tuple[str, list[str]]:
    """Put a placeholder for each formula and piece of code, inside which no sign divides a card."""
    held: list[str] = []

    def hold(found: re.Match[str]) -> str:
        if "{{c" in found[0] or ("\n\n" in found[0] and found.lastgroup != "code"):
            return found[0]
        held.append(found[0])
        return f"\ue000{len(held) - 1}\ue001"

    return FORMULA.sub(hold, re.sub("[\ue000\ue001]", "", text)), held


def restored(text: str, held: list[str]) -> str:
    """Put back what each placeholder stands for."""
    return _HELD.sub(lambda found: held[int(found[1])], text)
