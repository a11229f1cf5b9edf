"""Mistakes in how a Markov kernel is put together.

These keep no law that could be registered, since what they keep depends on their tuning. They show in the code.
"""

import ast
import re
from collections.abc import Iterator

from grader.feedback.cause import Cause
from grader.feedback.code import StudentCode, called_name, parameters_of

RETRIES = (
    "A rejected proposal is followed by another, until one is accepted. After a rejection the chain must stay where "
    "it is: that is how it spends more time where the density is high."
)
REDRAWS = (
    "A proposal is drawn again until it is positive, so it is no longer symmetric, and the acceptance ratio does not "
    "allow for that. Count a proposal that is not positive as rejected."
)
STALE_DENSITY = (
    "A proposal is compared with a density that was worked out before an earlier update. Work it out again "
    "whenever the state changes."
)
UNDERFLOW = (
    "Two densities both underflow to 0, so their ratio is 0/0, which is NaN, and NaN silently decides the acceptance "
    "test. Add logarithms in place of multiplying densities, and compare the difference with log(u)."
)
FIRST_FROZEN = "The first coordinate of the state never changes."
SECOND_FROZEN = "The second coordinate of the state never changes."
SIMULTANEOUS = (
    "Both coordinates are updated from the old state. The second update must use the new value of the first, or "
    "the dependence between them is lost."
)


def frozen(coordinate: int) -> Cause:
    """The cause for a kernel that never changes this coordinate."""
    named = dict(enumerate([FIRST_FROZEN, SECOND_FROZEN]))
    return Cause(named.get(coordinate, f"The coordinate at index {coordinate} of the state never changes."))


def structural_mistake(code: StudentCode, name: str, always_moves: bool) -> Cause | None:
    """A mistake that is plain in a kernel that does not keep its target.

    `always_moves` says that no call was seen to leave a coordinate where it was.
    """
    reached = code.reached_from(name)
    nodes = [node for statement in reached for node in ast.walk(statement)]
    is_metropolis = any(map(_is_coin, nodes))
    corrected = any(re.search(r"cdf|sf|ndtr|erf", called_name(node)) for node in nodes)
    for node in nodes:
        if isinstance(node, ast.For | ast.While) and _draws(node, "normal|gauss|uniform"):
            if always_moves and any(_is_coin(part) for test in _exits(node) for part in ast.walk(test)):
                return Cause(RETRIES, code.place(node))
            if is_metropolis and not corrected and any(map(_is_sign_test, _exits(node))):
                return Cause(REDRAWS, code.place(node))
        if isinstance(node, ast.FunctionDef) and (stale := _stale_density(code, node)):
            return Cause(STALE_DENSITY, code.place(stale))
    if reached and isinstance(reached[0], ast.FunctionDef) and _Dependence(reached[0]).is_simultaneous():
        return Cause(SIMULTANEOUS)
    return None


def _draws(node: ast.AST, methods: str) -> bool:
    return any(re.search(methods, called_name(part)) for part in ast.walk(node))


def _is_coin(node: ast.AST) -> bool:
    """Whether it compares a fresh Uniform(0, 1) with something, as an acceptance test does."""
    calls = (part for part in ast.walk(node) if isinstance(part, ast.Call)) if isinstance(node, ast.Compare) else ()
    return any(re.search(r"\b(random|rand|uniform)\((0, 1)?\)$", ast.unparse(call)) for call in calls)


def _is_sign_test(test: ast.expr) -> bool:
    """Whether it only compares with 0 values that are not worked out by a call of the student's own."""
    comparisons = [node for node in ast.walk(test) if isinstance(node, ast.Compare)]
    own_calls = [node for node in ast.walk(test) if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)]
    plain = all(called_name(call) in ("min", "any", "all") for call in own_calls)
    return plain and bool(comparisons) and all(ast.unparse(one.comparators[-1]) in ("0", "0.0") for one in comparisons)


def _exits(loop: ast.For | ast.While) -> Iterator[ast.expr]:
    """The conditions that decide whether a loop goes round again."""
    if isinstance(loop, ast.While):
        yield loop.test
    for statement in loop.body:
        if isinstance(statement, ast.If) and isinstance(statement.body[-1], ast.Break | ast.Return):
            yield statement.test


def _stale_density(code: StudentCode, function: ast.FunctionDef) -> ast.expr | None:
    """A comparison with `before = f(state)`, made after the state may have changed while `before` did not."""
    nodes = list(ast.walk(function))
    stores = [node for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]
    for name, value, assignment in _assignments(nodes):
        if not (isinstance(value, ast.Call) and isinstance(value.func, ast.Name)):
            continue
        calls = [node for node in nodes if called_name(node) == value.func.id]
        if len(calls) < 2 or sum(store.id == name for store in stores) > 1:
            continue
        inputs = {node.id for node in ast.walk(value) if isinstance(node, ast.Name)}
        changes = [store for store in stores if store.id in inputs and store.lineno > assignment.lineno]
        for node in nodes:
            match node:
                case ast.BinOp(op=ast.Sub() | ast.Div(), right=ast.Name(id=used)) if used == name:
                    if any(_comes_between(code, assignment, change, node) for change in changes):
                        return node
    return None


