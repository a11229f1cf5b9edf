"""The other exercises' functions that a function calls, and a submission with right ones in their place."""

import ast
import re
from collections.abc import Mapping

from grader.submission.source import SourceStatement
from grader.submission.submission import Submission


def callees(submission: Submission, name: str, path: str) -> list[str]:
    """The student's own names that a function refers to at any depth, stubs apart."""
    attempts = (one for _, one in submission.reach(name, path) if not one.is_import and not one.is_stub)
    return list(dict.fromkeys(other for one in attempts for other in sorted(one.binds) if other != name))


def may_stand_in(reference: str, caller: str) -> bool:
    """A reference that holds the caller's own solution would give the points away."""
    return not re.search(rf"^def {caller}\b", reference, re.MULTILINE)


def with_right_functions(submission: Submission, name: str, path: str, right: Mapping[str, str]) -> Submission:
    """A copy in which each function of `right` that `name` refers to comes from that source instead."""
    lines: dict[str, list[str]] = {}
    for file, statement in submission.reach(name, path):
        if len(statement.binds) == 1 and (callee := min(statement.binds)) in right and not statement.is_import:
            first, count = statement.line - 1, statement.source.count("\n") + 1
            text = lines.setdefault(file, submission.text_of(file).split("\n"))
            text[first : first + count] = [_stand_in(statement, callee, right[callee]), *[""] * (count - 1)]
    for file, text in lines.items():
        submission = submission.edited(file, "\n".join(text))
    for callee, source in right.items():
        submission = submission.edited(f"_right_{callee}.py", source, trusted=True)
    return submission


def _stand_in(statement: SourceStatement, name: str, reference: str) -> str:
    """One line in place of the student's version. Callers may rely on its own names and defaults for the parameters."""
    imported = f"from _right_{name} import {name}"
    *_, right = (node for node in ast.parse(reference).body if isinstance(node, ast.FunctionDef) and node.name == name)
    if not isinstance(statement.node, ast.FunctionDef):
        return imported
    own, needed = [one.arg for one in statement.node.args.args], len(right.args.args)
    if len(own) < needed:
        return imported
    return f"def {name}({ast.unparse(statement.node.args)}): {imported}; return {name}({', '.join(own[:needed])})"
