"""Everyone in the class: those who handed in, joined with the roster and the gradebook."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import count

from msgspec.structs import replace

from grader.classroom.lms.gradebooks import Gradebook
from grader.classroom.people.roster import Person, match
from grader.classroom.people.students import Student, slug, words


class Enrolment:
    def __init__(
        self, handed_in: Iterable[Student], roster: Sequence[Person], gradebook: Gradebook | None, due: str
    ) -> None:
        self.students = {student.id: replace(student, late=_late(student, due)) for student in handed_in}
        self.rows: dict[str, int] = {}  # in the gradebook
        self.excused: set[str] = set()
        self.notices: list[str] = []
        senders = set(self.students)
        # Each list lends names and logins that the other can then match on: a repository reaches Canvas by the roster.
        for listed in (list(gradebook.people.values()) if gradebook else [], roster):
            self._match(listed)
        if gradebook:
            rows = list(gradebook.people)
            places = self._join(list(gradebook.people.values()), "gradebook", senders)
            self.rows = {id: rows[place] for id, place in places.items()}
            self.excused = {id for id, row in self.rows.items() if gradebook.excused(row)}
            for id, row in self.rows.items():
                self.students[id].late |= row in gradebook.late
        if roster:
            self._join(roster, "roster", senders)

    def _match(self, listed: Sequence[Person]) -> tuple[dict[str, int], list[str]]:
        places, doubts = match(listed, self.students.values()) if listed else ({}, [])
        for id, place in places.items():
            student, person = self.students[id], listed[place]
            student.name, student.handles = person.name, list(dict.fromkeys(student.handles + person.handles))
        return places, doubts

    def _join(self, listed: Sequence[Person], what: str, senders: set[str]) -> dict[str, int]:
        """Return each student's place in the list, after adding those on it who handed in nothing."""
        places, doubts = self._match(listed)
        self.notices += doubts
        if unlisted := sorted(senders - places.keys()):
            self.notices.append(f"Handed in, but not matched in the {what}: {', '.join(unlisted)}.")
        # An LMS files a group's work under one member, or under the group's name.
        workers = {"".join(words(self.students[id].name)): id for id in unlisted}
        workers |= {_group(listed[place]): id for id, place in places.items() if id in senders}
        for place in sorted(set(range(len(listed))) - set(places.values())):
            person = listed[place]
            id = slug(person.name, *person.handles[:1] if person.handles[:1] != [person.name] else [])
            id = next(free for n in count(1) if (free := id if n == 1 else f"{id}~{n}") not in self.students)
            works_with = workers.get(_group(person), "") if person.group else ""
            self.students[id] = Student(
                id=id, name=person.name, account=person.account, handles=person.handles, works_with=works_with
            )
            places[id] = place
        return places


def _group(person: Person) -> str:
    return "".join(words(person.group))


def _late(student: Student, due: str) -> bool:
    """A time with no zone is taken to be this machine's."""
    try:
        return datetime.fromisoformat(student.submitted).timestamp() > datetime.fromisoformat(due).timestamp()
    except ValueError:  # either time is unknown
        return student.late
