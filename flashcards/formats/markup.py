"""The text of a field that is written in HTML. Its formulas are kept, as TeX."""

import html
import re
from dataclasses import dataclass
from html.parser import HTMLParser

from flashcards.maths.mathml import to_tex
from flashcards.maths.symbols import as_script

_BLOCKS = "div|p|li|ul|ol|dl|dt|dd|table|tr|hr|h[1-6]|pre|blockquote|center|details|summary|section|header|footer"
_TAGS = (
    rf"{_BLOCKS}|a|b|br|code|del|em|font|i|img|kbd|mark|r[bpt]|ruby|s|small|span|strong|su[bp]|t(?:[dh]|body|head)|u"
)
_TAG = rf"</?(?:{_TAGS}|anki-mathjax)(?:\s+[\w-]+(?:=(?:\"[^\"]*\"|'[^']*'|[^\s<>]+)))*\s*/?>"
_MATHML = r"<math\b(?:(?!<math\b).)*?</math>"
_SIGN_OF_HTML = re.compile(
    rf"</(?:{_TAGS}|math|anki-mathjax)>|<[bh]r ?/?>|<img\s[^<>]*src|&(?:[a-z]{{2,8}}\d?|#\d+|#x[\da-f]+);", re.I
)
_SOUND = re.compile(r"\[sound:[^\]\[]*\]|\[anki:tts\b[^\]]*\].*?\[/anki:tts\]")
_UNSEEN = ("script", "style", "button", "rp", "template", "title", "svg", "audio", "video", "object")
_VOID = ("br", "hr", "img", "input", "link", "meta", "source", "wbr", "col")
_BREAK, _SPACE = "\n", "\xa0"


@dataclass
class _OpenTag:
    name: str
    start: int  # where its content begins among the pieces
    is_hidden: bool
    items: int = 0
    is_display: bool = False


class _TextOfHtml(HTMLParser):
    """Collects what a browser would show."""

    def __init__(self, source: str) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.open: list[_OpenTag] = [_OpenTag("", 0, is_hidden=False)]
        self.has_picture = False
        self.has_sound = "[sound:" in source or "<audio" in source or "<video" in source
        self._has_mathml = "<math" in source
        source = re.sub(_MATHML, _mathml_as_tag, _SOUND.sub("", source), flags=re.DOTALL)
        self.feed(re.sub(r"<(?!/?[A-Za-z][^<>]*>|!--)", "&lt;", source))
        self.close()

    @property
    def text(self) -> str:
        lines = (re.sub(" +", " ", line).strip(" ").replace(_SPACE, " ") for line in "".join(self.pieces).split(_BREAK))
        return "\n".join(line.rstrip() for line in lines if line.strip()).strip()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        is_hidden = self.open[-1].is_hidden or tag in _UNSEEN or _is_hidden(attributes)
        if tag == "formula":  # pages hide their MathML, and show a picture of it
            self.pieces.append(attributes.get("tex", ""))
            return
        if not is_hidden:
            self.pieces.append(self._picture(attributes) if tag == "img" else self._opening(tag))
        if tag not in _VOID:
            self.open.append(_OpenTag(tag, len(self.pieces), is_hidden, is_display=attributes.get("block") == "true"))

    def _opening(self, tag: str) -> str:
        if tag == "li":
            parent = next((each for each in reversed(self.open) if each.name in ("ol", "ul")), self.open[0])
            parent.items += 1
            return _BREAK + (f"{parent.items}. " if parent.name == "ol" else "• ")
        if tag in ("td", "th"):
            self.open[-1].items += 1
            return " | " if self.open[-1].items > 1 else ""
        follows_a_bullet = self.open[-1].name == "li" and not "".join(self.pieces[self.open[-1].start :]).strip()
        return _BREAK if tag == "br" or (re.fullmatch(_BLOCKS, tag) and not follows_a_bullet) else ""

    def _picture(self, attributes: dict[str, str]) -> str:
        """A picture of a formula has its TeX as its description."""
        is_formula = re.search(r"latex|math|\btex\b|equation", attributes.get("class", "") + attributes.get("src", ""))
        if is_formula and (tex := attributes.get("alt", "").strip("$ ")) and re.search(r"[\\^_=]|^\S+$", tex):
            return "" if self._has_mathml else rf"\({tex}\)"
        self.has_picture = True
        return ""

    def handle_endtag(self, tag: str) -> None:
        at = next((at for at in reversed(range(len(self.open))) if self.open[at].name == tag), 0)
        if not at:
            return
        closed = self.open[at]
        del self.open[at:]
        if re.fullmatch(_BLOCKS, tag) and not closed.is_hidden:
            self.pieces.append(_BREAK)
        elif tag in ("sup", "sub", "rt", "code", "anki-mathjax") and (content := "".join(self.pieces[closed.start :])):
            self.pieces[closed.start :] = [_wrapped(content, closed)]

    def handle_data(self, data: str) -> None:
        if self.open[-1].is_hidden:
            return
        is_preformatted = any(tag.name == "pre" for tag in self.open[-3:])
        self.pieces.append(data.replace(" ", _SPACE) if is_preformatted else re.sub(r"[ \t\r\n]+", " ", data))


