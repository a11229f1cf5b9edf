"""Reads a whole answer: "f(k) = formula, where d = …, for k = 1, 2, …" or "draw t | k from a Beta with …"."""

import re
from dataclasses import dataclass, field

from flashcards.deck import Formula
from flashcards.marking.laws import LAWS
from flashcards.marking.syntax.calls import textbook_signature
from flashcards.marking.syntax.labels import is_label
from flashcards.marking.syntax.law_names import SEPARATOR, NamedLaw, find_law
from flashcards.marking.syntax.notation import plain, split
from flashcards.marking.syntax.parser import parse
from flashcards.marking.syntax.symbols import Symbols, Token
from flashcards.marking.syntax.tokens import tokenize
from flashcards.marking.tree import Node, show, symbol
from flashcards.marking.verdict import Unreadable

LONGEST_ANSWER = 600
_RELATION = r"(?<![<>!])=|(?<!:):(?!:)|[∝~]|\bis\b"
_LEAD_IN = re.compile(
    r"(?<![\w.])(?:draw|drawn|sample|sampled|simulate|generate|pick|compute|calculate|set|take|let|put|return|uses?"
    r"|get|first|then|finally|now|just|simply|so|step \d|i think|we|you|need|it's|its|it|is|has|follows|as|from|by"
    r"|according to|distributed|distribution|full|conditional|new|next|value|height|answer|joint|pmf|pdf|mass"
    r"|probability|proportion|auxiliary|variable|posterior(?= [A-Za-z]+$)|function(?!\s*\(\w+\) )"
    r"|an?(?=\s+(?:\w{3}|[A-Z]\()|\s*$))\b",
    re.IGNORECASE,
)
# Remarks that claim nothing: a comment, a function's header, a reason, and a note of what B or Γ is.
_REMARK = re.compile(
    r"\s#.*|^(?:lambda [\w, ]+:|function ?\([\w, ]+\)|def \w+\([\w, ]*\):)"
    r"|[,;]?\s*\(?\b(?:since|because|by CLT|for large \w|up to (?:a |an? \w+ )?(?:constant|factor|normali))"
    r"(?!.*\b(?:not|or)\b).*"
    rf"|{SEPARATOR}\s*(?:(?:B|Beta|Gamma|C)\s*(?:\([^()]*\))?\s*(?:is|=|being|denotes)\s*"
    r"(?:(?:B|beta|gamma)\b(?!\s*\()|binomial coefficient)|(\w+) (?:is|=) \1\b(?=\s*(?:$|[,;]|and\b)))"
    r"|(?<=\)) \((?-i:B|Gamma)\)$|,?\s*\(?\b(?:for (?:all|each|every) [ijk]|(?:element|component)-?wise)\b\)?$",
    re.IGNORECASE,
)
# In "where n is the sample size" the words only describe a symbol, unless they could change what it means.
_DESCRIPTION = re.compile(
    r"(\w+) (?:is|=|being|denotes) (?!.*\b(?:not?|variance|scale|precision|log|sqrt)\b)"
    r"(?:an? )?[A-Za-z]{2,}(?: [A-Za-z]{2,})*"
)
_COUNTING = r"\(?\s*(?P<first>[01])\s*(?:,\s*\d\s*)*,?\s*\.{2,}(?:\s*,?\s*[cpkK]\b)?\s*\)?"
_OPENING = r"(?P<a>(?:\*\s*)?(?:[1I]_?)?\()?"  # of an aside, or of an indicator
_RANGES = [
    re.compile(rf"(?:{SEPARATOR}|\s|(?=\*)){{1,6}}{_OPENING}(?:{form})(?(a)\))(?=\s*(?:$|{SEPARATOR}))", re.I)
    for form in (
        rf"(?:(?P<name>\w+)\s*(?:=|in)|(?:supported |support )?on|support)\s*{_COUNTING}",
        r"(?:start|count)(?:s|ing) (?:at|from) (?P<first>[01])",
        r"(?:shape )?(?:parameter )?(?P<name>\w+)\s*(?:>=\s*(?P<first>[01])|>\s*0|in N)",
        r"(?P<name>\w+)\s*in \(\s*0\s*,\s*(?P<last>1|inf)\s*\)",
        r"0\s*<=?\s*(?P<name>\w+)\s*<=?\s*(?P<last>1|inf)",
    )
]


@dataclass
class TypedAnswer:
    """What an answer claims. With several claims, as in a = b = c, each must be right."""

    symbols: Symbols
    claims: list[Node] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)  # what it calls the answer
    tokens: list[Token] = field(default_factory=list)  # of the last claim
    definitions: dict[str, Node] = field(default_factory=dict)
    proportional: bool = False
    fault: str = ""  # what makes it wrong, whatever its formula
    corrections: dict[str, str] = field(default_factory=dict)  # what each misspelt word was taken for

    @property
    def reading(self) -> str:
        claims = ("∝ " if self.proportional else "") + " = ".join(map(show, self.claims))
        definitions = (f"where {symbol(name)} = {show(tree)}" for name, tree in self.definitions.items())
        corrections = (f"taking “{typed}” for “{meant}”" for typed, meant in self.corrections.items())
        return ", ".join([claims, *definitions, *corrections])

    def parse(self, text: str) -> Node:
        self.tokens = tokenize(text, self.symbols)
        return parse(self.tokens, self.symbols)


