"""The class's answers in piles, each of which is marked at once, and what has been done to them."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from grader.classroom.marking.marks import Mark, MarkLog
from grader.classroom.marking.questions import DeskQuestion
from grader.classroom.marking.rubrics import Rubric
from grader.classroom.marking.sheets import AnswerSheet, StudentAnswer
from grader.classroom.marking.survey import SurveyFolder
from grader.errors import UserError

AnswerState = Literal["open", "disputed", "done"]


@dataclass
class Pile:
    """Identical explanations, or functions that fail in the same way."""

    key: str
    answers: dict[str, StudentAnswer]  # by student


class ClassAnswers:
    """What the last grading run left for the desk, with the marks. `refresh` takes in any change to either."""

    def __init__(self, out: Path) -> None:
        self.out, self.log = out, MarkLog(out)
        self.sheets: dict[str, AnswerSheet] = {}
        self.piles: dict[str, dict[str, Pile]] = {}  # by question and key
        self._folder = SurveyFolder(out)
        self._modified, self._stamp = 0, ""
        self.refresh()

    def refresh(self) -> None:
        self.log.refresh()
        path = self._folder.path
        if path.exists() and path.stat().st_mtime_ns == self._modified:
            return
        modified = path.stat().st_mtime_ns if path.exists() else 0
        if not (survey := self._folder.survey()):
            raise UserError(f"{self.out} is not ready for marking. Run: bayeslings grade --out {self.out}")
        self.survey, self._modified = survey, modified
        if survey.stamp != self._stamp:
            self.sheets = {student: sheet for student in survey.names if (sheet := self._folder.sheet(student))}
            self.piles, self._stamp = self._sorted_into_piles(), survey.stamp

    def rubric(self, question: DeskQuestion) -> Rubric:
        return Rubric(question.rubric, self.log.line_changes(question.name))

    def marks(self, question: DeskQuestion, student: str) -> list[Mark]:
        """Return the marks that stand on a student's answer."""
        return self.log.standing(question.name, student, self.sheets[student].answers[question.name].digest)

    def progress(self, question: DeskQuestion) -> Counter[AnswerState]:
        """Count the students whose answers are in each state."""
        rubric, piles = self.rubric(question), self.piles[question.name].values()
        return Counter(self._state(question, rubric, student) for pile in piles for student in pile.answers)

    def next_to_mark(self, question: DeskQuestion, after: str | None) -> str | None:
        """Return a student who needs a mark, from the first pile after this one that has any, going round."""
        rubric, piles = self.rubric(question), list(self.piles[question.name].values())
        position = next((n for n, pile in enumerate(piles) if pile.key == after), None)
        for pile in piles if position is None else piles[position + 1 :] + piles[:position]:
            for student in pile.answers:
                if self._state(question, rubric, student) != "done":
                    return student
        return None

    def _state(self, question: DeskQuestion, rubric: Rubric, student: str) -> AnswerState:
        """A failed function needs no score, so a comment will do."""
        if student in self.survey.overridden.get(question.name, ()):
            return "done"
        if not (marks := self.marks(question, student)):
            return "open"
        if shares := rubric.shares(marks):
            return "done" if len(shares) == 1 else "disputed"
        return "done" if question.kind != "explanation" and any(mark.comment for mark in marks) else "open"

    def _sorted_into_piles(self) -> dict[str, dict[str, Pile]]:
        """The largest come first. The rest follow their keys, an order that says nothing about the students."""
        grouped: dict[str, dict[str, dict[str, StudentAnswer]]] = defaultdict(lambda: defaultdict(dict))
        for student in sorted(self.sheets):
            for question, answer in self.sheets[student].answers.items():
                grouped[question][answer.group][student] = answer
        return {
            question: {
                key: Pile(key, answers)
                for key, answers in sorted(grouped[question].items(), key=lambda pile: (-len(pile[1]), pile[0]))
            }
            for question in self.survey.questions
        }
