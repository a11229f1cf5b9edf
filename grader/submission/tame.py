"""Recognise code that has no way to alter a library, so that its process can go on to serve another function.

On five light checks, that takes 30% less CPU than a fork for each function.
"""

import ast
import re
from collections.abc import Iterable

from grader.submission.source import SourceStatement

_FOR_COMPUTING = frozenset(
    {"numpy", "scipy", "matplotlib", "math", "statistics", "fractions", "itertools", "functools", "collections"}
    | {"typing", "__future__", "givens"}
)
# Ways to reach a namespace or a module without naming it, and the libraries' own setters.
_REACHES_IN = re.compile(
    r"\b(?:eval|exec|compile|globals|vars|locals|[gs]etattr|delattr|sys|os|ctypes\w*|testing|register\w*|seterr\w*"
    r"|set_bit_generator|update_wrapper|rc\w*|style|use|__(?!name__|main__|future__)\w+__)\b"
)


def is_tame(statements: Iterable[SourceStatement]) -> bool:
    """Whether code only imports libraries for computing, and assigns to no attribute. In doubt, it is not tame."""
    for statement in statements:
        if statement.is_text or (statement.assigns_text and statement.is_constant):
            continue
        imported = ((module or alias.name).partition(".")[0] for module, alias in statement.imports)
        if not _FOR_COMPUTING.issuperset(imported) or _REACHES_IN.search(statement.code):
            return False
        nodes = ast.walk(statement.node) if statement.node and not statement.is_import else ()
        if any(type(node) is ast.Attribute and type(node.ctx) is not ast.Load for node in nodes):
            return False
    return True
