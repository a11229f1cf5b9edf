"""Spells Unicode maths, LaTeX and English in one plain notation. Their structure is left to the grammar.

In it every bracket is round, Greek letters are spelt out, and a big operator carries its limits: sum{j:1:c}.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence

from flashcards.marking.syntax.limits import with_limits_attached
from flashcards.marking.syntax.vocabulary import BAR, CHARACTERS, COMMANDS, HAT, PHRASES
from flashcards.marking.tree import GREEK
from flashcards.marking.verdict import Unreadable


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᶿᵅᵝ"
# TeX that only wraps: the delimiters of a formula, a font, and a note above a sign.
_WRAPPED = re.compile(
    r"^\\[(\[](.*)\\[)\]]\.?$|\\(?:math[a-z]+|text[a-z]*|operatorname|boldsymbol|bm)\s*\{([^{}]*)\}"
    r"|\\(?:overset|stackrel|dot)\s*(?:\{(?:[^{}]|\{[^{}]*\})*\})?\s*\{(\\sim)\}"
)
_SIGN = re.compile(rf"\\((?:left|right)\.|[A-Za-z]+|.)|{_any_of(CHARACTERS)}")
_PHRASE = re.compile(rf"(?i)(?<![A-Za-z'])(?:{_any_of(PHRASES)})(?![A-Za-z'])")
_LETTER = rf"{_any_of(GREEK.values())}|[A-Za-z]"
_ACCENT = re.compile(
    rf"(?P<before>[{HAT}{BAR}]|\b(?:hat|bar)(?=\())\s*"
    rf"(?:\(\s*(?P<letter>{_LETTER})\s*\)|\((?P<group>(?:[^()]|\([^()]*\))*)\)|(?P<bare>{_LETTER}))"
    rf"|(?P<base>{_LETTER}|[\d)])(?P<after>[\u0302\u0304\u0305]|[-_. ]?(?:hat|bar)(?![a-z]))"
)
_WORD_START = "(?:(?<![A-Za-z])" + "".join(f"|(?<={name})" for name in ("rho", "log", "ln")) + ")"  # as in logt
_FULL_STOP = re.compile(r"(?<!\.)\.\s*$")
_OF_THE_REST = re.compile(r"\b(sqrt|square|exp) of (?!\()((?:(?! \* |[,;=]| where ).)+)$")
_OF_BOTH = re.compile(r"\b(B|prod) (?:of|at) ([^,;]+?) and ([^,;]+)")


def plain(text: str, spellings: Mapping[str, Sequence[str]], names: frozenset[str]) -> str:
    """The text in plain notation, with each of a card's spellings replaced by the name that it stands for."""
    text = _SIGN.sub(_meaning, _unwrapped(_flatten_scripts(" ".join(text.split()))))
    known = " ".join([*names, *(pattern for patterns in spellings.values() for pattern in patterns)]).lower()
    text = _ACCENT.sub(lambda found: _accented(found, re.findall(r"\w+", known)), " ".join(text.split()))
    text = _PHRASE.sub(lambda found: PHRASES.get(found[0].lower(), found[0]), text)
    text = _OF_BOTH.sub(lambda both: f"B({both[2]}, {both[3]})" if both[1] == "B" else f"({both[2]}) ({both[3]})", text)
    text = with_limits_attached(_OF_THE_REST.sub(r"\1(\2)", " ".join(_FULL_STOP.sub("", text).split())))
    for name, patterns in spellings.items():
        for pattern in patterns:
            text = _respell(text, pattern, name)
    return " ".join(re.sub(r"\bof\b", " ", text).split())


def split(text: str, separator: str) -> list[str]:
    """Split at the matches of a pattern that lie outside all brackets."""
    edges = [0, *(edge for found in outside_brackets(text, separator) for edge in found.span()), len(text)]
    return [text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True)]


def outside_brackets(text: str, pattern: str) -> list[re.Match[str]]:
    depths = list(_depths(text))
    return [found for found in re.finditer(pattern, text, re.IGNORECASE) if depths[found.start()] == 0]


def closing(text: str, start: int) -> int:
    """The position just past the bracket that closes the one at `start`."""
    for offset, depth in enumerate(_depths(text[start:] + " ")):
        if offset and depth == 0:
            return start + offset
    raise Unreadable("A bracket is still open.")


def _depths(text: str) -> Iterator[int]:
    depth = 0
    for character in text:
        yield depth
        depth += (character in "({") - (character in ")}")


def _flatten_scripts(text: str) -> str:
    """Turn raised and lowered characters into ^(…) and _(…), before NFKD puts them on the line.

    Unicode has no raised ρ, so people write e⁻ρʷ or e⁻ᵖʷ for exp(−ρw).
    """
    text = re.sub(f"(?:⁻ρ(?=[{_RAISED}])|[{_RAISED}])+", lambda run: f"^({run[0].replace('ᵖ', 'ρ')})", text)
    text = re.sub("[₀-₎ₐ-ₜᵢⱼ]+", r"_(\g<0>)", text)
    return unicodedata.normalize("NFKD", re.sub("[¼-¾⅓]", r"(\g<0>)", text)).replace("ɑ", "α")


def _unwrapped(text: str) -> str:
    return _WRAPPED.sub(lambda found: _unwrapped(found[found.lastindex or 0]), text)


def _meaning(sign: re.Match[str]) -> str:
    return COMMANDS.get(sign[1], sign[1]) if sign[1] else CHARACTERS[sign[0]]


def _accented(found: re.Match[str], names: list[str]) -> str:
    """Spell an accent after its letter, as in ybar. A hat is dropped unless the card has a name with one."""
    base = found["letter"] or found["group"] or found["bare"] or found["base"] or ""
    accent = found["before"] or found["after"]
    if accent.endswith((BAR, "bar", "\u0304", "\u0305")):
        return f"{base}bar"
    return f"{base}hat" if f"{base}hat".lower() in names else base


def _respell(text: str, pattern: str, name: str) -> str:
    """Replace one spelling. In it, <a b> is a or b, <a b>? may be absent, and k@i is k marked with i in any style."""
    stem, _, mark = pattern.partition("@")
    tail = mark[len(mark.rstrip(")")) :]
    regex = _loosely(stem)
    if mark:
        label = _loosely(mark.removesuffix(tail))
        styles = rf"[_^]?\(\s*{label}\s*\)|[_^]\(\(\s*{label}\s*\)\)|[_^]?{label}(?![-+]1|[a-z0-9])"
        regex += rf"(?P<index>_?j|_\(j\)|_i|_\(i\))??(?:{styles}){_loosely(tail)}"

    def replacement(found: re.Match[str]) -> str:
        index = (found.groupdict().get("index") or "").strip("_()")
        gap = " " if re.match(r"[A-Za-z]{2}|[^ij_\W]", found.string[found.end() :]) else ""
        return name + (f"_{index}" if index else "") + gap

    return re.sub(rf"(?i){_WORD_START}{regex}(?:(?<![A-Za-z0-9])|(?![A-Za-z0-9]))", replacement, text)


def _loosely(pattern: str) -> str:
    pieces = []
    for choices, optional, literal in re.findall(r"<([^<>]*)>(\??)|(\w+|\S)", pattern):
        pieces.append(re.escape(literal) or f"(?:{'|'.join(map(re.escape, choices.split()))}){optional}")
    return r"\s*".join(pieces)
