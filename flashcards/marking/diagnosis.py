"""Says how a wrong formula differs from the card's: by a relation between their values, or by one small repair."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

from flashcards.marking.evaluate import Evaluator
from flashcards.marking.key import FormulaKey, close
from flashcards.marking.laws import LAWS
from flashcards.marking.tree import Node, number, show, symbol
from flashcards.marking.verdict import Unreadable

Pairs = list[tuple[float, float]]  # at each test point, the value given and the right one
Repair = tuple[Node, str]  # a formula, and what is wrong with the answer if that formula is right
_NAMED_PARAMETERS = {name: name for name in ("mean", "variance", "shape", "rate")}
_NAMED_PARAMETERS |= {"low": "lower end", "high": "upper end"}
_CONVENTIONS = {
    ("Gamma", "numpy"): "numpy's gamma takes a scale, which is 1 / rate.",
    ("Gamma", "scipy"): "scipy's gamma takes the shape, then loc, then scale, which is 1 / rate.",
    ("Gamma", "R"): "R's gamma takes a rate, unless you write scale=.",
    ("Exponential", "numpy"): "numpy's exponential takes a scale, which is 1 / rate.",
    ("Exponential", "scipy"): "scipy's expon takes loc, then scale, which is 1 / rate.",
    ("Exponential", "R"): "R's exponential takes a rate.",
    ("Geometric", "R"): "R's geometric counts the failures, so it starts at 0.",
    ("Uniform", "scipy"): "scipy's uniform takes the lower end and the width.",
    ("Lognormal", "scipy"): "scipy's lognorm takes the SD of the log, and scale=exp(its mean).",
    **{
        (law, dialect): f"{dialect}'s {law.lower()} takes the standard deviation, not the variance."
        for law, dialects in (("Normal", ("numpy", "scipy", "R")), ("Lognormal", ("numpy", "R")))
        for dialect in dialects
    },
}


def diagnose(claim: Node, key: FormulaKey, evaluator: Evaluator, matches: Callable[[Node, Evaluator], bool]) -> str:
    """Return a sentence on what is wrong, or nothing if no one slip explains it. The search ends with its ration."""
    is_only_rescaled = False
    with suppress(Unreadable):
        if claim.is_draw:
            return _of_a_distribution(claim, key, evaluator)
        is_exact = matches == key.equals
        if is_exact and (relation := _relation(list(key.pairs(claim, evaluator)))):
            return f"It {relation}."
        is_only_rescaled = bool(key.formula.of) and key.is_proportional(claim, evaluator)
        for repaired, fault in _repairs(claim, key):
            with suppress(Unreadable):
                if matches(repaired, evaluator):
                    return fault
            if evaluator.is_exhausted:
                break
    if missing := sorted(_variables(key.answer, key) - _variables(claim, key) - {key.formula.subject}):
        return f"It should depend on {' and '.join(map(symbol, missing))}."
    if is_only_rescaled:
        return f"It is off by a factor that is constant in {' and '.join(map(symbol, key.formula.of))}."
    laws = (part for part in claim.parts() if part.kind == "law")
    return " ".join(filter(None, (_CONVENTIONS.get((law.name, law.index)) for law in laws)))


def _of_a_distribution(claim: Node, key: FormulaKey, evaluator: Evaluator) -> str:
    given, right = [evaluator.distribution(claim, point) for point in key.points], key.distributions
    name = right[0].name
    if given[0].name != name:
        return f"The family is {name}, not {given[0].name}."
    both = list(zip(given, right, strict=True))
    dialect = next(part.index for part in claim.parts() if part.kind == "law")
    convention = _CONVENTIONS.get((name, dialect), "")
    faults = [f"Its values are shifted by {_number(given[0].shift)}."] if given[0].shift else []
    if faults and not close(given[0].shift, given[1].shift):
        faults = ["Its values are shifted."]
    for at, parameter in enumerate(LAWS[name].parameters):
        pairs = [(a.parameters[at], b.parameters[at]) for a, b in both]
        if all(close(*pair) for pair in pairs):
            continue
        if all(all(map(close, a.parameters[::-1], b.parameters)) for a, b in both):
            return "The arguments are swapped."
        label = _NAMED_PARAMETERS.get(parameter) or _ordinal(at, len(given[0].parameters))
        faults.append(f"The {label} {_relation(pairs) or _by_a_symbol(pairs, key)}.")
    is_first_only = len(faults) == 1 and len(given[0].parameters) > 1 and not given[0].shift
    is_first_only = is_first_only and all(close(a.parameters[-1], b.parameters[-1]) for a, b in both)
    return " ".join([*faults, "" if is_first_only else convention]).strip()


def _ordinal(at: int, count: int) -> str:
    return "parameter" if count == 1 else ("first parameter", "second parameter")[at]


def _relation(pairs: Pairs) -> str:
    """Return how the values given are related to the right ones, as the end of a sentence."""
    relations: dict[str, Callable[[float], float]] = {
        "has the wrong sign": lambda right: -right,
        "is the reciprocal of the right one": lambda right: 1 / right,
        "is 1 minus the right one": lambda right: 1 - right,
        "is the square of the right one": lambda right: right**2,
        "is the square root of the right one": math.sqrt,
        "is the logarithm of the right one": math.log,
    }
    if all(close(right, pairs[0][1]) for _, right in pairs):  # a constant is related to any other in every way
        return ""
    for relation, function in relations.items():
        with suppress(ArithmeticError, ValueError):
            if all(close(given, function(right)) for given, right in pairs):
                return relation
    ratios = [given / (right or math.nan) for given, right in pairs]
    if ratios[0] and all(close(ratio, ratios[0]) for ratio in ratios):
        return f"is off by a constant factor: {_number(ratios[0])} times the right one"
    gaps = [given - right for given, right in pairs]
    if all(close(gap, gaps[0]) for gap in gaps):
        return f"is off by a constant: {_number(abs(gaps[0]))} too {'large' if gaps[0] > 0 else 'small'}"
    return ""


def _by_a_symbol(pairs: Pairs, key: FormulaKey) -> str:
    is_constant = all(close(given, pairs[0][0]) for given, _ in pairs)
    for name in () if is_constant else key.formula.variables:
        values = [key.evaluator.at(_variable(name, key), point) for point in key.points]
        rows = [(given, right, value) for (given, right), value in zip(pairs, values, strict=True)]
        if all(close(g * v, r) for g, r, v in rows) or all(close(g + v, r) for g, r, v in rows):
            return f"lacks {symbol(name)}"
        if all(close(g, r * v) for g, r, v in rows):
            return f"is {symbol(name)} times the right one"
    return "is not right"


def _number(value: float) -> str:
    fraction = Fraction(value).limit_denominator(12)
    return (str(fraction) if close(float(fraction), value) else f"{value:.4g}").replace("-", "−")


def _variable(name: str, key: FormulaKey) -> Node:
    return Node("component" if name in key.formula.vectors else "name", name)


def _variables(node: Node, key: FormulaKey) -> set[str]:
    """The card's variables that a formula uses, itself or through a definition."""
    defined = [key.definitions[name].free for name in node.free if name in key.definitions]
    return set(node.free.union(*defined)) & key.formula.variables.keys()


