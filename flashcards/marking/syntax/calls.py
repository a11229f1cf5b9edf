"""What the arguments of a distribution mean in a textbook, numpy, scipy and R, each of which has its own convention."""

import re
from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import NamedTuple

from flashcards.marking.laws import LAWS
from flashcards.marking.tree import Node, call, number
from flashcards.marking.verdict import Unreadable


class Dialect(StrEnum):
    TEXTBOOK = "textbook"
    NUMPY = "numpy"  # and Python's random module
    SCIPY = "scipy"
    R = "R"


class LawCall(NamedTuple):
    """A distribution's name, as it was called."""

    law: str
    dialect: Dialect
    signature: str  # its arguments in order, with their defaults
    gives: str = "draw"  # or density, or log density


# The names of each law's functions, with their signatures. R's take an r or a d in front, and one more argument first.
_NUMPY = {
    "beta": ("Beta", "a b"),
    "betavariate": ("Beta", "a b"),
    "binomial": ("Binomial", "n p"),
    "dirichlet": ("Dirichlet", "alpha"),
    "exponential": ("Exponential", "scale=1"),
    "standard_exponential": ("Exponential", "/ rate=1"),
    "expovariate": ("Exponential", "rate=1"),
    "gamma": ("Gamma", "shape scale=1"),
    "standard_gamma": ("Gamma", "shape / rate=1"),
    "gammavariate": ("Gamma", "shape scale|beta"),
    "geometric": ("Geometric", "p"),
    "lognormal": ("Lognormal", "mean=0 sd=1"),
    "lognormvariate": ("Lognormal", "mean sd"),
    "multinomial": ("Multinomial", "n p"),
    **dict.fromkeys(("normal", "gauss", "normalvariate"), ("Normal", "mean=0 sd=1")),
    **dict.fromkeys(("standard_normal", "randn"), ("Normal", "/ mean=0 sd=1")),
    "poisson": ("Poisson", "mean=1"),
    "uniform": ("Uniform", "low=0 high=1"),
    **dict.fromkeys(("random", "rand"), ("Uniform", "/ low=0 high=1")),
}
_SCIPY = {
    "bernoulli": ("Bernoulli", "p loc=0"),
    "beta": ("Beta", "a b loc=0"),
    "binom": ("Binomial", "n p loc=0"),
    "dirichlet": ("Dirichlet", "alpha"),
    "expon": ("Exponential", "loc=0 scale=1"),
    "gamma": ("Gamma", "shape loc=0 scale=1"),
    "geom": ("Geometric", "p loc=0"),
    "lognorm": ("Lognormal", "sd loc=0 scale=1"),
    "multinomial": ("Multinomial", "n p"),
    "norm": ("Normal", "mean=0 sd=1"),
    "poisson": ("Poisson", "mean loc=0"),
    "uniform": ("Uniform", "loc=0 scale=1 / low=0"),
    "yulesimon": ("Yule-Simon", "rho loc=0"),
}
_R = {
    "beta": ("Beta", "a b"),
    "binom": ("Binomial", "n p"),
    "dirichlet": ("Dirichlet", "alpha"),
    "exp": ("Exponential", "rate=1"),
    "gamma": ("Gamma", "shape rate=1"),
    "geom": ("Geometric", "p / loc=-1"),  # it counts the failures, so it starts at 0
    "lnorm": ("Lognormal", "mean=0 sd=1"),
    "multinom": ("Multinomial", "n p"),
    "norm": ("Normal", "mean=0 sd=1"),
    "pois": ("Poisson", "mean"),
    "unif": ("Uniform", "low=0 high=1"),
}
DENSITY_METHODS = {"pdf": "density", "pmf": "density", "logpdf": "log density", "logpmf": "log density"}
MODULES = (
    r"(?:(?:np|numpy|math|scipy|sp|sc|ss|st|sps|sympy|special|stats|random|rng|gen|generator|linalg|int)\.(?=[A-Za-z])"
    r"|(?:default_rng|RandomState)\(\w*\)\.|\w+::)"
)
CALLED = re.compile(rf"(?<![\w.])(?P<modules>{MODULES}*)(?P<name>[A-Za-z_]+)(?:\.(?P<method>\w+))?\s*(?=\()")
FUNCTION_NAMES = frozenset({*_NUMPY, *_SCIPY, *(letter + name for name in _R for letter in "rd")})


def code_call(found: re.Match[str], following: str) -> LawCall | None:
    """Return the law that a match of CALLED calls as code, if it does. `following` is the text after its arguments."""
    modules, name, method = found["modules"], found["name"], found["method"]
    is_frozen = re.match(r"\.(?:rvs|(?:log)?p[dm]f)\(", following)
    if method in (None, "rvs", *DENSITY_METHODS) and name in _SCIPY:  # noqa: SIM102
        if method or is_frozen or re.search(r"\b(?:stats|st|ss|sps)\.$", modules):
            return LawCall(_SCIPY[name][0], Dialect.SCIPY, _SCIPY[name][1], DENSITY_METHODS.get(method, "draw"))
    if method:
        return None
    if name in _NUMPY and (re.search(r"(?:random|rng|gen|generator|\))\.$", modules) or name.endswith("variate")):
        return LawCall(_NUMPY[name][0], Dialect.NUMPY, _NUMPY[name][1])
    if name[0] in "rd" and name[1:] in _R:
        return LawCall(_R[name[1:]][0], Dialect.R, _R[name[1:]][1], "draw" if name[0] == "r" else "density")
    return None


def _as_is(value: Node) -> Node:
    return value


def _reciprocal(value: Node) -> Node:
    is_one_over = value.kind == "/" and (value.args[0].kind, value.args[0].name) == ("number", "1")
    return value.args[1] if is_one_over else Node("/", args=(number(1), value))


