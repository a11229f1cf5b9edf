"""Settings in a TOML file, as people type them. Each knows its line, so that an error can name it."""

import math
import re
import tomllib
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo
from difflib import get_close_matches
from pathlib import Path
from zoneinfo import ZoneInfo

from grader.course.times import read_time
from grader.errors import UserError
from grader.text import one_line
from tablefiles.text import FileError, read_text

MAX_BYTES = 1 << 20
UNITS = {"m": "minutes", "h": "hours", "d": "days", "w": "weeks"}
_SPAN = r"\s*(\d{1,4}(?:\.\d+)?)\s*(m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?)\s*"
_TIME_OF_DAY = re.compile(r"(?i)\d:\d\d|\d ?[ap]\.?m\b")


@dataclass
class TomlValue:
    """A value in the file, which knows its line."""

    path: Path
    lines: list[str]
    name: str
    value: object
    line: int  # counted from 0

    @property
    def where(self) -> str:
        return f"{self.path}, line {self.line + 1}"

    def error(self, reason: str) -> UserError:
        return UserError(one_line(f"{self.where}: {reason}"))

    def entries(self) -> list["TomlValue"]:
        if not isinstance(self.value, dict):
            raise self.error(f"{self.name} must be a section: [{self.name}] on a line, with its settings below it.")
        return self._inner((name, value, r"""["'\]\s]*[=.\]]""") for name, value in self.value.items())

    def known(self, names: Collection[str], misplaced: Mapping[str, str]) -> dict[str, "TomlValue"]:
        """A section's settings, by their names in any letter case. `misplaced` says where others belong."""
        found = {}
        for entry in self.entries():
            name = re.sub(r"[-\s]", "_", entry.name.lower())
            if name in found:
                raise entry.error(f"{name} is set twice.")
            if name not in names:
                close = get_close_matches(name, names, n=1)
                advice = f"Did you mean {close[0]}?" if close else f"The settings are {', '.join(names)}."
                raise entry.error(f"there is no setting called {entry.name} here. {misplaced.get(name, advice)}")
            found[name] = entry
        return found

    def names(self) -> list["TomlValue"]:
        """The members of a list. One name may stand alone."""
        values = self.value if isinstance(self.value, list) else [self.value]
        if not all(type(value) in (str, int) and str(value).strip() for value in values):
            raise self.error(f'{self.name} must be a list of names in quotes, as in ["one", "two"].')
        return self._inner((str(value), value, r"(?!\w)") for value in values)

    def text(self) -> str:
        if not isinstance(self.value, str) or not self.value.strip():
            raise self.error(f"{self.name} must be some text, in quotes.")
        return one_line(self.value).strip()

    def number(self) -> float:
        with suppress(ValueError):
            if 0 <= (number := float(str(self.value))) < math.inf:
                return number
        raise self.error(f"{self.name} must be worth a number of points, 0 or more, as in 7.5.")

    def share(self) -> float:
        typed = str(self.value).strip().replace(",", ".")
        if typed == "1":
            raise self.error(f'{self.name} = 1 could mean 1% or 100%. Write "1%" or "100%".')
        with suppress(ValueError):
            if 0 <= (share := float(typed[:-1]) / 100 if typed.endswith("%") else float(typed)) <= 1:
                return share
        raise self.error(f'{self.name} must be a share from "0%" to "100%", with the sign and the quotes.')

    def span(self) -> timedelta | None:
        """A length of time, such as "1 day 12 hours". None for anything else."""
        typed = str(self.value).lower()
        if not re.fullmatch(f"(?:{_SPAN})+|0", typed):
            return None
        return sum((timedelta(**{UNITS[unit[0]]: float(n)}) for n, unit in re.findall(_SPAN, typed)), timedelta())

    def moment(self, zone: tzinfo | None, other_form: str = "") -> datetime:
        """A date with no time of day lasts until 23:59."""
        typed = str(self.value).strip()
        if not _TIME_OF_DAY.search(typed):
            typed += " 23:59"
        try:
            moment: datetime | None = datetime.fromisoformat(re.sub(r" (?=[-+Z])", "", typed))
        except ValueError:
            moment = read_time(typed)
        if moment and 1970 < moment.year < 3000:
            return moment if moment.tzinfo else moment.replace(tzinfo=zone)
        raise self.error(f'{self.name} must be a time with the year first, as in "2027-02-01 23:59"{other_form}.')

    def zone(self) -> tzinfo:
        try:
            return ZoneInfo(self.text())
        except (KeyError, ValueError, OSError):
            raise self.error(
                f'there is no time zone called {self.value}. Name one such as "America/Los_Angeles".'
            ) from None

    def _inner(self, members: Iterable[tuple[str, object, str]]) -> list["TomlValue"]:
        """tomllib keeps no positions, but it keeps the order, so each member is on the next line that names it."""
        found, line = [], self.line
        for name, value, followed_by in members:
            named = re.compile(rf"""(?:^|[\[{{,.=])[\s"']*{re.escape(name)}{followed_by}""")
            later = (at for at in range(line, len(self.lines)) if not self.lines[at].lstrip().startswith("#"))
            line = next((at for at in later if named.search(self.lines[at])), line)
            found.append(TomlValue(self.path, self.lines, name, value, line))
        return found


def read_settings(path: Path) -> TomlValue:
    try:
        text = read_text(path, MAX_BYTES).replace("\xa0", " ")  # as text copied from a web page has
    except FileError as error:
        raise UserError(error.naming(path)) from None
    lines = text.split("\n")
    try:
        return TomlValue(path, lines, "", tomllib.loads(text), 0)
    except RecursionError:
        raise UserError(f"{path} is nested too deeply.") from None
    except tomllib.TOMLDecodeError as error:
        # Before Python 3.14, the position is only in the message.
        reason, _, position = str(error).partition(" (at ")
        line = int(found[0]) if (found := re.findall(r"\d+", position)) else len(text.rstrip().split("\n"))
        raise UserError(
            one_line(
                f"{path}, line {line}: `{lines[line - 1].strip()[:80]}` can't be read as TOML ({reason}). "
                'Names, times and shares go in straight quotes, as in "Ann Doe" = "2027-02-01 23:59".'
            )
        ) from None
