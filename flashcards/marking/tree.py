"""A formula's syntax tree, and its display with every grouping made plain."""

from dataclasses import dataclass
from functools import cached_property

from flashcards.marking.notation import GREEK

LOOPS = ("sum", "prod", "mean", "largest")
_SIGNS = {"sum": "Σ", "prod": "∏", "int": "∫", "mean": "mean", "largest": "max"}
_SHOWN = {name: letter for letter, name in GREEK.items()} | {"gamma": "Γ", "beta": "B", "inf": "∞", "comb": "C"}


@dataclass(frozen=True, eq=False)
class Node:
    """One of: number, name, component (of the vector `name`), +, -, *, /, ^, neg, call, law, int, or a loop.

    A loop or an integral has its variable as `name`, and as `args` its body and then its limits, if given.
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
            return frozenset({self.name, f"_{self.index}"})
        inner = frozenset[str]().union(*(arg.free for arg in self.args))
        if self.kind in LOOPS:
            return inner - {self.name, f"_{self.name}", "_"}
        return inner - {self.name} if self.kind == "int" else inner

    def has(self, kind: str) -> bool:
        return self.kind == kind or any(arg.has(kind) for arg in self.args)


def number(value: float) -> Node:
    return Node("number", f"{value:g}")


def call(name: str, *args: Node) -> Node:
    return Node("call", name, args)


def symbol(name: str) -> str:
    return _SHOWN.get(name, name)


def show(node: Node) -> str:
    match node.kind, node.args:
        case "number" | "name" | "component", _:
            return symbol(node.name) + (f"[{node.index}]" if node.index else "")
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
        case "call" | "law", args:
            return f"{symbol(node.name)}({', '.join(map(show, args))})"
    body, *limits = node.args
    span = " to ".join(map(show, limits))
    if node.kind == "int":
        return f"∫{f'[{span}]' if span else ''} ({show(body)})" + (f" d{symbol(node.name)}" if node.name else "")
    span = " = ".join(filter(None, (node.name, span)))
    return f"{_SIGNS[node.kind]}{f'[{span}]' if span else ''}({show(body)})"


def _bracketed(node: Node, *kinds: str) -> str:
    return f"({show(node)})" if node.kind in kinds else show(node)
