"""Slips that can be seen in the code itself, whether they end in an exception or only in a wrong result."""

import ast

from grader.feedback.cause import Cause
from grader.feedback.code import StudentCode, called_name

R_ARROW = "Python assigns with =. It reads R's `x <- 1` as the comparison `x < -1`."
_IN_PLACE = ("append", "extend", "sort", "reverse")


def slip_in(code: StudentCode, function: str, too_slow: bool) -> Cause | None:
    """The first such slip in the function, or in what it uses. A loop is blamed only if it was `too_slow`."""
    for statement in code.reached_from(function):
        for node in ast.walk(statement):
            match node:
                case ast.Call() if called_name(node) in ("quad", "dblquad") and _is_used_whole(code, node, statement):
                    sentence = "`quad` returns a pair: the integral, and an estimate of its error. Take the first."
                    return Cause(sentence, code.place(node))
                case ast.Expr(ast.Compare(ops=[ast.Lt()])) if "<-" in code.source(node):
                    return Cause(R_ARROW, code.place(node))
                case ast.Expr(ast.Compare(ast.Name() | ast.Subscript(), [ast.Eq()])):
                    return Cause("== only compares, so this line does nothing. One = assigns.", code.place(node))
                case ast.For(body=[ast.Assign([ast.Name(name)], ast.Constant(0 | 1) | ast.List([])) as first, *_]) if (
                    _only_gathers(node, name, statement)
                ):
                    sentence = f"`{name}` starts again in every round of the loop. Set it once, before the loop."
                    return Cause(sentence, code.place(first))
                case ast.Expr(ast.Call(func=ast.Attribute(ast.Name("np" | "numpy"), "append"))):
                    sentence = "np.append changes nothing. It returns a longer copy, which this line throws away."
                    return Cause(sentence, code.place(node))
                case ast.Assign([ast.Name(name)], ast.Call(ast.Attribute(ast.Name(holder), method))) if (
                    name == holder and method in _IN_PLACE
                ):
                    sentence = f"`{method}` works in place and returns None, which this line then puts in `{name}`."
                    return Cause(sentence, code.place(node))
                case ast.For(body=[*_, ast.Return() as last]) if not _has(node, ast.Continue, ast.Break, ast.Try):
                    sentence = "This `return` is inside the loop, so the loop ends in its first round. Indent it less."
                    return Cause(sentence, code.place(last))
                case ast.While() if too_slow and _never_ends(node):
                    sentence = "Nothing in this loop changes what its condition tests, so once begun it never ends."
                    return Cause(sentence, code.place(node))
    return None


def _has(node: ast.AST, *kinds: type) -> bool:
    return any(isinstance(part, kinds) for part in ast.walk(node))


def _only_gathers(loop: ast.For, name: str, statement: ast.stmt) -> bool:
    """Whether the loop adds to this variable without ever using it, and later code reads it."""
    additions = [
        part
        for part in ast.walk(loop)
        if (isinstance(part, ast.AugAssign) and ast.unparse(part.target) == name)
        or (isinstance(part, ast.Call) and ast.unparse(part.func) == f"{name}.append")
    ]
    uses = [part for part in ast.walk(statement) if isinstance(part, ast.Name) and part.id == name]
    inside = [use for use in uses if loop.lineno <= use.lineno <= (loop.end_lineno or 0)]
    is_read_later = any(use.lineno > (loop.end_lineno or 0) for use in uses)
    return bool(additions) and len(inside) == len(additions) + 1 and is_read_later and not _has(loop, ast.Break)


def _never_ends(loop: ast.While) -> bool:
    """Whether its test reads only variables that the body just reads, and there is no other way out."""
    if _has(loop, ast.Break, ast.Return, ast.Raise, ast.Yield) or _has(loop.test, ast.NamedExpr, ast.Attribute):
        return False
    if any(called_name(part) not in ("", "len") for part in ast.walk(loop.test)):
        return False
    tested = {part.id for part in ast.walk(loop.test) if isinstance(part, ast.Name)}
    for part in (part for statement in loop.body for part in ast.walk(statement)):
        match part:
            case ast.Name(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store() | ast.Del()):
                may_change: ast.expr = part.value if isinstance(part, ast.Subscript) else part
            case ast.Expr(ast.Call() as call) if called_name(call) != "print":
                return False  # it is called for what it does, which could be anything
            case ast.Call(func=ast.Attribute(value=holder)):
                may_change = holder
            case _:
                continue
        if any(isinstance(name, ast.Name) and name.id in tested for name in ast.walk(may_change)):
            return False
    return True


def _is_used_whole(code: StudentCode, pair: ast.Call, statement: ast.stmt) -> bool:
    """Whether arithmetic is done on the pair, or the graded function returns it, directly or through a variable."""
    uses: list[ast.AST] = [pair]
    match code.parents[pair]:
        case ast.Assign(targets=[ast.Name(id=name) as target]):
            named = [node for node in ast.walk(statement) if isinstance(node, ast.Name) and node.id == name]
            uses = [node for node in named if node is not target]
    return bool(uses) and all(
        isinstance(parent := code.parents[use], ast.BinOp | ast.AugAssign | ast.Compare)
        or called_name(parent) in ("float", "log", "exp", "sqrt")
        or (
            isinstance(parent, ast.Return)
            and parent in getattr(statement, "body", [])
            and not _is_called(code, statement)
        )
        for use in uses
    )


def _is_called(code: StudentCode, function: ast.stmt) -> bool:
    """Whether another function calls this one, and so may take the pair apart."""
    name = getattr(function, "name", "")
    others = (one for one in code.statements if one is not function and isinstance(one, ast.FunctionDef))
    return any(called_name(node) == name for other in others for node in ast.walk(other))
