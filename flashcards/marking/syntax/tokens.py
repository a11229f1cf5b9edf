"""Cuts plain notation into tokens, settling what a grammar can't: where names end, and what | and dw close."""

import re

from flashcards.marking.evaluate import CONSTANTS, FUNCTIONS
from flashcards.marking.syntax.calls import CALLED, MODULES, Dialect, LawCall, textbook_signature
from flashcards.marking.syntax.law_names import NAMES, code_call_at
from flashcards.marking.syntax.notation import closing, split
from flashcards.marking.syntax.regrouping import with_exponents_grouped
from flashcards.marking.syntax.series import without_dots
from flashcards.marking.syntax.symbols import CLOSE, OPEN, OPERAND_ENDS, Symbols, Token
from flashcards.marking.tree import symbol
from flashcards.marking.verdict import Unreadable

_ALIASES = {"ln": "log", "B": "beta", "betafn": "beta", "C": "comb", "binom": "comb", "binomial": "comb"}
_ALIASES |= {"choose": "comb", "ncr": "comb", "fabs": "abs", "absolute": "abs", "power": "pow", "fact": "factorial"}
_ALIASES |= {"lgamma": "gammaln", "loggamma": "gammaln", "lbeta": "betaln", "minimum": "min", "maximum": "max"}
_ALIASES |= {"pmin": "min", "pmax": "max", "inner": "dot", "crossprod": "dot", "length": "len"}
FUNCTION_NAMES = {name: name for name in (*FUNCTIONS, "norm", "dot", "mean", "len", "float", "range")} | _ALIASES
_SIGNS = {"+": "PLUS", "-": "MINUS", "*": "_TIMES", ".": "_TIMES", "/": "OVER", "^": "_POWER", "!": "_FACTORIAL"}
_SIGNS |= {"(": "_OPEN", ")": "_CLOSE", ",": "_COMMA", ";": "_COMMA", "@": "_DOT"}
_TRUTH = {"true": "1", "false": "0"}
_EACH = r"\bfor\s+(\w+(?:\s*,\s*\w+)*)\s+in\s+(?:zip\(([\w\s,]+)\)|(\w+)\b(?!\s*\())"
_LEXEME = re.compile(
    "|".join(
        f"(?P<{kind}>{pattern})"
        for kind, pattern in {
            "nothing": rf"{_EACH}|,\s*(?:random_state|exact|seed)\s*=\s*\w+|(?<=\))\(0\)",
            "law": r"law\{[\w-]+\}",
            "module": MODULES,
            "operator": r"(?:sum|prod|int)(?:\{[^{}]*\}|\b)",
            "method": r"\.(?:sum|prod|mean|max|dot|rvs|(?:log)?p[dm]f)(?=\()",
            "function_of": r"lambda\s+\w+\s*:|function\s*\(\w+\)",
            "counter": r"for\s+\w\s+in\b",
            "keyword": r"[A-Za-z]\w*(?:\^2|\^\(2\))?\s*=",
            "dots": r"\.{2,}|\*\*\*",
            "bar": r"\|\|?",
            "number": r"(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:e-?[0-9]+|L\b)?",
            "logarithm": r"log_(?:\((?:e|2|10)\)|e(?![a-z])|2|10)",
            "word": r"log(?:10|2|1p)|expm1|[A-Za-z]{1,24}",
            "sign": r"\S",
        }.items()
    )
)


def tokenize(text: str, symbols: Symbols) -> list[Token]:
    return with_exponents_grouped(without_dots(_Scanner(text, symbols).scan()))


