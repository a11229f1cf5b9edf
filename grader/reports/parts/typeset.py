"""Markdown with maths, as HTML that needs no script and no network. Whatever the text holds, it stays text."""

import html
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING
from xml.etree.ElementTree import tostring

from markupsafe import Markup

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

MAX_FORMULA = 4000  # characters; a longer one is shown as typed

_MATHML_TAGS = {
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "mpadded", "mphantom", "menclose"),
    *("mfrac", "msqrt", "mroot", "msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd"),
}
_MATHML_ATTRIBUTES = {
    *("accent", "columnalign", "displaystyle", "fence", "form", "linethickness", "mathvariant", "movablelimits"),
    *("scriptlevel", "separator", "stretchy"),
}
_MACRO = re.compile(r"\\(?:[egx]?def|(?:re)?newcommand|newenvironment)\b")  # a few of them can expand without end
_BRACKETED = re.compile(r"\\\((.{1,4000}?)\\\)|\\\[(.{1,4000}?)\\\]|\$(\\[a-zA-Z][^$]{0,4000})\$", re.S)
_DISPLAY = re.compile(r"\$\$(?:(?!\n\n)[^$]){1,4000}\$\$|(?<!\\)\\\[(?:(?!\n\n).){1,4000}?\\\]", re.S)
_ROWS = re.compile(r"(\\(?:begin|end))\{(?:aligned|gathered|gather|eqnarray|multline)\*?\}")
_PRODUCT = re.compile(r"(?<=[\w)\]])\*{1,2}(?=[\w(\\])")


@lru_cache(maxsize=1 << 15)  # an explanation is set for its feedback page, and again for the class report
def typeset(text: str) -> Markup:
    """Return the text as HTML. Links, pictures and raw HTML are shown as they were typed."""
    # Markdown would take a formula's line that starts with + or - for a list, and a lone = for a heading.
    return Markup(_markdown().render(_DISPLAY.sub(lambda formula: formula[0].replace("\n", " "), text)))


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.amsmath import amsmath_plugin
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    markdown.disable(["link", "image", "autolink", "reference", "entity", "code"])
    markdown.use(amsmath_plugin).use(dollarmath_plugin, allow_labels=False, allow_digits=False, double_inline=True)
    markdown.inline.ruler.before("escape", "bracketed_maths", _bracketed_maths)
    markdown.inline.ruler.before("emphasis", "product", _product)
    for kind in ("math_inline", "math_inline_double", "math_block", "amsmath"):
        markdown.add_render_rule(kind, _render_maths)
    return markdown


def _bracketed_maths(state: "StateInline", silent: bool) -> bool:
    r"""Read \( … \) and \[ … \] as maths, and 2$\pi$, which the plugin would take for money."""
    if not (found := _BRACKETED.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("math_inline_double" if found[2] else "math_inline", "math", 0).content = found[found.lastindex or 0]
    state.pos = found.end()
    return True


def _product(state: "StateInline", silent: bool) -> bool:
    """Keep the stars of 2*a*b, which Markdown would take for emphasis."""
    if not (found := _PRODUCT.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.pending += found[0]
    state.pos = found.end()
    return True


def _render_maths(_renderer: object, tokens: Sequence["Token"], index: int, _options: object, _env: object) -> str:
    token = tokens[index]
    return _formula(token.content.strip(), "inline" if token.type == "math_inline" else "block")


@lru_cache(maxsize=4096)
def _formula(tex: str, display: str) -> str:
    import nh3
    from latex2mathml.converter import convert_to_element

    typed = html.escape(tex)
    if len(tex) > MAX_FORMULA or _MACRO.search(tex):
        return f"<code>{typed}</code>"
    try:
        tree = convert_to_element(_ROWS.sub(r"\1{align*}", tex), display=display)  # it lays out none of the others
        # The library's own writer would unescape the text, and so let \text{<script>} through.
        for element in tree.iter():
            element.text = html.unescape(element.text or "")
        written = tostring(tree, encoding="unicode", short_empty_elements=False)
    except Exception:  # its errors for bad TeX share no base class
        return f"<code>{typed}</code>"
    cleaned = nh3.clean(written, tags=_MATHML_TAGS, attributes={"*": _MATHML_ATTRIBUTES})
    body = cleaned.removeprefix("<math>").removesuffix("</math>")
    annotation = f'<annotation encoding="application/x-tex">{typed}</annotation>'
    return f'<math display="{display}"><semantics><mrow>{body}</mrow>{annotation}</semantics></math>'
