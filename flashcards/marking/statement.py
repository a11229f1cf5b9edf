"""Reads a whole answer: "f(k) = formula, where d = …, for k = 1, 2, …" or "draw t | k from a Beta with …"."""

import re
from dataclasses import dataclass, field

from flashcards.deck import Formula
from flashcards.marking.evaluate import FUNCTIONS
from flashcards.marking.laws import NamedLaw, find_law
from flashcards.marking.notation import closing, plain, split
from flashcards.marking.parser import parse
from flashcards.marking.tokens import Symbols, Token, tokenize
from flashcards.marking.tree import Node, show, symbol
from flashcards.marking.verdict import Unreadable

LONGEST_ANSWER = 600
ANY_CONSTANT = ("c", "Z", "A", "const", "constant")
_SEPARATOR = r"(?:[,;]|\b(?:where|here|with|and|or|for)\b)"
_RELATION = r"[=∝:~]|\bis\b"
_LEAD_IN = re.compile(
    r"\b(?:draw|drawn|sample|sampled|simulate|generate|pick|compute|calculate|set|take|let|put|return|uses?|get"
    r"|first|then|finally|now|just|step \d|we|you|it's|its|it|is|has|follows|an?(?=\s|$)|as|from|according to"
    r"|distributed|distribution|full|conditional|new|next|value|height|answer|joint|pmf|pdf|mass|function"
    r"|probability|auxiliary|variable)\b",
    re.IGNORECASE,
)
_GLOSS = re.compile(
    rf"{_SEPARATOR}\s*(?:(?:B|Beta|Gamma|C)\s*(?:\([^()]*\))?\s*(?:is|=|being|denotes)\s*"
    r"(?:(?:beta|gamma)(?: function)?(?!\s*\()|binomial coefficient)|(\w+) (?:is|=) \1\b)"
    r"|\(\s*(?:beta|gamma) function\s*\)",
    re.IGNORECASE,
)
_COUNTING = r"\(?\s*(?P<first>[01])\s*(?:,\s*\d\s*)*,?\s*\.{2,}(?:\s*,?\s*c\b)?\s*\)?"
_OPENING = r"(?P<a>(?:\*\s*)?(?:[1I]_?)?\()?"  # of an aside, or of an indicator
_RANGES = [
    re.compile(rf"(?:{_SEPARATOR}|\s|(?=\*)){{1,6}}{_OPENING}(?:{form})(?(a)\))(?=\s*(?:$|{_SEPARATOR}))", re.I)
    for form in (
        rf"(?:(?P<name>\w+)\s*(?:=|in)|(?:supported |support )?on|support)\s*{_COUNTING}",
        r"(?:start|count)(?:s|ing) (?:at|from) (?P<first>[01])",
        r"(?:shape )?(?:parameter )?(?P<name>\w+)\s*(?:>=\s*(?P<first>[01])|>\s*0|in N)",
        r"(?P<name>\w+)\s*in \(\s*0\s*,\s*(?P<last>1|inf)\s*\)",
        r"0\s*<=?\s*(?P<name>\w+)\s*<=?\s*(?P<last>1|inf)",
    )
]


@dataclass
class Statement:
    """What an answer claims. With several claims, as in a = b = c, each must be right."""

    symbols: Symbols
    claims: list[Node] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list)  # of the last claim
    definitions: dict[str, Node] = field(default_factory=dict)
    proportional: bool = False
    fault: str = ""  # what makes it wrong, whatever its formula

    @property
    def reading(self) -> str:
        claims = "∝ " * self.proportional + " = ".join(map(show, self.claims))
        return ", where ".join([claims, *(f"{symbol(name)} = {show(tree)}" for name, tree in self.definitions.items())])

    def parse(self, text: str) -> Node:
        self.tokens = tokenize(text, self.symbols)
        return parse(self.tokens, self.symbols)


def symbols_of(formula: Formula, *more: str) -> Symbols:
    names = {*formula.variables, *formula.define, *formula.limits, *more}
    names |= {*(ANY_CONSTANT if formula.proportional else ()), *(("c",) if formula.vectors else ())}
    listed = ", ".join(map(symbol, formula.variables))
    return Symbols(frozenset(names), frozenset(formula.vectors), f"This card's symbols: {listed}.")


