"""Read an assignment's TOML file. A bad setting gets a sentence that names its line."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta, tzinfo
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path

from grader.course.assignment import Arrangement, Assignment, LateRule
from grader.course.cache import load_outlines
from grader.course.course import Course
from grader.course.outline import ItemOutline, Outline
from grader.course.toml_settings import TomlValue, read_settings
from grader.errors import UserError

FORMAT = 1
SETTINGS = (
    *("format", "title", "exercises", "drop", "explanation_share", "column", "due", "timezone", "excused"),
    *("points", "late", "extensions", "handed_in"),
)
LATE_SETTINGS = ("per_day", "grace", "cap", "waived")
MISPLACED = {
    **dict.fromkeys(SETTINGS, "Move it above the first [section]."),
    **dict.fromkeys(LATE_SETTINGS, "Move it under [late]."),
}


def read_assignment(path: Path, course: Course) -> Assignment:
    """Read and check the whole file, or raise a UserError that names the line at fault."""
    settings = read_settings(path).known(SETTINGS, MISPLACED)
    if "format" in settings and settings["format"].value != FORMAT:
        raise settings["format"].error(f"this Bayeslings reads format {FORMAT} only. Upgrade to use the file.")
    if "exercises" not in settings:
        raise UserError(f'{path} sets no exercises. Add a line such as: exercises = ["{course.ids[0]}"]')
    work = _Work(course, settings["exercises"])
    dropped = work.dropped(settings["drop"]) if "drop" in settings else frozenset()
    exercises = work.remaining(dropped)
    zone = settings["timezone"].zone() if "timezone" in settings else None
    due = settings["due"].moment(zone) if "due" in settings else None
    late = settings["late"].known(LATE_SETTINGS, MISPLACED) if "late" in settings else {}
    return Assignment(
        title=settings["title"].text() if "title" in settings else path.stem,
        exercises=exercises,
        points=work.points(settings["points"], dropped) if "points" in settings else {},
        dropped=dropped,
        explanation_shares=work.shares(settings["explanation_share"]) if "explanation_share" in settings else {},
        column=settings["column"].text() if "column" in settings else None,
        due=due,
        timezone=zone,
        late=_late_rule(settings["late"], late, due) if late else None,
        arrangements=list(_arrangements(settings | late, due, zone)),
    )


class _Work:
    """The exercises that a file sets, and what its other settings mean by a name."""

    def __init__(self, course: Course, listed: TomlValue) -> None:
        self._course, self._listed = course, listed
        chosen = {id for name in listed.names() for id in self._select(name)}
        self._ids = [id for id in course.ids if id in chosen]

    def dropped(self, listed: TomlValue) -> frozenset[str]:
        return frozenset(item.name for name in listed.names() for item in self._items(name))

    def remaining(self, dropped: frozenset[str]) -> list[str]:
        ids = self._ids
        if dropped:
            ids = [one.id for one in self._outlines if any(item.name not in dropped for item in one.items)]
        if not ids:
            raise self._listed.error("this leaves no exercise to do.")
        return ids

    def points(self, section: TomlValue, dropped: frozenset[str]) -> dict[str, float]:
        """An exercise's or a unit's points are shared among its items as the course shares them."""
        points: dict[str, float] = {}
        for entry in section.entries():
            items = [item for item in self._items(entry) if item.name not in dropped]
            items = [item for item in items if not item.extra] or items
            if twice := [item.name for item in items if item.name in points]:
                raise entry.error(f"an earlier line has set the points of {twice[0]}.")
            total, worth = sum(item.points for item in items), entry.number()
            for item in items:
                points[item.name] = round(worth * (item.points / total if total else 1 / len(items)), 9)
        kept = (item for one in self._outlines for item in one.items if not item.extra and item.name not in dropped)
        if not any(points.get(item.name, item.points) for item in kept):
            raise section.error("this leaves the assignment worth no points.")
        return points

    def shares(self, setting: TomlValue) -> dict[str, float]:
        """One share for every explanation, or a section with a share for each exercise or unit."""
        explained = [outline.id for outline in self._outlines if outline.written]
        if not isinstance(setting.value, dict):
            return dict.fromkeys(explained, share) if (share := setting.share()) else {}
        shares: dict[str, float] = {}
        for entry in sorted(setting.entries(), key=lambda entry: -len(self._select(entry))):  # the narrowest wins
            if not (ids := [id for id in self._select(entry) if id in explained]):
                raise entry.error(f"{entry.name} is not an exercise of this assignment that asks for an explanation.")
            shares |= dict.fromkeys(ids, entry.share())
        return {id: shares[id] for id in explained if shares.get(id)}

    @cached_property
    def _outlines(self) -> list[Outline]:
        return load_outlines(self._course, self._ids)

    def _select(self, name: TomlValue) -> list[str]:
        try:
            return self._course.ids if name.name.lower() == "all" else self._course.select([name.name])
        except UserError as error:
            raise name.error(str(error)) from None

    def _items(self, name: TomlValue) -> list[ItemOutline]:
        items = {item.name.lower(): item for outline in self._outlines for item in outline.items}
        if item := items.get(name.name.strip().lower()):
            return [item]
        with suppress(UserError):
            ids = self._select(name)
            if found := [item for outline in self._outlines if outline.id in ids for item in outline.items]:
                return found
        close = get_close_matches(name.name, [*items, *self._ids], n=1)
        hint = f" Did you mean {close[0]}?" if close else ""
        raise name.error(f"this assignment has no item or exercise called {name.name}.{hint}")


def _late_rule(section: TomlValue, settings: dict[str, TomlValue], due: datetime | None) -> LateRule:
    if due is None:
        raise section.error('a late rule needs a due time. Above the first [section], add: due = "2027-02-01 23:59"')
    if "per_day" not in settings:
        raise section.error('a late rule needs the share that a day costs. Add: per_day = "10%"')
    grace = settings["grace"].span() if "grace" in settings else timedelta()
    if grace is None:
        raise settings["grace"].error('grace must be a length of time with its unit, as in "15 minutes" or "2 hours".')
    return LateRule(settings["per_day"].share(), grace, settings["cap"].share() if "cap" in settings else 1.0)


def _arrangements(settings: dict[str, TomlValue], due: datetime | None, zone: tzinfo | None) -> Iterator[Arrangement]:
    def time_of(entry: TomlValue) -> datetime:
        if isinstance(entry.value, dict):
            raise entry.error('put a name or an address with dots in quotes, as in "ann.doe@example.edu" = "2 days".')
        if entry.name.lower() in MISPLACED:
            raise entry.error(f"{entry.name} is a setting, not a student. {MISPLACED[entry.name.lower()]}")
        if due is None:
            raise entry.error('this needs a due time. Above the first [section], add: due = "2027-02-01 23:59"')
        span = entry.span()
        return entry.moment(zone, ', or a time after the due time, as in "2 days"') if span is None else due + span

    for entry in settings["extensions"].entries() if "extensions" in settings else []:
        extended = time_of(entry)
        if due and extended.timestamp() < due.timestamp():
            raise entry.error(f"the extension of {entry.name} ends before the assignment is due.")
        yield Arrangement(entry.name, entry.where, due=extended)
    for entry in settings["handed_in"].entries() if "handed_in" in settings else []:
        yield Arrangement(entry.name, entry.where, handed_in=time_of(entry))
    for name in settings["waived"].names() if "waived" in settings else []:
        yield Arrangement(name.name, name.where, waived=True)
    for name in settings["excused"].names() if "excused" in settings else []:
        yield Arrangement(name.name, name.where, excused=True)
