"""A card's own answer, and the points at which other formulas are compared with it."""

import math
import random
from collections.abc import Iterator
from functools import cached_property

from flashcards.deck import Formula
from flashcards.marking.evaluate import Evaluator, Point
from flashcards.marking.laws import LAWS, Distribution
from flashcards.marking.syntax.statement import TypedAnswer, read
from flashcards.marking.syntax.symbols import ANY_CONSTANT, Symbols
from flashcards.marking.tree import Node
from flashcards.marking.verdict import Unreadable

_POINTS = 6
_TOLERANCE = 1e-6  # well above the quadrature's error, and far below what any slip in a formula changes


def close(a: float, b: float) -> bool:
    return math.isfinite(a) and math.isclose(a, b, rel_tol=_TOLERANCE)


def same_distribution(a: Distribution, b: Distribution) -> bool:
    numbers = zip((*a.parameters, a.shift + 1, a.scale), (*b.parameters, b.shift + 1, b.scale), strict=True)
    return a.name == b.name and all(close(*pair) for pair in numbers)


class FormulaKey:
    """A card's formula, ready to be compared with an answer."""

    def __init__(self, formula: Formula, question: str) -> None:
        self.formula, self.question = formula, question
        own = TypedAnswer(Symbols(formula))
        self.definitions = {name: own.parse(text) for name, text in formula.define.items()}
        self.answer = read(formula.answer, formula).claims[-1]
        self.is_law = self.answer.is_draw
        self.evaluator = Evaluator(self.definitions, formula.limits)
        self._values: dict[int, float] = {}
        # Each point has a twin that differs only in the formula's arguments: a constant factor is the same at both.
        rng, arguments = random.Random(0), formula.of or (formula.subject,)
        self.twins = []
        for number in range(_POINTS):
            point, other = self._draw(rng, number), self._draw(rng, number)
            self.twins.append((point, point | {name: other[name] for name in arguments if name in other}))
        self.points = [point for point, _ in self.twins]

    def _draw(self, rng: random.Random, number: int) -> Point:
        size = 4 + number % 2
        point: Point = dict.fromkeys(ANY_CONSTANT, 1.7) if self.formula.proportional else {}
        for name, ends in self.formula.variables.items():
            low, high = sorted(ends)
            is_whole = isinstance(low, int) and isinstance(high, int)
            values = [
                float(rng.randint(int(low), int(high))) if is_whole else rng.uniform(low, high) for _ in range(size)
            ]
            total = (sum(values) or 1) if self.formula.sum_to_one else 1
            point[name] = tuple(value / total for value in values) if name in self.formula.vectors else values[0]
        if self.answer.indexes:  # the answer is one component of a vector
            point |= dict.fromkeys(("_", "_i", "_j", "_k"), number % size)
        return point | ({"c": float(size)} if self.formula.vectors else {})

    @cached_property
    def distributions(self) -> list[Distribution]:
        return [self.evaluator.distribution(self.answer, point) for point in self.points]

    def value(self, point: Point) -> float:
        """The answer's value or, for a distribution, its density."""
        if id(point) not in self._values:
            answer = self.answer
            if self.is_law:
                if self.formula.subject not in point or not LAWS[self.distributions[0].name].density:
                    raise Unreadable("Name the distribution and give its parameters.")
                answer = Node("density", args=(Node("name", self.formula.subject), answer))
            self._values[id(point)] = self.evaluator.at(answer, point)
        return self._values[id(point)]

    def pairs(self, claim: Node, evaluator: Evaluator) -> Iterator[tuple[float, float]]:
        """Yield the claim's value and the answer's, point by point."""
        return ((evaluator.at(claim, point), self.value(point)) for point in self.points)

    def equals(self, claim: Node, evaluator: Evaluator) -> bool:
        if not claim.is_draw:
            return all(close(*pair) for pair in self.pairs(claim, evaluator))
        if not self.is_law:
            raise Unreadable("The card asks for a formula, and not for a distribution's name.")
        given = (evaluator.distribution(claim, point) for point in self.points)
        return all(map(same_distribution, given, self.distributions))

    def is_proportional(self, claim: Node, evaluator: Evaluator) -> bool:
        if claim.is_draw:
            return self.equals(claim, evaluator)
        for twins in self.twins:
            first, second = (evaluator.at(claim, point) / (self.value(point) or math.nan) for point in twins)
            if not (first > 0 and close(first, second)):
                return False
        return True
