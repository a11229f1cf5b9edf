"""Mistakes that nobody registered: mechanical changes to each reference, and answers that solve nothing."""

import ast
import copy
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from grader.authoring.audit.departures import IN_LAW, IN_VALUE, ON_NUMBERS
from grader.authoring.audit.remedies import Remedies
from grader.authoring.definition import Definition
from grader.authoring.slicing import SourceFile
from grader.authoring.variants import standalone
from grader.course.course import Course
from grader.course.key import ItemKey, Key
from grader.course.outline import ItemOutline
from grader.judging.judge import Judge
from grader.sandbox.inside.server import CallServer
from grader.sandbox.values import Slot, unpack
from grader.submission.submission import Submission

_OPERATORS: dict[type, tuple[type, ...]] = {
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Div, ast.Add),
    ast.Div: (ast.Mult,),
    ast.FloorDiv: (ast.Mult,),
    ast.Pow: (ast.Mult,),
    ast.USub: (ast.UAdd,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.GtE),
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.LtE),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
}
_CONSTANTS = ("0", "1", "0.5", "(0.0, 1.0)", "True", "[]")

GUARD = 1e-4  # added to a divisor, or under a log
CLIPPED = 0.1  # the share of an argument's values, at each end, that a clip changes

_HELPERS = """
import numpy
FIRST = {}
def gives_up(accepted, misses=[0]):
    misses[0] = 0 if accepted or misses[0] == 30 else misses[0] + 1
    return not misses[0]
"""
_ROUNDED = {
    "its result rounded to two places": """
def spoil(call, rng, sized):
    return changed(call(), lambda part: numpy.round(part, 2))
"""
}
_REUSED = {
    f"its draws {change}": f"def spoil(call, rng, sized):\n    draws = numpy.array(call())\n    return {expression}"
    for change, expression in {
        "capped at their 99% point": "numpy.minimum(draws, numpy.quantile(draws, 0.99, axis=0, method='lower'))",
        "resampled from themselves": "rng.choice(draws, len(draws))",
        "repeated after the first 100": "draws[numpy.arange(len(draws)) % 100]",
    }.items()
}

# Tells one call's inputs from another's. It runs both here and in the answer that memorises them.
_FINGERPRINT = """
def fingerprint(value):
    if callable(value):
        return repr(sorted((name, fingerprint(part)) for name, part in getattr(value, "keywords", {}).items()))
    if hasattr(value, "to_dict"):
        return repr(value.to_dict())
    return repr(value.tolist() if hasattr(value, "tolist") else value)
"""


@dataclass
class Mutant:
    """One changed copy of a reference."""

    item: str
    change: str
    source: str
    survived: bool = False
    advice: str = ""  # what would catch it, if it survived


@dataclass
class MutantStudy:
    """What came of spoiling one function in every way."""

    item: str
    mutants: list[Mutant]
    smallest: str  # the smallest departure that its checks found, as a phrase; empty if none could be tried


def graded_mutants(course: Course, keys: tuple[Key, Key]) -> list[MutantStudy]:
    """For one exercise, given a key that stands for a class's private one, and the public key."""
    key, public = keys
    [exercise], [known] = key.exercises, public.exercises
    definition = Definition.load(course, exercise.id)
    file, studies = SourceFile(definition.source), []
    with Judge(key) as judge:
        for item in exercise.outline.items:
            if not (checks := exercise.items[item.name]).is_question:
                source = standalone(file, item.name, item.name)
                memorised = _memorised(source, item, known.items[item.name], CallServer(key.setup()))
                studies.append(study := study_of(judge, item, checks, source, memorised))
                remedies = Remedies(definition, judge, item.name)
                for mutant in study.mutants:
                    if mutant.survived and mutant is not memorised:
                        mutant.advice = remedies.advice(mutant.source)
    return studies


def study_of(judge: Judge, item: ItemOutline, checks: ItemKey, source: str, *more: Mutant) -> MutantStudy:
    """Judge every mutant of one function's source, and `more`."""

    def fails(answer: str) -> bool:
        return not judge.passes(Submission({"answer.py": answer.encode()}), item, checks)

    cases = [unpack(case) for check in checks.checks for case in check.every_case()]
    sized = any(value is Slot.SIZE for value in cases[-1])

    def spoilt(spoiler: str) -> str:
        rng = f"arguments[{item.parameters.index('rng')}]" if "rng" in item.parameters else "None"
        body = f"    return spoil(lambda: solve(*copy.deepcopy(arguments, {{id({rng}): {rng}}})), {rng}, {sized})"
        return f"import copy, numpy\n{ON_NUMBERS}\n{spoiler}\n{_wrapped(source, item, body)}"

    mutants = [*_mutants(source, item, cases), *_empty_answers(source, item), *more]
    spoilers = {} if checks.needs_axes else _ROUNDED | (_REUSED if sized else {})
    mutants += [Mutant(item.name, change, spoilt(spoiler)) for change, spoiler in spoilers.items()]
    for mutant in mutants:
        mutant.survived = not fails(mutant.source)
    departure = IN_LAW if checks.is_random and "rng" in item.parameters else IN_VALUE
    return MutantStudy(
        item.name, mutants, "" if checks.needs_axes else departure.smallest(lambda code: fails(spoilt(code)))
    )


