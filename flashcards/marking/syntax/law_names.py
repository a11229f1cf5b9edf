"""Finds the distribution that an answer names, whether as Beta(a, b), as code or in words."""

import re
from typing import NamedTuple

from flashcards.marking.laws import LAWS
from flashcards.marking.syntax.calls import CALLED, LawCall, code_call
from flashcards.marking.syntax.notation import closing, outside_brackets, split

SEPARATOR = r"(?:[,;]|\b(?:where|here|with|and|or|for)\b)"
NAMES = {
    "Beta": r"beta|be|b",
    "Geometric": r"geometric(?:ally)?|geom|geo|ge",
    "Uniform": r"uniform(?:ly)?|unif|u(?=\s*\([^()]*,)",
    "Exponential": r"exponential(?:ly)?|expon|(?:(?<=~)|(?<=~ ))exp|^(?-i:Exp)(?=\s*\((?!\s*-))",
    "Gamma": r"gamma|gam|ga",
    "Lognormal": r"log[- ]?norm(?:al)?|(?-i:LN)(?=\s*\([^()]*,)",
    "Normal": r"normal(?:ly)?|gaussian|norm|n(?=\s*\([^()]*,)",
    "Poisson": r"poisson|pois",
    "Binomial": r"binomial|binom|bin",
    "Bernoulli": r"bernoulli|bern",
    "Dirichlet": r"dirichlet|dir",
    "Multinomial": r"multinomial|multinom|mult",
    "Yule-Simon": r"yule[- ]?simon",
}
_LAW = re.compile(
    "|".join(rf"(?<![A-Za-z_.])({names})(?![A-Za-z_.])(?:(?<=[a-z]{{3}})|(?=\s*\())" for names in NAMES.values()), re.I
)
_INTRODUCER = r"[~=:]|\b(?:is|from|follows|has|as)\b"
_NOUN = r"(?:[ -]*\b(?:distribution|distributed|dist|law|random variable|variable|density|draw|posterior|again)\b)*"
_KEYWORD = (
    r"(?i)\b(mean|rate|first|second|shape|scale|variance|var|sd|se|precision)\b(?![(^])(?: param\w*)?(?:\s*(?:=|is\b))?"
)
_PADDING = (
    r"(?i)\b(?:with|having|whose|has|on|in|from|between|interval|is|are|success|shapes|current|new|param\w*"
    r"|respectively|vector|concentration|updated)\b(?!\s*=)"
)


class NamedLaw(NamedTuple):
    before: str
    formula: str
    after: str


def code_call_at(found: re.Match[str]) -> LawCall | None:
    return code_call(found, found.string[closing(found.string, found.end()) :])


def find_law(text: str, subject: str, names: frozenset[str]) -> NamedLaw | None:
    """The distribution that the text names, unless the name is a function within a larger formula."""
    for called in CALLED.finditer(text):
        if law := code_call_at(called):
            return _in_code(text, called.start()) if law.gives == "draw" else None
    # A card may have beta as a symbol.
    found = next(
        (word for word in _LAW.finditer(text) if word[0] not in names or text.startswith("(", word.end())), None
    )
    if not found or re.search(
        r"[-+*/^(]\s*$|\^.*\)\s*$", re.split(r"~|\b(?:is|from|follows)\b", text[: found.start()])[-1]
    ):
        return None
    name = list(NAMES)[(found.lastindex or 1) - 1]
    rest = re.sub(rf"(?i)^{_NOUN}\s*", "", text[found.end() :])
    rest = re.sub(r"(?i)^(?:on|over|in)\s+(?:interval\s*)?(?=\()", "", rest)
    if name == "Beta":  # its support goes without saying
        rest = re.sub(r"(?<=\S),? (?:supported )?on \(0, ?1\)$", "", rest)
    if rest.startswith("("):
        end = closing(rest, 0)
        inside, after = rest[1 : end - 1], re.sub(rf"(?i)^{_NOUN}\s*", "", rest[end:])
        if re.match(r"[-+*/^]|\((?!\s*(?:shape|mean|rate|variance)\b)", after):
            return None
    else:
        inside, *definitions = split(rest, r",?\s*\bwhere\b")
        after = ", ".join(definitions)
        inside = re.sub(r"(?i)\b(?:probability|prob|chance)\b\.?(?!\s*=)|\bshape(?=\s+parameters)", "", inside)
    return NamedLaw(text[: found.start()], f"law{{{name}}}({_arguments(inside, name, subject)})", after)


def _in_code(text: str, call_start: int) -> NamedLaw:
    """Code may do arithmetic on its draw, as in 1 + rgeom(1, p), so its formula is the whole of its clause."""
    start = max((found.end() for found in outside_brackets(text[:call_start], _INTRODUCER)), default=0)
    formula, *after = split(text[start:], SEPARATOR)
    return NamedLaw(text[:start], formula, ", ".join(after))


def _arguments(words: str, name: str, subject: str) -> str:
    """Write "with shape a and rate b" as the arguments of a call."""
    words = re.sub(_PADDING, "", re.sub(_KEYWORD, r"\1=", words))
    words = re.sub(r"(?i)^[\s,:=]*(?:over\b)?|\b(?:success )?(?:probability|chance)\s*=", "", words).strip()
    if words.startswith("(") and closing(words, 0) == len(words):
        words = words[1:-1]
    given = [part for part in split(words, r"[,;|]|\b(?:and|to)\b|\s(?=(?:rate|scale|var\w*|sd)=)") if part]
    if len(given) == len(LAWS[name].parameters) + 1 and given[0].lower() == subject.lower():
        del given[0]
    return ", ".join(given)
