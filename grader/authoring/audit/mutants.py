"""Mistakes that nobody registered: mechanical changes to each reference, and answers that solve nothing."""

import ast
import copy
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from grader.authoring.variants import standalone
from grader.course.course import Course
from grader.course.key import ItemKey, Key
from grader.course.outline import ItemOutline
from grader.judging.judge import Judge
from grader.sandbox.inside.server import CallServer
from grader.sandbox.values import Slot, unpack
from grader.submission.slicing import SourceFile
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

# Tells one call's inputs from another's. It runs both here and in the answer that memorises them.
_FINGERPRINT = """
def fingerprint(value):
    if callable(value):
        return repr(sorted((name, fingerprint(part)) for name, part in getattr(value, "keywords", {}).items()))
    return repr(value.tolist() if hasattr(value, "tolist") else value)
"""


@dataclass
class Mutant:
    item: str
    change: str
    source: str
    survived: bool = False


def graded_mutants(course: Course, keys: tuple[Key, Key]) -> list[Mutant]:
    """For one exercise, given a key that stands for a class's private one, and the public key."""
    key, public = keys
    [exercise], [known] = key.exercises, public.exercises
    file, graded = SourceFile(course.reference(exercise.id).read_text("utf-8-sig")), []
    with Judge(key) as judge:
        judge.explains = False
        for item in exercise.outline.items:
            if exercise.items[item.name].is_question:
                continue
            source = standalone(file, item.name, item.name)
            memorised = _memorised(source, item, known.items[item.name], CallServer(key.setup()))
            for mutant in (*_mutants(source, item), *_empty_answers(source, item), memorised):
                result = judge.grade(Submission({"answer.py": mutant.source.encode()}))
                [status] = [one.status for _, one in result.items() if one.name == item.name]
                mutant.survived = status not in ("failed", "error", "timeout")
                graded.append(mutant)
    return graded


def _mutants(source: str, item: ItemOutline) -> Iterator[Mutant]:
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
        for field, changed in _changes(node, item):
            before = getattr(node, field)
            setattr(node, field, changed)
            mutated = ast.unparse(tree)
            setattr(node, field, before)
            if mutated not in seen:
                seen.add(mutated)
                lines = zip(original.splitlines(), mutated.splitlines(), strict=False)
                old, new = next((old.strip(), new.strip()) for old, new in lines if old != new)
                yield Mutant(item.name, new if "FIRST" in new else f"{old}  →  {new}", f"FIRST = {{}}\n{mutated}")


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


def _empty_answers(source: str, item: ItemOutline) -> Iterator[Mutant]:
    for constant in _CONSTANTS:
        yield Mutant(item.name, f"always {constant}", f"def {item.name}(*arguments):\n    return {constant}")
    repeats = "    return FIRST.setdefault(0, solve(*arguments))"
    if "ax" not in item.parameters:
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
