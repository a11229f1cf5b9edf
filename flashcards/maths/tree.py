"""The parts of a formula, as they are laid out."""

from dataclasses import dataclass
from enum import Enum, auto


class Role(Enum):
    """What a symbol does in its row, which decides the spaces round it."""

    OPERAND = auto()
    FUNCTION = auto()  # log, Var
    BIG = auto()  # ∑, ∫
    BINARY = auto()
    RELATION = auto()
    PUNCTUATION = auto()
    SPACE = auto()


@dataclass(frozen=True)
class Glyphs:
    text: str
    role: Role = Role.OPERAND


@dataclass(frozen=True)
class Quotient:
    top: "Row"
    bottom: "Row"


@dataclass(frozen=True)
class Choose:
    top: "Row"
    bottom: "Row"


@dataclass(frozen=True)
class Scripted:
    base: "Row"
    below: "Row" = ()
    above: "Row" = ()


@dataclass(frozen=True)
class Radical:
    body: "Row"
    degree: "Row" = ()


@dataclass(frozen=True)
class Fenced:
    left: str
    body: "Row"
    right: str


@dataclass(frozen=True)
class Grid:
    rows: tuple[tuple["Row", ...], ...]
    is_equations: bool  # lines that meet at a sign, and not a matrix or a list of cases


Piece = Glyphs | Quotient | Choose | Scripted | Radical | Fenced | Grid
Row = tuple[Piece, ...]


def role_of(piece: Piece) -> Role:
    """Return the piece's role. Scripts leave that of their base as it is."""
    if isinstance(piece, Scripted) and len(piece.base) == 1:
        return role_of(piece.base[0])
    return piece.role if isinstance(piece, Glyphs) else Role.OPERAND
