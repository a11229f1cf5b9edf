"""Who was late, and what that costs them under the assignment's rule."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from grader.classroom.people.students import Directory, Student
from grader.course.assignment import Arrangement, Assignment
from grader.errors import UserError
from grader.text import counted

MOST_NAMED = 5


@dataclass
class Lateness:
    """How late one student's work was, and what that costs."""

    late: bool = False
    share: float | None = 0.0  # of the score, to take off; None if it can't be known
    line: str = ""  # for the student
    advice: str = ""  # for the instructor
    doubt: str = ""  # why the share can't be known


class Deadlines:
    """An assignment's due time and late rule, with each student's extension, waiver or excusal."""

    def __init__(self, assignment: Assignment, students: Iterable[Student], everyone_is_listed: bool) -> None:
        """A name that fits nobody is an error, unless it could be that of a student who has yet to hand in."""
        self._assignment = assignment
        self._arranged: dict[str, list[Arrangement]] = defaultdict(list)
        self.notices: list[str] = []
        directory = Directory(students)
        for arrangement in assignment.arrangements:
            try:
                self._add(directory.one(arrangement.student), arrangement)
            except LookupError as fault:
                if everyone_is_listed or directory.named(arrangement.student):
                    raise UserError(f"{arrangement.where}: {fault}") from None
                self.notices.append(f"{arrangement.where} was not applied: {fault}")

    def excused(self, student: Student) -> bool:
        return any(arrangement.excused for arrangement in self._of(student))

    def submitted(self, student: Student) -> str:
        """When the work came in, as the instructor says or else as the download does, in ISO 8601."""
        said = next((one.handed_in for one in self._of(student) if one.handed_in), None)
        return said.isoformat() if said else student.submitted

    def unknown(self, senders: Iterable[Student]) -> list[str]:
        """A notice, if there is work of which nothing says whether it was late. Canvas marks what is."""
        untimed = (one for one in senders if not (self._time(one) or one.late or one.awaits_time))
        ids = [one.id for one in untimed if not one.account.startswith("canvas:")]
        if not (ids and self._assignment.late):
            return []
        who = ", ".join(ids) if len(ids) <= MOST_NAMED else counted(len(ids), "student")
        return [
            f"No time of hand-in is known for {who}, so they count as on time. List any who were late under "
            "[handed_in] in the assignment file or, for Moodle, give its worksheet to --gradebook."
        ]

    def lateness(self, student: Student) -> Lateness:
        rule, arrangements = self._assignment.late, self._of(student)
        extension = next((one.due for one in arrangements if one.due), None)
        due, time = extension or self._assignment.due, self._time(student)
        # In whole minutes, as the systems show them: 23:59:30 is on time for 23:59.
        by = timedelta(minutes=time.timestamp() // 60 - due.timestamp() // 60) if time and due else None
        is_waived = any(one.waived for one in arrangements)
        name = student.works_with or student.id
        how = f'add a line such as "{name}" = "1 day" under [handed_in] in the assignment file'
        if rule and student.awaits_time and not (time or is_waived):
            advice = f"Export the worksheet again and give it, unedited, to --gradebook; or {how}."
            return Lateness(
                student.late, None, advice=advice, doubt="The worksheet doesn't say when this work came in."
            )
        if not (student.late if by is None else by > timedelta()):
            return Lateness()
        if rule is None:
            return Lateness(late=True)
        if is_waived:
            return Lateness(True, line="Late, with the penalty waived")
        if by is not None:
            if not (days := rule.days(by)):
                return Lateness(True, line="Late, within the grace period")
            return Lateness(True, rule.share(days), f"{counted(days, 'day')} late: {_percent(rule.share(days))} off")
        if extension:
            return Lateness(advice=f"Taken to be within their extension, as the download gives no time. If not, {how}.")
        if rule.share(1) == rule.cap and not rule.grace:  # any lateness costs the same
            return Lateness(True, rule.cap, f"Late: {_percent(rule.cap)} off")
        doubt = "It was late, and the download doesn't say how late."
        return Lateness(True, None, "Late", f"To set the penalty, {how}.", doubt)

    def _time(self, student: Student) -> datetime | None:
        with suppress(ValueError):
            time = datetime.fromisoformat(self.submitted(student))
            return time if time.tzinfo else time.replace(tzinfo=self._assignment.timezone)
        return None

    def _add(self, student: Student, new: Arrangement) -> None:
        for old in self._arranged[student.id]:
            if (old.due and new.due) or (old.handed_in and new.handed_in):
                raise UserError(f"{new.where}: {student.id} has another time already, under the name {old.student}.")
        self._arranged[student.id].append(new)

    def _of(self, student: Student) -> list[Arrangement]:
        """The student's own arrangements, and then their group's. Only a student can be excused."""
        shared = [one for one in self._arranged.get(student.works_with, []) if not one.excused]
        return [*self._arranged.get(student.id, []), *shared]


def _percent(share: float) -> str:
    return f"{100 * share:.4g}%"
