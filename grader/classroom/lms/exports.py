"""What every system's export comes down to: whose files are whose."""

import re
from collections.abc import Container
from dataclasses import dataclass, field
from datetime import datetime

from grader.classroom.people.students import Student
from grader.submission.archives import Member

Tops = dict[str, list[Member]]  # an export's members, by the file or folder at its top


@dataclass
class HandIn:
    """One student's or group's files in a download."""

    student: Student
    members: list[Member] = field(default_factory=list)  # under the paths that the student gave them
    remarks: list[str] = field(default_factory=list)
    downloaded: datetime | None = None  # by the system's clock, if it came in the system's own zip


@dataclass
class Download:
    """Everything in the zip or folder that the instructor gave."""

    kind: str
    hand_ins: list[HandIn]
    strays: list[str]  # what belongs to no student


def matching(pattern: re.Pattern[str], tops: Tops) -> dict[str, re.Match[str]]:
    return {top: match for top in sorted(tops) if (match := pattern.fullmatch(top))}


def renamed(members: list[Member], top: str) -> list[Member]:
    """The members with a new name for their top file or folder or, given none, as seen from inside it."""
    return [member.at(top + member.path[len(member.top) :]) if top else member.inside() for member in members]


def unclaimed(tops: Tops, claimed: Container[str]) -> list[str]:
    return [path for top in sorted(tops) if top not in claimed for path in paths(tops[top])]


def paths(members: list[Member]) -> list[str]:
    return sorted(member.path for member in members if not member.path.endswith("/"))
