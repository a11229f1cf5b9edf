"""Finds the formulas in a text and sets them. The parser is loaded only when there is one."""

import re

_ENVIRONMENTS = r"(?:equation|align|aligned|gather|multline|eqnarray|displaymath|cases|array|[pbvBV]?matrix)\*?"
# Each kind of formula, as a group that holds its source. Code comes first, so that its dollars are passed over.
FORMULA = re.compile(
    r"(?P<code>```.*?```|`[^`\n]+`)"
    r"|\[latex\](?P<document>(?:(?!\[latex\]).)*?)\[/latex\]"
    r"|\[\$\$\](?P<display_anki>(?:(?!\[\$\$\]).)*?)\[/\$\$\]"
    r"|\[\$\](?P<inline_anki>(?:(?!\[\$\]).)*?)\[/\$\]"
    r"|(?<!\\)\\\[(?P<display>(?:(?!(?<!\\)\\\[).)*?)\\\]"
    r"|\\\((?P<inline>(?:(?!\\\().)*?)\\\)"
    r"|(?<![\\$])\$\$(?P<display_dollars>(?:[^$]|\$(?!\$))+)\$\$"
    # Prices, shell variables and R's columns are not formulas: "$5 or $10", "$HOME/$USER", "a$x + b$y".
    r"|(?<![\w\\$])\$(?P<inline_dollars>(?=\S)(?:[^$\n\\]|\\.)+(?<![\s/(:])| (?=[^$\n]*[\\^_=])[^$\n]+ )\$(?!\d)"
    rf"|(?P<display_environment>\\begin\{{(?P<name>{_ENVIRONMENTS})\}}.*?\\end\{{(?P=name)\}})"
    r"|(?P<mathml><math\b(?:(?!<math\b).)*?</math>)",
    re.DOTALL | re.IGNORECASE,
)
_TEXT_MODE = (
    rf"{FORMULA.pattern}"
    r"|(?P<markup>\\(?:begin|end)\{\w+\}|\\(?:text[a-z]{2}|emph|underline|bf|it|em|large|small)\b|[{}])"
    r"|\\(?P<command>[a-z]+|.)"
)
_INDENT = "  "


def typeset(text: str, width: int | None = None) -> str:
    """Return the text with each of its formulas set in Unicode.

    Given a width, a display formula that fits is stacked on lines of its own. Otherwise it takes one line.
    """
    done, end, after_block = "", 0, False
    for found in FORMULA.finditer(text):
        kind = found.lastgroup or ""
        if kind == "code":
            continue
        formula, is_display = _set(kind, found[kind], width)
        done += _below_a_block(text[end : found.start()]) if after_block else text[end : found.start()]
        after_block, end = is_display and width is not None, found.end()
        if after_block:
            done = done.rstrip(" ")
            done += "\n" if done and not done.endswith("\n") else ""
            formula = "\n".join(_INDENT + line for line in formula.split("\n"))
        done += formula
    return done + (_below_a_block(text[end:]).rstrip("\n") if after_block else text[end:])


def set_formula(tex: str, width: int | None = None) -> str:
    """Return one formula, given without its delimiters: stacked if it fits in the width, or else on one line."""
    from flashcards.maths.layout import lay_out
    from flashcards.maths.tex import parse

    try:
        tree = parse(tex)
        if width is not None and (stacked := lay_out(tree, stacked=True)).width <= width:
            return str(stacked)
        return str(lay_out(tree, stacked=False))
    except RecursionError:
        return tex


def _below_a_block(text: str) -> str:
    """Start the text on a new line, without the full stop or comma that would be stranded there."""
    return "\n" + re.sub(r"^[.,;]? *\n?", "", text)


def _set(kind: str, source: str, width: int | None) -> tuple[str, bool]:
    """Return a formula's setting, and whether it is a display formula."""
    if kind == "document":
        return _document(source, width), False
    if kind == "mathml":
        from flashcards.maths.mathml import to_tex

        source, is_display = to_tex(source)
    else:
        is_display = kind.startswith("display")
    return set_formula(source, width - len(_INDENT) if is_display and width else None), is_display


def _document(source: str, width: int | None) -> str:
    """Set what Anki's [latex] holds: TeX's text mode, with formulas in it, or a formula that lacks its dollars."""
    if not FORMULA.search(source) and re.search(r"[\^_]|\\(?:d?frac|sqrt|binom)", source):
        return set_formula(source)
    return typeset(re.sub(_TEXT_MODE, _as_plain_text, source, flags=FORMULA.flags).strip(), width)


def _as_plain_text(found: re.Match[str]) -> str:
    """pylatexenc's own conversion of text mode raises or logs when a command lacks an argument."""
    from flashcards.maths.symbols import command

    name = found["command"]
    if name is None:
        return "" if found["markup"] else found[0]
    return {"item": "\n•", "\\": "\n", "par": "\n"}.get(name) or command(name).text
