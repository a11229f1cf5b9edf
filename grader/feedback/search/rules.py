"""What might stand in place of one piece of code.

Each rule yields a rarity and the text that might replace a node. Taking something away is tried before changing it,
and changing before adding, since an addition can often make up for a mistake that lies elsewhere.
"""

import ast
import copy
import re
from collections.abc import Iterator
from itertools import combinations

from grader.feedback.code import Function, StudentCode, called_name, parameters_of
from grader.feedback.search.edit import Piece

Options = Iterator[tuple[float, str]]

GUARD = 1  # the rarity of removing a guard, a cap or a rounding
CUT = 1.4  # the rarity of removing a slice or a filter
REMOVAL = 2  # the rarity of removing any other part; all that is commoner loosens a guard

_GUARDS = {
    *("max", "min", "maximum", "minimum", "fmax", "fmin", "clip", "abs", "nan_to_num", "where", "unique", "set"),
    *("round", "around", "rint", "int", "floor", "ceil", "astype", "float32", "float16", "sort", "sorted"),
}
_CONFUSED = [
    *(("sum", "mean", "prod"), ("mean", "median"), ("min", "max"), ("minimum", "maximum"), ("argmin", "argmax")),
    *(("std", "var"), ("floor", "ceil", "round"), ("int", "round", "float"), ("any", "all"), ("zeros", "ones")),
    *(("log", "exp"), ("log", "log10", "log2", "log1p"), ("exp", "expm1"), ("sum", "cumsum"), ("cumsum", "cumprod")),
    *(("pdf", "logpdf", "cdf"), ("pmf", "logpmf", "cdf"), ("cdf", "sf", "ppf"), ("ppf", "isf"), ("sort", "argsort")),
    *(("gamma", "gammaln"), ("gamma", "lgamma"), ("beta", "betaln"), ("percentile", "quantile"), ("comb", "perm")),
    *(("normal", "uniform"), ("random", "standard_normal"), ("integers", "uniform"), ("tile", "repeat")),
    *(("unique", "sort"), ("set", "sorted"), ("sorted", "list"), ("empty", "zeros"), ("isclose", "equal")),
    *(("sum", "len"), ("bisect_left", "bisect_right"), ("axvline", "axhline")),
]
_OPERATORS: dict[type, list[type]] = {
    **{ast.Add: [ast.Sub, ast.Mult], ast.Sub: [ast.Add, ast.Div], ast.Mult: [ast.Div, ast.Add, ast.Pow, ast.MatMult]},
    **{ast.Div: [ast.Mult, ast.FloorDiv, ast.Sub], ast.FloorDiv: [ast.Div], ast.Pow: [ast.Mult], ast.BitXor: [ast.Pow]},
    **{ast.MatMult: [ast.Mult], ast.BitAnd: [ast.BitOr], ast.BitOr: [ast.BitAnd], ast.And: [ast.Or], ast.Or: [ast.And]},
    **{
        ast.Lt: [ast.LtE, ast.Gt, ast.NotEq],
        ast.LtE: [ast.Lt, ast.GtE],
        ast.Gt: [ast.GtE, ast.Lt, ast.NotEq],
        ast.GtE: [ast.Gt, ast.LtE],
    },
    **{ast.Eq: [ast.NotEq, ast.LtE, ast.GtE], ast.NotEq: [ast.Eq]},
}
_REDUCING = ("axis=0", "axis=1", "axis=-1, keepdims=True", "keepdims=True")
_FORGOTTEN_KEYWORDS = {
    **dict.fromkeys(("sum", "mean", "max", "min", "prod", "cumsum", "median"), _REDUCING),
    **dict.fromkeys(("std", "var", "cov"), ("ddof=1", "ddof=0", "axis=0", "axis=1")),
    **dict.fromkeys(("array", "asarray", "zeros_like", "empty_like", "full_like", "full"), ("dtype=float",)),
    **{"searchsorted": ("side='right'",), "choice": ("replace=False",), "hist": ("density=True",)},
    **{"integers": ("endpoint=True",), "argsort": ("kind='stable'",)},
    **{"quad": ("epsabs=0", "limit=1000"), "bootstrap": ("method='percentile'",)},
}
_ADJUSTMENTS = {
    **{"{} + 1": 5, "{} - 1": 5, "1 / {}": 5, "{} ** 0.5": 5, "{} ** 2": 5, "-{}": 5.5, "1 - {}": 5.5},
    **{"{} / 2": 5.5, "2 * {}": 5.5, "np.log({})": 6, "np.exp({})": 6, "abs({})": 6, "np.transpose({})": 6.5},
    **{"np.array({}, dtype=float)": 6.5, "{}[0]": 7, "int({})": 7, "np.sum({})": 7, "np.sort({})": 7, "len({})": 7.5},
}


