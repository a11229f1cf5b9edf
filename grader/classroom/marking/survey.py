"""What a grading run leaves for the desk, in OUT/state/desk. All of it can be made again."""

import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from grader.classroom.folder import save
from grader.classroom.marking.questions import DeskQuestion
from grader.classroom.marking.sheets import AnswerSheet, JudgedWork, digest_of, sheet_of
from grader.classroom.marking.similarity.pairs import Compared, SimilarPair, similar_pairs

FORMAT = 1  # of the survey, the sheets and their fingerprints

T = TypeVar("T")


class ClassSurvey(Struct, kw_only=True):
    """The class as a whole. Each student also has an answer sheet, in a file of its own."""

    title: str
    questions: dict[str, DeskQuestion]
    names: dict[str, str]  # of the students who have a sheet, by ID
    overridden: dict[str, dict[str, str]]  # by question and student, the row of overrides that gives the score
    stamp: str  # of the sheets that the pairs were found in
    pairs: list[SimilarPair]


class SurveyFolder:
    def __init__(self, out: Path) -> None:
        self.path = out / "state" / "desk" / f"class.{FORMAT}"
        self._sheets = self.path.with_name("sheets")

    @cached_property
    def _versions(self) -> tuple[str, str]:
        """Fingerprints come from syntax trees and hashes, which may differ between versions of Python."""
        return version("bayeslings"), sys.version

    def survey(self) -> ClassSurvey | None:
        return _read(self.path, ClassSurvey)

    def sheet(self, student: str) -> AnswerSheet | None:
        return _read(self._sheets / f"{student}.{FORMAT}", AnswerSheet)

    def renewed_sheet(self, work: JudgedWork, questions: Mapping[str, DeskQuestion]) -> AnswerSheet:
        """Return a student's sheet, which is made again only if their work or its verdicts have changed."""
        made_from = (work.digest, work.documents, work.result, *self._versions)
        stamp = digest_of(msgspec.json.encode(made_from).decode())
        sheet = self.sheet(work.student.id)
        if sheet is None or sheet.stamp != stamp:
            sheet = sheet_of(work, questions, stamp)
            self._sheets.mkdir(parents=True, exist_ok=True)
            save(self._sheets / f"{work.student.id}.{FORMAT}", msgspec.msgpack.encode(sheet))
        return sheet

    def pairs(
        self, sheets: Mapping[str, AnswerSheet], questions: Iterable[DeskQuestion]
    ) -> tuple[str, list[SimilarPair]]:
        """Return the stamp of these sheets and the similar pairs among them, searching only if a sheet has changed."""
        stamp = digest_of(*(f"{student} {sheets[student].stamp}" for student in sorted(sheets)))
        if (earlier := self.survey()) and earlier.stamp == stamp:
            return stamp, earlier.pairs
        compared = [Compared(question.name, question.kind, question.exercise) for question in questions]
        return stamp, similar_pairs(compared, {student: sheet.fingerprints for student, sheet in sheets.items()})

    def keep(self, survey: ClassSurvey) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        save(self.path, msgspec.msgpack.encode(survey))
        for path in self._sheets.glob(f"*.{FORMAT}"):
            if path.stem not in survey.names:
                path.unlink()


def _read(path: Path, kind: type[T]) -> T | None:
    with suppress(FileNotFoundError, msgspec.DecodeError):
        return msgspec.msgpack.decode(path.read_bytes(), type=kind)
    return None
