"""Whose files are whose, in each learning management system's export."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field
from typing import IO

import yaml

from grader.classroom.people.students import Student, shared_prefix, slug
from grader.errors import UserError
from grader.submission.archives import Member
from grader.text import one_line

Tops = dict[str, list[Member]]  # an export's members, by the file or folder at its top


@dataclass
class HandIn:
    student: Student
    members: list[Member] = field(default_factory=list)  # under the paths that the student gave them
    attempt: str = ""  # differs between two hand-ins of the same files, where the export can tell
    remarks: list[str] = field(default_factory=list)


@dataclass
class Download:
    kind: str
    hand_ins: list[HandIn]
    strays: list[str]  # what belongs to no student


CANVAS = re.compile(
    r"(?:(?P<late_anon>LATE_)?anon_(?P<anon>[A-Za-z0-9]+)|(?P<name>.*?)(?P<late>_LATE|_late)?_(?P<user>[1-9]\d*))"
    r"_(?:(?P<attachment>[1-9]\d*)_(?P<file>.+)|(?P<entry>(?:text|link)\.html))"
)
MOODLE = re.compile(r"(?P<name>.*?)(?:_(?P<number>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?")
BLACKBOARD = re.compile(r"(?P<owner>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))")
METADATA = "submission_metadata.yml"


def canvas(tops: Tops) -> Download | None:
    found = _matches(CANVAS, tops)
    files = [match for top, match in found.items() if tops[top][0].path == top]
    numbers = [(match["user"], match["attachment"]) for match in files if match["user"] and match["attachment"]]
    names = {(match["user"], match["name"]) for match in files if match["user"]}
    # Other names have two numbers in them too, such as a date. Only Canvas gives each user one name, and numbers a
    # user's files apart. Two users may share a file's number, as a group does.
    if not files or len(found) * 2 < len(tops) or len(set(numbers)) < len(numbers) or len(dict(names)) < len(names):
        return None
    hand_ins: dict[str, HandIn] = {}
    for top, match in found.items():
        name, user = match["name"] or "anon", match["user"] or match["anon"]
        student = Student(id=slug(name, user), name=name, account=f"canvas:{user}", handles=[user])
        hand_in = hand_ins.setdefault(user, HandIn(student))
        hand_in.student.late |= bool(match["late"] or match["late_anon"])
        hand_in.members += _renamed(tops[top], match["file"] or match["entry"])
        hand_in.attempt = max(hand_in.attempt, match["attachment"] or "")
    return Download("Canvas export", list(hand_ins.values()), _strays(tops, found))


def moodle(tops: Tops) -> Download | None:
    found = _matches(MOODLE, tops)
    hand_ins: dict[str, HandIn] = {}
    for top, match in found.items():
        name, number = match["name"], match["number"] or ""
        student = Student(id=slug(name, number), name=name, account=f"moodle:{number or name}")
        hand_ins.setdefault(student.id, HandIn(student)).members += _renamed(tops[top], match["file"] or "")
    return Download("Moodle export", list(hand_ins.values()), _strays(tops, found)) if found else None


def blackboard(tops: Tops) -> Download | None:
    found = _matches(BLACKBOARD, tops)
    attempts: dict[str, dict[str, list[Member]]] = defaultdict(lambda: defaultdict(list))
    receipts = {}
    for top, match in found.items():
        attempts[match["owner"]][match["time"]] += _renamed(tops[top], match["file"]) if match["file"] else []
        if not match["file"]:
            receipts[match["owner"]] = tops[top][0]
    hand_ins, assignment = [], shared_prefix(list(attempts), "_")
    for owner, by_time in attempts.items():
        name, login = _receipt(receipts.get(owner))
        # Both the assignment and the login may hold underscores: only a receipt says for sure where they meet.
        login = login if login and owner.endswith(f"_{login}") else owner.removeprefix(assignment)
        last = max(by_time)
        submitted = f"{last[:10]}T{last[11:].replace('-', ':')}"
        student = Student(
            id=slug(login), name=name or login, account=f"blackboard:{login}", handles=[login], submitted=submitted
        )
        dropped = {m.top for members in by_time.values() for m in members} - {m.top for m in by_time[last]}
        remarks = [f"The last attempt was graded. Only earlier ones had {', '.join(sorted(dropped))}."]
        members = by_time[last] or [receipts[owner]]  # text or a link typed into Blackboard is on the receipt
        hand_ins.append(HandIn(student, members, last, remarks if dropped else []))
    return Download("Blackboard export", hand_ins, _strays(tops, found)) if found else None


def gradescope(tops: Tops) -> Download | None:
    if METADATA not in tops or not (open_metadata := tops[METADATA][0].open):
        return None
    people: dict[str, dict[object, dict[object, str]]] = defaultdict(lambda: defaultdict(dict))
    times = {}
    try:
        with open_metadata() as stream:
            for path, value in _scalars(stream):
                if len(path) == 4 and path[1] == ":submitters":
                    people[str(path[0])][path[2]][path[3]] = one_line(value)
                elif path[1:] == [":created_at"]:
                    times[path[0]] = re.sub(r"\.\d+| (?=[-+Z])", "", value)
    except yaml.YAMLError as error:
        raise UserError(f"{METADATA} is damaged; export the submissions again. {error}") from error
    hand_ins = []
    for top, submitters in people.items():
        first = ""
        for fields in submitters.values():
            name, number, address = (fields.get(key, "") for key in (":name", ":sid", ":email"))
            student = Student(
                id=slug(name, number or address or top),
                name=name,
                account=f"gradescope:{address or number or top + name}",
                handles=[known for known in (number, address) if known],
                submitted=times.get(top, ""),
                works_with=first,
            )
            members = tops.get(top, [])
            inside = members if len(members) == 1 and members[0].path == top else _renamed(members, "")
            hand_ins.append(HandIn(student, [] if first else inside, attempt=top))
            first = first or student.id
    return Download("Gradescope export", hand_ins, _strays(tops, {*people, METADATA}))


SYSTEMS: tuple[Callable[[Tops], Download | None], ...] = (gradescope, moodle, blackboard, canvas)


def _matches(pattern: re.Pattern[str], tops: Tops) -> dict[str, re.Match[str]]:
    return {top: match for top in sorted(tops) if (match := pattern.fullmatch(top))}


def _renamed(members: list[Member], top: str) -> list[Member]:
    return [member.at(top + member.path[len(member.top) :]) if top else member.inside() for member in members]


def _strays(tops: Tops, claimed: Container[str]) -> list[str]:
    return [path for top in sorted(tops) if top not in claimed for path in paths(tops[top])]


def paths(members: list[Member]) -> list[str]:
    return sorted(member.path for member in members if not member.path.endswith("/"))


def _receipt(receipt: Member | None) -> tuple[str, str]:
    """The name and login on a Blackboard receipt, whose first line is "Name: First Last (login)" in any language."""
    if receipt is None or receipt.open is None:
        return "", ""
    with receipt.open() as stream:
        line = re.match(r"[^:：]*[:：]\s*(.*?)\s*\(([^()]+)\)\s*$", stream.readline(1000).decode(errors="replace"))
    return (one_line(line[1]), line[2]) if line else ("", "")


def _scalars(stream: IO[bytes]) -> Iterator[tuple[list[object], str]]:
    """Each scalar in a YAML file, with the keys that lead to it.

    Gradescope's metadata holds every result of every attempt, which is too much to load whole.
    """
    path: list[object] = []  # per open collection: a list's index, a mapping's key, or None while awaiting a key
    for event in yaml.parse(stream, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
        if isinstance(event, yaml.CollectionStartEvent):
            path.append(0 if isinstance(event, yaml.SequenceStartEvent) else None)
            continue
        if isinstance(event, yaml.CollectionEndEvent):
            path.pop()
        elif not path or not isinstance(event, yaml.NodeEvent):
            continue
        elif path[-1] is None:
            path[-1] = getattr(event, "value", "")
            continue
        elif isinstance(event, yaml.ScalarEvent):
            yield path, event.value
        if path:
            path[-1] = path[-1] + 1 if isinstance(path[-1], int) else None
