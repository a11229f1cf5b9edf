"""Finds the limits of a sum, product or integral, in any of their notations, and writes them as sum{j:1:c}."""

import re

_BOUND = r"(?:-?\d+(?:\.\d+)?|[-+]? ?[A-Za-z]+(?:[-+]\d+)?)"
_FROM = rf"(?:(?P<name>[A-Za-z]+)\s*(?:=|\sfrom\s|\sin\s)\s*)?(?P<low>{_BOUND})"
_TO = rf"\s*(?:\sto\s|,?\s*\.{{2,}}\s*,?|:|->)\s*(?P<high>{_BOUND})"
# Longer forms come before those that they begin with.
_LIMITS = [
    re.compile(rf"\b(?P<operator>sum|prod|int)\s*(?:{form})")
    for form in (
        r"(?:over |_(?P<a>\())(?P<name>\w) ?>=? ?(?P<low>0)(?![\d.])(?(a)\))",
        rf"(?:_|(?=0))\s*(?P<a>\()?\s*{_FROM}\s*(?(a)\))\s*\^\s*(?P<b>\()?\s*(?P<high>{_BOUND})(?(b)\s*\))",
        rf"_?\s*\(\s*(?:from\s+)?{_FROM}{_TO}\s*\)",
        rf"_?\s*\(\s*(?P<low>\d+)\s*,\s*(?P<high>{_BOUND})\s*\)",
        r"(?P<low>0) ?(?P<high>inf|1)\b",  # as it comes when copied from a PDF
        rf"(?:_|over\s|from\s|for\s)?\s*{_FROM}{_TO}",
        r"(?:_\s*(?P<a>\()?|over\s+(?:all\s+)?|(?=[ij]\s))(?P<name>[A-Za-z]+)(?(a)\))(?![A-Za-z])",
    )
]
_LATE_LIMITS = re.compile(
    rf"\b(?P<operator>sum|prod|int)\b(?!{{)(?P<body>.+?)(?:,\s*|\s)(?:(?:for|over|from)\s+)?(?!d[a-z]\b)"
    rf"{_FROM}{_TO}(?=\s*(?:$|,))"
)


def with_limits_attached(text: str) -> str:
    for limits in _LIMITS:
        text = limits.sub(_attached, text)
    return _LATE_LIMITS.sub(lambda found: _attached(found) + found["body"], text)


def _attached(found: re.Match[str]) -> str:
    name, low, high = ((found.groupdict().get(part) or "").replace(" ", "") for part in ("name", "low", "high"))
    return f"{found['operator']}{{{name}:{low}:{high.lstrip('+ ') or ('inf' if low else '')}}} "
