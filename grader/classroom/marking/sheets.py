"""One student's answers, set out for marking and for comparing."""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import msgspec
from msgspec import Struct

from grader.classroom.marking.questions import DeskQuestion
from grader.classroom.marking.similarity.fingerprints import code_fingerprints, packed, prose_fingerprints
from grader.classroom.people.students import Student
from grader.judging.results import ExerciseResult, ItemResult, Result
from grader.reports.behaviour import FAILURES, behaviour_of
from grader.reports.parts.excerpts import Excerpt, HandedInCode


@dataclass
class JudgedWork:
    """A student's hand-in and the judge's verdicts on it."""

    student: Student
    digest: str  # of the files
    result: Result
    documents: list[str]  # files beside the code that no program reads, such as a PDF
    files: Callable[[], Mapping[str, bytes]]


class StudentAnswer(Struct, kw_only=True, omit_defaults=True):
    """An explanation, or an item that failed."""

    digest: str  # a mark holds for as long as this stays the same
    group: str  # the same for answers that are marked together
    text: str = ""
    notes: list[str] = []
    code: list[Excerpt] = []
    verdict: ItemResult | None = None


class AnswerSheet(Struct, kw_only=True):
    """All that the desk and the search for similar work need of one student. Both tables are by question."""

    stamp: str  # of all that it was made from
    work: str  # the digest of the files
    documents: list[str]
    answers: dict[str, StudentAnswer]
    fingerprints: dict[str, bytes]
    verdicts: bytes  # the judge's whole result, left encoded until a marker asks for it


def sheet_of(work: JudgedWork, questions: Mapping[str, DeskQuestion], stamp: str) -> AnswerSheet:
    verdicts = msgspec.msgpack.encode(work.result)
    sheet = AnswerSheet(
        stamp=stamp, work=work.digest, documents=work.documents, answers={}, fingerprints={}, verdicts=verdicts
    )
    code, names = HandedInCode(work.files()), frozenset(questions)
    for question, exercise in _explanations(work.result, questions):
        sheet.answers[question.name] = _explanation(exercise, work)
        if found := prose_fingerprints(exercise.written).keys() - prose_fingerprints(question.asks).keys():
            sheet.fingerprints[question.name] = packed(found)
    for _, item in work.result.items():
        excerpts = code.behind(item.name, item.file, names)
        behaviour = digest_of(item.status, *behaviour_of(item))
        if item.status in FAILURES:
            lines = [line for excerpt in excerpts for line in excerpt.code_lines()]
            digest = digest_of(*lines) if lines else work.digest
            sheet.answers[item.name] = StudentAnswer(digest=digest, group=behaviour, code=excerpts, verdict=item)
        if questions[item.name].kind == "function":
            found = {fingerprint for excerpt in excerpts for fingerprint in code_fingerprints(excerpt.source)}
            if found:
                sheet.fingerprints[item.name] = packed(found)
        elif item.status in ("passed", "failed"):  # the right option has no fingerprint
            wrong = [int(digest_of(item.message)[:8], 16)] if item.status == "failed" else []
            sheet.fingerprints[item.name] = packed(wrong)
    return sheet


def digest_of(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:16]


def _explanations(
    result: Result, questions: Mapping[str, DeskQuestion]
) -> Iterator[tuple[DeskQuestion, ExerciseResult]]:
    exercises = {exercise.id: exercise for exercise in result.exercises}
    return ((one, exercises[one.exercise]) for one in questions.values() if one.kind == "explanation")


def _explanation(exercise: ExerciseResult, work: JudgedWork) -> StudentAnswer:
    """An answer that may be partly elsewhere, such as a blank beside a PDF, is in a group of its own."""
    words = exercise.written.split()
    digest = digest_of(*(words or work.documents))
    is_doubtful = bool(exercise.written_notes or work.documents)
    group = digest_of(digest, work.student.id) if is_doubtful else digest
    return StudentAnswer(digest=digest, group=group, text=exercise.written, notes=exercise.written_notes)