def _square(value: Node) -> Node:
    return value.args[0] if (value.kind, value.name) == ("call", "sqrt") else Node("^", args=(value, number(2)))


# For each law: the keywords that give a parameter, and how that parameter follows from the value given.
_Keywords = tuple[tuple[str, str, Callable[[Node], Node]], ...]
_SPREAD: _Keywords = (
    ("variance var sigma2", "variance", _as_is),
    ("sd sigma std stdev se sdlog s", "variance", _square),
    ("precision prec tau", "variance", _reciprocal),
)
_CHANCE: _Keywords = (("p prob theta pvals", "p", _as_is), ("n size trials", "n", _as_is))
_KEYWORDS: dict[str, _Keywords] = {
    "Bernoulli": _CHANCE[:1],
    "Beta": (("a alpha shape1 first", "a", _as_is), ("b beta shape2 second", "b", _as_is)),
    "Binomial": _CHANCE,
    "Dirichlet": (("alpha concentration", "alpha", _as_is),),
    "Exponential": (("rate lambda lambd lam", "rate", _as_is), ("mean scale", "rate", _reciprocal)),
    "Gamma": (
        ("shape a alpha k first", "shape", _as_is),
        ("rate b beta lambda second", "rate", _as_is),
        ("scale theta", "rate", _reciprocal),
    ),
    "Geometric": (*_CHANCE[:1], ("mean", "p", _reciprocal)),
    "Lognormal": (("mean mu meanlog", "mean", _as_is), ("scale", "mean", lambda value: call("log", value)), *_SPREAD),
    "Multinomial": _CHANCE,
    "Normal": (("mean mu loc", "mean", _as_is), ("scale", "variance", _square), *_SPREAD),
    "Poisson": (("mean rate lambda lam mu", "mean", _as_is),),
    "Uniform": (("low a min lower", "low", _as_is), ("high b max upper scale", "high", _as_is)),
    "Yule-Simon": (("rho alpha shape", "rho", _as_is),),
}


def build(called: LawCall, arguments: Sequence[Node]) -> Node:
    """Return the draw, or the density, that a call stands for, with the law's parameters as a textbook has them."""
    named = {argument.name: argument.args[0] for argument in arguments if argument.kind == "keyword"}
    listed = [argument for argument in arguments if argument.kind != "keyword"]
    gives, first = called.gives, None
    if called.dialect == Dialect.TEXTBOOK:
        if len(arguments) > len(LAWS[called.law].parameters) and listed and LAWS[called.law].density:
            gives, first = "density", listed.pop(0)  # as in Geom(k; p)
    elif gives != "draw" or called.dialect == Dialect.R:
        first = named.pop("n" if gives == "draw" else "x", None) or (listed.pop(0) if listed else None)
    if (on_log_scale := named.pop("log", None)) and on_log_scale.name == "1":
        gives = "log density"
    if called.dialect in (Dialect.NUMPY, Dialect.SCIPY):
        named.pop("size", None)
    draw = _draw(called, named, listed)
    return draw if gives == "draw" or first is None else density(draw, first, gives)


def density(draw: Node, at: Node, gives: str) -> Node:
    value = Node("density", args=(at, draw))
    return call("log", value) if gives == "log density" else value


def _draw(called: LawCall, named: dict[str, Node], listed: list[Node]) -> Node:
    law, parameters = called.law, LAWS[called.law].parameters
    positional, _, fixed = called.signature.partition("/")
    signature = [argument.partition("=") for argument in (*positional.split(), *fixed.split())]
    renamed = {alias: name.split("|")[0] for name, _, _ in signature for alias in name.split("|")}
    values: dict[str, Node] = {}
    for keyword, value in named.items():
        if meaning := _meaning(law, renamed.get(keyword, keyword)):
            values[meaning[0]] = meaning[1](value)
        elif len(keyword) == 1 and keyword != "q":  # the student's own letter for it
            listed.append(value)
        else:
            raise Unreadable(f"Can't tell which parameter {keyword!r} is.")
    for at, (name, _, default) in enumerate(signature):
        parameter, convert = _meaning(law, name.split("|")[0]) or (name, _as_is)
        if parameter not in values and listed and at < len(positional.split()):
            values[parameter] = convert(listed.pop(0))
        elif parameter not in values and default and (name, default) != ("loc", "0"):
            values[parameter] = convert(Node("number", default))
    if law == "Uniform" and "scale" in named:
        values.setdefault("low", number(0))
    spare = 1 if called.dialect == Dialect.NUMPY else 0  # the number of draws
    if len(listed) > spare or not all(parameter in values for parameter in parameters):
        count = f"{len(parameters)} parameters" if len(parameters) > 1 else "1 parameter"
        raise Unreadable(f"{law} takes {count}" + (", after R's first argument." if called.dialect == "R" else "."))
    draw = Node("law", law, tuple(values[parameter] for parameter in parameters), index=called.dialect)
    return Node("+", args=(draw, values["loc"])) if "loc" in values else draw


def _meaning(law: str, keyword: str) -> tuple[str, Callable[[Node], Node]] | None:
    for keywords, parameter, convert in (*_KEYWORDS[law], ("loc", "loc", _as_is)):
        if keyword in keywords.split():
            return parameter, convert
    return None


def textbook_signature(law: str, own_answer: str) -> str:
    """Return the order of a law's parameters on one card. A card that answers Gamma(a, scale=s) means a scale."""
    parameters = list(LAWS[law].parameters)
    if own_answer.partition("(")[0].strip() == law:
        for keyword in re.findall(r"(\w+)\s*=", own_answer):
            if (meaning := _meaning(law, keyword)) and meaning[0] in parameters:
                parameters[parameters.index(meaning[0])] = keyword
    return " ".join(parameters)
