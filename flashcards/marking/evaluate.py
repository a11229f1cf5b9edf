"""A tree's value at a point. All arithmetic is in floats and is rationed, so no input takes long."""

import math
import operator
from collections.abc import Callable, Mapping
from typing import Any

from flashcards.marking.laws import Distribution, choose, log_beta
from flashcards.marking.tree import LOOPS, Node, symbol
from flashcards.marking.verdict import Unreadable

Point = dict[str, Any]  # a float or, for a vector, a tuple of floats
STEPS = 600_000
_QUICK_STEPS = 150_000
_MOST_TERMS = 1000
CONSTANTS = {"e": math.e, "pi": math.pi, "inf": math.inf}


FUNCTIONS: dict[str, Callable[..., float]] = {
    **{name: getattr(math, name) for name in ("exp", "expm1", "log", "log1p", "log2", "log10", "sqrt", "pow", "gamma")},
    "abs": abs,
    "min": min,
    "max": max,
    "gammaln": math.lgamma,
    "betaln": log_beta,
    "beta": lambda a, b: math.exp(log_beta(a, b)),
    "factorial": lambda n: math.gamma(n + 1),
    "comb": choose,
    "square": lambda x: x * x,
    "xlogy": lambda x, y: x * math.log(y),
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
    def __init__(
        self, definitions: Mapping[str, Node], limits: Mapping[str, tuple[float, float]], *, is_quick: bool = False
    ) -> None:
        """A quick evaluator has a smaller ration and a coarser quadrature. It explains verdicts, and gives none."""
        self.definitions, self.limits = definitions, limits
        self.steps_left, self._stride = (_QUICK_STEPS, 2) if is_quick else (STEPS, 1)
        self._expanding: set[str] = set()
        self._loops: dict[tuple[Any, ...], float] = {}

    def at(self, node: Node, point: Point) -> float:
        """The value, or NaN where the formula has none."""
        try:
            return self._value(node, point)
        except (ArithmeticError, ValueError):
            return math.nan

    @property
    def is_exhausted(self) -> bool:
        return self.steps_left < 0

    def distribution(self, node: Node, point: Point) -> Distribution:
        """The distribution of a draw, which may be shifted and scaled, as in m + s * rng.normal()."""
        if node.kind == "law":
            return Distribution(node.name, tuple(self.at(arg, point) for arg in node.args))
        draws = [arg for arg in node.args if arg.is_draw]
        if (
            len(draws) != 1
            or node.kind not in ("+", "-", "*", "/", "neg")
            or (node.kind == "/" and node.args[1].is_draw)
        ):
            raise Unreadable("Name the distribution itself, and give its parameters.")
        inner = self.distribution(draws[0], point)
        other = next((self.at(arg, point) for arg in node.args if not arg.is_draw), 0.0)
        match node.kind:
            case "+":
                return inner.moved(shift=other)
            case "-" if node.args[0].is_draw:
                return inner.moved(shift=-other)
            case "-" | "neg":
                return inner.moved(shift=other, scale=-1)
        return inner.moved(scale=other if node.kind == "*" else 1 / (other or math.nan))

    def _value(self, node: Node, point: Point) -> float:
        self.steps_left -= 1
        if self.is_exhausted:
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
        if node.kind == "density":
            return self.distribution(node.args[1], point).density(self._value(node.args[0], point))
        values = [self._value(arg, point) for arg in node.args]
        try:
            return FUNCTIONS[node.name](*values)
        except (TypeError, LookupError):
            raise Unreadable(f"{node.name} has the wrong number of arguments.") from None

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
        position = int(node.index) - 1 if node.index.isdigit() else point.get(f"_{node.index}")
        if position is None or not isinstance(vector := point.get(node.name), tuple):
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
        is_series = high == math.inf and node.kind == "sum"
        high = low + _MOST_TERMS / 2 if is_series else high
        if high - low > _MOST_TERMS:
            raise Unreadable("That sum or product has too many terms to work out.")
        terms = []
        for index in range(round(low), round(high) + 1):
            position = index - (low != 0)  # counting from 0 is as good as counting from 1
            terms.append(self._value(body, point | {node.name: float(index), f"_{node.name}": position, "_": position}))
            if is_series and len(terms) > 20 and abs(terms[-1]) + abs(terms[-2]) < 1e-12 * abs(math.fsum(terms)):
                return math.fsum(terms)
        if is_series:
            raise Unreadable("That series does not settle soon enough to be worked out.")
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
        for x, weight in _NODES[:: self._stride]:
            if high < math.inf:
                x, weight = (high - low) * x * x / (1 + x * x), (high - low) * weight * 2 * x / (1 + x * x) ** 2
            value = self.at(body, point | {name: low + x})
            # At the very ends, a sound integrand can still overflow or round to 0/0.
            if math.isfinite(value) or 1e-9 < x < min(40, (high - low) * (1 - 1e-9)):
                total += weight * value
        return sign * total * self._stride
