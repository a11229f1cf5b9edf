"""Cuts plain notation into tokens, settling what a grammar can't: where names end, and what | and dw close."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from flashcards.marking.evaluate import CONSTANTS, FUNCTIONS
from flashcards.marking.tree import symbol
from flashcards.marking.verdict import Unreadable

_ALIASES = {"ln": "log", "B": "beta", "betafn": "beta", "C": "comb", "binom": "comb", "binomial": "comb"}
_ALIASES |= {"choose": "comb", "ncr": "comb", "fabs": "abs", "absolute": "abs", "power": "pow", "fact": "factorial"}
_ALIASES |= {"lgamma": "gammaln", "loggamma": "gammaln", "lbeta": "betaln", "minimum": "min", "maximum": "max"}
_ALIASES |= {"geom": "geometric", "geo": "geometric", "dexp": "exponential", "pmin": "min", "pmax": "max"}
_FUNCTION_NAMES = {name: name for name in (*FUNCTIONS, "norm", "dot", "mean")} | _ALIASES
_SIGNS = {"+": "PLUS", "-": "MINUS", "*": "_TIMES", "/": "OVER", "^": "_POWER", "!": "_FACTORIAL"}
_SIGNS |= {"(": "_OPEN", ")": "_CLOSE", ",": "_COMMA", ";": "_COMMA"}
_OPERAND_ENDS = ("NUMBER", "NAME", "COMPONENT", "_CLOSE", "_FACTORIAL", "METHOD")
_LEXEME = re.compile(
    r"(?P<operator>(?:sum|prod|int)(?:\{[^{}]*\}|\b))|\.(?P<method>sum|prod|mean|max)\(\)|(?P<bar>\|\|?)"
    r"|(?P<number>(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:e-?[0-9]+)?)|(?P<word>log(?:10|2|1p)|expm1|[A-Za-z]{1,24})|(?P<sign>\S)"
)


class Token(NamedTuple):
    kind: str
    text: str = ""
    tight: bool = False  # no space before it


OPEN, CLOSE = Token("_OPEN", "("), Token("_CLOSE", ")")


@dataclass(frozen=True)
class Symbols:
    """The names that mean something on one card."""

    names: frozenset[str]
    vectors: frozenset[str]
    hint: str

    @cached_property
    def _by_lower_case(self) -> dict[str, str]:
        return {name.lower(): name for name in sorted(self.names)}

    def known(self, word: str) -> str | None:
        """The name that a word stands for: K is k, unless the card has both."""
        return word if word in self.names else self._by_lower_case.get(word.lower())


def tokenize(text: str, symbols: Symbols) -> list[Token]:
    return _group_exponents(_Scanner(text, symbols).scan())


def regroupings(tokens: list[Token], start: int = 0, edits: int = 2) -> Iterator[list[Token]]:
    """Other readings, in which an unbracketed exponent, divisor or argument reaches further: x^k-1 as x^(k-1)."""
    for at in range(start, len(tokens) - 2):
        if tokens[at].kind not in ("_POWER", "OVER", "BARE"):
            continue
        first = _operand_end(tokens, at + 1)
        if tokens[at].kind == "_POWER" and tokens[at + 1].kind == "_OPEN":
            continue
        end = first
        for _ in range(2):
            if end >= len(tokens) or tokens[end].kind in ("_CLOSE", "_COMMA", "_POWER"):
                break
            if tokens[at].kind == "OVER" and tokens[end].kind in ("PLUS", "MINUS", "_TIMES", "OVER"):
                break
            end = _operand_end(tokens, end + (tokens[end].kind in ("PLUS", "_TIMES", "OVER")))
            regrouped = [*tokens[: at + 1], OPEN, *tokens[at + 1 : end], CLOSE, *tokens[end:]]
            yield regrouped
            if edits > 1:
                yield from regroupings(regrouped, end + 2, edits - 1)


def _operand_end(tokens: list[Token], at: int) -> int:
    """The position just past the signed name, call or bracket that starts at `at`."""
    depth = 0
    for end in range(at, len(tokens)):
        depth += (tokens[end].kind == "_OPEN") - (tokens[end].kind == "_CLOSE")
        if depth <= 0 and tokens[end].kind in _OPERAND_ENDS:
            return end + 1
    return len(tokens)


def _group_exponents(tokens: list[Token]) -> list[Token]:
    """Read e^-ρw as e^(-ρw): after a minus sign, names written with no gap stay in the exponent."""
    for at in reversed(range(len(tokens) - 1)):
        if (tokens[at].kind, tokens[at + 1].kind) == ("_POWER", "MINUS"):
            first = end = _operand_end(tokens, at + 1)
            while end < len(tokens) and tokens[end].kind == "NAME" and tokens[end].tight:
                if end + 1 < len(tokens) and tokens[end + 1].kind == "_POWER":
                    break
                end += 1
            if end > first:
                tokens[at + 1 : end] = [OPEN, *tokens[at + 1 : end], CLOSE]
    return tokens


class _Scanner:
    def __init__(self, text: str, symbols: Symbols) -> None:
        self.text, self.symbols, self.at = text, symbols, 0
        self.tokens: list[Token] = []
        self.open: list[tuple[str, int]] = []  # each unclosed bracket or bar, with its token's position
        self.integrals: list[tuple[int, int]] = []  # each integral that awaits its dw: position and depth
        self.indices = {letter for letter in "ijhlk" if letter not in symbols.names}
        bound = re.findall(r"(?:sum|prod|int)\{(\w+)|int\((\w),|,\s*\(?([a-z])\s*,\s*[0-9]", text)
        self.dummies = {name for names in bound for name in names if name}
        if re.search(r"\bint\b", text):
            self.dummies |= set(re.findall(r"(?<![A-Za-z])d([a-z])\b", text))

    def scan(self) -> list[Token]:
        while found := _LEXEME.search(self.text, self.at):
            tight, self.at = found.start() == self.at, found.end()
            getattr(self, f"_{found.lastgroup}")(found[found.lastgroup or 0], tight)
        if self.open:
            raise Unreadable("A bracket is still open." if self.open[-1][0] == "(" else "A | is still open.")
        return self.tokens

    def _take(self, pattern: str) -> re.Match[str] | None:
        if found := re.compile(pattern).match(self.text, self.at):
            self.at = found.end()
        return found

    def _after_operand(self) -> bool:
        return bool(self.tokens) and self.tokens[-1].kind in _OPERAND_ENDS

    def _number(self, text: str, tight: bool) -> None:
        if self.tokens and self.tokens[-1].kind in ("NUMBER", *(("NAME", "COMPONENT") if tight else ())):
            raise Unreadable(f"Put an operator before {text}.")
        self.tokens.append(Token("NUMBER", text, tight))

    def _method(self, text: str, tight: bool) -> None:
        self.tokens.append(Token("METHOD", text))

    def _sign(self, text: str, tight: bool) -> None:
        if text not in _SIGNS:
            raise Unreadable(f"Can't read {text!r} here.")
        if text == "(":
            self.open.append(("(", len(self.tokens)))
        elif text == ")" and (not self.open or self.open.pop()[0] != "("):
            raise Unreadable("A bracket closes that was never opened.")
        self.tokens.append(Token(_SIGNS[text], text, tight))

    def _operator(self, text: str, tight: bool) -> None:
        if text.startswith("int"):
            self.integrals.append((len(self.tokens), len(self.open)))
        called = "{" not in text and self.text.startswith("(", self.at)
        name, _, span = text.rstrip("}").partition("{")
        self.tokens.append(Token("CLOSED" if called else "OPERATOR", f"{name}:{span or '::'}"))

    def _bar(self, text: str, tight: bool) -> None:
        if not (self._after_operand() and self.open and self.open[-1][0] == text):
            self.open.append((text, len(self.tokens)))
            self.tokens += [Token("FUNCTION", "abs"), OPEN]
            return
        _, opener = self.open.pop()
        if order := self._take(r"_\s*(\()?[Ll]?_?(1|2|inf)(?(1)\))" + ("|()(1|2)" if text == "||" else "")):
            self.tokens[opener] = Token("FUNCTION", "norm")
            self.tokens += [Token("_COMMA", ","), Token("NUMBER", order[2] or order[4])]
        elif text == "||":
            raise Unreadable("Say which norm, as in ||x||_2.")
        self.tokens.append(CLOSE)

    def _word(self, word: str, tight: bool) -> None:
        if word == "choose" and self._after_operand() and not self.text.startswith("(", self.at):
            self.tokens.append(Token("_CHOOSE", word))
        elif word == "over" or (word == "x" and not self._name(word) and self._after_operand()):
            self._sign("/" if word == "over" else "*", tight)
        elif word == "d" and not self._name(word) and (spaced := self._take(r"\s+([A-Za-z]+)")):
            self._word(word + spaced[1], tight)
        else:
            self._piece(word, tight)

    def _piece(self, word: str, tight: bool) -> None:
        """Read the longest known start of a word, as in rhow, logt or dw, and leave the rest to be scanned again."""
        start = self.at - len(word)
        for end in range(len(word), 0, -1):
            piece, self.at = word[:end], start + end
            name, function = self._name(piece), _FUNCTION_NAMES.get(piece) or _FUNCTION_NAMES.get(piece.lower())
            bracket = self.text[self.at :].lstrip().startswith("(")
            if function and piece not in self.symbols.names and (bracket or len(piece) > 1):
                return self.tokens.append(Token("FUNCTION" if bracket else "BARE", function))
            if piece == "C" and self.symbols.vectors:  # m C x, and not the number of components
                return self.tokens.append(Token("_CHOOSE", piece))
            if self.integrals and piece[0] == "d" and (variable := self._name(piece[1:])):
                return self._differential(variable)
            if name in self.symbols.vectors:
                letters = "".join(self.indices)
                index = self._take(rf"_?(?:\(\s*([{letters}])\s*\)|([{letters}]))")
                return self.tokens.append(
                    Token("COMPONENT", f"{name}:{(index[1] or index[2]) if index else ''}", tight)
                )
            if name:
                return self.tokens.append(Token("NAME", name, tight))
        before = re.search(r"[A-Za-z]*$", self.text[:start])
        whole = (before[0] if before else "") + word
        raise Unreadable(f"Can't tell what {symbol(whole)!r} means here. {self.symbols.hint}")

    def _name(self, word: str) -> str | None:
        return self.symbols.known(word) or (word if word in self.dummies or word in CONSTANTS else None)

    def _differential(self, variable: str) -> None:
        at, depth = self.integrals.pop()
        operator, _, low, high = self.tokens[at].text.split(":")
        kind = self.tokens[at].kind
        if self.tokens[-1].kind in ("_TIMES", "_COMMA"):
            self.tokens.pop()
        if depth == len(self.open) and at + 1 < len(self.tokens):
            kind = "CLOSED"
            self.tokens[at + 1 :] = [OPEN, *self.tokens[at + 1 :], CLOSE]
        self.tokens[at] = Token(kind, f"{operator}:{variable}:{low}:{high}")
