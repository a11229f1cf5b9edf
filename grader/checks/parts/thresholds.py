"""Tell whether a function's code has a constant at which its behaviour changes, such as a cap or a guard.

Such code can be wrong in one small part of its range, so random checks search it more deeply. It never decides a
verdict: right code with a threshold only takes longer to pass.
"""

import ast
from collections.abc import Iterable

_PLAIN = (0, 0.5, 1, 2)  # what formulas are made of
_BOUNDING = {"min", "max", "minimum", "maximum", "fmin", "fmax", "clip", "range", "linspace", "arange", "resize"}
_ROUNDING = {"round", "around", "rint", "isclose", "allclose", "float16", "float32"}
_SMALL, _NEGLIGIBLE = 1e-3, 1e-200  # between which a number that is added is a guard


def has_thresholds(code: Iterable[ast.AST]) -> bool:
    """Whether these statements round, add a tiny number, or compare with or are bounded by a constant."""
    nodes = [node for statement in code for node in ast.walk(statement)]
    named = {name for node in nodes for name, value in _bindings(node) if _is_telling(value)}

    def holds_constant(*parts: ast.AST) -> bool:
        inner = (node for part in parts for node in ast.walk(part))
        return any(_is_telling(node) or (isinstance(node, ast.Name) and node.id in named) for node in inner)

    for node in nodes:
        match node:
            case ast.Name(id=name) | ast.Attribute(attr=name) if name in _ROUNDING:
                return True
            case ast.Compare() if holds_constant(node):
                return True
            case ast.Call(ast.Name(id=name) | ast.Attribute(attr=name)) if name in _BOUNDING:
                if holds_constant(*node.args, *node.keywords):
                    return True
            case ast.BinOp(op=ast.Add() | ast.Sub(), right=ast.Constant(float(added))) if _NEGLIGIBLE < added <= _SMALL:
                return True
    return False


def _bindings(node: ast.AST) -> list[tuple[str, ast.expr]]:
    """The names that a statement assigns, or that a signature gives defaults, each with its value."""
    match node:
        case ast.Assign(targets=[ast.Name(id=name)], value=value):
            return [(name, value)]
        case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
            return [(ast.unparse(target), value) for target, value in zip(targets, values, strict=False)]
        case ast.arguments(args=parameters, defaults=defaults):
            return [(one.arg, value) for one, value in zip(parameters[::-1], defaults[::-1], strict=False)]
    return []


def _is_telling(node: ast.AST) -> bool:
    match node:
        case ast.Constant(int(number) | float(number)):
            return number not in _PLAIN and _NEGLIGIBLE < number < 1 / _NEGLIGIBLE
    return False
