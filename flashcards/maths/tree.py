"""The parts of a formula, as they are laid out."""

from enum import Enum, auto

from msgspec import Struct


class Role(Enum):
    """What a symbol does in its row, which decides the spaces round it."""

    OPERAND = auto()
    FUNCTION = auto()  # log, Var
    BIG = auto()  # ∑, ∫
    BINARY = auto()
    RELATION = auto()
    PUNCTUATION = auto()
    SPACE = auto()


class Glyphs(Struct, frozen=True):
    text: str
    role: Role = Role.OPERAND


class Quotient(Struct, frozen=True):
    top: "Row"
    bottom: "Row"


class Choose(Struct, frozen=True):
    top: "Row"
    bottom: "Row"


class Scripted(Struct, frozen=True):
    base: "Row"
    below: "Row" = ()
    above: "Row" = ()


class Radical(Struct, frozen=True):
    body: "Row"
    degree: "Row" = ()


class Fenced(Struct, frozen=True):
    left: str
    body: "Row"
    right: str


class Grid(Struct, frozen=True):
    rows: tuple[tuple["Row", ...], ...]
    is_equations: bool  # lines that meet at a sign, and not a matrix or a list of cases


Piece = Glyphs | Quotient | Choose | Scripted | Radical | Fenced | Grid
Row = tuple[Piece, ...]


def role_of(piece: Piece) -> Role:
    """Return the piece's role. Scripts leave that of their base as it is."""
    if isinstance(piece, Scripted) and len(piece.base) == 1:
        return role_of(piece.base[0])
    return piece.role if isinstance(piece, Glyphs) else Role.OPERAND