def read(typed: str, formula: Formula, *, as_law: bool) -> Statement:
    if len(typed) > LONGEST_ANSWER:
        raise Unreadable(f"An answer has at most {LONGEST_ANSWER} characters.")
    text, fault = _without_ranges(_GLOSS.sub("", plain(typed, formula.spellings)), formula)
    text = _for_lookalikes(text, formula)
    law = find_law(text, formula.subject) if as_law else None
    clauses = [clause for clause in split(law.after if law else text, _SEPARATOR) if clause]
    definitions = _take_definitions(clauses, " ".join(law.parameters) if law else "", formula)
    statement = Statement(symbols_of(formula, *definitions), fault=fault, proportional="∝" in text)
    statement.definitions = {name: statement.parse(body) for name, body in definitions.items()}
    if any(name.startswith("_") for tree in statement.definitions.values() for name in tree.free):
        raise Unreadable("A definition has a vector in it: is a sum missing?")
    if law:
        if clauses and not re.fullmatch(r"(?i)(?:given|conditional on) [\w= ]{1,7}", " ".join(clauses)):
            raise Unreadable(f"Can't read {clauses[0]!r} after the distribution.")
        statement.fault = fault or _wrong_subject(law, formula)
        statement.claims = [Node("law", law.name, tuple(map(statement.parse, law.parameters)))]
        return statement
    for clause in clauses:
        *left, last = (_LEAD_IN.sub("", side).strip() for side in split(clause, _RELATION))
        sides = [side for side in left if not _is_label(side, formula, statement.symbols)]
        statement.claims += [statement.parse(side) for side in (*sides, last)]
    if not statement.claims:
        raise Unreadable("There is no formula to read.")
    return statement


def _for_lookalikes(text: str, formula: Formula) -> str:
    """Read p as ρ and α as ∝, where they can mean nothing else."""
    names = symbols_of(formula).names
    if "rho" in formula.answer and "rho" not in text.lower() and "p" not in names:
        text = re.sub(r"(?<![A-Za-z])p(?=(?:w|e|exp)?(?![a-z]))(?!\s*[=~|]|\(\w\))", "rho", text)
    if formula.proportional and "alpha" not in names and text.count("alpha") == 1:
        text = re.sub(r"^(\w+\([^()]*\) ?)?alpha ", r"\1∝ ", text)
    return text


def _without_ranges(text: str, formula: Formula) -> tuple[str, str]:
    """Drop remarks such as "for w > 0". One that starts a count at 0, or cuts a range short, is a fault."""
    fault = ""
    for pattern in _RANGES * 2:
        if found := pattern.search(text):
            name, first, last = map(found.groupdict().get, ("name", "first", "last"))
            name = (name or formula.subject).lower()
            if name in formula.variables and name not in formula.vectors:
                low, high = formula.variables[name]
                if isinstance(low, int) and low > 0 and first == "0":
                    fault = f"{name} starts at 1, not 0."
                elif low < float(first or low) or high > float(last or high):
                    fault = f"{symbol(name)} has a wider range than that."
            text = text[: found.start()] + text[found.end() :]
    return text, fault


def _take_definitions(clauses: list[str], used_in: str, formula: Formula) -> dict[str, str]:
    """Remove the clauses that define a name, such as "d = …", and return each name's text."""
    definitions: dict[str, str] = {}
    for clause in reversed(clauses.copy()):
        found = re.fullmatch(r"(?i)(?:let )?([A-Za-z]+)\s*(?:=|\bis\b)(.+)", clause)
        if not found or found[1].lower() in formula.variables or found[1] in definitions:
            continue
        others = " ".join([used_in, *(other for other in clauses if other is not clause), *definitions.values()])
        is_used = re.search(rf"(?<![A-Za-z]){found[1]}(?![A-Za-z])", others)
        if (used_in or len(clauses) > 1) and is_used:
            clauses.remove(clause)
            definitions[found[1]] = found[2]
    return definitions


def _is_label(side: str, formula: Formula, symbols: Symbols) -> bool:
    """Whether one side of an equation only names the answer, as f(k; ρ), P(K = k) and w do."""
    if side.lower() in ("", "density", formula.subject) or (
        len(side) == 1 and side.isalpha() and not symbols.known(side)
    ):
        return True
    head = re.match(r"([A-Za-z]+)(?:_(?:\w+|\([^()]*\)))?\s*(?=\(|$)", side)
    if not head or head[1].lower() in (*FUNCTIONS, "ln", "b", "sum", "prod", "int", "norm"):
        return False
    if head.end() == len(side):
        return "_" in side and not symbols.known(head[1])
    end = closing(side, head.end())
    if head[1] in formula.variables and not re.search("[,;|]", side[:end]):
        return False
    return _is_label(side[end:].lstrip(" *"), formula, symbols)


def _wrong_subject(law: NamedLaw, formula: Formula) -> str:
    """Check the words before a distribution's name: "w ~ Beta(…)" is wrong when the card asks about t."""
    lead = re.sub(r"(?i)^\s*(?:given|conditional on) [^,]*,", "", law.before)
    lead, *conditions = re.split(r"(?i)\||\bgiven\b|\bconditional on\b", lead)
    subject = re.sub(r"[\s~=:,()]+", "", re.sub(r"^\s*(?:[fpP]|Pr|pi)\s*\(", "", _LEAD_IN.sub("", lead))).lower()
    condition = _LEAD_IN.sub("", " ".join(conditions))
    if subject in ("", formula.subject) and not re.search(r"[A-Za-z]{4}|\bnot?\b", condition):
        return ""
    if subject in ("x", "p") and subject not in formula.variables:  # any random variable
        return ""
    if subject in formula.variables or subject in formula.define:
        return f"The card asks for the distribution of {symbol(formula.subject)}, not of {symbol(subject)}."
    raise Unreadable(f"Can't read {law.before.strip()!r} before the distribution.")
