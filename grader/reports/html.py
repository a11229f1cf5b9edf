"""The template environment behind every HTML page. Every value is escaped."""

import hashlib
import re
from base64 import b64encode
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from grader.reports.parts.chart import draw
from grader.reports.parts.typeset import typeset
from grader.text import counted

TEMPLATES = Path(__file__).with_name("templates")


@dataclass(frozen=True)
class PageScript:
    """One of our scripts, to be put inside a page whose policy lets nothing else run."""

    source: Markup
    digest: str

    @classmethod
    def named(cls, name: str) -> "PageScript":
        source = (TEMPLATES / name).read_text("utf-8")
        return cls(Markup(source), _base64(hashlib.sha256(source.encode()).digest()))


def render(template: str, /, **values: object) -> str:
    """Return a page that needs no other file and no network. Pages extend `base.html`."""
    return environment().get_template(template).render(values)


def points(value: float | None) -> str:
    """Write a score as people do: 12, 7.5, or nothing where there is none."""
    return "" if value is None else f"{value:.2f}".rstrip("0").rstrip(".")


def prose(text: str) -> Markup:
    """Escape text, and set what stands between backticks as code."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(text))))


@cache
def environment(*more_folders: Path) -> Environment:
    """Return the environment for our templates, and for any that build on them."""
    made = Environment(
        loader=FileSystemLoader([*more_folders, TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    made.filters.update(points=points, prose=prose, typeset=typeset, drawing=draw, base64=_base64, counted=counted)
    return made


@cache
def pages_digest() -> str:
    """Return a digest of the templates and the code that pages are made with."""
    sources = sorted([*TEMPLATES.iterdir(), *TEMPLATES.parent.rglob("*.py")])
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


def _base64(data: bytes) -> str:
    return b64encode(data).decode()
