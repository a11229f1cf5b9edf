"""The study day, which runs from 4 am to 4 am on the local wall clock."""

import time
from collections.abc import Callable
from datetime import date, datetime, timedelta

from flashcards.errors import QuizError

ROLLOVER = timedelta(hours=4)
Clock = Callable[[], datetime]  # returns the time with its local offset


def local_now() -> datetime:
    if hasattr(time, "tzset"):
        time.tzset()  # a laptop may have changed time zone since the quiz began
    return datetime.now().astimezone()


def study_day(now: datetime) -> int:
    """The day's ordinal. Wall-clock arithmetic keeps the rollover at 4 am on days of 23 or 25 hours."""
    return (now.replace(tzinfo=None) - ROLLOVER).toordinal()


def parse_exam(text: str, now: datetime) -> int | None:
    """The day of an exam typed as 2031-06-14, or None for "none"."""
    if text.strip().lower() in ("", "none", "off"):
        return None
    try:
        day = datetime.strptime(text.strip().replace("/", "-").replace(".", "-"), "%Y-%m-%d").toordinal()
    except ValueError:
        example = now.date() + timedelta(days=30)
        raise QuizError(f"Can't read the date {text!r}. Write it year first, as {example}, or write none.") from None
    if day < study_day(now):
        raise QuizError(f"The exam date {date.fromordinal(day)} has passed.")
    return day


def span(seconds: float) -> str:
    """A length of time as Anki shows it: 10m, 3d, 1.5mo."""
    days = seconds / 86400
    if seconds < 3600:
        return f"{max(1, round(seconds / 60))}m"
    if days < 1:
        return f"{round(days * 24)}h"
    if days < 30:
        return f"{round(days)}d"
    return f"{days / 30.4:.1f}mo" if days < 365 else f"{days / 365.25:.1f}y"