def _assignments(nodes: list[ast.AST]) -> Iterator[tuple[str, ast.expr, ast.Assign]]:
    for node in nodes:
        match node:
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                yield name, value, node
            case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
                yield from ((ast.unparse(one), value, node) for one, value in zip(targets, values, strict=False))


def _comes_between(code: StudentCode, first: ast.stmt, change: ast.Name, use: ast.expr) -> bool:
    """Whether the change can run after `first` and before the use."""
    around_change, around_use = list(code.ancestors(change)), list(code.ancestors(use))
    shared = [node for node in around_change if node in around_use]
    if any(isinstance(node, ast.For | ast.While) and node not in code.ancestors(first) for node in shared):
        return True
    return change.lineno < use.lineno and not isinstance(shared[0], ast.If | ast.Assign)


class _Dependence:
    """What each variable of a kernel may depend on: coordinates of the old state, and calls that draw."""

    def __init__(self, kernel: ast.FunctionDef) -> None:
        self._kernel = kernel
        self._state = next(iter(parameters_of(kernel)), "")
        self._sources: dict[str, set[object]] = {self._state: {0, 1}}
        self._inner: dict[str, ast.AST] = {}  # functions defined inside, which see variables as they are when called

    def is_simultaneous(self) -> bool:
        """Whether each of two results uses the other's old value, and none of the other's draws."""
        *steps, last = self._kernel.body
        inner_returns = [node for step in steps for node in _own_nodes(step) if isinstance(node, ast.Return)]
        result = last.value if isinstance(last, ast.Return) and not inner_returns else None
        result = result.args[0] if isinstance(result, ast.Call) and called_name(result) == "array" else result
        if not (isinstance(result, ast.Tuple | ast.List) and len(result.elts) == 2):
            return False
        self._run(steps)
        first, second = map(self._of, result.elts)
        draws = first - {0, 1}, second - {0, 1}
        return all(draws) and draws[0].isdisjoint(draws[1]) and 1 in first and 0 in second

    def _run(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            match statement:
                case ast.FunctionDef(name=name) | ast.Assign(targets=[ast.Name(id=name)], value=ast.Lambda()):
                    self._inner[name] = statement
                case ast.Assign(targets=[target], value=value):
                    self._sources |= dict(self._assigned(target, value))
                case _:  # in a branch or a loop, whatever is set may depend on anything there
                    sources = self._of(statement)
                    for node in ast.walk(statement):
                        if isinstance(getattr(node, "ctx", None), ast.Store):
                            name = ast.unparse(node).partition("[")[0]
                            self._sources[name] = self._sources.get(name, set()) | sources

    def _assigned(self, target: ast.expr, value: ast.expr) -> list[tuple[str, set[object]]]:
        match target, value:
            case ast.Tuple(elts=targets), ast.Tuple(elts=values):
                return [pair for both in zip(targets, values, strict=False) for pair in self._assigned(*both)]
            case ast.Tuple(elts=targets), ast.Name() if self._of(value) == {0, 1}:
                return [(ast.unparse(one), {index}) for index, one in enumerate(targets)]
            case ast.Tuple(elts=targets), _:
                return [(ast.unparse(one), self._of(value)) for one in targets]
            case ast.Subscript(value=whole), _:
                return [(ast.unparse(whole), self._of(whole) | self._of(value))]
        return [(ast.unparse(target), self._of(value))]

    def _of(self, node: ast.AST, calling: tuple[str, ...] = ()) -> set[object]:
        match node:
            case ast.Subscript(value=ast.Name() as whole, slice=ast.Constant(0 | 1 as index)):
                if self._of(whole) == {0, 1}:
                    return {index}
            case ast.Name(id=name) if name in self._inner and name not in calling:
                return self._of(self._inner[name], (*calling, name))
            case ast.Name(id=name):
                return self._sources.get(name, set())
        sources = {source for child in ast.iter_child_nodes(node) for source in self._of(child, calling)}
        draws = isinstance(node, ast.Call) and re.search(r"\b(rng|random)\b", ast.unparse(node))
        return {*sources, node} if draws else sources


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """A node and all that is in it, less the bodies of functions."""
    yield node
    if not isinstance(node, ast.FunctionDef):
        for child in ast.iter_child_nodes(node):
            yield from _own_nodes(child)
