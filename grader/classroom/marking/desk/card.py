"""One pile on a marker's screen: whom a mark would go to, what stands on it, and making a new mark."""

from collections.abc import Collection
from functools import cached_property

from grader.classroom.marking.desk.piles import ClassAnswers, Pile
from grader.classroom.marking.marks import Mark
from grader.classroom.marking.questions import DeskQuestion
from grader.classroom.marking.rubrics import Rubric


class PileCard:
    def __init__(self, answers: ClassAnswers, question: DeskQuestion, pile: Pile, student: str, alone: bool) -> None:
        """`student` is the one whose work is shown. With `alone`, a mark goes only to them."""
        self._answers, self.question, self.pile, self.student = answers, question, pile, student
        self.rubric = answers.rubric(question)
        self._standing = {member: answers.marks(question, member) for member in pile.answers}
        self.marked_apart = [member for member, marks in self._standing.items() if any(one.alone for one in marks)]
        self.alone = (alone and len(pile.answers) > 1) or len(self.marked_apart) == len(pile.answers)
        apart = set(self.marked_apart)
        self.students = [student] if self.alone else [member for member in pile.answers if member not in apart]

    @cached_property
    def marks(self) -> list[Mark]:
        """The marks that stand on any of the students, newest first."""
        by_id = {mark.id: mark for student in self.students for mark in self._standing[student]}
        return sorted(by_id.values(), key=lambda mark: mark.time, reverse=True)

    @property
    def unmarked(self) -> int:
        """How many of the students have no mark. Someone may have joined the pile after it was marked."""
        return sum(not self._standing[student] for student in self.students)

    @property
    def shares(self) -> set[float]:
        return self.rubric.shares(self.marks)

    @property
    def shown(self) -> Mark | None:
        """The mark whose ticks are on screen: none, if there are several that disagree."""
        return _agreed(self.marks, self.rubric)

    @property
    def comment(self) -> str:
        return "\n\n".join(dict.fromkeys(mark.comment for mark in reversed(self.marks) if mark.comment))

    def mark(self, marker: str, seen: Collection[str], comment: str, tick: str | None, share: float | None) -> None:
        """Tick a line, give a share of the points, or, with neither, change only the comment.

        It replaces only the marks in `seen`, so one that another marker has made meanwhile still stands.
        """
        log = self._answers.log
        earlier = [entry for id in seen if isinstance(entry := log.entries.get(id), Mark)]
        before = _agreed(earlier, self.rubric)
        ticks = before.ticks if before and share is None else []
        if tick:
            ticks = self.rubric.toggled(ticks, tick, may_untick=not self.unmarked)
        elif share is None and before:
            share = before.share
        elif share is None:  # a comment settles no disagreement
            earlier = []
        log.add(
            Mark,
            marker,
            self.question.name,
            answers={student: self.pile.answers[student].digest for student in self.students},
            alone=self.alone,
            replaces=[mark.id for mark in earlier],
            ticks=ticks,
            share=share,
            comment=comment,
        )


def _agreed(marks: list[Mark], rubric: Rubric) -> Mark | None:
    """Return a mark that speaks for all of these, one with a score if there is any."""
    if len(rubric.shares(marks)) > 1:
        return None
    return max(marks, key=lambda mark: (rubric.share(mark) is not None, mark.time), default=None)