class EditRules:
    """The rules, for the nodes of one top-level statement."""

    def __init__(self, code: StudentCode, statement: ast.stmt) -> None:
        self._code = code
        functions = [node for node in ast.walk(statement) if isinstance(node, Function)]
        self._parameters = [name for function in functions for name in parameters_of(function)]
        stored = (node for node in ast.walk(statement) if isinstance(node, ast.Name) and type(node.ctx) is ast.Store)
        self._first_set: dict[str, int] = dict.fromkeys(self._parameters, 0)
        for node in sorted(stored, key=lambda node: node.lineno):
            self._first_set.setdefault(node.id, node.lineno)
        called = [node.func for node in ast.walk(statement) if isinstance(node, ast.Call)]
        self._functions = {node.id for node in called if isinstance(node, ast.Name)} | {"rng", "ax", "_"}
        self._read = {
            node.id for node in ast.walk(statement) if isinstance(node, ast.Name) and type(node.ctx) is ast.Load
        }
        self._assignments = [node for node in ast.walk(statement) if isinstance(node, ast.Assign)]

    def options(self, node: Piece) -> Options:
        """Each replacement for this node, with the rarity of the mistake that it would mend."""
        if isinstance(node, ast.stmt):
            yield from self._statement(node)
        elif not _is_fragment(node) and not self._is_called(node):
            yield from self._removals(node)
            yield from self._changes(node)
            yield from self._additions(node)

    def _is_called(self, node: ast.expr) -> bool:
        """Whether it is a function that is being called, or a part of one's dotted name."""
        parent = self._code.parents.get(node)
        if isinstance(parent, ast.Attribute):
            return isinstance(node, ast.Attribute | ast.Name) and ast.unparse(node).split(".")[0] not in self._first_set
        return isinstance(parent, ast.Call) and parent.func is node

    def _variables(self, node: Piece) -> list[str]:
        """The variables that have been set by this line."""
        return [name for name, line in self._first_set.items() if line <= node.lineno and name not in self._functions]

    def _statement(self, node: ast.stmt) -> Options:
        source = self._code.source(node)
        match node:
            case ast.If(orelse=[]):
                yield GUARD, "pass"
                yield 4, "while" + source.removeprefix("if")
            case ast.While(orelse=[]):
                yield 2, "pass"
                yield 4, "if" + source.removeprefix("while")
            case ast.Assign(targets=[ast.Name(id=name)]) if self._first_set.get(name) == node.lineno:
                pass  # it can't be done without
            case ast.Assign() | ast.AugAssign() | ast.Expr() | ast.For() | ast.Assert() | ast.Break() | ast.Continue():
                yield 1.5, "pass"
        match node:
            case ast.Expr():
                yield 4, f"return {source}"
            case ast.Assign(targets=[target], value=value) if not isinstance(target, ast.Tuple):
                yield 4, f"{ast.unparse(target)} += {ast.unparse(value)}"
            case ast.AugAssign(target=target, op=op, value=value):
                yield 4, f"{ast.unparse(target)} = {ast.unparse(value)}"
                yield 4, f"{ast.unparse(target)} = {ast.unparse(ast.BinOp(target, op, value))}"
                yield from ((3, _with(node, op=other())) for other in _OPERATORS.get(type(op), ()))
            case ast.Break():
                yield 4, "continue"
            case ast.Continue():
                yield 4, "break"

    def _removals(self, node: ast.expr) -> Options:
        parent = self._code.parents.get(node)
        if isinstance(parent, ast.If | ast.IfExp | ast.While) and parent.test is node:
            yield GUARD, "True"
            yield 1.2, "False"
        if isinstance(parent, ast.comprehension) and node in parent.ifs:
            yield GUARD, "True"
        inside = [part for part in ast.walk(node) if isinstance(part, ast.Name) and part is not node]
        variables = sorted({part.id for part in inside} & set(self._variables(node)))
        # All that is done to a variable, as in 8 * ceil(size / 8).
        yield from ((1.8 + len(variables), name) for name in variables if len(variables) <= 3)
        match node:
            case ast.BinOp(left=left, right=right):
                for kept, dropped in ((left, right), (right, left)):
                    if not isinstance(kept, ast.Constant):
                        yield GUARD if _is_tiny(dropped) else 2, ast.unparse(kept)
            case ast.BoolOp(values=values):
                yield from ((GUARD, _with(node, values=[v for v in values if v is not one])) for one in values)
            case ast.UnaryOp(operand=operand):
                yield 2, ast.unparse(operand)
            case ast.Subscript(value=value, slice=part):
                yield CUT if isinstance(part, ast.Slice | ast.Compare) else 2.5, ast.unparse(value)
            case ast.Attribute(value=value, attr="T"):
                yield 2, ast.unparse(value)
            case ast.Call(func=func, args=arguments, keywords=keywords):
                is_reduction = called_name(node) in ("min", "max") and len(arguments) < 2
                rarity = GUARD if called_name(node) in _GUARDS and not is_reduction else 2.5
                kept_parts = [part for part in arguments if not isinstance(part, ast.Constant | ast.Starred)]
                if isinstance(func, ast.Attribute) and not self._is_called(func.value):
                    kept_parts = [] if ast.unparse(func.value) in self._functions else [func.value]
                yield from ((rarity, ast.unparse(part)) for part in kept_parts)
                yield from ((2, _with(node, keywords=[k for k in keywords if k is not one])) for one in keywords)
                if len(arguments) > 1:
                    yield 2.5, _with(node, args=arguments[:-1])
                    yield 2.5, _with(node, args=arguments[1:])

    def _changes(self, node: ast.expr) -> Options:
        match node:
            case ast.Constant(value=bool(value)):
                yield 3, str(not value)
            case ast.Attribute(attr=name) if re.fullmatch(r"u?int\d+|float(16|32)|dtype", name):
                yield GUARD, "float"
                yield 2, "int"
            case ast.Attribute(attr=name) if name not in ("T", "shape", "size", "pi", "inf"):
                yield 4, f"{ast.unparse(node)}()"  # a method that is never called
            case ast.Constant(value="left" | "right" as side):
                yield 3, repr("left" if side == "right" else "right")
            case ast.Constant(value=int(value) | float(value)):
                yield from _numbers(value)
                yield from ((self._rarity_of(name, 6), name) for name in self._variables(node))
                yield from ((7, f"len({name})") for name in self._parameters if value > 2)
            case ast.Name(id=name) if name in self._first_set and name not in self._functions:
                yield from ((self._rarity_of(other, 4.5), other) for other in self._variables(node) if other != name)
                for one in self._assignments:  # a draw that is made once, where each use needs its own
                    if ast.unparse(one.targets[0]) == name and "rng" in (drawn := ast.unparse(one.value)):
                        yield 4, drawn
            case ast.Subscript():  # such as the old state[0], where its new value is needed
                yield from ((5, name) for name in self._variables(node))
            case ast.BinOp(left=left, op=op, right=right):
                yield from ((3, _with(node, op=other())) for other in _OPERATORS.get(type(op), ()))
                if not isinstance(op, ast.Add | ast.Mult):
                    yield 3, _with(node, left=right, right=left)
                if isinstance(left, ast.BinOp):  # brackets that are missing
                    yield 4, ast.unparse(ast.BinOp(left.left, left.op, ast.BinOp(left.right, op, right)))
                if isinstance(right, ast.BinOp):
                    yield 4, ast.unparse(ast.BinOp(ast.BinOp(left, op, right.left), right.op, right.right))
            case ast.BoolOp(op=op):
                yield from ((3, _with(node, op=other())) for other in _OPERATORS[type(op)])
            case ast.Compare(ops=ops):
                for index, old in enumerate(ops):
                    for other in _OPERATORS.get(type(old), ()):
                        yield 2.2, _with(node, ops=[*ops[:index], other(), *ops[index + 1 :]])
            case ast.Tuple(elts=[first, second]) | ast.List(elts=[first, second]):
                yield 3.5, _with(node, elts=[second, first])
            case ast.IfExp(body=body, orelse=orelse):
                yield 3.5, _with(node, body=orelse, orelse=body)
            case ast.Call():
                yield from self._call(node)

    def _rarity_of(self, name: str, usual: float) -> float:
        """A variable that is never read was probably meant to be."""
        return usual if name in self._read else usual - 2.2

    def _call(self, node: ast.Call) -> Options:
        name, arguments, source = called_name(node), node.args, ast.unparse(node)
        for other in (other for group in _CONFUSED if name in group for other in group if other != name):
            renamed = ast.Attribute(node.func.value, other) if isinstance(node.func, ast.Attribute) else ast.Name(other)
            yield 3.5, _with(node, func=renamed)
        if name == "permutation" and len(arguments) == 1 and isinstance(node.func, ast.Attribute):
            pool = ast.unparse(arguments[0])  # drawing without replacement, where it should be with
            yield 3.5, f"{ast.unparse(node.func.value)}.choice({pool}, len({pool}))"
        if name in ("abs", "fabs") and len(arguments) == 1:
            yield 3, f"-({ast.unparse(arguments[0])})"
        if name in ("isclose", "allclose") and len(arguments) > 1:
            yield GUARD, ast.unparse(ast.Compare(arguments[0], [ast.Eq()], [arguments[1]]))
        for i, j in combinations(range(min(len(arguments), 4)), 2):
            swapped = arguments.copy()
            swapped[i], swapped[j] = arguments[j], arguments[i]
            yield 3.5, _with(node, args=swapped)
        given = {keyword.arg for keyword in node.keywords}
        added = [text for text in _FORGOTTEN_KEYWORDS.get(name, ()) if text.partition("=")[0] not in given]
        if name == "choice" and "p" not in given:
            added += [f"p={variable}" for variable in self._variables(node)]
        if name == "bincount" and "minlength" not in given:
            added += [f"minlength=len({variable})" for variable in self._variables(node)]
        if source.startswith("rng.") and "size" not in source:  # one draw, where each result needs its own
            sizes = ["size"] if "size" in self._parameters else [f"len({one})" for one in self._variables(node)]
            added += [f"size={size}" for size in sizes]
        for text in added:
            rarity = 2.3 if text == "dtype=float" and name.endswith("_like") else 4
            yield rarity, f"{source[:-1]}{', ' if arguments or node.keywords else ''}{text})"
        if name in ("pdf", "logpdf", "cdf", "ppf", "sf", "rvs") and arguments and "scale" not in given:
            for scale in (arguments[-1], ast.BinOp(ast.Constant(1), ast.Div(), arguments[-1])):
                yield 4, _with(node, args=arguments[:-1], keywords=[*node.keywords, ast.keyword("scale", scale)])
        if name in self._parameters:  # one callback for another
            others = (other for other in self._parameters if other != name and other in self._functions - {"rng"})
            yield from ((4.5, _with(node, func=ast.Name(other))) for other in others)

    def _additions(self, node: ast.expr) -> Options:
        if isinstance(node, ast.Constant | ast.Lambda | ast.Tuple | ast.Compare | ast.BoolOp | ast.GeneratorExp):
            return
        if called_name(node) in ("range", "zip", "enumerate") or ast.unparse(node) in self._functions:
            return
        text = ast.unparse(node)
        text = text if isinstance(node, ast.Name | ast.Call | ast.Subscript | ast.Attribute) else f"({text})"
        for form, rarity in _ADJUSTMENTS.items():
            if "np." not in form or "np" in self._code.globals:
                yield rarity, form.format(text)
        if isinstance(self._code.parents.get(node), ast.Assign | ast.Return | ast.Call | ast.AugAssign | ast.keyword):
            for name in self._variables(node):
                yield from ((self._rarity_of(name, 8), f"{text} {op} {name}") for op in "*/+-")
                yield 8.5, f"{text} / len({name})"
            yield 7, f"{text} / sum({text})"


