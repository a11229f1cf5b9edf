"""Sets a formula's tree, either stacked or on one line with every bracket that the line needs."""

from functools import lru_cache

from flashcards.maths.boxes import Box, beside, stack, stretched, word
from flashcards.maths.symbols import as_script
from flashcards.maths.tree import Choose, Fenced, Glyphs, Grid, Piece, Quotient, Radical, Role, Row, Scripted, role_of

_SIGNS = (Role.BINARY, Role.RELATION, Role.PUNCTUATION)
_MULTIPLYING = tuple(Glyphs(sign, Role.BINARY) for sign in "·⋅×*÷")
_WITH_LIMITS = ("lim", "liminf", "limsup", "max", "min", "sup", "inf", "argmax", "argmin")


def lay_out(row: Row, *, stacked: bool) -> Box:
    return _Setter(stacked).row(row)


@lru_cache(maxsize=1024)  # a script is set once to be shown and once to be spaced, at every depth
def _line(row: Row) -> str:
    return str(lay_out(row, stacked=False))


def _solid(row: Row) -> Row:
    return tuple(piece for piece in row if role_of(piece) != Role.SPACE)


def _is_unit(row: Row) -> bool:
    """Whether a row holds together without brackets after a / or a √, as x², n!, dx and Γ(a + b) do."""
    match _solid(row):
        case (piece,) | (piece, Glyphs("!" | "′")) | (Glyphs("d" | "∂"), Glyphs() | Scripted() as piece):
            return not isinstance(piece, Quotient) and not (isinstance(piece, Glyphs) and " " in piece.text)
        case (Glyphs(text) as head, Fenced("(", body)):
            return head.role == Role.FUNCTION or text == "Γ" or (text.isalpha() and not _has(body, Role.BINARY))
    return False


def _is_product(row: Row) -> bool:
    """Whether a row holds together without brackets before a /."""
    row = _solid(row)
    for at, piece in enumerate(row):
        role, following = role_of(piece), row[at + 1 : at + 2]
        if isinstance(piece, Quotient) or piece == Glyphs("/") or role == Role.BIG or (role in _SIGNS and at):
            return False
        if role == Role.FUNCTION and following and not isinstance(following[0], Fenced):
            return False
    return True


def _has(row: Row, role: Role) -> bool:
    return any(role_of(piece) == role for piece in row)


def _bracketed(row: Row, unless: bool) -> str:
    return _line(row) if unless else f"({_line(row)})"


def _quotient_needs_brackets(before: Piece | None, after: Piece | None) -> bool:
    """On one line, a fraction that touches a factor would seem to take it in: 1/2 x."""
    touches_before = before is not None and (
        role_of(before) in (Role.OPERAND, Role.FUNCTION) or before == _MULTIPLYING[-1]
    )
    is_ended = after is None or after == Glyphs(".") or (role_of(after) in _SIGNS and after not in _MULTIPLYING)
    return touches_before or not is_ended


def _script(row: Row, *, raised: bool) -> str:
    text = _line(row)
    if not text:
        return ""
    is_unit = len(row) == 1 and isinstance(row[0], Glyphs | Fenced) and " " not in text.strip("()")
    return as_script(text, raised=raised) or ("^" if raised else "_") + (text if is_unit else f"({text})")


