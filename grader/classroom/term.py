"""Join the folders of several assignments into one gradebook for the term."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.classroom.folder import ClassFolder, require_earlier_run
from grader.classroom.people.roster import Person, match
from grader.classroom.people.students import Student, handle, shared_prefix
from grader.classroom.tables import as_text, heading, number, read_table
from grader.errors import UserError
from grader.reports.html import points

NEEDED = ("student", "name", "score", "maxscore", "extracredit", "status")  # of the columns in grades.csv


@dataclass(frozen=True)
class Component:
    """One assignment's part in the term's grade."""

    folder: Path
    weight: float = 1.0
    may_be_dropped: bool = True


@dataclass
class AssignmentGrade:
    """One student's grade for one assignment."""

    status: str
    share: float | None  # of full marks, after any penalty; None if the work is excused or has no grade yet


@dataclass
class TermStudent:
    """One student, joined across the term's folders."""

    id: str
    person: Person
    grades: dict[Component, AssignmentGrade] = field(default_factory=dict)
    may_be: list[str] = field(default_factory=list)  # the IDs of other rows that could be this same student


@dataclass
class TermGrade:
    """One student's grade for the term, as a share of full marks."""

    share: float | None
    dropped: list[Component] = field(default_factory=list)
    reasons: list[str] = field(default_factory=list)  # why it is blank


class Term:
    """The students of several assignments, with each one's grades."""

    def __init__(self, components: Sequence[Component], drop_lowest: int, roster: Sequence[Person] = ()) -> None:
        self._components, self._drop_lowest = components, drop_lowest
        self.students = [TermStudent(person.number or person.name, person) for person in roster]
        self.titles: dict[Component, str] = {}
        for component in components:
            self._add(component)
        self.students.sort(key=lambda student: student.id)

    def grade(self, student: TermStudent) -> TermGrade:
        """The weighted mean of the shares. Work that was not handed in counts as 0, and excused work is left out."""
        grades = {one: student.grades.get(one, AssignmentGrade("missing", 0.0)) for one in self._components}
        counted = {one: grade for one, grade in grades.items() if grade.status != "excused" and one.weight}
        shares = {one: grade.share for one, grade in counted.items() if grade.share is not None}
        reasons = [f"{self.titles[one]} needs a grade." for one in counted if one not in shares]
        if student.may_be:
            others = " or ".join(student.may_be)
            reasons.append(f"May be the same student as {others}. Grade each folder with a roster or a gradebook.")
        if reasons or not shares:
            return TermGrade(None, reasons=reasons or ["Excused from everything."])
        lowest = sorted((one for one in shares if one.may_be_dropped), key=lambda one: (shares[one], -one.weight))
        dropped = lowest[: min(self._drop_lowest, len(shares) - 1)]
        kept = [one for one in shares if one not in dropped]
        return TermGrade(sum(one.weight * shares[one] for one in kept) / sum(one.weight for one in kept), dropped)

    def unlisted(self, student: TermStudent) -> list[str]:
        """The titles of the assignments whose folders don't know this student."""
        return [self.titles[one] for one in self._components if one not in student.grades]

    def table(self) -> list[list[str]]:
        """One row a student, with every grade as a percentage."""
        titles = [as_text(self.titles[one]) for one in self._components]
        rows = [["student", "name", "roster_id", "email", "percent", *titles, "dropped", "notes"]]
        for student in self.students:
            person, total = student.person, self.grade(student)
            cells = [_cell(student.grades.get(one)) for one in self._components]
            missing = [self.titles[one] for one, grade in student.grades.items() if grade.status == "missing"]
            notes = [*total.reasons, *(f"Handed in nothing for {title}." for title in missing)]
            notes += [f"Not listed in {title}." for title in self.unlisted(student)]
            rows.append(
                [
                    *map(as_text, (student.id, person.name, person.number, person.email)),
                    _percent(total.share),
                    *cells,
                    as_text("; ".join(self.titles[one] for one in total.dropped)),
                    as_text(" ".join(notes)),
                ]
            )
        return rows

    def _add(self, component: Component) -> None:
        require_earlier_run(component.folder)
        store = ClassFolder(component.folder)
        title = store.memory.title if "assignment" in store.memory.inputs else component.folder.resolve().name
        self.titles[component] = f"{title} ({component.folder})" if title in self.titles.values() else title
        graded = _read_grades(store)
        known = list(self.students)
        places, doubts = match([student.person for student in known], [student for student, _ in graded], _may_be_one)
        unmatched = [known[at] for at in set(range(len(known))) - set(places.values())]
        for student, grade in graded:
            if student.id in places:
                found = known[places[student.id]]
                found.id = found.id if found.grades else student.id
            else:
                found = TermStudent(student.id, Person(student.name))
                self.students.append(found)
                if doubts:
                    self._doubt(found, student, unmatched)
            found.grades[component] = grade
            person = found.person
            person.handles = list(dict.fromkeys([*person.handles, student.id, *student.handles]))
            person.account, person.number = person.account or student.account, person.number or student.number
            person.email = person.email or student.email

    def _doubt(self, new: TermStudent, student: Student, unmatched: list[TermStudent]) -> None:
        """Hold the grades of a new student and of any unmatched earlier one who could be the same person."""
        for other in unmatched:
            if match([other.person], [student], _may_be_one)[0]:
                new.may_be.append(other.id)
                other.may_be.append(new.id)