def _numbers(value: float) -> Options:
    if 0 < abs(value) < 0.02:
        yield 1.3, "0"
        yield 1.3, repr(value * 1e-12)
        yield 1.8, repr(value / 100)  # the step of a grid
    if value >= 5 or (isinstance(value, int) and value >= 2):  # a cap, or a number of points, tries or digits
        yield from ((1.8 if value >= 10 else 3.8, repr(value * times)) for times in (10, 100))
        yield 3.8, "1"
        yield 3.9, repr(value * 3)
        yield 4, repr(value * 10_000)
    for other in (value + 1, value - 1) if isinstance(value, int) else (value * 2, value / 2, 1 - value, 1.0):
        yield 3 if value < 10 else 6, repr(other)
    if value in (2, 4):
        yield 3.5, repr(value / 4 if value == 2 else 2)


def _is_fragment(node: ast.expr) -> bool:
    """Whether it means nothing outside the brackets that it is in, as `:, 0` and `*x` don't."""
    parts = node.elts if isinstance(node, ast.Tuple) else [node]
    return any(isinstance(part, ast.Slice | ast.Starred) for part in parts)


def _is_tiny(node: ast.expr) -> bool:
    match node:
        case ast.Constant(value=float(value)):
            return value < 0.02
    return "eps" in ast.unparse(node).lower()


def _with(node: Piece, **fields: object) -> str:
    """The text of a node with some of its fields replaced."""
    changed = copy.copy(node)
    vars(changed).update(fields)
    return ast.unparse(changed)
