"""Mends a misspelt word, if exactly one word that the marker knows is near it."""

import re

from flashcards.deck import Formula
from flashcards.marking.laws import LAWS
from flashcards.marking.syntax.calls import FUNCTION_NAMES as LAW_FUNCTIONS
from flashcards.marking.syntax.tokens import FUNCTION_NAMES
from flashcards.marking.syntax.vocabulary import COMMANDS, PHRASES
from flashcards.marking.tree import GREEK

_PROSE = (
    "according between chance compute calculate conditional density distributed distribution draw follows from "
    "gaussian generate given interval normally numpy parameter parameters precision probability rate respectively "
    "sample scale scipy shape simulate stats success uniformly variable variance where with"
)
_GENERAL = " ".join([_PROSE, *LAWS, *LAW_FUNCTIONS, *FUNCTION_NAMES, *COMMANDS, *PHRASES, *GREEK.values()])
# Real words that are one slip from a known one, and mean something else.
_OTHER_WORDS = ("sinh", "expm", "gammainc", "logit", "expit")


def mended(typed: str, formula: Formula) -> tuple[str, dict[str, str]]:
    """Return the text with its misspelt words mended, and what each of them was taken for."""
    own = [*formula.variables, *formula.define, formula.subject, *(p for ps in formula.spellings.values() for p in ps)]
    known = set(re.findall(r"[a-z]{3,}", " ".join([_GENERAL, *own]).lower()))
    corrections: dict[str, str] = {}

    def mend(found: re.Match[str]) -> str:
        word = found[0].lower()
        near = [] if word in known or word in _OTHER_WORDS else _nearest(word, known)
        if len(near) != 1:
            return found[0]
        corrections[found[0]] = near[0].title() if found[0][0].isupper() else near[0]
        return corrections[found[0]]

    return re.sub(r"[A-Za-z]{4,24}", mend, typed), corrections


def _nearest(word: str, known: set[str]) -> list[str]:
    """A prefix can change a word's meaning, as in pgeom and covariance, so the first letter must be right."""
    alike = [other for other in known if len(other) > 3 and (other[0] == word[0] or other[:2] == word[1::-1])]
    slips = {other: _slips(word, other) for other in alike if abs(len(other) - len(word)) < 3}
    fewest = min(slips.values(), default=0)
    near = [other for other, count in slips.items() if count == fewest <= (2 if len(other) > 8 else 1)]
    return [other for other in near if other.removesuffix("s") not in near or not other.endswith("s")]


def _slips(a: str, b: str) -> int:
    """Count the letters dropped, added, changed or swapped with a neighbour. difflib counts a swap as two."""
    costs = {(i, j): i + j for i in range(len(a) + 1) for j in range(len(b) + 1) if not (i and j)}
    for i, x in enumerate(a, 1):
        for j, y in enumerate(b, 1):
            costs[i, j] = min(costs[i - 1, j] + 1, costs[i, j - 1] + 1, costs[i - 1, j - 1] + (x != y))
            if i > 1 and j > 1 and (x, a[i - 2]) == (b[j - 2], y):
                costs[i, j] = min(costs[i, j], costs[i - 2, j - 2] + 1)
    return costs[len(a), len(b)]
