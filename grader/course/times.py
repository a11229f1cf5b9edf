"""Read a date and time as a person types it or a learning management system prints it, in any language."""

import re
from datetime import datetime

_DAY_AND_MONTH = re.compile(r"(?<![\d./-])(\d\d?)[-./ ]+(\d\d?)[-./ ]+\d{4}")
_NO_SUCH_MONTH = re.compile(r"\d{4}[-./](1[3-9]|[2-9]\d)")  # dateparser would take it for the day


def read_time(text: str) -> datetime | None:
    """Return None unless it names one day: 04/02/2027 could be either of two, and "CST" any of three zones."""
    if not re.search(r"\d{4}", text) or _NO_SUCH_MONTH.search(text):
        return None
    if digits := _DAY_AND_MONTH.search(text):
        first, second = map(int, digits.groups())
        if first != second and max(first, second) <= 12:
            return None
    import dateparser

    settings = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
    time: datetime | None = dateparser.parse(text, settings=settings)
    return None if time and time.utcoffset() else time
