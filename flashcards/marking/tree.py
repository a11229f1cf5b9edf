"""A formula's syntax tree, and its display with every grouping made plain."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

GREEK = {"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "ε": "epsilon", "θ": "theta", "λ": "lambda", "μ": "mu"}
GREEK |= {"ν": "nu", "π": "pi", "ρ": "rho", "σ": "sigma", "τ": "tau", "φ": "phi", "ω": "omega"}
LOOPS = ("sum", "prod", "mean", "largest")
_SIGNS = {"sum": "Σ", "prod": "∏", "int": "∫", "mean": "mean", "largest": "max"}
_SHOWN = {name: letter for letter, name in GREEK.items()} | {"inf": "∞"}
_FUNCTIONS = {"gamma": "Γ", "beta": "B", "comb": "C"}
_ACCENTS = {"bar": "\u0304", "hat": "\u0302"}
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
# Where conventions differ, a reading names the last parameter.
_LAST_PARAMETER = {"Gamma": "rate ", "Exponential": "rate ", "Normal": "variance ", "Lognormal": "variance "}


@dataclass(frozen=True, eq=False)
class Node:
    """One of: number, name, component (of the vector `name`), +, -, *, /, ^, neg, call, law, density, int, or a loop.

    A loop or an integral has its variable as `name`, and as `args` its body and then its limits, if given.
    A law is a draw from a distribution, and its `index` is the dialect that it was written in. A density has as `args`
    the value at which it is taken, and a draw.
    """

    kind: str
    name: str = ""
    args: tuple["Node", ...] = ()
    index: str = ""

    @cached_property
    def free(self) -> frozenset[str]:
        """The names that the value depends on. A component also depends on its position: "_j", or "_" if implied."""
        if self.kind == "name":
            return frozenset({self.name})
        if self.kind == "component":
            return frozenset({self.name} if self.index.isdigit() else {self.name, f"_{self.index}"})
        inner = frozenset[str]().union(*(arg.free for arg in self.args))
        if self.kind in LOOPS:
            return inner - {self.name, f"_{self.name}", "_"}
        return inner - {self.name} if self.kind == "int" else inner

    @cached_property
    def is_draw(self) -> bool:
        """Whether it is random: a law, or arithmetic on one."""
        return self.kind == "law" or (self.kind != "density" and any(arg.is_draw for arg in self.args))

    def parts(self) -> Iterator["Node"]:
        yield self
        for arg in self.args:
            yield from arg.parts()

    @property
    def indexes(self) -> frozenset[str]:
        """The subscripts that no sum or product binds, such as "_j". A vector without one has "_"."""
        return frozenset(name for name in self.free if name.startswith("_"))

    def has(self, kind: str) -> bool:
        return any(part.kind == kind for part in self.parts())


def number(value: float) -> Node:
    return Node("number", f"{value:g}")


def call(name: str, *args: Node) -> Node:
    return Node("call", name, args)


def symbol(name: str) -> str:
    """Return a name as it is printed: theta1 is θ₁, and ybar is ȳ."""
    if found := re.fullmatch(r"([A-Za-z]+?)(bar|hat)?_?(\d*)", name):
        return _SHOWN.get(found[1], found[1]) + _ACCENTS.get(found[2], "") + found[3].translate(_LOWERED)
    return name


def show(node: Node) -> str:
    match node.kind, node.args:
        case "number" | "name" | "component", _:
            return symbol(node.name) + (f"[{node.index}]" if node.index else "")
        case "+", (left, Node(kind="number", name="-1")):
            return f"{show(left)} − 1"
        case "+", (left, right):
            return f"{show(left)} + {show(right)}"
        case "-", (left, right):
            return f"{show(left)} − {_bracketed(right, '+', '-', 'neg')}"
        case "*", (left, right):
            return f"{_bracketed(left, '+', '-', '/')} · {_bracketed(right, '+', '-', '/', 'neg')}"
        case "/", (left, right):
            return f"{_bracketed(left, '+', '-')} / {_bracketed(right, *'+-*/', 'neg')}"
        case "^", (base, power):
            return f"{_bracketed(base, *'+-*/^', 'neg', *_SIGNS)}^{_bracketed(power, *'+-*/^', 'neg', *_SIGNS)}"
        case "neg", (operand,):
            return f"−{_bracketed(operand, '+', '-', 'neg')}"
        case "call", (operand,) if node.name == "abs":
            return f"|{show(operand)}|"
        case "call", args:
            return f"{_FUNCTIONS.get(node.name, node.name)}({', '.join(map(show, args))})"
        case "law", (*first, last):
            return f"{node.name}({', '.join([*map(show, first), _LAST_PARAMETER.get(node.name, '') + show(last)])})"
        case "density", (at, draw):
            return f"(density of {show(draw)} at {show(at)})"
    body, *limits = node.args
    span = " to ".join(map(show, limits))
    if node.kind == "int":
        return f"∫{f'[{span}]' if span else ''} ({show(body)})" + (f" d{symbol(node.name)}" if node.name else "")
    span = " = ".join(filter(None, (node.name, span)))
    return f"{_SIGNS[node.kind]}{f'[{span}]' if span else ''}({show(body)})"


def _bracketed(node: Node, *kinds: str) -> str:
    return f"({show(node)})" if node.kind in kinds else show(node)
