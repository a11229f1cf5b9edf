"""Reads a series written with dots, such as x_1 + … + x_p, as the sum, product or vector that it stands for."""

from flashcards.marking.syntax.symbols import CLOSE, OPEN, OPERAND_ENDS, Token
from flashcards.marking.verdict import Unreadable

_OPERATORS = {"PLUS": "sum", "_TIMES": "prod", "": "prod"}
_JOINS = ("PLUS", "_TIMES", "_COMMA")
_EDGES = ("_OPEN", "_CLOSE", "PLUS", "_COMMA", "KEYWORD")


def without_dots(tokens: list[Token]) -> list[Token]:
    while dots := [at for at, token in enumerate(tokens) if token.kind == "DOTS"]:
        tokens = _folded(tokens[: dots[0]], tokens[dots[0] + 1 :])
    return tokens


def _folded(before: list[Token], after: list[Token]) -> list[Token]:
    """Find the longest term after the dots that, numbered 1, 2 and so on, is also what leads up to them."""
    join = next((side[at].kind for side, at in ((before, -1), (after, 0)) if side and side[at].kind in _JOINS), "")
    after = after[1:] if after and after[0].kind == join else after
    for length in range(len(after), 0, -1):
        term = after[:length]
        is_whole = term[-1].kind in OPERAND_ENDS and sum((t.kind == "_OPEN") - (t.kind == "_CLOSE") for t in term) == 0
        for count in (3, 2, 1) if is_whole and _numbered(term, "1") != _numbered(term, "2") else ():
            rest = _without_first_terms(before, term, count, join)
            if rest is None or (
                join == "PLUS" and any(t.kind not in _EDGES for t in (*rest[-1:], *after[length:][:1]))
            ):
                continue
            general = _numbered(term, "j")
            if join != "_COMMA":
                general = [Token("CLOSED", f"{_OPERATORS[join]}:j::"), OPEN, *general, CLOSE]
            return [*rest, *general, *after[length:]]
    raise Unreadable("Can't tell what the dots stand for. Write the first term and the last, as in x_1 + … + x_p.")


def _without_first_terms(tokens: list[Token], term: list[Token], count: int, join: str) -> list[Token] | None:
    for number in range(count, 0, -1):
        tokens = tokens[:-1] if tokens and tokens[-1].kind == join else tokens
        if [token[:2] for token in tokens[-len(term) :]] != [token[:2] for token in _numbered(term, str(number))]:
            return None
        tokens = tokens[: -len(term)]
    return tokens


def _numbered(term: list[Token], index: str) -> list[Token]:
    """Return the term with another index in place of each letter that it has for one."""

    def numbered(token: Token) -> Token:
        name, _, old = token.text.partition(":")
        return token._replace(text=f"{name}:{index}") if token.kind == "COMPONENT" and old.isalpha() else token

    return list(map(numbered, term))
