"""The grammar of a formula, over the tokens of tokens.py."""

import re
from functools import reduce
from typing import Any

import lark

from flashcards.marking.tokens import Symbols, Token
from flashcards.marking.tree import Node, call, number
from flashcards.marking.verdict import Unreadable

# Where the grammar is ambiguous the parser shifts, so a big operator first takes the whole product after it.
_GRAMMAR = """
?start: sum
?sum: product | sum PLUS product -> binary | sum MINUS product -> binary
product: factors
factors: signed -> first | factors _TIMES signed -> times | factors power -> times | factors OVER signed -> over
?signed: power | MINUS signed -> negative | PLUS signed -> positive
?power: postfix | postfix _POWER signed -> raised | BARE signed -> function | OPERATOR factors -> operator
?postfix: atom | postfix _FACTORIAL -> factorial | postfix METHOD -> method
?atom: NUMBER -> number | NAME -> name | COMPONENT -> component | group
     | FUNCTION group -> function | CLOSED group -> closed
group: _OPEN item (_COMMA item)* _CLOSE
?item: sum | sum _CHOOSE sum -> choose
%declare NUMBER NAME COMPONENT FUNCTION BARE OPERATOR CLOSED METHOD PLUS MINUS OVER
%declare _TIMES _POWER _FACTORIAL _OPEN _CLOSE _COMMA _CHOOSE
"""
Factors = list[tuple[str, Node]]  # each factor with its sign, * or /


def parse(tokens: list[Token], symbols: Symbols) -> Node:
    parser = _PARSER.parse_interactive("")
    try:
        for token in tokens:
            text = _with_known_limits(token.text, symbols) if token.kind in ("OPERATOR", "CLOSED") else token.text
            parser.feed_token(lark.Token(token.kind, text))
        tree: Node = parser.feed_token(lark.Token("$END", ""))
    except lark.UnexpectedToken as error:
        unfinished = error.token.type == "$END"
        raise Unreadable("The formula is unfinished." if unfinished else f"Didn't expect '{error.token}'.") from None
    if tree.has("list"):
        raise Unreadable("A comma stands outside a function's brackets.")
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


def _multiply(factors: Factors) -> Node:
    return reduce(lambda left, factor: Node(factor[0], args=(left, factor[1])), factors[1:], factors[0][1])


def _index(body: Node) -> str:
    return min((name[1:] for name in body.free if name.startswith("_") and name != "_"), default="")


def _loop(kind: str, body: Node) -> Node:
    return Node("largest" if kind == "max" else kind, _index(body), (body,))


def _operator(token: str, body: Node) -> Node:
    kind, name, *span = token.split(":")
    limits = [_limit(limit) for limit in span if limit]
    match _items(body):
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
        return call("comb", total, chosen)

    def group(self, *items: Node) -> Node:
        return items[0] if len(items) == 1 else Node("list", args=items)

    def method(self, operand: Node, name: str) -> Node:
        return _loop(str(name), operand)

    def function(self, name: str, group: Node) -> Node:
        match str(name), _items(group):
            case "mean" | "max", [vector]:
                return _loop(str(name), vector)
            case "dot", [left, right]:
                return _loop("sum", Node("*", args=(left, right)))
            case "norm", [vector, *order] if len(order) < 2:
                return _norm(vector, order[0].name if order else "2")
        return call(str(name), *_items(group))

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
