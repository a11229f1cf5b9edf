"""A tree's value at a point. All arithmetic is in floats and is rationed, so no input takes long."""

import math
import operator
from collections.abc import Callable, Mapping
from typing import Any

from flashcards.marking.tree import LOOPS, Node, symbol
from flashcards.marking.verdict import Unreadable

Point = dict[str, Any]  # a float or, for a vector, a tuple of floats
STEPS = 600_000
CONSTANTS = {"e": math.e, "pi": math.pi, "inf": math.inf}


def _log_beta(a: float, b: float) -> float:
    return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)


FUNCTIONS: dict[str, Callable[..., float]] = {
    **{name: getattr(math, name) for name in ("exp", "expm1", "log", "log1p", "log2", "log10", "sqrt", "pow", "gamma")},
    "abs": abs,
    "min": min,
    "max": max,
    "gammaln": math.lgamma,
    "betaln": _log_beta,
    "beta": lambda a, b: math.exp(_log_beta(a, b)),
    "factorial": lambda n: math.gamma(n + 1),
    "comb": lambda n, k: math.gamma(n + 1) / math.gamma(k + 1) / math.gamma(n - k + 1),
    "geometric": lambda k, p: p * math.pow(1 - p, k - 1),
    "exponential": lambda x, rate: rate * math.exp(-rate * x),
}
_ARITHMETIC: dict[str, Callable[..., float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": math.pow,
    "neg": operator.neg,
}
_REDUCTIONS: dict[str, Callable[[list[float]], float]] = {
    "sum": math.fsum,
    "prod": math.prod,
    "mean": lambda terms: math.fsum(terms) / len(terms),
    "largest": max,
}
# Double-exponential quadrature, which copes with singular ends: each node's distance along (0, ∞), and its weight.
_NODES = [
    (x := math.exp(math.pi / 2 * math.sinh(step / 20)), x * math.pi / 2 * math.cosh(step / 20) / 20)
    for step in range(-88, 75)
]


class Evaluator:
    def __init__(self, definitions: Mapping[str, Node], limits: Mapping[str, tuple[float, float]]) -> None:
        self.definitions, self.limits = definitions, limits
        self.steps = 0
        self._expanding: set[str] = set()
        self._loops: dict[tuple[Any, ...], float] = {}

    def at(self, node: Node, point: Point) -> float:
        """The value, or NaN where the formula has none."""
        try:
            return self._value(node, point)
        except (ArithmeticError, ValueError):
            return math.nan

    def _value(self, node: Node, point: Point) -> float:
        self.steps += 1
        if self.steps > STEPS:
            raise Unreadable("That takes too long to work out.")
        if node.kind in _ARITHMETIC:
            return _ARITHMETIC[node.kind](*[self._value(arg, point) for arg in node.args])
        if node.kind == "number":
            return float(node.name)
        if node.kind == "name":
            return self._lookup(node.name, point)
        if node.kind == "component":
            return self._component(node, point)
        if node.kind in LOOPS:
            return self._remembered_loop(node, point)
        if node.kind == "int":
            return self._integral(node, point)
        values = [self._value(arg, point) for arg in node.args]
        try:
            return FUNCTIONS[node.name](*values)
        except (TypeError, KeyError):
            raise Unreadable(f"{symbol(node.name)} has the wrong number of arguments.") from None

    def _lookup(self, name: str, point: Point) -> float:
        if isinstance(value := point.get(name, CONSTANTS.get(name)), int | float):
            return value
        if name not in self.definitions or name in self._expanding:
            raise Unreadable(f"{symbol(name)} has no value here: is an integral or a sum missing?")
        self._expanding.add(name)
        try:
            return self._value(self.definitions[name], point)
        finally:
            self._expanding.remove(name)

    def _component(self, node: Node, point: Point) -> float:
        position = point.get(f"_{node.index}")
        if position is None or not isinstance(vector := point[node.name], tuple):
            raise Unreadable(f"{symbol(node.name)} is a vector: is a sum or a product missing?")
        if not 0 <= position < len(vector):
            raise Unreadable(f"The index runs past the end of {symbol(node.name)}, which has c entries.")
        return float(vector[position])

    def _remembered_loop(self, node: Node, point: Point) -> float:
        """A sum inside an integral seldom depends on the integral's variable, so it is worked out once."""
        if not node.free <= point.keys():
            return self._loop(node, point)
        key = (node, point.get("c"), *(point[name] for name in node.free))
        if key not in self._loops:
            self._loops[key] = self._loop(node, point)
        return self._loops[key]

    def _loop(self, node: Node, point: Point) -> float:
        body, *limits = node.args
        if not limits and "c" not in point:
            raise Unreadable("Give the limits of the sum or product.")
        low, high = [self._value(limit, point) for limit in limits] or (1, point["c"])
        if high - low > 1000:
            raise Unreadable("That sum or product has too many terms to work out.")
        terms = []
        for index in range(round(low), round(high) + 1):
            position = index - (low != 0)  # counting from 0 is as good as counting from 1
            terms.append(self._value(body, point | {node.name: float(index), f"_{node.name}": position, "_": position}))
        return _REDUCTIONS[node.kind](terms)

    def _integral(self, node: Node, point: Point) -> float:
        body, *limits = node.args
        name = node.name or next((name for name in self.limits if name in body.free), "")
        if not name or not (limits or name in self.limits):
            raise Unreadable("Give the integral's variable and limits, as in int_0^1 … dx.")
        low, high = [self._value(limit, point) for limit in limits] or self.limits[name]
        sign, low, high = (1, low, high) if low <= high else (-1, high, low)
        ends = {end for span in self.limits.values() for end in span}
        if math.inf in ends and high > 1 and high not in ends:  # its tail could hide within the tolerance
            raise Unreadable("An integral that is cut short is only an approximation: give its exact limits.")
        total = 0.0
        for x, weight in _NODES:
            if high < math.inf:
                x, weight = (high - low) * x * x / (1 + x * x), (high - low) * weight * 2 * x / (1 + x * x) ** 2
            value = self.at(body, point | {name: low + x})
            # At the very ends, a sound integrand can still overflow or round to 0/0.
            if math.isfinite(value) or 1e-9 < x < min(40, (high - low) * (1 - 1e-9)):
                total += weight * value
        return sign * total
