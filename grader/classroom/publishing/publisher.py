"""Everything that the instructor takes away: results, feedback pages, the gradebooks and the index."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from grader.classroom.folder import ClassFolder, save
from grader.classroom.lms.gradebooks import Gradebook
from grader.classroom.lms.systems import SYSTEMS
from grader.classroom.marking.plots import saved_plots
from grader.classroom.people.deadlines import Deadlines
from grader.classroom.people.enrolment import Enrolment
from grader.classroom.people.students import Student
from grader.classroom.publishing.changes import ScoreChanges
from grader.classroom.publishing.grade_files import grades_header, grades_row, result_json
from grader.classroom.publishing.release import StudentView
from grader.classroom.publishing.standings import Standings
from grader.classroom.publishing.upload import UploadReport, write_upload
from grader.classroom.settings import ClassSettings
from grader.classroom.tables import spreadsheet_bytes
from grader.course.key import Key
from grader.reports.feedback import feedback_page
from grader.reports.overview import Overview
from grader.reports.standing import Standing
from grader.zips import zipped

ProgressBar = Callable[[Iterable[Student], int, str], Iterable[Student]]


@dataclass
class Published:
    """What a run wrote, for the terminal to report."""

    overview: Overview
    changes: list[str] | None  # None on a first run
    gradebook: Gradebook | None  # the one that upload.csv is for
    left_alone: list[str]  # its cells that upload.csv does not set, though they hold a grade
    feedback_zip: Path | None


class Publisher:
    """Writes one student's files at a time, and keeps only what the class-wide files need."""

    def __init__(
        self,
        store: ClassFolder,
        settings: ClassSettings,
        key: Key,
        enrolment: Enrolment,
        deadlines: Deadlines,
        changes: ScoreChanges,
    ) -> None:
        self._store, self._enrolment, self._changes = store, enrolment, changes
        self._gradebook = settings.gradebook if enrolment.rows or not enrolment.anonymous else None
        self._standings = Standings(store, settings, key, enrolment, deadlines)
        self._blank, self._view = self._standings.blank, StudentView(key, store.memory.released)
        self._overview = Overview(settings.assignment.title, self._blank, store.memory.released)
        self._pages: set[str] = set()

    def publish(self, notices: list[str], progress: ProgressBar) -> Published:
        out, overview, enrolment = self._store.out, self._overview, self._enrolment
        for folder in ("results", "feedback"):
            (out / folder).mkdir(exist_ok=True)
        students = [enrolment.students[id] for id in sorted(enrolment.students)]
        rows = [self._publish_student(student) for student in progress(students, len(students), "Writing")]
        for group in enrolment.groups.values():
            self._write_page(self._standings.of(group), group)
        self._remove_old_files()
        save(out / "grades.csv", spreadsheet_bytes([grades_header(self._blank), *rows]))
        upload = self._write_upload()
        overview.notices = [*notices, *enrolment.notices, *self._standings.problems()]
        overview.notices += upload.notices
        feedback_zip = self._write_feedback_zip()
        overview.strays = sorted({path for paths in self._store.memory.strays.values() for path in paths})
        save(out / "index.html", overview.page().encode())
        return Published(overview, self._changes.lines(), self._gradebook, upload.left_alone, feedback_zip)

    def _publish_student(self, student: Student) -> list[str]:
        """Write a student's own files, and return their row of grades.csv."""
        standing = self._standings.of(student)
        if self._standings.work_of(student) or standing.grade is not None:
            save(self._store.out / "results" / f"{student.id}.json", result_json(standing, self._blank))
            self._write_page(standing, student)
        self._changes.add(standing, self._blank.max_score, self._uploaded(standing))
        self._overview.add(standing)
        return grades_row(standing, self._blank)

    def _write_page(self, standing: Standing, student: Student) -> None:
        standing.page = f"feedback/{student.id}.html"
        record, overview = self._standings.work_of(student), self._overview
        files = self._store.files(record) if record and record.work else {}
        plots = saved_plots(self._store.out, record.student.id) if record and record.work else []
        path = self._store.out / standing.page
        earlier = path.read_bytes().decode(errors="replace") if path.is_file() else ""  # reused if it still holds
        page = feedback_page(
            overview.title, self._view.of(standing), self._blank.max_score, overview.released, files, plots, earlier
        )
        save(path, page.encode())
        self._pages.add(student.id)

    def _remove_old_files(self) -> None:
        out = self._store.out
        for id in self._changes.before.keys() | self._changes.now.keys() | self._store.records.keys():
            if id not in self._pages:
                (out / "feedback" / f"{id}.html").unlink(missing_ok=True)
            if id not in self._pages or id in self._enrolment.groups:
                (out / "results" / f"{id}.json").unlink(missing_ok=True)

    def _uploaded(self, standing: Standing) -> float | None:
        """The grade on the gradebook's scale."""
        if not self._gradebook or standing.grade is None or not self._blank.max_score:
            return None
        extra = standing.extra_credit if self._store.memory.extra_credit else 0
        return self._gradebook.scaled((standing.grade + extra) / self._blank.max_score)

    def _write_upload(self) -> UploadReport:
        if not self._gradebook:
            (self._store.out / "upload.csv").unlink(missing_ok=True)
            return UploadReport()
        return write_upload(self._store, self._gradebook, self._enrolment.rows, self._changes)

    def _write_feedback_zip(self) -> Path | None:
        path, names = self._store.out / "feedback.zip", []
        left_out: list[str] = []

        def files() -> Iterator[tuple[str, bytes]]:
            namers = {system.name: system.feedback_file for system in SYSTEMS}
            for id in sorted(self._pages.intersection(self._store.records)):
                student = self._store.records[id].student
                if feedback_file := namers.get(student.account.partition(":")[0]):
                    if file := feedback_file(student, (self._store.out / "feedback" / f"{id}.html").read_bytes()):
                        names.append(id)
                        yield file
                    else:
                        left_out.append(id)

        content = zipped(files())
        if left_out:
            self._overview.notices.append(
                f"feedback.zip has no page for {', '.join(left_out)}: a page can go back only under the name of a file "
                "that they handed in. If they handed one in, grade that download again."
            )
        if not names:
            path.unlink(missing_ok=True)
            return None
        save(path, content)
        return path