class _Scanner:
    """Each kind of lexeme is handled by the method of its name."""

    def __init__(self, text: str, symbols: Symbols) -> None:
        self.text, self.symbols, self.at = text, symbols, 0
        self.tokens: list[Token] = []
        self.open: list[tuple[str, int]] = []  # each unclosed bracket or bar, with its token's position
        self.integrals: list[tuple[int, int]] = []  # each integral that awaits its dw: position and depth
        self.indices = "".join(letter for letter in "ijhlk" if letter not in symbols.names)
        bound = re.findall(r"(?:sum|prod|int)\{(\w+)|int\((\w),|,\s*\(?([a-z])\s*,\s*[0-9]|\bfor (\w) in", text)
        self.dummies = {name for names in bound for name in names if name}
        if re.search(r"\bint\b", text):
            self.dummies |= set(re.findall(r"(?<![A-Za-z])d([a-z])\b", text))
        self.elements = {  # in "for a, b in zip(p, q)", a is a component of p
            element: vector
            for elements, zipped, single in re.findall(_EACH, text)
            for element, vector in zip(re.findall(r"\w+", elements), re.findall(r"\w+", zipped or single), strict=False)
        }

    def scan(self) -> list[Token]:
        while found := _LEXEME.search(self.text, self.at):
            tight, self.at = found.start() == self.at, found.end()
            if found.lastgroup in ("module", "word") and (self._code(found.start()) or self._element(found.start())):
                continue
            if found.lastgroup not in ("nothing", "module"):
                getattr(self, f"_{found.lastgroup}")(found[0], tight)
        if self.open:
            raise Unreadable("A bracket is still open." if self.open[-1][0] == "(" else "A | is still open.")
        return self.tokens

    def _take(self, pattern: str) -> re.Match[str] | None:
        if found := re.compile(pattern).match(self.text, self.at):
            self.at = found.end()
        return found

    def _after_operand(self) -> bool:
        return bool(self.tokens) and self.tokens[-1].kind in OPERAND_ENDS

    def _arguments(self) -> list[str]:
        """The arguments in the bracket that comes next, if one does."""
        rest = self.text[self.at :].lstrip()
        return split(rest[1 : closing(rest, 0) - 1], "[,;|]") if rest.startswith("(") else []

    def _code(self, start: int) -> bool:
        """Take a call of a distribution in numpy, scipy or R, if one starts here."""
        if (called := CALLED.match(self.text, start)) and (law := code_call_at(called)):
            self.at = called.end()
            self.tokens.append(Token("LAW", law.law, law=law))
            return True
        return False

    def _element(self, start: int) -> bool:
        word = re.compile(r"\w*").match(self.text, start)
        if word and word[0] in self.elements and (vector := self.symbols.known(self.elements[word[0]])):
            self.at = word.end()
            self.tokens.append(Token("COMPONENT", f"{vector}:"))
            return True
        return False

    def _law(self, text: str, tight: bool) -> None:
        name = text.removeprefix("law{").removesuffix("}")
        signature = textbook_signature(name, self.symbols.formula.answer)
        self.tokens.append(Token("LAW", name, law=LawCall(name, Dialect.TEXTBOOK, signature)))

    def _function_of(self, text: str, tight: bool) -> None:
        self.dummies.add(variable := re.findall(r"\w+", text)[1])
        self.tokens.append(Token("LAMBDA", self._name(variable) or variable))

    def _counter(self, text: str, tight: bool) -> None:
        self.tokens.append(Token("FOR", text.split()[1]))

    def _keyword(self, text: str, tight: bool) -> None:
        self.tokens.append(Token("KEYWORD", re.sub(r"\W", "", text).lower()))

    def _dots(self, text: str, tight: bool) -> None:
        self.tokens.append(Token("DOTS", "…"))

    def _logarithm(self, text: str, tight: bool) -> None:
        self.tokens.append(Token("FUNCTION" if self._arguments() else "BARE", "log" + re.sub(r"\D", "", text)))

    def _number(self, text: str, tight: bool) -> None:
        in_fraction = [token.kind for token in self.tokens[-2:]] in (["_FRAC"], ["_FRAC", "NUMBER"]) or (
            bool(self.tokens) and self.tokens[-1].kind == "_FRAC"
        )
        if in_fraction:  # without braces, an argument is one digit: \frac12
            self.at -= len(text) - 1
            text = text[0]
        elif self.tokens and self.tokens[-1].kind in ("NUMBER", *(("NAME", "COMPONENT") if tight else ())):
            raise Unreadable(f"Put an operator before {text}.")
        if text == ".":
            raise Unreadable("Put braces round each part of the fraction.")
        self.tokens.append(Token("NUMBER", text.removesuffix("L"), tight))

    def _method(self, text: str, tight: bool) -> None:
        self.tokens.append(Token("METHOD", text[1:]))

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
            if self._after_operand() and self.open and self.tokens[self.open[-1][1] - 1].kind == "LAW":  # N(y | μ, v)
                return self._sign(",", tight)
            self.open.append((text, len(self.tokens)))
            return self.tokens.extend([Token("FUNCTION", "abs"), OPEN])
        _, opener = self.open.pop()
        if order := self._take(r"_\s*(\()?[Ll]?_?(1|2|inf)(?(1)\))" + ("|()(1|2)" if text == "||" else "")):
            self.tokens[opener] = Token("FUNCTION", "norm")
            self.tokens += [Token("_COMMA", ","), Token("NUMBER", order[2] or order[4])]
        elif text == "||":
            raise Unreadable("Say which norm, as in ||x||_2.")
        return self.tokens.append(CLOSE)

    def _word(self, word: str, tight: bool) -> None:
        if law := self._textbook_law(word):
            if self.text[: self.at - len(word)].endswith("."):
                raise Unreadable(f"That library has no distribution called {word}, so its convention is not known.")
            self._law(law, tight)
        elif word == "frac":
            self.tokens.append(Token("_FRAC", word))
        elif word == "ncr" and len(self._arguments()) < 2:
            self.tokens.append(Token("_BINOM", word))
        elif word.lower() in _TRUTH:
            self.tokens.append(Token("NUMBER", _TRUTH[word.lower()]))
        elif word == "choose" and self._after_operand() and not self.text.startswith("(", self.at):
            self.tokens.append(Token("_CHOOSE", word))
        elif word == "over" or (word == "x" and not self._name(word) and self._after_operand()):
            self._sign("/" if word == "over" else "*", tight)
        elif word == "d" and not self._name(word) and (spaced := self._take(r"\s+([A-Za-z]+)")):
            self._word(word + spaced[1], tight)
        else:
            self._piece(word, tight)

    def _textbook_law(self, word: str) -> str | None:
        """The law that a word calls. A function of the same name, such as Γ or exp, takes fewer arguments."""
        least = {"exp": 2, "gamma": 2, "beta": 3, "b": 3, "binom": 3, "binomial": 3, "n": 2, "u": 2, "norm": 3}
        if len(self._arguments()) < least.get(word.lower(), 1):
            return None
        named = (law for law, names in NAMES.items() if re.fullmatch(names, word, re.IGNORECASE))
        return {"exp": "Exponential", "n": "Normal", "u": "Uniform"}.get(word.lower()) or next(named, None)

    def _piece(self, word: str, tight: bool) -> None:
        """Read the longest known start of a word, as in rhow, logt or dw, and leave the rest to be scanned again."""
        start = self.at - len(word)
        for end in range(len(word), 0, -1):
            piece, self.at = word[:end], start + end
            name = self._subscripted(piece) or self._name(piece)
            function = FUNCTION_NAMES.get(piece) or FUNCTION_NAMES.get(piece.lower())
            bracket = self.text[self.at :].lstrip().startswith("(")
            if function and piece not in self.symbols.names and (bracket or (len(piece) > 1 and not name)):
                return self.tokens.append(Token("FUNCTION" if bracket else "BARE", function))
            if piece == "C" and self.symbols.vectors and self._after_operand():  # m C x
                return self.tokens.append(Token("_CHOOSE", piece))
            if self.integrals and piece[0] == "d" and (variable := self._name(piece[1:])):
                return self._differential(variable)
            if name in self.symbols.vectors:
                return self.tokens.append(Token("COMPONENT", f"{name}:{self._index()}", tight))
            if name:
                return self.tokens.append(Token("NAME", name, tight))
        before = re.search(r"[A-Za-z]*$", self.text[:start])
        whole = (before[0] if before else "") + word
        raise Unreadable(f"Can't tell what {symbol(whole)!r} means here. {self.symbols.hint}")

    def _subscripted(self, stem: str) -> str | None:
        """Take the subscript of a name that the card has with one, such as theta1 or p_D."""
        for pattern in (r"_?\(\s*(\w+)\s*\)", r"_?(\d+)", r"_([A-Za-z]+)", r"_([A-Za-z])"):
            found = re.compile(pattern).match(self.text, self.at)
            is_product = found and found[0].startswith("(") and self._name(stem)
            if found and not is_product and (name := self.symbols.known(stem + found[1])):
                self.at = found.end()
                return name
        return None

    def _index(self) -> str:
        letters = f"[{self.indices}pc]"
        index = self._take(rf"_\(\s*(\w)\s*\)|_(\w)|\(\s*({letters}|\d)\s*\)|({letters}(?![a-z]{{2}})|\d)")
        return index[index.lastindex or 0] if index else ""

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
