"""Find a barred name in a function's code. Only a library's counts: a student's own method may have any name."""

import ast
from collections.abc import Iterator

from grader.checks.barred import Barred
from grader.checks.failure import AnswerFailure
from grader.submission.reach import Reach
from grader.submission.submission import Submission


def refuse_barred(bars: list[Barred], submission: Submission, function: str, path: str) -> None:
    """Raise AnswerFailure if the function, or anything that it refers to, takes a barred name from a library."""
    words = [submission.files[other].words for other in submission.importable_from(path)]
    for bar in bars:
        for name in bar.names:
            if any(name in some for some in words) and _uses(name, submission, submission.reach(function, path)):
                raise AnswerFailure(f"It uses a library's `{name}`, which this item bars.", diagnosis=bar.reason)


def _uses(name: str, submission: Submission, reach: Reach) -> bool:
    code = [(path, one) for path, one in reach if one.node]
    imports = [(path, module, alias) for path, one in code for module, alias in one.imports]
    libraries, own_modules = {"rng"}, set[str]()
    for path, module, alias in imports:
        is_own = submission.find_module(module, path) or submission.find_module(alias.name, path)
        if alias.name == name and not is_own:
            return True
        (own_modules if is_own else libraries).add(alias.asname or alias.name.partition(".")[0])
    if "*" in libraries and any(name in one.uses for _, one in code) and not any(name in one.binds for _, one in code):
        return True
    nodes = [node for _, one in code if one.node for node in ast.walk(one.node)]
    holders = [holder for node in nodes for holder in _holders(node, name) if _chain(holder)[0] not in own_modules]
    own_methods = [node for node in nodes if isinstance(node, ast.FunctionDef) and node.name == name]
    if not any(_is_own_attribute(node, name) for node in nodes):
        return bool(holders)
    # The student has an attribute of that name too, so it matters whose each use is.
    for node in nodes:
        if isinstance(node, ast.Assign) and _is_library(node.value, libraries):
            libraries |= {_chain(target)[-1] for target in node.targets} - {""}
    passed_on = {inner for method in own_methods for inner in ast.walk(method)}
    return any(
        _is_library(holder, libraries) or (holder in passed_on and _chain(holder) not in _ITSELF) for holder in holders
    )


_ITSELF = (["self"], ["cls"], ["super"])
# What these return is the student's own, although they come from a library.
_CONTAINERS = {"SimpleNamespace", "namedtuple", "partial"}


def _holders(node: ast.AST, name: str) -> Iterator[ast.expr]:
    """The expression whose attribute of this name the node reads, if it does."""
    match node:
        case ast.Attribute(value=holder, attr=attribute, ctx=ast.Load()) if attribute == name:
            yield holder
        case ast.Call(func=ast.Name(id="getattr"), args=[holder, ast.Constant(attribute), *_]) if attribute == name:
            yield holder


def _is_own_attribute(node: ast.AST, name: str) -> bool:
    match node:
        case ast.ClassDef(body=body):
            assigned = (
                one for statement in body if not isinstance(statement, ast.FunctionDef) for one in ast.walk(statement)
            )
            stored = any(
                isinstance(one, ast.Name) and isinstance(one.ctx, ast.Store) and one.id == name for one in assigned
            )
            return stored or any(isinstance(one, ast.FunctionDef) and one.name == name for one in body)
        case ast.Attribute(attr=attribute, ctx=ast.Store()) | ast.keyword(arg=attribute):
            return attribute == name
    return False


def _is_library(expression: ast.expr, libraries: set[str]) -> bool:
    chain = _chain(expression)
    return not libraries.isdisjoint(chain) and _CONTAINERS.isdisjoint(chain)


def _chain(expression: ast.expr) -> list[str]:
    """The names along `a.b(x).c[i]`, without those of arguments and indices: a, b and c."""
    match expression:
        case ast.Attribute(value=inner, attr=name):
            return [*_chain(inner), name]
        case ast.Call(func=inner) | ast.Subscript(value=inner):
            return _chain(inner)
        case ast.Name(id=name):
            return [name]
    return [""]