def _repairs(claim: Node, key: FormulaKey) -> Iterator[Repair]:
    """Yield each formula that is one slip from the claim, the likeliest slips first."""
    if key.formula.proportional:
        yield Node("neg", args=(claim,)), "It has the wrong sign."
        yield Node("/", args=(number(1), claim)), "It is the reciprocal of the right one."
    yield from _with_a_factor(claim, key.answer)
    yield from _everywhere(claim, lambda part: _in_an_integral(part, key))
    yield from _everywhere(claim, _rearranged)
    for name in key.formula.variables:
        if name not in key.formula.vectors:
            yield Node("*", args=(claim, Node("name", name))), f"A factor {symbol(name)} is missing."
            yield Node("/", args=(claim, Node("name", name))), f"A factor 1 / {symbol(name)} is missing."
    for factor in _factors(claim):
        moved = Node("/", args=(claim, Node("^", args=(factor, number(2)))))
        yield moved, f"The factor {show(factor)} should be its reciprocal."
    yield from _everywhere(claim, _shifted)
    used = sorted(claim.free & key.formula.variables.keys())
    for a, b in combinations(used, 2):
        swapped = _substituted(claim, {a: _variable(b, key), b: _variable(a, key)})
        yield swapped, f"{symbol(a)} and {symbol(b)} are swapped."
    for name in used:
        variable = _variable(name, key)
        yield (
            _substituted(claim, {name: Node("neg", args=(variable,))}),
            f"{symbol(name)} has the wrong sign throughout.",
        )
        inverse = Node("/", args=(number(1), variable))
        yield _substituted(claim, {name: inverse}), f"{symbol(name)} should be its reciprocal throughout."
    yield from _everywhere(claim, lambda part: _with_a_symbol(part, key))


