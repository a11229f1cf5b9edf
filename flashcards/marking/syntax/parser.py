"""The grammar of a formula, over the tokens of tokens.py."""

import re
from functools import reduce
from typing import Any

import lark

from flashcards.marking.syntax import calls
from flashcards.marking.syntax.symbols import Symbols, Token
from flashcards.marking.tree import Node, call, number
from flashcards.marking.verdict import Unreadable

# Where the grammar is ambiguous the parser shifts, so a big operator first takes the whole product after it.
_GRAMMAR = """
?start: sum
?sum: product | sum PLUS product -> binary | sum MINUS product -> binary
product: factors
factors: signed -> first | factors _TIMES signed -> times | factors power -> times | factors OVER signed -> over
       | factors _DOT signed -> dot
?signed: power | MINUS signed -> negative | PLUS signed -> positive
?power: postfix | postfix _POWER signed -> raised | BARE signed -> function | OPERATOR factors -> operator
?postfix: atom | postfix _FACTORIAL -> factorial | postfix METHOD group -> method
?atom: unit | FUNCTION group -> function | CLOSED group -> closed | LAW group -> law
     | _FRAC unit unit -> fraction | _BINOM unit unit -> choose
?unit: NUMBER -> number | NAME -> name | COMPONENT -> component | group
group: _OPEN (item (_COMMA item)*)? _CLOSE
?item: sum | sum _CHOOSE sum -> choose | KEYWORD item -> keyword | LAMBDA sum -> function_of | sum FOR sum -> counted
%declare NUMBER NAME COMPONENT FUNCTION BARE OPERATOR CLOSED METHOD PLUS MINUS OVER LAW KEYWORD LAMBDA FOR
%declare _TIMES _DOT _POWER _FACTORIAL _OPEN _CLOSE _COMMA _CHOOSE _FRAC _BINOM
"""
_IN_THEIR_USUAL_PLACE = ("lower", "upper", "base", "ord", "a", "b")  # keywords that change nothing
Factors = list[tuple[str, Node]]  # each factor with its sign, * or /


def parse(tokens: list[Token], symbols: Symbols) -> Node:
    parser, text = _PARSER.parse_interactive(""), ""
    try:
        for token in tokens:
            text = _with_known_limits(token.text, symbols) if token.kind in ("OPERATOR", "CLOSED") else token.text
            parser.feed_token(lark.Token(token.kind, token.law or text))
        tree: Node = parser.feed_token(lark.Token("$END", ""))
    except lark.UnexpectedToken as error:
        unfinished = error.token.type == "$END"
        raise Unreadable("The formula is unfinished." if unfinished else f"Didn't expect '{text}'.") from None
    if tree.has("list"):
        raise Unreadable("A comma stands outside a function's brackets, or a bracket is empty.")
    if keywords := [part.name for part in tree.parts() if part.kind == "keyword"]:
        raise Unreadable(f"Can't tell what {keywords[0]}= means here.")
    return tree


def _with_known_limits(text: str, symbols: Symbols) -> str:
    """Whatever letter a student picks for the number of components means c."""
    operator, *parts = text.split(":")
    name, low, high = (re.sub(r"[A-Za-z]+", lambda word: symbols.known(word[0]) or word[0], part) for part in parts)
    if operator != "int" and symbols.vectors:
        high = re.sub(r"^[A-Za-z]\b", lambda letter: letter[0] if letter[0] in symbols.names else "c", high)
    return f"{operator}:{name}:{low}:{high}"


def _limit(text: str) -> Node:
    if shifted := re.fullmatch(r"(.+)([-+])(\d+)", text):
        return Node(shifted[2], args=(_limit(shifted[1]), _limit(shifted[3])))
    return Node("number" if re.fullmatch(r"-?([\d.]+|inf)", text) else "name", text)


def _items(node: Node) -> list[Node]:
    return [item for arg in node.args for item in _items(arg)] if node.kind == "list" else [node]


def _arguments(group: Node) -> list[Node]:
    items = _items(group)
    return [item.args[0] if item.kind == "keyword" and item.name in _IN_THEIR_USUAL_PLACE else item for item in items]


def _dot(left: Node, right: Node) -> Node:
    return _loop("sum", Node("*", args=(left, right)))


def _multiply(factors: Factors) -> Node:
    return reduce(lambda left, factor: Node(factor[0], args=(left, factor[1])), factors[1:], factors[0][1])


def _index(body: Node) -> str:
    return min((name[1:] for name in body.free if name.startswith("_") and name != "_"), default="")


def _loop(kind: str, body: Node) -> Node:
    return Node("largest" if kind == "max" else kind, _index(body), (body,))


