"""Tokens, and the names that mean something on a card."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from flashcards.deck import Formula
from flashcards.marking.syntax.calls import LawCall
from flashcards.marking.tree import symbol

ANY_CONSTANT = ("c", "Z", "A", "const", "constant")
OPERAND_ENDS = ("NUMBER", "NAME", "COMPONENT", "_CLOSE", "_FACTORIAL")


class Token(NamedTuple):
    kind: str
    text: str = ""
    tight: bool = False  # no space before it
    law: LawCall | None = None


OPEN, CLOSE = Token("_OPEN", "("), Token("_CLOSE", ")")


@dataclass(frozen=True)
class Symbols:
    """A card's own names, and any that the answer has defined."""

    formula: Formula
    defined: tuple[str, ...] = ()

    @cached_property
    def names(self) -> frozenset[str]:
        formula = self.formula
        constants = (*(ANY_CONSTANT if formula.proportional else ()), *(("c",) if formula.vectors else ()))
        return frozenset({*formula.variables, *formula.define, *formula.limits, *self.defined, *constants})

    @property
    def vectors(self) -> tuple[str, ...]:
        return self.formula.vectors

    @property
    def hint(self) -> str:
        return f"This card's symbols: {', '.join(map(symbol, self.formula.variables))}."

    @cached_property
    def _by_loose_spelling(self) -> dict[str, str]:
        return {_loose(name): name for name in sorted(self.names)}

    def known(self, word: str) -> str | None:
        """The name that a word stands for: K is k, unless the card has both, and n_1 is n1."""
        return word if word in self.names else self._by_loose_spelling.get(_loose(word))

    def is_a_product(self, word: str) -> bool:
        """Whether a word is only symbols run together, as rhow is."""
        return bool(re.fullmatch(f"(?:{'|'.join(map(re.escape, self.formula.variables))})*", word))


def _loose(name: str) -> str:
    return name.lower().replace("_", "")