class _Setter:
    def __init__(self, stacked: bool) -> None:
        self.stacked = stacked

    def row(self, row: Row) -> Box:
        solid = _solid(row)
        boxes: list[Box] = []
        at, space = 0, ""
        for piece in row:
            if isinstance(piece, Glyphs) and piece.role == Role.SPACE:
                space = max(space, piece.text)
                continue
            before, after = solid[at - 1] if at else None, solid[at + 1] if at + 1 < len(solid) else None
            if isinstance(piece, Quotient) and not self.stacked and _quotient_needs_brackets(before, after):
                piece = Fenced("(", (piece,), ")")
            if before is not None:
                boxes.append(word(space or (" " if self._is_spaced(solid, at, piece) else "")))
            boxes.append(self._piece(piece))
            at, space = at + 1, ""
        return beside(*boxes)

    def _is_spaced(self, row: Row, at: int, piece: Piece) -> bool:
        """Whether a space goes before the piece at this place in the row."""
        before = row[at - 1]
        left, right = role_of(before), role_of(piece)
        if right == Role.PUNCTUATION or piece in (Glyphs("!"), Glyphs("."), Glyphs("/")) or before == Glyphs("/"):
            return False
        if left == Role.BINARY:  # a sign with no operand before it belongs to what follows
            return (at > 1 and role_of(row[at - 2]) == Role.OPERAND) or (self.stacked and isinstance(piece, Quotient))
        if left == Role.FUNCTION:
            return not isinstance(piece, Fenced) or (isinstance(before, Scripted) and self._has_limits(before))
        if left != Role.OPERAND or right != Role.OPERAND:
            return True
        if isinstance(before, Quotient | Choose | Radical) or isinstance(row[at], Quotient | Choose):
            return True
        if isinstance(before, Scripted):  # t^ρ w, lest w seem to be raised too
            scripts = _script(before.below, raised=False) + _script(before.above, raised=True)
            return "^" in scripts or ("_" in scripts and not isinstance(piece, Fenced))
        return before in (Glyphs("!"), Glyphs("⋯")) or piece == Glyphs("⋯")

    def _piece(self, piece: Piece) -> Box:
        match piece:
            case Glyphs("∫") if self.stacked:
                return stretched("∫", Box(("",) * 3, 1))
            case Glyphs(text):
                return word("|" if text == "∣" else text)
            case Fenced(left, body, right):
                inside = self.row(body)
                if not right and inside.height > 1:
                    inside = beside(word(" "), inside)
                closer = right or ("}" if left == "{" and inside.height == 1 else "")
                return beside(stretched(left, inside), inside, stretched(closer, inside))
            case Quotient(top, bottom) if self.stacked:
                upper, lower = self.row(top), self.row(bottom)
                return stack([upper, word("─" * max(upper.width, lower.width, 1)), lower], main=1)
            case Quotient(top, bottom):
                return word(f"{_bracketed(top, _is_product(top))}/{_bracketed(bottom, _is_unit(bottom))}")
            case Choose(top, bottom) if self.stacked:
                inside = stack([self.row(top), word(""), self.row(bottom)], main=1)
                return beside(stretched("(", inside), inside, stretched(")", inside))
            case Choose(top, bottom):
                return word(f"C({_line(top)}, {_line(bottom)})")
            case Radical(body, degree):
                is_bare = len(body) == 1 and isinstance(body[0], Glyphs | Fenced)
                inside = self.row(body if is_bare else (Fenced("(", body, ")"),))
                index = as_script(_line(degree), raised=True)
                if index is None:
                    return self._piece(Scripted(body, above=(Quotient((Glyphs("1"),), degree),)))
                return beside(word(index + "√"), inside)
            case Scripted():
                return self._limits(piece) if self._has_limits(piece) else self._scripted(piece)
            case Grid():
                return self._grid(piece) if self.stacked else word(self._grid_on_a_line(piece))

    def _has_limits(self, piece: Scripted) -> bool:
        return role_of(piece) in (Role.BIG, Role.RELATION) or (
            role_of(piece) == Role.FUNCTION and _line(piece.base).replace(" ", "") in _WITH_LIMITS
        )

    def _limits(self, piece: Scripted) -> Box:
        """Set an operator with its limits above and below it or, on one line, in brackets after it."""
        base, low, high = self.row(piece.base), _line(piece.below), _line(piece.above)
        if not self.stacked:
            small = None if high or " " in low else as_script(low, raised=False)
            return beside(base, word(small or f"[{' to '.join(filter(None, (low, high)))}]"))
        if base.height == 3:
            return beside(base, Box((high, "", low), 1))
        above, below = ([word(limit.replace(" = ", "="))] if limit else [] for limit in (high, low))
        return stack([*above, base, *below], main=len(above))

    def _scripted(self, piece: Scripted) -> Box:
        base = self.row((Fenced("(", piece.base, ")"),) if _is_loose(piece.base) else piece.base)
        low, high = _script(piece.below, raised=False), _script(piece.above, raised=True)
        if base.height > 1:
            return beside(base, Box((_line(piece.above), *[""] * (base.height - 2), _line(piece.below)), base.baseline))
        if self.stacked and high.startswith("^"):
            return beside(base, word(low), Box((_line(piece.above), ""), 1))
        return beside(base, word(low + high))

    def _grid(self, grid: Grid) -> Box:
        rows = [[self.row(cell) for cell in row] for row in grid.rows]
        widths = [max(row[at].width for row in rows if at < len(row)) for at in range(max(map(len, rows)))]
        lines = []
        for row in rows:
            cells = []
            for at, cell in enumerate(row):
                share = 1 if grid.is_equations and len(widths) > 1 and at % 2 == 0 else 0
                gap = "" if at == 0 else " " if grid.is_equations and at % 2 else "  "
                cells += [word(gap), Box(cell.placed(widths[at], share), cell.baseline)]
            lines.append(beside(*cells))
        whole = stack(lines, main=0, share=0)
        return Box(whole.lines, (whole.height - 1) // 2)

    def _grid_on_a_line(self, grid: Grid) -> str:
        text = ""
        for row in grid.rows:
            cells = [line.rstrip(",") for cell in row if (line := _line(cell))]
            first = next((piece for cell in row for piece in _solid(cell)), None)
            continues = grid.is_equations and first is not None and role_of(first) in _SIGNS
            text += ("" if not text else " " if continues else "; ") + (" " if grid.is_equations else ", ").join(cells)
        return text


def _is_loose(row: Row) -> bool:
    """Whether a base would be misread without brackets round it, as {a + b}² and a fraction would."""
    return any(isinstance(piece, Quotient | Radical) for piece in row) or (len(row) > 1 and _has(row, Role.BINARY))
