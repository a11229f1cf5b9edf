"""Compares a typed answer with a card's formula at test points."""

import math
import random
import re
from collections.abc import Callable
from contextlib import suppress
from itertools import islice

from flashcards.deck import Card, Formula
from flashcards.errors import QuizError
from flashcards.marking.evaluate import Evaluator, Point
from flashcards.marking.laws import LAWS
from flashcards.marking.parser import parse
from flashcards.marking.statement import ANY_CONSTANT, LONGEST_ANSWER, Statement, read, symbols_of
from flashcards.marking.tokens import regroupings
from flashcards.marking.tree import Node
from flashcards.marking.verdict import Mark, Unreadable, Verdict

_POINTS = 6
_TOLERANCE = 1e-6  # well above the quadrature's error, and far below what any slip in a formula changes
_REGROUPINGS = 60


def mark(card: Card, typed: str) -> Mark:
    if card.formula is None:
        return Mark(Verdict.SELF_GRADE)
    key = _Key(card, card.formula)
    result = _mark(key, typed)
    aside = len(typed) <= LONGEST_ANSWER and re.fullmatch(r"(.*\S) \((.*)\)\.?", typed)
    if aside and result.verdict != Verdict.RIGHT:
        # In "formula (the same in words)" the bracket is no factor.
        restated = _mark(key, f"{aside[1]}, {aside[2]}")
        return restated if restated.verdict == Verdict.RIGHT else result
    return result


def _mark(key: "_Key", typed: str) -> Mark:
    reading = ""
    try:
        statement = read(typed, key.formula, as_law=key.is_law)
        reading = statement.reading
        return Mark(Verdict.RIGHT if key.accepts(statement) else Verdict.WRONG, reading, statement.fault)
    except Unreadable as error:
        return Mark(Verdict.UNREADABLE, reading, str(error))
    except RecursionError:
        return Mark(Verdict.UNREADABLE, "", "That is nested too deeply.")


def preview(formula: Formula, typed: str) -> str:
    """How the text so far is being read. It gives no hint of whether that is right."""
    try:
        return f"Read as  {read(typed, formula, as_law=_is_law(formula)).reading}"
    except Unreadable as error:
        return f"…  {error}"
    except RecursionError:
        return "…  That is nested too deeply."


def check_formula(card: Card) -> None:
    """Raise a QuizError unless the card's formula, if it has one, is marked right against itself."""
    if card.formula and (result := mark(card, card.formula.answer)).verdict != Verdict.RIGHT:
        raise QuizError(f"The formula of card {card.id} can't be used. {result.reason or 'It has no finite value.'}")


def _is_law(formula: Formula) -> bool:
    return bool(formula.subject) and formula.answer.partition("(")[0].strip() in LAWS


def _close(a: float, b: float) -> bool:
    return math.isfinite(a) and math.isclose(a, b, rel_tol=_TOLERANCE)


class _Key:
    """A card's own answer, and the points at which others are compared with it."""

    def __init__(self, card: Card, formula: Formula) -> None:
        self.formula, self.is_law = formula, _is_law(formula)
        try:
            own = Statement(symbols_of(formula))
            self.definitions = {name: own.parse(text) for name, text in formula.define.items()}
            self.answer = read(formula.answer, formula, as_law=self.is_law).claims[-1]
        except Unreadable as error:
            raise QuizError(f"The formula of card {card.id} can't be used. {error}") from None
        self.evaluator = Evaluator(self.definitions, formula.limits)
        self._expected: dict[int, float] = {}
        # Each point has a twin that differs only in the formula's arguments: a constant factor is the same at both.
        rng, arguments = random.Random(0), formula.of or (formula.subject,)
        self.twins = []
        for size in range(_POINTS):
            point, other = self._draw(rng, 4 + size % 2), self._draw(rng, 4 + size % 2)
            self.twins.append((point, point | {name: other[name] for name in arguments if name in other}))

    def _draw(self, rng: random.Random, size: int) -> Point:
        point: Point = dict.fromkeys(ANY_CONSTANT, 1.7) if self.formula.proportional else {}
        for name, ends in self.formula.variables.items():
            low, high = sorted(ends)
            is_whole = isinstance(low, int) and isinstance(high, int)
            values = [
                float(rng.randint(int(low), int(high))) if is_whole else rng.uniform(low, high) for _ in range(size)
            ]
            total = (sum(values) or 1) if self.formula.sum_to_one else 1
            point[name] = tuple(value / total for value in values) if name in self.formula.vectors else values[0]
        return point | ({"c": float(size)} if self.formula.vectors else {})

    def accepts(self, statement: Statement) -> bool:
        """Whether the statement is right. Raises Unreadable where calling it wrong could be unjust."""
        evaluator = Evaluator(self.definitions | statement.definitions, self.formula.limits)
        *earlier, last = statement.claims
        if statement.fault:
            return False
        if last.kind == "law":
            return self._same_law(last, evaluator)
        loosely = self.formula.proportional or (self.is_law and statement.proportional)
        matches: Callable[[Node, Evaluator], bool] = self._proportional if loosely else self._equal
        is_right = matches(last, evaluator)
        if any(matches(claim, evaluator) != is_right for claim in earlier):
            raise Unreadable("The parts of this answer don't agree: give one formula.")
        if is_right:
            if self.answer.has("int") and not any(claim.has("int") for claim in statement.claims):
                raise Unreadable("The card asks for this as an integral.")
            return True
        if any(claim.kind in ("name", "neg") or self.formula.subject in claim.free for claim in earlier):
            raise Unreadable("Give the answer itself, not an equation to solve.")
        if (self.is_law or statement.proportional) and not loosely and self._proportional(last, evaluator):
            raise Unreadable("Give the answer in full, constant factors included.")
        for tokens in islice(regroupings(statement.tokens), _REGROUPINGS):
            with suppress(Unreadable):
                is_right = matches(parse(tokens, statement.symbols), evaluator)
            if is_right:
                raise Unreadable("Bracket each exponent and divisor, so that it is clear where it ends.")
        return False

    def _same_law(self, law: Node, evaluator: Evaluator) -> bool:
        return law.name == self.answer.name and all(
            _close(evaluator.at(given, point), self.evaluator.at(own, point))
            for point, _ in self.twins
            for given, own in zip(law.args, self.answer.args, strict=True)
        )

    def _equal(self, claim: Node, evaluator: Evaluator) -> bool:
        return all(_close(evaluator.at(claim, point), self._value(point)) for point, _ in self.twins)

    def _proportional(self, claim: Node, evaluator: Evaluator) -> bool:
        for twins in self.twins:
            first, second = (evaluator.at(claim, point) / (self._value(point) or math.nan) for point in twins)
            if not (first > 0 and _close(first, second)):
                return False
        return True

    def _value(self, point: Point) -> float:
        """The answer's value or, for a distribution, its density."""
        if id(point) not in self._expected:
            if not self.is_law:
                value = self.evaluator.at(self.answer, point)
            elif (density := LAWS[self.answer.name].density) and self.formula.subject in point:
                value = density(point[self.formula.subject], *(self.evaluator.at(a, point) for a in self.answer.args))
            else:
                raise Unreadable("Name the distribution and give its parameters.")
            self._expected[id(point)] = value
        return self._expected[id(point)]
