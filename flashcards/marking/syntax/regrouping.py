"""Where an exponent, a divisor or an argument ends when it has no brackets."""

from collections.abc import Iterator

from flashcards.marking.syntax.symbols import CLOSE, OPEN, OPERAND_ENDS, Token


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
        if depth <= 0 and tokens[end].kind in OPERAND_ENDS:
            return end + 1
    return len(tokens)


def with_exponents_grouped(tokens: list[Token]) -> list[Token]:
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
