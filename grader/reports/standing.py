"""Where one student stands, as the class report and the feedback pages show it."""

from dataclasses import dataclass, field
from typing import Literal

from grader.judging.results import Result
from grader.reports.ruling import Ruling


@dataclass
class Standing:
    """Where one student stands."""

    id: str
    name: str
    status: Literal["graded", "overridden", "needs a grade", "missing", "excused"] = "graded"
    grade: float | None = None  # blank unless it can be trusted
    result: Result | None = None
    late: bool = False
    submitted: str = ""
    concerns: list[str] = field(default_factory=list)  # why a human should look
    holds: list[str] = field(default_factory=list)  # those of the concerns that keep the grade blank
    comment: str = ""
    page: str = ""
    extra_credit: float = 0.0
    penalty: float = 0.0  # points taken off for lateness; `grade` is after it
    late_share: float = 0.0  # the share of the score that the penalty is
    lateness: str = ""  # the penalty's line, such as "2 days late: 20% off"
    withheld: float = 0.0  # points of fixed-answer items that a page may not show yet
    number: str = ""  # the roster's ID
    email: str = ""
    rulings: dict[str, Ruling] = field(default_factory=dict)  # by the name of the item or explanation
    similar_to: list[str] = field(default_factory=list)  # for the instructor alone

    def hold(self, reason: str) -> None:
        self.status, self.grade = "needs a grade", None
        self.concerns.append(reason)
        self.holds.append(reason)

    def set_grade(self, result: Result) -> None:
        """The grade is the result's score, less the late penalty."""
        self.penalty = round(result.score * self.late_share, 2)
        self.grade = max(0.0, round(result.score - self.penalty, 6))
        self.extra_credit = round(result.extra_credit * (1 - self.late_share), 6)
