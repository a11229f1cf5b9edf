"""The arithmetic in which a key names a scalar view of a vector, such as `x[0] / (x[0] + x[1])`."""

import ast
import operator
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import numpy as np

FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(np, name) for name in ("log", "exp", "sqrt", "abs", "floor", "interp", "dot")},
    "sum": lambda x: x.sum(axis=0),
    "min": lambda x: x.min(axis=0),
    "max": lambda x: x.max(axis=0),
    "mean": lambda x: x.mean(axis=0),
    "sd": lambda x: x.std(axis=0),
    "diff": lambda x: np.diff(x, axis=0),
    "below": lambda x, limit: 1.0 * (x < limit),
}
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
    ast.USub: operator.neg,
}


@cache
def parse(formula: str) -> ast.expr:
    return ast.parse(formula, mode="eval").body


def evaluate(node: ast.expr, names: Mapping[str, Any]) -> Any:
    match node:
        case ast.Constant(value):
            return value
        case ast.Name(name):
            return names[name]
        case ast.Subscript(value, index):
            return evaluate(value, names)[evaluate(index, names)]
        case ast.Slice(lower, upper, step):
            return slice(*(part and evaluate(part, names) for part in (lower, upper, step)))
        case ast.UnaryOp(op, operand) if type(op) in _OPERATORS:
            return _OPERATORS[type(op)](evaluate(operand, names))
        case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
            return _OPERATORS[type(op)](evaluate(left, names), evaluate(right, names))
        case ast.Call(ast.Name(name), arguments) if name in FUNCTIONS:
            return FUNCTIONS[name](*(evaluate(argument, names) for argument in arguments))
    raise ValueError(
        f"A view can't use `{ast.unparse(node)}`: only + - * / **, indices, slices and {', '.join(FUNCTIONS)}"
    )
