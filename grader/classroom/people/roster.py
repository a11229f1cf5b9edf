"""The class list, and who on it handed in what."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.classroom.people.students import (
    Student,
    handle,
    logins,
    shared_prefix,
    spellings,
    squashed,
    without_prefix,
    words,
)
from grader.classroom.tables import Table, heading, read_table
from grader.errors import UserError
from grader.text import one_line

COLUMNS = {
    "name": r"(student|full|display|sortable)?name|student",
    "first": r"(student)?(first|given|fore)names?|first",
    "last": r"(student)?(last|family|sur)names?|last",
    "handles": r"(student|user|sis|sisuser|sislogin|login|net|canvas|canvasuser|s|u)?id(number)?|student(number|no)"
    r"|(roster)?identifier|(github)?(username|login)|github|(student)?e?mail(address)?",
    "group": r"(group|team)(name)?",
}
# The columns that may hold the ID by which the institution knows a student, the likeliest first.
NUMBERS = (r"student(id|idnumber|number|no)|idnumber|sis(user)?id|[su]id", r"id", r"(roster)?identifier")


@dataclass
class Person:
    """One row of a roster or a gradebook."""

    name: str
    handles: list[str] = field(default_factory=list)
    account: str = ""  # known where the list is an LMS's own gradebook
    group: str = ""
    number: str = ""
    email: str = ""
    alias: str = ""  # Moodle's "Participant 12", which names the folder under blind marking


def is_heading(text: str) -> bool:
    return any(re.fullmatch(pattern, text) for pattern in COLUMNS.values())


def read_roster(path: Path) -> list[Person]:
    table = read_table(path, is_heading)
    if not table.header and any(sum(bool(cell.strip()) for cell in row) > 2 for row in table.rows.values()):
        raise UserError(f"{path} needs a header with a column called Name, ID, Username or Email.")
    listed = {repr(person): person for person in people(table).values()}  # a row pasted twice is one person
    if not listed:
        raise UserError(f"{path} lists no students.")
    return list(listed.values())


def people(table: Table) -> dict[int, Person]:
    """The person on each row. With no header, a row is a name or a login."""
    columns = table.columns(COLUMNS)
    numbers = [at for positions in table.columns({text: text for text in NUMBERS}).values() for at in positions]
    headings = [heading(cell) for cell in table.header]
    if "githubusername" in headings and "identifier" in headings:
        # In GitHub Classroom's roster, the instructor chose `identifier`, and `name` is whatever a profile says.
        columns["name"] = [headings.index("identifier"), *columns["name"]]
    found = {}
    for number, row in table.rows.items():
        cells = [" ".join(one_line(cell).split()) for cell in row]
        of = {meaning: [cells[at] for at in positions if cells[at]] for meaning, positions in columns.items()}
        if not table.header:
            of["handles"] = [cell for cell in cells if cell]
            of["name"] = [" ".join(of["handles"])]
        parts = of["first"][:1] + of["last"][:1]
        name = " ".join(parts if len(parts) == 2 else of["name"][:1] + parts)
        if (name or of["handles"]) and row != table.header and name not in ("Points Possible", "Student, Test"):
            found[number] = Person(
                name or of["handles"][0],
                of["handles"],
                group="".join(of["group"][:1]),
                number=next((cells[at] for at in numbers if cells[at]), ""),
                email=next((cell for cell in cells if re.fullmatch(r"[^@\s]+@[^@\s]+", cell)), ""),
            )
    return found


def match(
    listed: Sequence[Person], students: Collection[Student], could_be: Callable[[Student, Person], bool] | None = None
) -> tuple[dict[str, int], list[str]]:
    """Pair students with places in the list, by the surest evidence first. Where two could be meant, don't guess.

    Return each matched student's place, and a sentence on each doubt. `could_be` rules pairs out.
    """
    could_be = could_be or _could_be
    # GitHub Classroom calls repositories "assignment-login".
    prefix = shared_prefix([student.id for student in students], "-_")
    evidence: list[tuple[Callable[[Student], Iterable[str]], Callable[[Person], Iterable[str]]]] = [
        (lambda s: [s.account], lambda p: [p.account]),
        (lambda s: map(handle, [s.id, *s.handles]), lambda p: map(handle, p.handles)),
        (lambda s: logins([s.id, *s.handles]), lambda p: logins(p.handles)),
        (lambda s: [squashed(s.name)], lambda p: spellings(p.name)),
        (lambda s: logins([s.id.removeprefix(prefix)]), lambda p: logins(p.handles)),
        (lambda s: logins(without_prefix(s.id, prefix)), lambda p: logins(p.handles)),
    ]
    places: dict[str, int] = {}
    doubts: dict[str, str] = {}
    for of_student, of_person in evidence:
        index = defaultdict(set)
        for place in set(range(len(listed))) - set(places.values()):
            for key in filter(None, of_person(listed[place])):
                index[key].add(place)
        claims = defaultdict(list)
        for student in (student for student in students if student.id not in places):
            fitting = {at for key in of_student(student) for at in index[key] if could_be(student, listed[at])}
            for place in fitting:
                claims[place].append((student, len(fitting)))
        for place, claimants in sorted(claims.items()):
            if len(claimants) == 1 and claimants[0][1] == 1:
                places[claimants[0][0].id] = place
            else:
                doubts |= {student.id: listed[place].name for student, _ in claimants}
    unsure = sorted((id, name) for id, name in doubts.items() if id not in places)
    return places, [f"{id} may be {name}, but more than one student has that name or ID." for id, name in unsure]


def _could_be(student: Student, person: Person) -> bool:
    system = student.account.partition(":")[0]
    if not system or not person.account.startswith(f"{system}:"):
        return True
    # Moodle names a group's folder by the group's number, which may also be some participant's.
    shared = set(words(student.name)).intersection(words(f"{person.name} {person.alias}"))
    return student.account == person.account and (system != "moodle" or not all(map(str.isdigit, shared)))
