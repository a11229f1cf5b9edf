"""Everything that the instructor takes away: results, feedback pages, the gradebooks and the index."""

from dataclasses import dataclass

import msgspec

from grader.classroom.folder import ClassFolder, SavedVerdicts, save
from grader.classroom.lms.gradebooks import Gradebook
from grader.classroom.marking.overrides import Overrides
from grader.classroom.people.enrolment import Enrolment
from grader.classroom.publishing.changes import ScoreChanges
from grader.classroom.publishing.standings import Standings
from grader.classroom.tables import as_text, csv_bytes
from grader.judging.results import Result
from grader.reports.feedback import feedback_page
from grader.reports.html import points
from grader.reports.overview import Overview, Standing


@dataclass
class Published:
    overview: Overview
    changes: list[str] | None  # None on a first run
    gradebook: Gradebook | None


class Publisher:
    """Writes each student's files as their marks arrive, and keeps only what the class-wide files need."""

    def __init__(
        self, store: ClassFolder, title: str, blank: Result, enrolment: Enrolment, overrides: Overrides, release: bool
    ) -> None:
        self._store, self._blank, self._enrolment, self._overrides = store, blank, enrolment, overrides
        self._release, self._standings = release, Standings(store, blank, overrides)
        self._overview = Overview(title, blank, release)
        self._changes = ScoreChanges(store.state / "published.json")
        self._rows: dict[str, list[str]] = {}
        for folder in ("results", "feedback"):
            (store.out / folder).mkdir(exist_ok=True)

    def publish(self, student: str, marks: SavedVerdicts) -> None:
        record = self._store.records.get(student)
        standing = self._standings.of(self._enrolment.students[student], marks)
        if student in self._enrolment.excused:
            standing.status, standing.grade, standing.concerns = "excused", None, []
        if record or standing.grade is not None:
            standing.page = f"feedback/{student}.html"
            save(self._store.out / "results" / f"{student}.json", self._json(standing))
            page = feedback_page(self._overview.title, standing, self._blank.max_score, self._release)
            save(self._store.out / standing.page, page.encode())
        self._rows[student] = self._row(standing)
        self._changes.add(standing)
        self._overview.add(standing)

    def finish(self, notices: list[str], gradebook: Gradebook | None, extra_credit: bool) -> Published:
        out, overview = self._store.out, self._overview
        for student in self._enrolment.students.keys() - self._rows.keys():
            self.publish(student, self._store.marks(student))
        for student in self._changes.before.keys() | self._rows.keys():
            if student not in overview.standings or not overview.standings[student].page:
                (out / "results" / f"{student}.json").unlink(missing_ok=True)
                (out / "feedback" / f"{student}.html").unlink(missing_ok=True)
        overview.notices = [*notices, *self._enrolment.notices, *self._overrides.problems()]
        overview.strays = sorted({path for paths in self._store.memory.strays.values() for path in paths})
        rows = [self._header(), *(self._rows[student] for student in sorted(self._rows))]
        # Excel takes a file without the mark for the local code page, but plain ASCII is better off without it.
        save(out / "grades.csv", csv_bytes(rows, bom=not all(cell.isascii() for row in rows for cell in row)))
        if gradebook:
            save(out / "upload.csv", gradebook.upload(self._shares(extra_credit)))
        save(out / "index.html", overview.page().encode())
        return Published(overview, self._changes.finish(), gradebook)

    def _shares(self, extra_credit: bool) -> dict[int, float]:
        return {
            row: (standing.grade + standing.extra_credit * extra_credit) / self._blank.max_score
            for student, row in self._enrolment.rows.items()
            if (standing := self._overview.standings[student]).grade is not None and self._blank.max_score
        }

    def _json(self, standing: Standing) -> bytes:
        about = {
            "student": standing.id,
            "name": standing.name,
            "status": standing.status,
            "grade": standing.grade,
            "late": standing.late,
            "needs_a_look": standing.concerns,
            "comment": standing.comment,
        }
        result = msgspec.structs.asdict(standing.result or self._blank)
        if standing.result is None:
            result |= {"score": standing.grade, "units": {}, "exercises": []}
        return msgspec.json.format(msgspec.json.encode(about | result), indent=1)

    def _header(self) -> list[str]:
        parts = [*(f"{unit} total" for unit in self._blank.units), *(exercise.id for exercise in self._blank.exercises)]
        return ["student", "name", "score", "max_score", "extra_credit", "status", "late", "submitted", "notes", *parts]

    def _row(self, standing: Standing) -> list[str]:
        result = standing.result if standing.grade is not None else None
        parts = [*result.units.values(), *result.exercises] if result else []
        return [
            *map(as_text, (standing.id, standing.name)),
            *map(points, (standing.grade, self._blank.max_score, result.extra_credit if result else None)),
            standing.status,
            "late" if standing.late else "",
            *map(as_text, (standing.submitted, " ".join([*standing.concerns, standing.comment]).strip())),
            *([points(part.score) for part in parts] or [""] * (len(self._blank.units) + len(self._blank.exercises))),
        ]
