"""Errors about names: one that is not defined, or one that has come to mean something else."""

import ast
import builtins
import difflib

import numpy as np

from grader.feedback.cause import Cause
from grader.feedback.code import Function, bindings, locals_of
from grader.feedback.errors.habits import R_ARROW
from grader.feedback.errors.raised import RaisedError

R_NAMES = {
    **{name: f"np.{name}" for name in ("sqrt", "exp", "log", "mean", "median", "quantile", "cumsum", "prod", "sort")},
    **{"c": "np.array([...])", "length": "len", "nrow": "len", "ncol": "x.shape[1]", "dim": "x.shape"},
    **{"sd": "np.std(x, ddof=1)", "var": "np.var(x, ddof=1)", "rep": "np.full", "seq": "np.arange or np.linspace"},
    **{"numeric": "np.zeros", "matrix": "np.zeros or np.array", "ifelse": "np.where", "which": "np.flatnonzero"},
    **{"rowSums": "x.sum(axis=1)", "colSums": "x.sum(axis=0)", "rowMeans": "x.mean(axis=1)", "sample": "rng.choice"},
    **{"colMeans": "x.mean(axis=0)", "cbind": "np.column_stack", "rbind": "np.vstack", "solve": "np.linalg.solve"},
    **{"lgamma": "math.lgamma", "choose": "math.comb", "factorial": "math.factorial", "ceiling": "np.ceil"},
    **{"rnorm": "rng.normal", "runif": "rng.uniform", "rbeta": "rng.beta", "rgamma": "rng.gamma (with a scale)"},
    **{"rbinom": "rng.binomial", "rpois": "rng.poisson", "rexp": "rng.exponential (with a scale)"},
    **{"rgeom": "rng.geometric (which counts from 1)", "rmultinom": "rng.multinomial"},
    **{
        r + law: f"scipy.stats.{law}.{method}"
        for r, method in (("d", "pdf"), ("p", "cdf"), ("q", "ppf"))
        for law in ("norm", "gamma", "beta")
    },
    **{"dbinom": "scipy.stats.binom.pmf", "dpois": "scipy.stats.poisson.pmf"},
}
R_CONSTANTS = {"TRUE": "True", "FALSE": "False", "NULL": "None", "NA": "np.nan", "Inf": "np.inf", "pi": "np.pi"}
IMPORTS = {
    **{name: f"import {name}" for name in ("math", "random", "itertools", "scipy", "numpy", "givens", "statistics")},
    **{name: f"from scipy import {name}" for name in ("stats", "special", "optimize", "integrate")},
    **{name: f"from scipy.special import {name}" for name in ("gammaln", "betaln", "digamma", "logsumexp")},
    **{"np": "import numpy as np", "plt": "import matplotlib.pyplot as plt", "pd": "import pandas as pd"},
    **{"quad": "from scipy.integrate import quad", "minimize": "from scipy.optimize import minimize"},
    **{"norm": "from scipy.stats import norm", "partial": "from functools import partial"},
}


def undefined_name(error: RaisedError) -> Cause | None:
    said = error.says(r"^NameError: name '(\w+)' is not defined")
    node = next((node for node in error.nodes if said and isinstance(node, ast.Name) and node.id == said[1]), None)
    return error.cause(_why_undefined(error, node), node) if node else None


def _why_undefined(error: RaisedError, node: ast.Name) -> str:
    name, parent = node.id, error.code.parents.get(node)
    is_called = isinstance(parent, ast.Call) and parent.func is node
    if name.lower() in error.options and not is_called:
        return f'A letter needs quotes, or Python takes it for a variable: write "{name.lower()}".'
    if _assigned_with_arrow(error, name):
        return R_ARROW
    if name == "rng":
        return "`rng` is not an argument of this function. Add it to the arguments, and pass it in each call."
    if name in error.code.globals:
        line = error.code.globals[name][-1].lineno
        return f"`{name}` is set only by the statement on line {line}, which had not set it when it was needed."
    if name in IMPORTS:
        return f"`{name}` has not been imported. At the top of the file, write `{IMPORTS[name]}`."
    if instead := R_NAMES.get(name) if is_called else R_CONSTANTS.get(name):
        return f"`{name}` is built into R but not into Python. Use {instead}."
    if is_called and callable(vars(np).get(name)):
        return f"`{name}` is not built into Python. numpy has one: np.{name}."
    known = [*(local for one in error.functions for local in locals_of(one)), *error.code.globals, "True", "False"]
    for close in difflib.get_close_matches(name.lower(), spellings := {one.lower(): one for one in known}, 1, 0.75):
        return f"Nothing is called `{name}` here. Did you mean `{spellings[close]}`?"
    for other in error.code.statements:
        if isinstance(other, Function) and name in locals_of(other):
            return f"`{name}` exists only inside `{other.name}`. A function sees its own arguments and variables."
    return f"Nothing is called `{name}` here: it is not an argument, and no line sets or imports it."


def _assigned_with_arrow(error: RaisedError, name: str) -> bool:
    return any(line.replace(" ", "").startswith(f"{name}<-") for line in error.code.lines[: error.line])


def unset_local(error: RaisedError) -> Cause | None:
    said = error.says(r"^UnboundLocalError: .*variable '(\w+)'")
    if not (said and error.functions and said[1] in locals_of(error.functions[0])):
        return None
    name = said[1]
    if name in error.code.globals or hasattr(builtins, name):
        return error.cause(
            f"The function assigns to `{name}`, so throughout the function that name no longer means the `{name}` "
            "from outside. Give the variable another name."
        )
    return Cause(f"`{name}` is used on line {error.line} before it has a value: no line that sets it had run yet.")


def rebound_name(error: RaisedError) -> Cause | None:
    """A function or a module whose name a later line has taken for something else."""
    if said := error.says(r"^AttributeError: .* has no attribute '(\w+)'"):
        used = [node.value for node in error.nodes if isinstance(node, ast.Attribute) and node.attr == said[1]]
    elif error.says(r"^TypeError: .* object is not callable"):
        used = [call.func for call in error.calls()]
    else:
        return None
    for name in (node.id for node in used if isinstance(node, ast.Name)):
        binders = [*error.code.globals.get(name, []), *_local_binders(error, name)]
        if not binders or not (hasattr(builtins, name) or isinstance(binders[0], _DEFINITIONS)):
            continue
        first, last = binders[0], binders[-1]
        if not isinstance(last, _DEFINITIONS) or ast.dump(first) != ast.dump(last):
            was = f"what line {first.lineno} made it" if isinstance(first, _DEFINITIONS) else "Python's own function"
            sentence = f"Line {last.lineno} gives the name `{name}` to something else, so it is no longer {was}."
            return error.cause(f"{sentence} Use another name there.", last)
    return None


_DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)


def _local_binders(error: RaisedError, name: str) -> list[ast.stmt]:
    """The first statement that makes this name local to the function that raised; its heading, for a parameter."""
    for function in error.functions:
        if name in locals_of(function):
            nodes = [node for statement in function.body for bound, node in bindings(statement) if bound == name]
            around = [nodes[0], *error.code.ancestors(nodes[0])] if nodes else [function]
            return [next(node for node in around if isinstance(node, ast.stmt))]
    return []
