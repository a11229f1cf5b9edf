"""A student's work beyond the answer that is being marked: beside it, or beside another student's."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import msgspec
from markupsafe import Markup, escape

from grader.classroom.folder import saved_files
from grader.classroom.marking.desk.piles import ClassAnswers
from grader.classroom.marking.desk.viewer import Viewer
from grader.classroom.marking.plots import saved_plots
from grader.classroom.marking.questions import DeskQuestion
from grader.classroom.marking.similarity.fingerprints import code_fingerprints, prose_fingerprints
from grader.classroom.marking.similarity.pairs import SimilarPair
from grader.judging.results import ItemResult, Result
from grader.reports.parts.excerpts import Excerpt, HandedInCode
from grader.reports.plots import StudentPlot


class OpenedWork:
    """One student's files, verdicts and plots, read when a marker asks for them."""

    def __init__(self, answers: ClassAnswers, student: str, viewer: Viewer) -> None:
        self._answers, self._student, self._viewer = answers, student, viewer
        self._code = HandedInCode(saved_files(answers.out, answers.sheets[student].work))
        self._result = msgspec.msgpack.decode(answers.sheets[student].verdicts, type=Result)
        self._items = {item.name: item for _, item in self._result.items()}

    def functions(self, exercise: str) -> Iterator[tuple[ItemResult, list[Excerpt]]]:
        """Yield each of an exercise's verdicts, with its code."""
        for one, item in self._result.items():
            if one.id == exercise:
                yield item, self.code(item.name)

    def code(self, name: str) -> list[Excerpt]:
        path = self._items[name].file if name in self._items else None
        return self._viewer.masked_code(self._code.behind(name, path, frozenset(self._items)), self._student)

    def explanation(self, name: str) -> str:
        return self._viewer.masked(self._answers.sheets[self._student].answers[name].text, self._student)

    def plots(self, exercise: str) -> list[StudentPlot]:
        return [plot for plot in saved_plots(self._answers.out, self._student) if plot.exercise == exercise]


@dataclass
class SharedAnswer:
    """Two students' answers to one question, with what they have in common marked."""

    question: DeskQuestion
    others: int  # the students who have the rarest of it too
    prose: list[Markup]
    code: list[tuple[list[Excerpt], set[tuple[str, int]]]]  # each student's, with the paths and lines that are shared


def shared_answers(answers: ClassAnswers, pair: SimilarPair, viewer: Viewer) -> Iterator[SharedAnswer]:
    first, second = (OpenedWork(answers, student, viewer) for student in pair.students)
    for name, others in pair.questions.items():
        question = answers.survey.questions[name]
        if question.kind == "explanation":
            one, other = first.explanation(name), second.explanation(name)
            yield SharedAnswer(question, others, [_marked_prose(one, other), _marked_prose(other, one)], [])
        else:
            left, right = first.code(name), second.code(name)
            code = [(left, _shared_lines(left, right)), (right, _shared_lines(right, left))]
            yield SharedAnswer(question, others, [], code)


def _marked_prose(text: str, other: str) -> Markup:
    own = prose_fingerprints(text)
    ranges = (span for fingerprint in own.keys() & prose_fingerprints(other).keys() for span in own[fingerprint])
    shared = {position for span in ranges for position in range(*span)}
    parts = []
    for is_shared, run in groupby(range(len(text)), shared.__contains__):
        part = escape("".join(text[position] for position in run))
        parts.append(Markup("<mark>{}</mark>").format(part) if is_shared else part)
    return Markup().join(parts)


def _shared_lines(excerpts: list[Excerpt], others: list[Excerpt]) -> set[tuple[str, int]]:
    theirs = {fingerprint for excerpt in others for fingerprint in code_fingerprints(excerpt.source)}
    return {
        (excerpt.path, excerpt.line + line - 1)
        for excerpt in excerpts
        for fingerprint, ranges in code_fingerprints(excerpt.source).items()
        if fingerprint in theirs
        for span in ranges
        for line in range(*span)
    }
