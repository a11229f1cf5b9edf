"""A student's explanation, read as it was typed.

Python's own reading of a string will not do: it turns `\\theta` into a tab and "heta", and refuses `\\xi`. Nothing here
runs the student's code.
"""

import ast
import re
import textwrap
import warnings
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from grader.submission.written_cells import prose_under, typed_cells
from grader.text import printable

MAX_CHARACTERS = 20_000

_NAME = r"(?i:written_)\w+"
_OPERATOR = r"[ \t]*(?::[ \t]*\w+[ \t]*)?(?P<operator>\+?=)(?!=)"
# Quotes that follow an equals sign open a string, even if one that was left unclosed came before them.
_LONG_STRING = r"""(?P<quotes>\"\"\"|\'\'\')(?:(?!(?P=quotes)).)*+(?<!=)(?<!= )(?<!= r)(?P=quotes)"""
_ASSIGNMENT_OR_ASIDE = re.compile(rf"^(?P<name>[ \t]*{_NAME}|\w+){_OPERATOR}|#[^\n]*|{_LONG_STRING}", re.M | re.S)
_NEXT_DEFINITION = re.compile(rf"^(?:def \w+\(|import \w|{_NAME}{_OPERATOR})|\Z", re.M)
_EXPLANATION = re.compile(rf"^{_NAME}{_OPERATOR}", re.M)
_TOKEN = re.compile(
    r"""(?P<prefix>[rRfFuUbB]{0,2})(?:
        (?P<triple>\"\"\"|''')(?P<long>(?:\\.|.)*?)(?P<close>(?P=triple)(?!["'])|\Z)
      | (?P<single>["'])(?P<short>(?:\\.|[^\\\n])*?)(?P=single)
    ) | [#"'][^\n]* | \\\n | \w+ | .""",
    re.S | re.X,
)
_ESCAPE = re.compile(r"\\(?:u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|N\{[A-Z][A-Z -]{4,}\}|[a-zA-Z]+|.)", re.S)
_TEX_COMMAND = re.compile(r"[a-zA-Z]{2}")
_TEX_FROM_N = re.compile(r"\\n(?:u|e|i|eq|eg|ot|otin|abla|orm|[lg]eq|mid|sim|ewline|ewcommand|onumber|oindent|olimits)")
_NESTING = dict.fromkeys("([{", 1) | dict.fromkeys(")]}", -1)
_PICTURE = re.compile(r"!\[[^\]\n]{0,200}\]\(\S+\.(?:png|jpe?g|gif|svg|heic)\b|\(data:image/|<img\s", re.I)
_FIELD = re.compile(r"\{\{|\}\}|\{[^{}]*\}")

_UNFILLED = "has values for Python to fill in. They are shown as typed, so write the numbers out"
_COMPUTED = "is made by code, which is not run, so only its text in quotes can be read. Write it all between quotes"
_UNCLOSED = "has no closing quotes, so more or less than you meant may be shown"
_BROKEN = 'is not a string that can be read, and is shown as typed. Put it between r""" and """'
_MISPLACED = 'is not a variable with text in it, so it can\'t be read. Start a line with the name, and then = r"""'
_HAS_PICTURE = "has a picture, which no page shows. Say it in words and maths"
_OUTSIDE = "is empty, but text follows its closing quotes. Only what is between the quotes is read"


@dataclass(frozen=True)
class Explanation:
    """The text, and a sentence for each reason why it may not be all that the student meant."""

    text: str = ""
    notes: tuple[str, ...] = ()


def is_explanation(name: str) -> bool:
    """Whether this is the name of an explanation's variable, and not of a function."""
    return name.startswith("WRITTEN_")


