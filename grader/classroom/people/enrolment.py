"""Everyone in the class: those who handed in, joined with the roster and the gradebook."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import chain, count

from msgspec.structs import replace

from grader.classroom.lms.gradebooks import Gradebook
from grader.classroom.people.groups import filed_under_other_names, group_hand_ins
from grader.classroom.people.roster import Person, match
from grader.classroom.people.students import Student, attempt_order, file_name, shared_prefix, slug, squashed

ANONYMOUS = (
    "This is anonymous work, which can't be uploaded: its file names say nothing of who wrote it, and Canvas refuses "
    "to import its grades until they are posted. Type the grades into SpeedGrader, or post them and grade a new "
    "download here."
)
UNNAMED_GROUPS = (
    "This looks like group work, as the files are not named for students. To give each member the group's grade, "
    "name the groups: give --roster a CSV file with the columns Name (or ID) and Group."
)


class Enrolment:
    """Joins hand-ins with the class lists, so that each student appears once, whether or not they handed in."""

    def __init__(
        self,
        handed_in: Iterable[Student],
        roster: Sequence[Person],
        gradebook: Gradebook | None,
        earlier_ids: Container[str] = (),
    ) -> None:
        """A student who handed in nothing keeps the ID that they have in `earlier_ids`."""
        self.students = {student.id: replace(student) for student in handed_in}
        self.groups: dict[str, Student] = {}  # hand-ins that are no one student's
        self.rows: dict[str, int] = {}  # in the gradebook
        self.excused: set[str] = set()
        self.unsure: dict[str, str] = {}  # why a student with no hand-in may have handed in all the same
        self.notices: list[str] = []
        self.anonymous = any(student.anonymous for student in self.students.values())
        self._senders, self._earlier_ids = set(self.students), earlier_ids
        booked = list(gradebook.people.values()) if gradebook else []
        for id, group in group_hand_ins(self.students.values(), [*booked, *roster]).items():
            self.groups[id] = replace(self.students.pop(id), name=group, group=group, handles=[])
        looks_like_groups = bool(filed_under_other_names(self.students.values(), booked))
        # Each list lends names and logins that the other can then match on: a repository reaches Canvas by the roster.
        matched = {id for listed in (booked, roster) for id in self._match(listed)[0]}
        looks_like_groups |= bool(booked or roster) and len(self.students) > 1 and not matched and not self.groups
        if gradebook:
            self._join_gradebook(gradebook)
        if roster:
            self._join(roster, "roster")
        if self.anonymous:
            self.notices += [ANONYMOUS] if booked or roster else []
        else:
            self._share_work(looks_like_groups)
        if gradebook and gradebook.has_times():
            self._discard_old_times()

    def everyone(self) -> list[Student]:
        """Whatever an instructor may name: the students, and the groups that handed in."""
        return [*self.students.values(), *self.groups.values()]

    def _match(self, listed: Sequence[Person]) -> tuple[dict[str, int], list[str]]:
        places, doubts = match(listed, self.students.values()) if listed else ({}, [])
        for id, place in places.items():
            _describe(self.students[id], listed[place])
        return places, doubts

    def _join_gradebook(self, gradebook: Gradebook) -> None:
        rows = list(gradebook.people)
        self.rows = {id: rows[place] for id, place in self._join(list(gradebook.people.values()), "gradebook").items()}
        self.excused = {id for id, row in self.rows.items() if gradebook.excused(row)}
        for id, row in self.rows.items():
            student = self.students[id]
            student.late |= gradebook.late(row)
            student.submitted = student.submitted or gradebook.submitted(row)

    def _discard_old_times(self) -> None:
        """A gradebook that was exported before some work came in has no time for it, or that of the work before."""
        senders = {sender.id: sender for sender in self.everyone() if sender.id in self._senders}
        for student in self.everyone():
            sender = senders.get(student.works_with or student.id)
            if sender and student.submitted <= sender.replaced_at:
                student.submitted, student.awaits_time = "", True

    def _join(self, listed: Sequence[Person], what: str) -> dict[str, int]:
        """Return each student's place in the list, after adding those on it who handed in nothing."""
        places, doubts = self._match(listed)
        self.notices += doubts
        if self.anonymous:
            return places
        if unlisted := sorted(self._senders - self.groups.keys() - places.keys()):
            self.notices.append(f"Handed in, but not matched in the {what}: {', '.join(unlisted)}.")
        prefix = shared_prefix(list(self._senders), "-_")
        usual = _usual_naming({id: listed[place] for id, place in places.items() if id in self._senders}, prefix)
        for place in sorted(set(range(len(listed))) - set(places.values())):
            person = listed[place]
            names = _namings(person, prefix)
            earlier = (id for id in names.values() if id in self._earlier_ids)
            first = next(names[way] for way in (usual, "canvas", "moodle", "plain") if way in names)
            ids = chain(earlier, [first], (f"{first}~{n}" for n in count(2)))
            id = next(id for id in ids if id not in self.students and id not in self._senders)
            self.students[id] = _describe(Student(id=id, name=person.name, account=person.account), person)
            places[id] = place
        return places

    def _share_work(self, looks_like_groups: bool) -> None:
        """Give the students who handed in nothing their group's work, where it is known to be the group's."""
        in_order = sorted(self.groups.values(), key=lambda group: attempt_order(group.attempt))
        latest = {squashed(group.group): group for group in in_order}
        self.groups = {group.id: group for group in latest.values()}
        teammates = {squashed(student.group): id for id, student in self.students.items() if id in self._senders}
        for student in (student for student in self.students.values() if student.id not in self._senders):
            name = squashed(student.group)
            if group := latest.get(name):
                student.works_with = group.id
                group.submitted = max(group.submitted, student.submitted)  # Moodle's worksheet gives it by member
                student.submitted, student.late = group.submitted, student.late or group.late
            elif name and name in teammates:
                self.unsure[student.id] = f"Handed in nothing, but is in a group with {teammates[name]}, who did."
            elif looks_like_groups:
                self.unsure[student.id] = "May be in a group that handed in."
        if looks_like_groups:
            self.notices.append(UNNAMED_GROUPS)


def _describe(student: Student, person: Person) -> Student:
    student.name, student.handles = person.name, list(dict.fromkeys(student.handles + person.handles))
    student.number, student.email = person.number or student.number, person.email or student.email
    student.group = person.group or student.group
    return student


def _namings(person: Person, prefix: str) -> dict[str, str]:
    """The IDs that different kinds of download would give this person."""
    run_together = re.sub(r"\W", "", person.name.lower())
    names = {}
    if person.account.startswith("canvas:"):
        names["canvas"] = slug(run_together, person.account.partition(":")[2])
    if person.account.startswith("moodle:"):
        names["moodle"] = slug(person.name, person.account.partition(":")[2])
    for at, known in enumerate(person.handles):
        login = known.partition("@")[0]
        names[f"handle {at}"] = file_name(known)
        names[f"login {at}"] = file_name(login)
        names[f"prefix and login {at}"] = file_name(prefix + login)
        names[f"name and handle {at}"] = slug(run_together, known)
    names["name"] = file_name(person.name)
    names["name in lower case"] = slug(person.name.lower())
    names["plain"] = slug(person.name, *(known for known in person.handles[:1] if known != person.name))
    return names


def _usual_naming(senders: Mapping[str, Person], prefix: str) -> str:
    """How this download names most people. One who is not in it is named alike, so their ID is as in other weeks."""
    votes = Counter(
        way for id, person in senders.items() for way, name in _namings(person, prefix).items() if name == id
    )
    return next((way for way, total in votes.most_common(1) if 2 * total > len(senders)), "")
