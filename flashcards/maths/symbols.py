"""The characters that TeX's commands stand for."""

import unicodedata
from contextlib import suppress
from functools import cache
from typing import Any

from flashcards.maths.tree import Glyphs, Role

FUNCTIONS = frozenset(
    "arccos arcsin arctan arg argmax argmin cos cosh cot coth csc deg det dim exp gcd hom inf ker lg lim liminf "  # noqa: SIM905
    "limsup ln log logit max min mod Pr sec sin sinh sup tan tanh Var Cov Corr".split()
)
ACCENTS = {"hat": "\u0302", "widehat": "\u0302", "bar": "\u0304", "overline": "\u0305", "tilde": "\u0303"}
ACCENTS |= {"widetilde": "\u0303", "vec": "\u20d7", "overrightarrow": "\u20d7", "dot": "\u0307", "ddot": "\u0308"}
ACCENTS |= {"check": "\u030c", "breve": "\u0306", "acute": "\u0301", "grave": "\u0300", "underline": "\u0332"}
# Where pylatexenc has no character, or one that suits prose and not a formula.
_COMMANDS = {"lvert": "|", "rvert": "|", "vert": "|", "|": "‖", "lVert": "‖", "rVert": "‖", "Vert": "‖", "mid": "∣"}
_COMMANDS |= {"langle": "⟨", "rangle": "⟩", "lbrace": "{", "rbrace": "}", "lbrack": "[", "rbrack": "]", "colon": ":"}
_COMMANDS |= {"varepsilon": "ε", "varphi": "φ", "to": "→", "gets": "←", "implies": "⟹", "impliedby": "⟸", "iff": "⟺"}
_COMMANDS |= {"ne": "≠", "neq": "≠", "le": "≤", "ge": "≥", "land": "∧", "lor": "∨", "neg": "¬", "lnot": "¬", "lt": "<"}
_COMMANDS |= {"gt": ">", "dots": "…", "dotsc": "…", "dotsb": "⋯", "cdots": "⋯", "top": "T", "intercal": "T"}
_COMMANDS |= {"prime": "′", "sim": "~", "cdot": "·", "ast": "*", "bot": "⊥", "coloneqq": "≔", "triangleq": "≜"}
_COMMANDS |= {"R": "ℝ", "N": "ℕ", "Z": "ℤ", "Q": "ℚ", "C": "ℂ", "E": "𝔼", "emptyset": "∅", "backslash": "\\"}
_COMMANDS |= {"bigcup": "⋃", "bigcap": "⋂", "iint": "∬", "iiint": "∭", "doteq": "≐", "setminus": "∖", "ell": "ℓ"}
_SPACES = (",", ";", ":", ">", " ", "\n", "quad", "qquad", "enspace", "thinspace", "space", "newline")
_ROLES = {
    Role.BIG: "∑∏∐∫∬∭∮⋃⋂⨁⨂⋀⋁",
    Role.BINARY: "+−±∓×·⋅÷*∗∘∪∩∧∨⊕⊗∖",
    Role.RELATION: "=<>≤≥⩽⩾≠≈≃≅≡~∼∝∈∉∋⊂⊃⊆⊇→←↔⇒⇐⇔⟶⟵⟹⟸⟺↦∣⊥⟂∥≪≫≔≜≐:",
    Role.PUNCTUATION: ",;",
}
_ROLE_OF = {character: role for role, characters in _ROLES.items() for character in characters}
_ALPHABETS = {"mathbb": "DOUBLE-STRUCK", "mathbbm": "DOUBLE-STRUCK", "mathcal": "SCRIPT", "mathscr": "SCRIPT"}
_RAISED = dict(
    zip("0123456789+−=()abcdefghijklmnoprstuvwxyzT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀ", strict=True)
)
_RAISED |= {"′": "′", "*": "*", "∗": "*", "∘": "°", "†": "†"}
_LOWERED = dict(zip("0123456789+−=()aehijklmnoprstuvx,", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ,", strict=True))


def character(text: str) -> Glyphs:
    text = {"-": "−", "'": "′"}.get(text, text)
    return Glyphs(text, _ROLE_OF.get(text, Role.OPERAND))


@cache
def command(name: str) -> Glyphs:
    """Return what a command without arguments shows. One that nobody knows shows its name, as a function would."""
    if name in _SPACES:
        return Glyphs("  " if name.endswith("quad") else " ", Role.SPACE)
    if name in _COMMANDS or not name.isalpha():
        return character(_COMMANDS.get(name, name))
    with suppress(KeyError):  # most commands are Greek letters, and loading pylatexenc's table would delay a card
        case = "CAPITAL" if name[0].isupper() else "SMALL"
        return Glyphs(unicodedata.lookup(f"GREEK {case} LETTER {name.replace('ambda', 'amda')}"))
    if name not in FUNCTIONS:
        text = getattr(_commands_of_pylatexenc().get_macro_spec(name), "simplify_repl", None)
        if isinstance(text, str) and len(text) == 1:
            return character(text)
    return Glyphs(name, Role.FUNCTION)


@cache
def _commands_of_pylatexenc() -> Any:
    from pylatexenc.latex2text import get_default_latex_context_db

    return get_default_latex_context_db()


def in_alphabet(text: str, font: str) -> str:
    """Return the text in a font that changes its meaning, as ℝ differs from R. Other fonts are not shown."""
    if font not in _ALPHABETS or len(text) != 1 or not (text.isupper() or text == "1"):
        return text
    letter = "DIGIT ONE" if text == "1" else f"CAPITAL {text}"
    for name in (f"{_ALPHABETS[font]} {letter}", f"MATHEMATICAL {_ALPHABETS[font]} {letter}"):
        try:
            return unicodedata.lookup(name)
        except KeyError:
            continue
    return text


def as_script(text: str, *, raised: bool) -> str | None:
    """Return the text in raised or lowered characters, or None if Unicode lacks one of them."""
    small = _RAISED if raised else _LOWERED
    letters = text.replace(" ", "")
    return "".join(small[letter] for letter in letters) if all(letter in small for letter in letters) else None
