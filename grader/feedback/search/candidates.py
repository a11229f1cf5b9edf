"""The edits that are worth trying, commonest mistake first."""

import ast
import textwrap
from collections.abc import Iterator
from itertools import combinations

from grader.feedback.code import StudentCode, called_name
from grader.feedback.search.edit import Edit, Piece
from grader.feedback.search.rules import CUT, GUARD, EditRules

MOVE = 2.6  # the rarity of a statement that is indented wrongly
MAX_PAIRED_GUARDS = 8
MAX_NODES = 1500  # beyond which the rest of a long program is left alone


def edits_of(code: StudentCode, function: str) -> list[Edit]:
    """Edits of the function, and of the helpers and constants in its file that it uses."""
    edits: list[Edit] = []
    pieces = [(node, statement) for statement in code.reached_from(function) for node in _pieces(statement)]
    rules = {statement: EditRules(code, statement) for statement in dict.fromkeys(statement for _, statement in pieces)}
    for node, statement in pieces[:MAX_NODES]:
        best: dict[str, float] = {}
        for rarity, text in rules[statement].options(node):
            best[text] = min(rarity, best.get(text, rarity))
        shown = _with_context(code, node)
        edits += [Edit(((node, text),), rarity, _skipped(code, node, text) or shown) for text, rarity in best.items()]
    moves = [edit for node, _ in pieces[:MAX_NODES] for edit in _reindented(code, node)]
    return sorted([*edits, *_repeated(edits), *_paired_guards(edits), *moves], key=lambda edit: edit.rarity)


def _pieces(node: ast.AST) -> Iterator[Piece]:
    """What may be edited, in reading order with inner parts first. Annotations, text and prints do nothing."""
    match node:
        case ast.Import() | ast.ImportFrom() | ast.JoinedStr() | ast.Raise() | ast.Expr(ast.Constant()) | ast.arg():
            return
        case ast.Expr(call) if called_name(call) == "print":
            return
        case ast.FunctionDef():
            children: list[ast.AST] = [*node.args.defaults, *node.body]
        case ast.AnnAssign():
            children = [node.value] if node.value else []
        case ast.Call(func=ast.Attribute(value=ast.Name()) | ast.Name()):
            children = [*node.args, *node.keywords]
        case _:
            children = list(ast.iter_child_nodes(node))
    for child in children:
        yield from _pieces(child)
    if isinstance(node, Piece) and isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
        yield node


def _skipped(code: StudentCode, node: Piece, text: str) -> ast.stmt | None:
    """If the edit shuts off a branch that works something out, the fault is in that branch, and not in its test."""
    branching = node if isinstance(node, ast.If) else code.parents.get(node)
    if not isinstance(branching, ast.If) or node not in (branching, branching.test):
        return None
    branch = {"pass": branching.body, "False": branching.body, "True": branching.orelse}.get(text)
    return branch[0] if branch and any(isinstance(part, ast.Call | ast.BinOp) for part in ast.walk(branch[0])) else None


def _with_context(code: StudentCode, node: Piece) -> Piece:
    """A lone name or number is hard to find on a line, so it is shown with what is around it."""
    if not isinstance(node, ast.Name | ast.Constant):
        return node
    around = (one for one in code.ancestors(node) if isinstance(one, Piece) and not isinstance(one, _FRAGMENTS))
    parent = next(around, node)
    return parent if parent.lineno == node.lineno else node


_FRAGMENTS = (ast.Slice, ast.Tuple, ast.UnaryOp, ast.Starred)


def _reindented(code: StudentCode, block: Piece) -> Iterator[Edit]:
    """Move a block's last statement out of it, or the next statement into it."""
    if not isinstance(block, ast.If | ast.For | ast.While):
        return
    body = block.orelse or block.body
    last, depth = body[-1], body[-1].col_offset - block.col_offset
    if depth <= 0 or last.lineno == block.lineno:
        return
    lines, first = code.source(block).split("\n"), last.lineno - block.lineno
    head = lines[:first]
    if len(body) == 1 and head[-1].strip().startswith("else"):
        head[-1] = ""
    yield Edit(((block, "\n".join([*head, *(line[depth:] for line in lines[first:])])),), MOVE, last, "unindent")
    siblings = getattr(code.parents.get(block), "body", [])
    if block in siblings[:-1]:
        following, indent = siblings[siblings.index(block) + 1], code.lines[last.lineno - 1][:depth]
        yield Edit(((following, textwrap.indent(code.source(following), indent)),), MOVE, following, "indent")


def _repeated(edits: list[Edit]) -> Iterator[Edit]:
    """One misunderstanding is often written twice, so an edit is also tried on every copy of its expression."""
    copies: dict[tuple[str, str], list[Edit]] = {}
    written: dict[Piece, str] = {}
    for edit in edits:
        [(node, text)] = edit.changes
        if isinstance(node, ast.expr) and edit.rarity < 6:
            written[node] = written.get(node) or ast.unparse(node)
            copies.setdefault((written[node], text), []).append(edit)
    for same in copies.values():
        if len(same) > 1:
            yield Edit(tuple(edit.changes[0] for edit in same), same[0].rarity + 2, same[0].shown)


def _paired_guards(edits: list[Edit]) -> Iterator[Edit]:
    guards = [edit for edit in edits if edit.rarity in (GUARD, CUT)][:MAX_PAIRED_GUARDS]
    return filter(None, (one.joined(other, 2.5) for one, other in combinations(guards, 2)))
