"""Which score counts, where an answer has several.

From the weakest to the strongest: the judge's; a row for its diagnosis; a mark from the desk; the student's own row. A
row for everyone raises any of the first three, and lowers none. Between two rows of one kind, the later counts.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from grader.classroom.marking.overrides import TOTAL, Override
from grader.classroom.marking.questions import DeskQuestion
from grader.classroom.people.students import Directory, Student, handle, suggestion
from grader.judging.results import ItemResult
from grader.reports.ruling import Ruling
from grader.text import counted

_CLASS = ""


class OverrideRules:
    """The rows of every file of overrides, matched to students and items."""

    def __init__(
        self, rows: list[Override], students: list[Student], questions: Sequence[DeskQuestion], total: float
    ) -> None:
        self._rows = rows
        self._faults: dict[Override, str] = {}
        self._exceeded: dict[Override, set[str]] = defaultdict(set)  # who has more than a row for everyone gives
        self._by_student: dict[str, list[tuple[Override, str]]] = defaultdict(list)
        self._groups = {student.id: student.works_with for student in students if student.works_with}
        directory = Directory(students)
        for row in rows:
            try:
                student = directory.one(row.student).id if row.student else _CLASS
                self._by_student[student].append((row, _item_named(row, questions, total)))
            except LookupError as fault:
                self._faults[row] = fault.args[0]

    def ruling(self, student: str, item: ItemResult, at_desk: Ruling | None) -> Ruling | None:
        """Return the score and comments that count for an item, given what the desk's marks come to."""
        rows = self._fitting(student, item)
        if not rows:
            return at_desk
        ruling, chosen = at_desk or Ruling(None), self.final_row(student, item)
        if chosen and not _still_counts(chosen, ruling.score, item.max_score):
            chosen = None
        scoring = [row for row in rows if row.amount is not None]
        if chosen is None:
            if ruling.score is None:
                chosen = _last(row for row in scoring if row.diagnosis and not row.student)
            earned = chosen.score(item.max_score) if chosen else item.score if ruling.score is None else ruling.score
            floor = _last(row for row in scoring if not (row.student or row.diagnosis))
            if floor and earned is not None:
                if floor.score(item.max_score) >= earned:
                    chosen = floor
                else:
                    self._exceeded[floor].add(student)
        if chosen:
            ruling = Ruling(chosen.score(item.max_score), ruling.comment)
        comments = [ruling.comment, *(row.comment for row in rows if row is chosen or row.amount is None)]
        ruling = replace(ruling, comment=_together(comments))
        return ruling if ruling.comment or ruling.score is not None else None

    def final_row(self, student: str, item: ItemResult) -> Override | None:
        """Return the row that gives an item its score whatever the desk's marks are, if there is one."""
        rows = [row for row in self._fitting(student, item) if row.amount is not None]
        own = _last(row for row in rows if row.student)
        if own and _still_counts(own, item.score, item.max_score):
            return own
        floor = _last(row for row in rows if not (row.student or row.diagnosis))
        return floor if floor and floor.score(item.max_score) >= item.max_score else None

    def total(self, student: str, earned: float | None, maximum: float) -> Ruling | None:
        """Return the instructor's score or comment for the whole grade, if there is one."""
        rows = [row for row, name in self._rows_for(student) if name == TOTAL]
        for row in rows:
            row.applied.add(TOTAL)
        chosen = _last(row for row in rows if row.amount is not None)
        if chosen and not _still_counts(chosen, earned, maximum):
            chosen = None
        comment = _together(row.comment for row in rows if row is chosen or row.amount is None)
        return Ruling(chosen.score(maximum) if chosen else None, comment) if chosen or comment else None

    def problems(self) -> list[str]:
        """Call this once every student has been through `ruling` and `total`."""
        found = []
        for row in self._rows:
            if row in self._faults:
                found.append(f"{row.where} was not applied: {self._faults[row]}")
            elif not row.applied:
                lacking = f"no diagnosis contains {row.diagnosis!r}" if row.diagnosis else "that work was not judged"
                found.append(f"{row.where} matches nothing: {lacking}.")
            elif row.diagnosis and len(row.applied) > 1:
                found.append(f"{row.where} was applied to {len(row.applied)} different diagnoses. Is that meant?")
            elif row in self._exceeded:
                better = counted(len(self._exceeded[row]), "student")
                found.append(f"{row.where} lowers no score: it passed over {better} who had more.")
            elif row.stale:
                outcome = "" if row.amount is None else ", who gets the higher of its score and the new one"
                found.append(
                    f"{row.where} predates a resubmission by {row.student}{outcome}. "
                    "Edit its comment to confirm it, or delete it."
                )
        return found

    def _rows_for(self, student: str) -> list[tuple[Override, str]]:
        """Return the rows for the class, then those for the student's group, and then their own."""
        holders = [_CLASS, self._groups[student], student] if student in self._groups else [_CLASS, student]
        return [row for holder in holders for row in self._by_student.get(holder, [])]

    def _fitting(self, student: str, item: ItemResult) -> list[Override]:
        fitting = []
        for row, name in self._rows_for(student):
            if name in ("", item.name) and handle(row.diagnosis) in handle(item.diagnosis or ""):
                if row.score(item.max_score) > item.max_score:
                    self._faults[row] = f"{item.name} is worth only {item.max_score:g} points."
                else:
                    row.applied.add(item.diagnosis or "")
                    fitting.append(row)
        return fitting


def _item_named(row: Override, questions: Sequence[DeskQuestion], total: float) -> str:
    """Return the name of the item or explanation that a row is for: `TOTAL` for the grade, and nothing for any item."""
    if not row.item:
        return ""
    asked = handle(row.item).replace("/", ".")
    if asked == TOTAL and not row.diagnosis:
        if not row.student and row.amount is not None:
            raise LookupError("everyone can be given an item, or a comment, but not a total.")
        name, worth = TOTAL, total
    else:
        meant = [one for one in questions if asked in _spellings(one)]
        if len(meant) > 1:
            raise LookupError(f"{row.item} could be {' or '.join(f'{one.exercise}.{one.name}' for one in meant)}.")
        if not meant:
            hint = suggestion(row.item, [TOTAL, *(one.name for one in questions)])
            raise LookupError(f"no item being graded matches {row.item}.{hint}")
        name, worth = meant[0].name, meant[0].worth
    if row.score(worth) > worth:
        raise LookupError(f"{row.item} is worth only {worth:g} points.")
    return name


def _spellings(question: DeskQuestion) -> list[str]:
    """An exercise's ID stands for its item where it has only one that carries points."""
    spellings = [question.name, f"{question.exercise}.{question.name}"]
    if question.worth or question.kind != "explanation":
        spellings.append(question.exercise)
    return [spelling.casefold() for spelling in spellings]


def _still_counts(row: Override, earned: float | None, maximum: float) -> bool:
    """A row that was written for an earlier hand-in gives way if the new one earns more."""
    return not (row.stale and earned is not None and earned > row.score(maximum))


def _last(rows: Iterable[Override]) -> Override | None:
    return next(reversed(list(rows)), None)


def _together(comments: Iterable[str]) -> str:
    return "\n\n".join(dict.fromkeys(filter(None, comments)))
