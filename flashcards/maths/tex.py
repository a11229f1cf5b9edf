"""Parses a formula's TeX into a tree. Whatever is malformed is read as far as it goes."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace
from pylatexenc import latexwalker
from pylatexenc.macrospec import LatexContextDb

from flashcards.maths.symbols import ACCENTS, character, command, in_alphabet
from flashcards.maths.tree import Choose, Fenced, Glyphs, Grid, Piece, Quotient, Radical, Role, Row, Scripted

_TEXT = re.compile(r"text(?!color|style)[a-z]*|[mhf]box|emph")
_UPRIGHT = re.compile(r"operatorname|mathop|mathrm|mathsf|mathtt")
_FONT = re.compile(r"math[a-z]+|boldsymbol|bm|pmb|boxed|cancel|ensuremath|ce|smash")
_SILENT = re.compile(r"[bB]igg?[lrm]?|middle|(?:no)?limits|[a-z]+style|rm|bf|it|cal|nonumber|notag|hline|!|[lL]arge")
_SILENT_WITH_ARGUMENT = re.compile(r"label|tag|[hv]?phantom|color|textcolor|[hv]space|class|style")
_PAIRS = {"(": ")]", "[": "])", "{": "}", "⟨": "⟩", "⌊": "⌋", "⌈": "⌉"}
_FENCES = {"pmatrix": "()", "bmatrix": "[]", "Bmatrix": "{}", "vmatrix": "||", "Vmatrix": "‖‖", "cases": "{"}
_FENCES |= {"dcases": "{"}
_INFIXES: dict[str, type[Quotient] | type[Choose]] = {"\\over": Quotient, "\\choose": Choose}


class _Group(NamedTuple):
    """What stands between braces, or in an environment."""

    nodes: list[Any]
    environment: str = ""


_Lexeme = str | _Group  # a character, a number, or a command with its backslash


def parse(tex: str) -> Row:
    # With no commands declared, pylatexenc finds the groups and leaves each command's arguments to us.
    nodes, _, _ = latexwalker.LatexWalker(tex, LatexContextDb(), tolerant_parsing=True).get_latex_nodes()
    return _lines(_lexemes(nodes))


def _lexemes(nodes: Iterable[Any]) -> Iterator[_Lexeme]:
    for node in nodes:
        if isinstance(node, latexwalker.LatexCharsNode):
            yield from re.findall(r"\d+(?:,\d{3}(?!\d))*(?:\.\d+)?|\S[\u0300-\u036f]*", node.chars)
        elif isinstance(node, latexwalker.LatexMacroNode):
            yield f"\\{node.macroname}"
        elif isinstance(node, latexwalker.LatexCommentNode):  # on a card, 95% is a percentage
            yield from ("%", _Group(latexwalker.LatexWalker(node.comment, LatexContextDb()).get_latex_nodes()[0]))
        elif node is not None:
            yield _Group(node.nodelist, getattr(node, "environmentname", "").rstrip("*"))


def _split(lexemes: Iterable[_Lexeme], separator: str) -> list[list[_Lexeme]]:
    parts: list[list[_Lexeme]] = [[]]
    for lexeme in lexemes:
        if lexeme == separator:
            parts.append([])
        else:
            parts[-1].append(lexeme)
    return parts


def _lines(lexemes: Iterable[_Lexeme], *, is_equations: bool = True) -> Row:
    """Read a row or, where there is a \\\\ or an &, a grid."""
    lines = [line for line in _split(lexemes, "\\\\") if line]
    for line in lines[1:]:
        if line[0] == "[" and "]" in line and line[line.index("]") - 1] in ("t", "m", "x"):  # a gap: \\[2pt]
            del line[: line.index("]") + 1]
    rows = tuple(tuple(_Reader(cell).row() for cell in _split(line, "&")) for line in lines)
    if not rows:
        return ()
    return rows[0][0] if len(rows) == len(rows[0]) == 1 else (Grid(rows, is_equations),)


def _environment(group: _Group) -> Row:
    lexemes = list(_lexemes(group.nodes))
    if group.environment in ("array", "alignat", "alignedat", "tabular", "subarray"):
        del lexemes[:1]  # the columns' alignment
    fences = _FENCES.get(group.environment, "")
    body = _lines(lexemes, is_equations=not (fences or group.environment.endswith(("matrix", "array", "tabular"))))
    return (Fenced(fences[0], body, fences[1:]),) if fences else body


class _Reader:
    def __init__(self, lexemes: Iterable[_Lexeme]) -> None:
        self.waiting = deque(lexemes)

    def row(self, end: str = "") -> Row:
        pieces: list[Piece] = []
        while self.waiting and (lexeme := self.waiting.popleft()) != end:
            if isinstance(lexeme, str) and lexeme in _INFIXES:
                return (_INFIXES[lexeme](_with_bars_paired(pieces), self.row(end)),)
            if lexeme in ("^", "_"):
                pieces[-1:] = [_with_script(pieces[-1:], self._argument(), raised=lexeme == "^")]
            elif lexeme == "=" and pieces[-1:] == [character(":")]:
                pieces[-1] = Glyphs(":=", Role.RELATION)
            elif isinstance(lexeme, _Group) and self._next_is("^", "_"):
                pieces.append(Scripted(self._read(lexeme)))
            else:
                for piece in self._read(lexeme):
                    _append(pieces, piece)
        return _with_bars_paired(pieces)

    def _next_is(self, *lexemes: str) -> bool:
        return bool(self.waiting) and self.waiting[0] in lexemes

    def _skip(self, lexeme: str) -> bool:
        return self._next_is(lexeme) and bool(self.waiting.popleft())

    def _take(self) -> _Lexeme:
        """Take one argument. Without braces that is one character, as in \\frac12."""
        lexeme = self.waiting.popleft() if self.waiting else _Group([])
        if isinstance(lexeme, str) and len(lexeme) > 1 and lexeme[0].isdigit():
            self.waiting.appendleft(lexeme[1:])
            return lexeme[0]
        return lexeme

    def _argument(self) -> Row:
        return self._read(self._take())

    def _read(self, lexeme: _Lexeme) -> Row:
        if isinstance(lexeme, _Group):
            row = _environment(lexeme) if lexeme.environment else _lines(_lexemes(lexeme.nodes))
            return (Glyphs(","),) if row == (character(","),) else row  # 1{,}000
        if lexeme == "~":
            return (command(" "),)
        return self._command(lexeme[1:]) if lexeme.startswith("\\") else (character(lexeme),)

    def _command(self, name: str) -> Row:
        match name:
            case "frac" | "dfrac" | "tfrac" | "cfrac" | "nicefrac" | "sfrac":
                return (Quotient(self._argument(), self._argument()),)
            case "binom" | "dbinom" | "tbinom":
                return (Choose(self._argument(), self._argument()),)
            case "sqrt":
                degree = self.row("]") if self._skip("[") else ()
                return (Radical(self._argument(), degree),)
            case "left":
                left, body = self._delimiter(), self.row("\\right")
                return (Fenced(left, body, self._delimiter()),)
            case "right":
                return (Glyphs(self._delimiter()),)
            case "overset" | "stackrel" | "underset":
                script, base = self._argument(), self._argument()
                return (Scripted(base, below=script) if name == "underset" else Scripted(base, above=script),)
            case "underbrace" | "overbrace":  # without brackets, its note would look like the last symbol's script
                body = self._argument()
                return (Fenced("(", body, ")"),) if self._next_is("_", "^") else body
            case "xrightarrow":
                return (Scripted((character("→"),), above=self._argument()),)
            case "substack":
                return self._argument()
            case "pmod":
                return (command(" "), Fenced("(", (command("mod"), *self._argument()), ")"))
            case "bmod":
                return (Glyphs("mod", Role.BINARY),)
            case "not":
                return _marked(self._argument(), "\u0338")
        if name in ACCENTS:
            return _marked(self._argument(), ACCENTS[name])
        if _SILENT_WITH_ARGUMENT.fullmatch(name):
            self._skip("*")
            self._take()
            return ()
        if _TEXT.fullmatch(name):
            return _words(self._take())
        if _UPRIGHT.fullmatch(name):
            self._skip("*")
            return _as_name(self._argument())
        if _FONT.fullmatch(name):
            row = self._argument()
            return tuple(replace(p, text=in_alphabet(p.text, name)) if isinstance(p, Glyphs) else p for p in row)
        return () if _SILENT.fullmatch(name) else (command(name),)

    def _delimiter(self) -> str:
        return "".join(piece.text for piece in self._argument() if isinstance(piece, Glyphs) and piece.text != ".")


def _append(pieces: list[Piece], piece: Piece) -> None:
    """Add a piece to a row. A closing bracket gathers all since its opening one, so that the whole can be a base."""
    if isinstance(piece, Glyphs) and piece.text in (")", "]", "}", "⟩", "⌋", "⌉"):
        for at in reversed(range(len(pieces))):
            if isinstance(opener := pieces[at], Glyphs) and piece.text in _PAIRS.get(opener.text, ""):
                pieces[at:] = [Fenced(opener.text, _with_bars_paired(pieces[at + 1 :]), piece.text)]
                return
    pieces.append(piece)


def _with_bars_paired(pieces: list[Piece]) -> Row:
    """Read a lone bar as "given", and pairs of bars as absolute values."""
    bars = [at for at, piece in enumerate(pieces) if piece == Glyphs("|")]
    if len(bars) == 1 and not any(isinstance(p, Scripted) and p.base == (Glyphs("|"),) for p in pieces):
        pieces[bars[0]] = Glyphs("|", Role.RELATION)
    elif len(bars) % 2 == 0 and all(b - a > 1 for a, b in zip(bars[::2], bars[1::2], strict=True)):
        for start, end in reversed(list(zip(bars[::2], bars[1::2], strict=True))):
            pieces[start : end + 1] = [Fenced("|", tuple(pieces[start + 1 : end]), "|")]
    return tuple(pieces)


def _with_script(base: list[Piece], script: Row, *, raised: bool) -> Scripted:
    last = base[0] if base else None
    if not isinstance(last, Scripted) or (last.above if raised else last.below):
        last = Scripted(tuple(base))
    return replace(last, above=script) if raised else replace(last, below=script)


def _marked(row: Row, accent: str) -> Row:
    """Put a combining accent on each letter of a row. The scripts of a letter go without."""

    def mark(piece: Piece) -> Piece:
        if isinstance(piece, Scripted):
            return replace(piece, base=_marked(piece.base, accent))
        if isinstance(piece, Glyphs) and piece.role != Role.SPACE:
            return replace(piece, text="".join(letter + accent for letter in piece.text).replace("=\u0338", "≠"))
        return piece

    return tuple(map(mark, row))


def _as_name(row: Row) -> Row:
    """Join upright letters into one name, such as Var."""
    letters = [piece.text for piece in row if isinstance(piece, Glyphs)]
    if len(row) > 1 and len(letters) == len(row) and letters[0].isalpha():
        return (Glyphs("".join(letters).replace("−", "-"), Role.FUNCTION),)
    return row


def _words(lexeme: _Lexeme) -> Row:
    """Read text mode, in which spaces count and a formula may be set between dollars."""
    if isinstance(lexeme, str):
        return (Glyphs(lexeme),)
    pieces: list[Piece] = []
    for node in lexeme.nodes:
        if isinstance(node, latexwalker.LatexCharsNode):
            for words in re.findall(r"\s+|\S+(?:\s+\S+)*", node.chars):
                role = Role.FUNCTION if len(words) > 1 and words[0].isalpha() else Role.OPERAND
                pieces.append(command(" ") if words.isspace() else Glyphs(" ".join(words.split()), role))
        elif isinstance(node, latexwalker.LatexGroupNode):
            pieces += _words(_Group(node.nodelist))
        else:
            pieces += _Reader(_lexemes([node])).row()
    return tuple(pieces)