def _mutants(source: str, item: ItemOutline, cases: list[list[Any]]) -> Iterator[Mutant]:
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):  # a docstring or an annotation changes nothing
            node.body = node.body[bool(ast.get_docstring(node)) :]
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
    original = ast.unparse(tree)
    seen = {original}
    for node in list(ast.walk(tree)):
        for field, changed in (*_changes(node, item), *_thresholds(node, item, cases)):
            before = getattr(node, field)
            setattr(node, field, changed)
            mutated = ast.unparse(tree)
            setattr(node, field, before)
            if mutated not in seen:
                seen.add(mutated)
                lines = zip(original.splitlines(), mutated.splitlines(), strict=False)
                old, new = next((old.strip(), new.strip()) for old, new in lines if old != new)
                change = new if mutated.count("\n") > original.count("\n") else f"{old}  →  {new}"
                yield Mutant(item.name, change, f"{_HELPERS}\n{mutated}")


def _changes(node: ast.AST, item: ItemOutline) -> Iterator[tuple[str, object]]:
    """Fields of this node, each with a value to try in its place."""
    match node:
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.UnaryOp(op=op) | ast.BoolOp(op=op):
            yield from (("op", other()) for other in _OPERATORS.get(type(op), ()))
        case ast.Compare(ops=[op, *rest]):
            yield from (("ops", [other(), *rest]) for other in _OPERATORS.get(type(op), ()))
        case ast.Constant(value=bool(value)):
            yield "value", not value
        case ast.Constant(value=int(value)):
            yield from (("value", value + step) for step in (1, -1))
        case ast.Constant(value=float(value)):
            yield "value", value * 2 or 1.0
        case ast.Call(args=arguments, keywords=keywords):
            if len(arguments) > 1:
                yield "args", [arguments[1], arguments[0], *arguments[2:]]
            yield from (("keywords", [kept for kept in keywords if kept is not dropped]) for dropped in keywords)
        case ast.FunctionDef(name=item.name, args=signature, body=body):
            names = [name for name in item.parameters if name not in ("rng", "ax")]
            for first, second in combinations(map(item.parameters.index, names), 2):
                swapped = copy.deepcopy(signature)
                swapped.args[first], swapped.args[second] = swapped.args[second], swapped.args[first]
                yield "args", swapped
            for name in names:  # ignored: it keeps the value that it had in the first call
                yield "body", [*ast.parse(f"{name} = FIRST.setdefault(0, {name})").body, *body]


def _thresholds(node: ast.AST, item: ItemOutline, cases: list[list[Any]]) -> Iterator[tuple[str, object]]:
    """As `_changes`, for mistakes that act in only part of the range: guards, caps, clips and rounded arguments."""

    def guarded(value: ast.expr) -> ast.expr:
        return ast.BinOp(value, ast.Add(), ast.Constant(GUARD))

    match node:
        case ast.BinOp(op=ast.Div(), right=divisor) if not isinstance(divisor, ast.Constant):
            yield "right", guarded(divisor)
        case ast.Call(func=ast.Attribute(attr="log") | ast.Name(id="log"), args=[argument]):
            yield "args", [guarded(argument)]
        case ast.While(body=[*start, ast.If(test=test) as last]):
            impatient = ast.If(ast.Call(ast.Name("gives_up"), [test], []), last.body, last.orelse)
            yield "body", [*start, impatient]
        case ast.FunctionDef(name=item.name, body=body):
            for index, name in enumerate(item.parameters):
                values = [np.ravel(case[index]) for case in cases if isinstance(case[index], int | float | np.ndarray)]
                if values and len(distinct := np.unique(np.concatenate(values))) > 3:
                    low, high = np.quantile(distinct, [CLIPPED, 1 - CLIPPED], method="nearest").tolist()
                    edits = [f"numpy.maximum({name}, {low})", f"numpy.minimum({name}, {high})"]
                    edits += [f"numpy.round({name}, 2)"] if distinct.dtype.kind == "f" else []
                    yield from (("body", [*ast.parse(f"{name} = {edit}").body, *body]) for edit in edits)


def _empty_answers(source: str, item: ItemOutline) -> Iterator[Mutant]:
    for constant in _CONSTANTS:
        yield Mutant(item.name, f"always {constant}", f"def {item.name}(*arguments):\n    return {constant}")
    repeats = "    return FIRST.setdefault(0, solve(*arguments))"
    if item.parameters and "ax" not in item.parameters:
        yield Mutant(item.name, "always its first result", _wrapped(source, item, repeats))


def _memorised(source: str, item: ItemOutline, public: ItemKey, session: CallServer) -> Mutant:
    """Right on the public key's inputs, and on no others."""
    namespace: dict[str, object] = {}
    exec(_FINGERPRINT, namespace)
    fingerprint = namespace["fingerprint"]
    assert callable(fingerprint)
    cases = [case for check in public.checks for case in check.every_case()]
    known = [
        {
            index: fingerprint(session.resolve(value))
            for index, value in enumerate(unpack(case))
            if type(value) is not Slot
        }
        for case in cases
    ]
    recalls = (
        f"    if any(all(fingerprint(arguments[i]) == seen for i, seen in case.items()) for case in {known!r}):\n"
        "        return solve(*arguments)"
    )
    return Mutant(item.name, "memorised from the public key", _FINGERPRINT + _wrapped(source, item, recalls))


def _wrapped(source: str, item: ItemOutline, body: str) -> str:
    return f"FIRST = {{}}\n{standalone(SourceFile(source), item.name, 'solve')}\ndef {item.name}(*arguments):\n{body}\n"
