"""The template environment behind every HTML page. Pages extend `base.html`, and every value is escaped."""

import re
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape


def render(template: str, /, **values: object) -> str:
    """Return a page that needs no other file, no script and no network."""
    return _environment().get_template(template).render(values)


def points(value: float | None) -> str:
    """Write a score as people do: 12, 7.5, or nothing where there is none."""
    return "" if value is None else f"{value:.2f}".rstrip("0").rstrip(".")


def prose(text: str) -> Markup:
    """Escape text, and set what stands between backticks as code."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(text))))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(points=points, prose=prose)
    return environment
