"""Named distributions, written as Beta(a, b), as code or in words."""

import math
import re
from collections.abc import Callable
from typing import NamedTuple

from flashcards.marking.evaluate import FUNCTIONS
from flashcards.marking.notation import closing, split
from flashcards.marking.verdict import Unreadable


class Law(NamedTuple):
    names: str
    parameters: tuple[str, ...]  # for each, the keywords that name it
    density: Callable[..., float] | None = None
    from_mean: bool = False  # its one parameter is 1 / mean


LAWS = {
    "Beta": Law(
        r"r?beta(?:variate)?|be|b",
        ("a|alpha|shape1|first", "b|beta|shape2|second"),
        lambda x, a, b: math.pow(x, a - 1) * math.pow(1 - x, b - 1) / FUNCTIONS["beta"](a, b),
    ),
    "Geometric": Law(r"geometric(?:ally)?|geom|geo|ge", ("p|prob|theta",), FUNCTIONS["geometric"], from_mean=True),
    "Uniform": Law(
        r"uniform(?:ly)?|runif|unif|u(?=\s*\([^()]*,)",
        ("a|low|min|loc", "b|high|max"),
        lambda x, low, high: (low <= x <= high) / (high - low),
    ),
    "Exponential": Law(r"exponential(?:ly)?|expon|(?:(?<=~)|(?<=~ ))exp", ("rate|lambda",), from_mean=True),
    "Gamma": Law(r"r?gamma", ("a|alpha|shape", "b|beta|rate")),
    "Normal": Law(r"normal(?:ly)?|gaussian|n(?=\s*\([^()]*,)", ("mean|mu", "variance|var")),
    "Poisson": Law(r"poisson|r?pois", ("rate|lambda|lam|mean",)),
    "Binomial": Law(r"binomial|binom|bin", ("n", "p")),
    "Bernoulli": Law(r"bernoulli|bern", ("p",)),
    "Yule-Simon": Law(r"yule[- ]?simon", ("rho",)),
}
_LAW = re.compile(
    "|".join(rf"(?<![A-Za-z_])({law.names})(?![A-Za-z_])(?:(?<=[a-z]{{3}})|(?=\s*\())" for law in LAWS.values()), re.I
)
_NOUN = r"(?:[ -]*\b(?:distribution|distributed|dist|law|random variable|variable|density|draw)\b)*"
_PADDING = (
    r"(?i)\b(?:with|having|whose|has|on|over|in|from|between|interval|is|are|success|shapes|current|new|param\w*"
    r"|respectively)\b"
)


class NamedLaw(NamedTuple):
    before: str
    name: str
    parameters: list[str]
    after: str


def find_law(text: str, subject: str) -> NamedLaw | None:
    """The distribution that the text names, unless the name is a function within a larger formula."""
    found = _LAW.search(text)
    if not found or re.search(
        r"[-+*/^(]\s*$|\^.*\)\s*$", re.split(r"~|\b(?:is|from|follows)\b", text[: found.start()])[-1]
    ):
        return None
    name = list(LAWS)[(found.lastindex or 1) - 1]
    rest = re.sub(rf"(?i)^{_NOUN}\s*", "", text[found.end() :])
    rest = re.sub(r"(?i)^(?:on|over|in)\s+(?:interval\s*)?(?=\()", "", rest)
    if name == "Beta":  # its support goes without saying
        rest = re.sub(r"(?<=\S),? (?:supported )?on \(0, ?1\)$", "", rest)
    if rest.startswith("("):
        end = closing(rest, 0)
        inside, after = rest[1 : end - 1], re.sub(rf"(?i)^{_NOUN}\s*", "", rest[end:])
        if re.match(r"[-+*/^(]", after):
            return None
    else:
        inside, *definitions = split(rest, r",?\s*\bwhere\b")
        after = ", ".join(definitions)
        inside = re.sub(r"(?i)\b(?:probability|prob|chance)\b\.?(?!\s*=)|\bshape(?=\s+param)", "", inside)
        inside = re.sub(_PADDING, "", re.sub(r"(?i)\b(mean|rate|first|second)\b(?: param\w*)?\s*=?", r"\1=", inside))
    inside = re.sub(r"(?i)^[\s,:=]+|\b(?:success )?(?:probability|chance)\s*=", "", inside).strip()
    if inside.startswith("(") and closing(inside, 0) == len(inside):
        inside = inside[1:-1]
    given = [part for part in split(inside, r"[,;|]|\b(?:and|to)\b") if part]
    is_r_call = found[0].startswith("r") and re.match(r"\s*(?:n\s*=\s*)?1\s*,", inside)
    if len(given) == len(LAWS[name].parameters) + 1 and (is_r_call or given[0].lower() == subject):
        del given[0]
    return NamedLaw(text[: found.start()], name, _in_order(name, given), after)


def _in_order(name: str, given: list[str]) -> list[str]:
    law = LAWS[name]
    placed: dict[int, str] = {}
    for position, parameter in enumerate(given):
        if named := re.fullmatch(r"(\w+)\s*=(?:\s*[A-Za-z]\s*=)?(.*)", parameter):
            keyword, parameter = named[1].lower(), named[2]
            if law.from_mean and keyword in ("mean", "scale"):
                parameter = f"1/({parameter})"
            elif (name, keyword) == ("Uniform", "scale"):  # scipy's width
                position, parameter = 1, f"{placed.get(0, 0)}+({parameter})"
            elif slots := [at for at, keywords in enumerate(law.parameters) if keyword in keywords.split("|")]:
                position = slots[0]
            elif len(keyword) > 1 or keyword == "q":
                raise Unreadable(f"Can't tell which parameter {keyword!r} is.")
        placed[position] = parameter
    count = len(law.parameters)
    if len(given) != count or sorted(placed) != list(range(count)):
        raise Unreadable(f"{name} takes {count} parameter{'s' * (count > 1)}.")
    return [placed[position] for position in range(count)]