def _everywhere(node: Node, repairs: Callable[[Node], Iterator[Repair]]) -> Iterator[Repair]:
    """Apply repairs to each part of a formula in turn, the smallest parts first."""
    for at, argument in enumerate(node.args):
        for repaired, fault in _everywhere(argument, repairs):
            if argument.kind == "name" and node.kind in ("call", "^", "+", "-"):  # the symbol may occur elsewhere too
                fault = f"{fault.removesuffix('.')}, in {show(node)}."
            yield replace(node, args=(*node.args[:at], repaired, *node.args[at + 1 :])), fault
    yield from repairs(node)


def _rearranged(part: Node) -> Iterator[Repair]:
    is_function = part.kind == "call"
    if part.kind == "^" or (is_function and part.name == "exp"):
        flipped = replace(part, args=(*part.args[:-1], Node("neg", args=part.args[-1:])))
        yield flipped, f"The sign of the exponent in {show(part)} is wrong."
    if part.kind == "^" and part.args[1].kind == "name":  # the commonest slip of all, so it is tried early
        lowered = replace(part, args=(part.args[0], Node("-", args=(part.args[1], number(1)))))
        yield _instead(part, lowered, "It is off by a constant: ")
    if is_function and len(part.args) == 2:
        yield replace(part, args=part.args[::-1]), f"The arguments of {show(part)} are swapped."
    if part.kind == "/":
        yield replace(part, args=part.args[::-1]), f"The fraction {show(part)} is upside down."
    if part.kind in ("+", "-"):
        yield replace(part, kind="+" if part.kind == "-" else "-"), f"The sign in {show(part)} is wrong."
    if part.kind in ("+", "-") and part.args[1].kind == "number":
        yield _instead(part, part.args[0], "It is off by a constant: ")
    elif part.kind in ("+", "-"):
        yield part.args[0], f"{show(part.args[1])} does not belong in {show(part)}."
    if part.kind in ("sum", "prod"):
        fault = "A sum stands for a product." if part.kind == "sum" else "A product stands for a sum."
        yield replace(part, kind="prod" if part.kind == "sum" else "sum"), fault
    if part.kind in ("*", "/"):
        yield part.args[0], f"{show(part.args[1])} does not belong in {show(part)}."
        yield _instead(part, replace(part, kind="*" if part.kind == "/" else "/"))
    if part.kind == "*":
        yield part.args[1], f"{show(part.args[0])} does not belong in {show(part)}."
    if part.kind in ("^", "call") and part.args:
        yield _instead(part, part.args[0])


def _in_an_integral(part: Node, key: FormulaKey) -> Iterator[Repair]:
    for own in (each for each in key.answer.parts() if each.kind == part.kind == "int"):
        body, *limits = part.args
        yield replace(part, args=(body, *own.args[1:])), f"The limits should be {' to '.join(map(show, own.args[1:]))}."
        for repaired, fault in _with_a_factor(body, own.args[0]):
            yield replace(part, args=(repaired, *limits)), fault


def _with_a_factor(part: Node, right: Node) -> Iterator[Repair]:
    """If the part has fewer factors than the right formula, try each that it does not have."""
    present, wanted = [show(factor) for factor in _factors(part)], _factors(right)
    for factor in wanted if len(present) < len(wanted) else ():
        if show(factor) not in present and not factor.has("int"):
            yield Node("*", args=(part, factor)), f"A factor {show(factor)} is missing."


def _shifted(part: Node) -> Iterator[Repair]:
    if part.kind != "number":
        for sign, amount in (("+", 1), ("-", 1), ("*", 2), ("/", 2)):
            yield _instead(part, Node(sign, args=(part, number(amount))), "It is off by a constant: ")
        yield _instead(part, Node("^", args=(part, number(2))))
        yield _instead(part, Node("call", "sqrt", (part,)))


def _with_a_symbol(part: Node, key: FormulaKey) -> Iterator[Repair]:
    for name in key.formula.variables:
        variable = _variable(name, key)
        if part.kind in ("name", "component", "number"):
            yield _instead(part, variable)
        for sign in "*/+-":
            yield _instead(part, Node(sign, args=(part, variable)), f"{symbol(name)} is missing: ")


def _instead(part: Node, repaired: Node, lead: str = "") -> Repair:
    return repaired, f"{lead}{show(part)} should be {show(repaired)}."


def _factors(node: Node) -> list[Node]:
    if node.kind == "/":
        return [*_factors(node.args[0]), *(Node("/", args=(number(1), below)) for below in _factors(node.args[1]))]
    return [factor for side in node.args for factor in _factors(side)] if node.kind == "*" else [node]


def _substituted(node: Node, values: dict[str, Node]) -> Node:
    if node.kind in ("name", "component"):
        return values.get(node.name, node)
    return replace(node, args=tuple(_substituted(argument, values) for argument in node.args))