def read(typed: str, formula: Formula) -> TypedAnswer:
    if len(typed) > LONGEST_ANSWER:
        raise Unreadable(f"An answer has at most {LONGEST_ANSWER} characters.")
    names = Symbols(formula).names
    text, fault = _without_ranges(_REMARK.sub("", plain(typed, formula.spellings, names)), formula)
    text = _for_lookalikes(text, formula)
    asks_for_a_law = formula.answer.partition("(")[0].strip() in LAWS
    law = find_law(text, formula.subject, names) if asks_for_a_law else None
    clauses = [clause for clause in split(law.after if law else text, SEPARATOR) if clause]
    definitions = _take_definitions(clauses, law.formula if law else "", formula)
    statement = TypedAnswer(Symbols(formula, tuple(definitions)), fault=fault, proportional="∝" in text)
    statement.definitions = {name: statement.parse(body) for name, body in definitions.items()}
    if any(tree.indexes for tree in statement.definitions.values()):
        raise Unreadable("A definition has a vector in it: is a sum missing?")
    if law:
        statement.claims = [statement.parse(_without_lead_in(law.formula, names))]
        _check_remarks(clauses, statement.claims[0], formula)
        statement.fault = fault or _wrong_subject(law, formula)
        return statement
    for clause in filter(lambda clause: _without_lead_in(clause, names), clauses):
        *left, last = split(clause, _RELATION)
        left = [side if is_label(side, statement.symbols) else _without_lead_in(side, names) for side in left]
        sides = [side for side in left if not is_label(side, statement.symbols)]
        statement.labels += [side for side in left[:1] if side not in sides]  # later ones are steps of the working
        statement.claims += [statement.parse(side) for side in (*sides, _without_lead_in(last, names))]
    if not statement.claims:
        raise Unreadable("There is no formula to read.")
    return statement


def _without_lead_in(text: str, names: frozenset[str]) -> str:
    """Drop words such as "we draw a", unless the card has one of them as a symbol."""

    def is_kept(word: re.Match[str]) -> bool:
        return word[0] in names or text[word.end() :].lstrip().startswith("=")

    return _LEAD_IN.sub(lambda word: word[0] if is_kept(word) else "", text).strip()


def _check_remarks(clauses: list[str], draw: Node, formula: Formula) -> None:
    """After a distribution, only a condition may follow, or a note of the convention that was assumed anyway."""
    remarks = " ".join(clauses)
    laws = [part for part in draw.parts() if part.kind == "law"]
    assumed = " ".join(textbook_signature(law.name, formula.answer) for law in laws).split()
    words = re.findall(r"[^\s(),/-]+", re.sub(r"\b(?:in|is|an?|second|form|paramet\w+)\b", "", remarks))
    is_a_note = words == assumed[len(assumed) - len(words) :]
    if not is_a_note and not re.fullmatch(r"(?i)(?:given|conditional on) [\w= ]{1,7}", remarks):
        raise Unreadable(f"Can't read {clauses[0]!r} after the distribution.")


def _for_lookalikes(text: str, formula: Formula) -> str:
    """Read p as ρ and α as ∝, where they can mean nothing else."""
    names = Symbols(formula).names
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
    symbols = Symbols(formula)
    for clause in reversed(clauses.copy()):
        described = _DESCRIPTION.fullmatch(clause)
        is_prose = described and not any(map(symbols.known, clause.split()[2:]))
        if described and is_prose and symbols.known(described[1]) and (used_in or clause is not clauses[0]):
            clauses.remove(clause)
            continue
        found = re.fullmatch(r"(?i)(?:let )?([A-Za-z]+(?:_?\d)?)\s*(?:=|\bis\b)(.+)", clause)
        if not found or found[1].lower() in map(str.lower, formula.variables) or found[1] in definitions:
            continue
        others = " ".join([used_in, *(other for other in clauses if other is not clause), *definitions.values()])
        words = re.findall(r"[A-Za-z]+(?:_?\d)?", others)
        is_used = any(found[1] in word and symbols.is_a_product(word.replace(found[1], "")) for word in words)
        if (used_in or len(clauses) > 1) and is_used:
            clauses.remove(clause)
            definitions[found[1]] = found[2]
    return definitions


def _wrong_subject(law: NamedLaw, formula: Formula) -> str:
    """Check the words before a distribution's name: "w ~ Beta(…)" is wrong when the card asks about t."""
    lead = re.sub(r"(?i)^\s*(?:given|conditional on) [^,]*,", "", law.before)
    lead, *conditions = re.split(r"(?i)\||\bgiven\b|\bconditional on\b", lead)
    subject = re.sub(
        r"_\(?\w\b|[\s~=:,()]+", "", re.sub(r"^\s*(?:[fpP]|Pr|pi)\s*\(", "", _LEAD_IN.sub("", lead))
    ).lower()
    condition = _LEAD_IN.sub("", " ".join(conditions))
    condition = re.sub("|".join(["data", "counts", *formula.variables]), "", condition)
    if subject in ("", formula.subject.lower()) and not re.search(r"[A-Za-z]{4}|\bnot?\b", condition):
        return ""
    if subject in ("x", "p", "posterior") and subject not in formula.variables:  # any random variable
        return ""
    if subject in formula.variables or subject in formula.define:
        return f"The card asks for the distribution of {symbol(formula.subject)}, not of {symbol(subject)}."
    raise Unreadable(f"Can't read {law.before.strip()!r} before the distribution.")
