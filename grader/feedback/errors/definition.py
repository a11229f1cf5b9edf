"""Slips in how the graded function is defined. No line of it raises, so they have no traceback to go by."""

import ast
from collections.abc import Sequence

from grader.checks.failure import AnswerFailure
from grader.course.outline import ItemOutline
from grader.feedback.cause import Cause
from grader.feedback.code import StudentCode, called_name, parameters_of


def slip_in_definition(code: StudentCode, item: ItemOutline, failure: AnswerFailure) -> Cause | None:
    """A name that is taken for something else, other arguments than the stub's, or a missing `return`."""
    binders, raised = code.globals.get(item.name, []), failure.raised
    if not binders:
        return None
    last = binders[-1]
    if not isinstance(last, ast.FunctionDef):
        if raised and raised.missing == item.name and not raised.frames and isinstance(binders[0], ast.FunctionDef):
            sentence = f"Line {last.lineno} gives the name `{item.name}` to something else. Use another name there."
            return Cause(sentence, code.place(last))
        return None
    if last.decorator_list:  # what is called is then another function
        return None
    if raised and raised.error == "TypeError" and not raised.frames and not _takes(last, len(item.parameters)):
        heading = f"def {item.name}({', '.join(item.parameters)})"
        return Cause(f"The checks pass the stub's arguments, so its first line must be `{heading}`.", code.place(last))
    return _missing_return(code, last) if failure.code == "None" else None


def _takes(function: ast.FunctionDef, count: int) -> bool:
    """Whether it can be called with so many arguments."""
    arguments = function.args
    most = len(parameters_of(function)) - len(arguments.kwonlyargs)
    return most - len(arguments.defaults) <= count and (count <= most or arguments.vararg is not None)


def _missing_return(code: StudentCode, function: ast.FunctionDef) -> Cause | None:
    last = function.body[-1]
    if isinstance(last, ast.Expr) and called_name(last.value) == "print":
        sentence = "`print` only shows a value. To hand it to the caller, `return` it."
    elif isinstance(last, ast.Expr | ast.Assign | ast.AugAssign):
        sentence = "The function ends without a `return`. Unlike R, Python does not return the last value by itself."
    elif _can_run_out(function.body):
        sentence = "For some inputs, the function reaches its end without meeting a `return`."
    else:
        return None
    return Cause(sentence, code.place(last))


def _can_run_out(block: Sequence[ast.stmt]) -> bool:
    """Whether the block clearly has a way to its end that does not return."""
    match block:
        case [*_, ast.If(body=body, orelse=orelse)]:
            return _can_run_out(body) or _can_run_out(orelse)
        case [*_, ast.Return() | ast.Raise() | ast.While(test=ast.Constant()) | ast.With() | ast.Try() | ast.Match()]:
            return False
    return True