def read_explanation(variable: str, files: Iterable[tuple[str, str, bytes]]) -> Explanation:
    """Return the explanation in the first file that has one. Each file is its path, its code and its bytes."""
    found = [(path, _in_file(variable.upper(), code, data)) for path, code, data in files]
    found = [(path, one) for path, one in found if one.text or one.notes]
    if not found:
        return Explanation()
    path, chosen = next(((path, one) for path, one in found if one.text), found[0])
    notes = [f"{variable} in {path} {fault}." for fault in dict.fromkeys(chosen.notes)]
    if len(chosen.text) > MAX_CHARACTERS:
        notes.append(f"{variable} in {path} is cut after {MAX_CHARACTERS:,} characters. The rest is not shown.")
    if rival := next((other for other, one in found if one.text not in ("", chosen.text)), None):
        notes.append(f"{rival} has another {variable}. Only the one in {path} is shown.")
    return Explanation(printable(chosen.text[:MAX_CHARACTERS]), tuple(notes))


def _in_file(variable: str, code: str, data: bytes) -> Explanation:
    prose: list[str] = []
    if cells := typed_cells(data):  # as typed: in `code`, a line of prose may have been taken for a magic
        code = "\n\n".join(text for kind, text in cells if kind == "code")
        prose = list(prose_under(variable, cells))
    assigned = _strings(code).get(variable, Explanation()) if variable in code.upper() else Explanation()
    parts = (_tidy(part) for part in (assigned.text, *prose))
    text, notes = "\n\n".join(dict.fromkeys(filter(None, parts))), assigned.notes
    if not (text or notes) and _is_named_elsewhere(variable, code):
        notes = (_MISPLACED,)
    if _PICTURE.search(text):
        notes = (*notes, _HAS_PICTURE)
    return Explanation(text, notes)


def _is_named_elsewhere(variable: str, code: str) -> bool:
    """Whether the name is used as if text went with it: for a function, as a comment's heading, or within a line."""
    return bool(re.search(rf"(?:\bdef |; *|^#[# *]*){variable}\b(?! *= *r?[\"']*$)", code, re.I | re.M))


def _tidy(text: str) -> str:
    """Remove the indentation of the code around the text, which Markdown would take for a block of code."""
    first, _, rest = text.partition("\n")
    return f"{first}\n{textwrap.dedent(rest)}".strip()


@lru_cache(maxsize=4)
def _strings(code: str) -> dict[str, Explanation]:
    """Return the text that each variable holds at the end of a file. The names are in upper case."""
    values: dict[str, Explanation] = {}
    position = 0
    while assignment := _ASSIGNMENT_OR_ASIDE.search(code, position):
        if not assignment["name"]:  # a comment or a long string, which may hold an old draft
            position = assignment.end()
            continue
        name = assignment["name"].strip().upper()
        value, position = _value(code, assignment.end(), values)
        if value is None:  # nobody can tell where it ends, so an explanation gets all that may be part of it
            if is_explanation(name) and (following := _NEXT_DEFINITION.search(code, position)):
                position = following.start()
            value = Explanation(code[assignment.end() : position].strip().strip("\"'“”"), (_BROKEN,))
        before = values.get(name, Explanation())
        if assignment["operator"] == "+=" or (before.text.strip() and not value.text.strip()):
            value = _joined([before, value])
        values[name] = value
    return values


def _value(code: str, start: int, values: dict[str, Explanation]) -> tuple[Explanation | None, int]:
    """Return the text of the expression that starts here, or None if it is not Python, and where it ends."""
    parts, notes, depth, end = [], [], 0, start
    for token in _TOKEN.finditer(code, start):
        if token[0] == "\n" and (depth <= 0 or _EXPLANATION.match(code, token.end())):
            break
        end = token.end()
        if token["triple"] and ((following := _EXPLANATION.search(token["long"])) or not token["close"]):
            end = token.start("long") + following.start() if following else end
            return Explanation(_as_typed(code[token.start("long") : end]), (_UNCLOSED,)), end
        if token["triple"] or token["single"]:
            text, unfilled = _literal(token["prefix"].lower(), token["long"] or token["short"] or "")
            parts.append(f" {text!r} ")
            if unfilled:
                notes.append(_UNFILLED)
        elif token[0] != "\\\n":
            parts.append(token[0])
            depth += _NESTING.get(token[0], 0)
    try:
        with warnings.catch_warnings(action="ignore"):
            value = _text_of(ast.parse("".join(parts).strip(), mode="eval").body, values)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None, end
    if not value.text.strip() and _text_follows(code, end):
        notes.append(_OUTSIDE)
    return Explanation(value.text, (*value.notes, *notes)), end