def _operator(token: str, body: Node) -> Node:
    kind, name, *span = token.split(":")
    limits = [_limit(limit) for limit in span if limit]
    match _arguments(body):
        case [draw] if kind == "int" and draw.is_draw:  # Python's int
            return draw
        case [Node(kind="name") as variable, body, low, high] | [body, Node(kind="name") as variable, low, high]:
            name, limits = variable.name, [low, high]
        case [body, low, high]:
            limits = [low, high]
        case [body, Node(kind="name") as variable]:
            name = variable.name
        case [body]:
            pass
        case _:
            raise Unreadable(f"Can't tell the limits of this {kind}.")
    return Node(kind, name or ("" if kind == "int" else _index(body)), (body, *limits))


def _norm(vector: Node, order: str) -> Node:
    size = call("abs", vector)
    if order == "1" or order == "inf":
        return _loop("sum" if order == "1" else "max", size)
    if order != "2":
        raise Unreadable("A norm's order is 1, 2 or inf.")
    return call("sqrt", _loop("sum", Node("^", args=(size, number(2)))))


@lark.v_args(inline=True)
class _Builder(lark.Transformer[lark.Token, Any]):
    def number(self, text: str) -> Node:
        return Node("number", str(text))

    def name(self, text: str) -> Node:
        return Node("name", str(text))

    def component(self, text: str) -> Node:
        name, index = text.split(":")
        return Node("component", name, index=index)

    def binary(self, left: Node, sign: str, right: Node) -> Node:
        return Node(str(sign), args=(left, right))

    def first(self, factor: Node) -> Factors:
        return [("*", factor)]

    def times(self, factors: Factors, factor: Node) -> Factors:
        return [*factors, ("*", factor)]

    def over(self, factors: Factors, _: str, factor: Node) -> Factors:
        return [*factors, ("/", factor)]

    def product(self, factors: Factors) -> Node:
        return _multiply(factors)

    def negative(self, _: str, operand: Node) -> Node:
        return Node("neg", args=(operand,))

    def positive(self, _: str, operand: Node) -> Node:
        return operand

    def raised(self, base: Node, power: Node) -> Node:
        return call("exp", power) if (base.kind, base.name) == ("name", "e") else Node("^", args=(base, power))

    def factorial(self, operand: Node) -> Node:
        return call("factorial", operand)

    def choose(self, total: Node, chosen: Node) -> Node:
        return call("comb", total, *_items(chosen))

    def fraction(self, top: Node, bottom: Node) -> Node:
        return Node("/", args=(top, bottom))

    def dot(self, factors: Factors, right: Node) -> Factors:
        return [("*", _dot(_multiply(factors), right))]

    def keyword(self, name: str, value: Node) -> Node:
        return Node("keyword", str(name), value.args if value.kind == "keyword" else (value,))

    def function_of(self, variable: str, body: Node) -> Node:
        return Node("list", args=(Node("name", str(variable)), body))

    def counted(self, body: Node, counter: str, span: Node) -> Node:
        """Read "… for j in range(c)" as a body, its variable and its limits."""
        if (span.kind, span.name) != ("call", "range") or len(span.args) not in (1, 2):
            raise Unreadable("Count over a range, as in: for j in range(c).")
        low, end = (number(0), *span.args)[-2:]
        return Node("list", args=(body, Node("name", str(counter)), low, Node("-", args=(end, number(1)))))

    def law(self, token: lark.Token, group: Node) -> Node:
        return calls.build(token.value, _items(group))

    def group(self, *items: Node) -> Node:
        return items[0] if len(items) == 1 else Node("list", args=items)

    def method(self, operand: Node, name: str, group: Node) -> Node:
        match str(name), _items(group):
            case "rvs", _ if operand.is_draw:
                return operand
            case "dot", [right]:
                return _dot(operand, right)
            case method, [at] if method in calls.DENSITY_METHODS and operand.is_draw:
                return calls.density(operand, at, calls.DENSITY_METHODS[method])
            case "sum" | "prod" | "mean" | "max", []:
                return _loop(str(name), operand)
        raise Unreadable(f"Can't read .{name}() here.")

    def function(self, name: str, group: Node) -> Node:
        match str(name), _arguments(group):
            case "float", [value]:
                return value
            case "len", [_]:
                return Node("name", "c")
            case "mean" | "max", [vector]:
                return _loop(str(name), vector)
            case "dot", [left, right]:
                return _dot(left, right)
            case "norm", [vector, *order] if len(order) < 2:
                return _norm(vector, order[0].name if order else "2")
        return call(str(name), *_arguments(group))

    def closed(self, token: str, group: Node) -> Node:
        return _operator(token, group)

    def operator(self, token: str, factors: Factors) -> Node:
        """A sum or product ends at the last factor that uses its index, as in ∏ⱼ C(mⱼ, xⱼ) ∫ … dt."""
        kind, index, *_ = token.split(":")
        index = index or _index(_multiply(factors))
        using = [at for at, (_, factor) in enumerate(factors) if factor.free & {index, f"_{index}", "_"}]
        end = using[-1] + 1 if using and kind != "int" else len(factors)
        return _multiply([("*", _operator(token, _multiply(factors[:end]))), *factors[end:]])


_PARSER = lark.Lark(_GRAMMAR, parser="lalr", lexer="basic", transformer=_Builder())