def _read_grades(store: ClassFolder) -> list[tuple[Student, AssignmentGrade]]:
    path = store.out / "grades.csv"
    table = read_table(path, lambda text: text in NEEDED)
    headings = [heading(cell) for cell in table.header]
    if not set(NEEDED) <= set(headings):
        raise UserError(f"{path} has lost some of its columns. To write it again: bayeslings grade --out {store.out}")
    if any(record.student.anonymous for record in store.records.values()):
        raise UserError(f"{store.out} holds anonymous work. Post its grades, and grade a new download into it first.")
    prefix, graded = shared_prefix(list(store.records), "-"), []
    for line, cells in table.rows.items():
        # The first of two columns with one heading is ours: the later ones are named by the course.
        row = {name: cell.removeprefix("'") for name, cell in reversed(list(zip(headings, cells, strict=False)))}
        score, most = number(row["score"]), number(row["maxscore"])
        if not most or (row["score"] and score is None):
            raise UserError(f"{path}, row {line}: {row['score']!r} out of {row['maxscore']!r} is not a grade.")
        extra = (number(row["extracredit"]) or 0) if store.memory.extra_credit else 0
        score = 0.0 if score is None and row["status"] == "missing" else score
        share = None if score is None else (score + extra) / most
        student = Student(
            id=row["student"], name=row["name"], number=row.get("rosterid", ""), email=row.get("email", "")
        )
        student.handles = [text for text in (student.number, student.email) if text]
        if record := store.records.get(student.id):
            student.handles += record.student.handles
            if not record.student.account:  # a repository's name starts with the assignment's
                student.handles.append(student.id.removeprefix(prefix))
            elif not record.student.account.startswith("moodle:"):  # Moodle numbers each assignment's people afresh
                student.account = record.student.account
        graded.append((student, AssignmentGrade(row["status"], share)))
    return graded


def _may_be_one(student: Student, person: Person) -> bool:
    """Namesakes are told apart by the roster's IDs and addresses, unless one of those is the same."""
    pairs = [(student.number, person.number), (student.email, person.email)]
    alike = [handle(one) == handle(other) for one, other in pairs if one and other]
    if student.account.partition(":")[0] == person.account.partition(":")[0] != "":
        alike.append(student.account == person.account)
    return any(alike) or not alike


def _cell(grade: AssignmentGrade | None) -> str:
    if grade is None:
        return "0"
    return "EX" if grade.status == "excused" else _percent(grade.share)


def _percent(share: float | None) -> str:
    return "" if share is None else points(100 * share)