def _wrapped(content: str, tag: _OpenTag) -> str:
    if tag.name == "anki-mathjax":
        return rf"\[{content}\]" if tag.is_display else rf"\({content}\)"
    if tag.name == "code":  # backticks keep its dollars from being taken for maths
        return f"`{content}`" if content.count("$") > 1 and _BREAK not in content else content
    if tag.name == "rt":
        return f"({content})"
    small = as_script(content.replace("-", "−"), raised=tag.name == "sup")
    return small or f"{'^' if tag.name == 'sup' else '_'}({content})"


def _is_hidden(attributes: dict[str, str]) -> bool:
    style = re.sub(r"\s", "", attributes.get("style", "").lower())
    is_a_copy = attributes.get("class") == "katex-html"  # of the MathML beside it
    return "hidden" in attributes or "display:none" in style or "visibility:hidden" in style or is_a_copy


def _mathml_as_tag(found: re.Match[str]) -> str:
    tex, is_display = to_tex(found[0])
    delimited = rf"\[{tex}\]" if is_display else rf"\({tex}\)"
    return f'<formula tex="{html.escape(delimited)}">'


def html_to_text(field: str) -> str:
    if not re.search(r"[<&\[\xa0]", field):
        return " ".join(field.split())
    return _TextOfHtml(field).text


def has_media(field: str) -> bool:
    return _may_have_media(field) and ((parsed := _TextOfHtml(field)).has_picture or parsed.has_sound)


def needs_media(question: str) -> bool:
    """Whether a question is lost without its media: it has a picture, or nothing but a sound."""
    if not _may_have_media(question):
        return False
    parsed = _TextOfHtml(question)
    return parsed.has_picture or (parsed.has_sound and not parsed.text)


def _may_have_media(field: str) -> bool:
    return re.search(r"<(?:img|audio|video)\b|\[sound:", field, re.IGNORECASE) is not None


def looks_like_html(text: str) -> bool:
    return _SIGN_OF_HTML.search(text) is not None


def as_html(text: str) -> str:
    """Return text that has some tags in it as HTML, in which its line breaks and any other < still count."""
    marks = re.compile(rf"{_MATHML}|{_TAG}|<!--.*?-->|(<)|(\n)", re.IGNORECASE | re.DOTALL)
    return marks.sub(lambda mark: "&lt;" if mark[1] else "<br>" if mark[2] else mark[0], text)


def without_html(text: str) -> str:
    """Take the tags off text that was not declared to be HTML. Text that is nothing but a tag is about that tag."""
    return (html_to_text(as_html(text)) or text) if looks_like_html(text) else text