def _text_follows(code: str, end: int) -> bool:
    """Whether the next line with anything on it reads as a sentence, in a comment, in quotes or bare."""
    return bool(re.compile(r"\n#? *(?:[^\W\d]+[,.]? ){4}|[\s\"']*(?:[^\W\d]+[,.]? ){5}").match(code, end))


def _literal(prefix: str, body: str) -> tuple[str, bool]:
    """Return what stands between a string's quotes, and whether it has fields that Python would fill in."""
    text = body if "r" in prefix else _as_typed(body)
    if "f" not in prefix:
        return text, False
    unfilled = any(field not in ("{{", "}}") for field in _FIELD.findall(text))
    return _FIELD.sub(lambda field: field[0][0] if field[0] in ("{{", "}}") else field[0], text), unfilled


def _as_typed(body: str) -> str:
    """Keep TeX's backslashes, and obey only the escapes that can't be TeX."""
    # Whoever writes \theta means TeX's line break by \\. Whoever writes \\theta means one backslash.
    types_tex = any(_is_tex(escape) for escape in _ESCAPE.findall(body))

    def meant(match: re.Match[str]) -> str:
        escape = match[0]
        if escape == "\\\\" and _TEX_COMMAND.match(body, match.end()):  # only some backslashes were doubled
            return "\\"
        if _is_tex(escape) or (types_tex and re.match(r"\\(\\|n[a-z])", escape)):
            return escape
        if escape[1] in "\\\n\"'ntuUN":
            with suppress(UnicodeError):
                return escape.encode().decode("unicode_escape")
        return escape

    return _ESCAPE.sub(meant, body)


def _is_tex(escape: str) -> bool:
    if escape[1] == "n":
        return bool(_TEX_FROM_N.fullmatch(escape))
    return escape[1:].isalpha() and not re.match(r"\\(t(?![a-z])|u[0-9a-fA-F]{4})", escape)


def _text_of(node: ast.expr, values: dict[str, Explanation]) -> Explanation:
    match node:
        case ast.Constant(value=str(text)):
            return Explanation(text)
        case ast.Constant(value=None):
            return Explanation()
        case ast.Name(id=name) if name.upper() in values:
            return values[name.upper()]
        case ast.BinOp(left=left, op=ast.Add(), right=right):
            return _joined([_text_of(left, values), _text_of(right, values)])
        case ast.List(elts=lines) | ast.Tuple(elts=lines):
            return _joined([_text_of(line, values) for line in lines], "\n")
        case ast.Call(
            func=ast.Attribute(value=ast.Constant(value=str(gap)), attr="join"),
            args=[ast.List(elts=lines) | ast.Tuple(elts=lines)],
        ):
            return _joined([_text_of(line, values) for line in lines], gap)
        case ast.Call(func=ast.Attribute(value=inner, attr="strip" | "lstrip" | "rstrip")):
            return _text_of(inner, values)
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name), args=[inner]) if name in (
            "dedent",
            "cleandoc",
            "str",
        ):
            return _text_of(inner, values)
        case ast.Call(func=ast.Attribute(value=inner, attr="format")) | ast.BinOp(left=inner, op=ast.Mod()):
            return _joined([_text_of(inner, values), Explanation("", (_UNFILLED,))])
    constants = (part.value for part in ast.walk(node) if isinstance(part, ast.Constant))
    return Explanation("\n".join(text for text in constants if isinstance(text, str) and " " in text), (_COMPUTED,))


def _joined(parts: list[Explanation], gap: str = "") -> Explanation:
    """Join texts, keeping only enough to tell that the limit was passed: `a += a` doubles on every line."""
    text = ""
    for position, part in enumerate(parts):
        text = (text + gap + part.text if position else part.text)[: 2 * MAX_CHARACTERS]
    return Explanation(text, tuple(dict.fromkeys(note for part in parts for note in part.notes)))
