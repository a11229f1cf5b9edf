"""Turns MathML into TeX, so that one parser and one layout serve both."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

_ACCENTS = {"^": "hat", "ˆ": "hat", "¯": "bar", "‾": "bar", "―": "bar", "~": "tilde", "˜": "tilde", "→": "vec"}
_ACCENTS |= {"˙": "dot", "¨": "ddot", "\u0302": "hat", "\u0304": "bar", "\u0303": "tilde", "\u20d7": "vec"}
_FONTS = {"double-struck": "mathbb", "script": "mathcal"}
_SHAPES = {
    "mfrac": r"\frac{{{0}}}{{{1}}}",
    "mroot": r"\sqrt[{1}]{{{0}}}",
    **dict.fromkeys(("msup", "mover"), "{{{0}}}^{{{1}}}"),
    **dict.fromkeys(("msub", "munder"), "{{{0}}}_{{{1}}}"),
    **dict.fromkeys(("msubsup", "munderover"), "{{{0}}}_{{{1}}}^{{{2}}}"),
}


@dataclass
class _Element:
    tag: str
    attributes: dict[str, str | None]
    children: list["_Element"] = field(default_factory=list)
    text: str = ""


class _Elements(HTMLParser):
    """Reads MathML as a browser does: with HTML's entities, and forgiving a tag that is left open."""

    def __init__(self) -> None:
        super().__init__()
        self.open = [_Element("", {})]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.open[-1].children.append(element := _Element(tag, dict(attrs)))
        self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        if places := [at for at, element in enumerate(self.open) if element.tag == tag]:
            del self.open[places[-1] :]

    def handle_data(self, data: str) -> None:
        self.open[-1].text += data


def to_tex(source: str) -> tuple[str, bool]:
    """Return the TeX for a <math> element, and whether it is a display formula."""
    parser = _Elements()
    parser.feed(re.sub(r"<!\[(?:CDATA\[)?|\]\]>", "", source))  # HTMLParser raises at a marked section
    if not parser.open[0].children:
        return "", False
    math = parser.open[0].children[0]
    try:
        return " ".join(_tex(math).split()), math.attributes.get("display") == "block"
    except RecursionError:
        return r"\text{a formula that is nested too deeply}", False


def _tex(element: _Element) -> str:
    tag, attributes, children = element.tag, element.attributes, element.children
    if tag == "semantics":  # it may carry the TeX that it was made from
        sources = [child.text for child in children if "tex" in (child.attributes.get("encoding") or "").split("x-")]
        return sources[0] if sources else "".join(map(_tex, children[:1]))
    if not children:
        return _leaf(element)
    parts = [_tex(child) for child in children]
    if tag == "mover" and (accent := _ACCENTS.get(children[-1].text.strip())):
        return rf"\{accent}{{{parts[0]}}}"
    if tag == "mfrac" and re.fullmatch(r"0[a-z]*", attributes.get("linethickness") or ""):
        return r"\begin{matrix}" + r" \\ ".join(parts) + r"\end{matrix}"
    if tag in _SHAPES:
        # The bracket that ends a base must meet its opening one, so it can't be in a group of its own.
        shape = _SHAPES[tag].replace("{{{0}}}", "{0}", 1) if parts[0] in (")", "]") else _SHAPES[tag]
        return shape.format(*parts, "", "")
    match tag:
        case "msqrt":
            return rf"\sqrt{{{' '.join(parts)}}}"
        case "mfenced":
            left, right = (_escaped(attributes.get(*end) or "") for end in (("open", "("), ("close", ")")))
            return left + (attributes.get("separators", ",") or " ")[0].join(parts) + right
        case "mtable":
            return r"\begin{matrix}" + r" \\ ".join(parts) + r"\end{matrix}"
        case "mtr" | "mlabeledtr":
            return " & ".join(parts)
        case "mphantom":
            return ""
    if tag == "mrow" and parts[0] == r"\{" and children[1:2] and children[1].tag == "mtable":
        return parts[1].replace("{matrix}", "{cases}")
    return " ".join(parts)


def _leaf(element: _Element) -> str:
    text = _escaped(re.sub("[\u2061-\u2064]", "", element.text).strip())  # the invisible "times" and its like
    if element.tag == "mspace":
        return r"\,"
    if element.tag in ("mtext", "ms"):
        return rf"\text{{{_escaped(element.text)}}}"
    if font := _FONTS.get(element.attributes.get("mathvariant") or ""):
        return rf"\{font}{{{text}}}"
    return rf"\operatorname{{{text}}}" if len(text) > 1 and text.isalpha() else text.replace("~", r"\sim ")


def _escaped(text: str) -> str:
    return re.sub(r"[{}&%$#_^]", r"\\\g<0>", text.replace("\\", "∖"))
