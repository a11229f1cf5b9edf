"""The class at a glance, for the instructor."""

import statistics
from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from grader.judging.results import Result
from grader.reports.html import render
from grader.reports.standing import Standing

__all__ = ["Overview", "Standing"]

BINS = 10


@dataclass
class Mistake:
    item: str
    diagnosis: str
    students: list[str]


class Overview:
    """Takes one student at a time, in any order, and keeps no result."""

    def __init__(self, title: str, blank: Result, released: bool) -> None:
        self.title, self.blank, self.released = title, blank, released
        self.standings: dict[str, Standing] = {}
        self.judged = 0
        self.notices: list[str] = []
        self.strays: list[str] = []
        self._statuses: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._diagnosed: dict[tuple[str, str], list[str]] = defaultdict(list)
        self._written: dict[str, dict[str, str]] = defaultdict(dict)

    def add(self, standing: Standing) -> None:
        self.standings[standing.id] = replace(standing, result=None)
        if standing.result is None or standing.status == "missing":
            return
        self.judged += 1
        for exercise in standing.result.exercises:
            if exercise.written.strip():
                self._written[exercise.id][standing.id] = exercise.written.strip()
            for item in exercise.items:
                self._statuses[exercise.id, item.name][item.status] += 1
                if item.diagnosis:
                    self._diagnosed[item.name, item.diagnosis].append(standing.id)

    @property
    def unjudged(self) -> int:
        """How many items met a fault of ours or of the machine."""
        return sum(counts["grader_error"] for counts in self._statuses.values())

    def students(self) -> list[Standing]:
        return [self.standings[id] for id in sorted(self.standings)]

    def grades(self) -> list[float]:
        return sorted(standing.grade for standing in self.standings.values() if standing.grade is not None)

    def mistakes(self) -> list[Mistake]:
        """The commonest first."""
        found = [Mistake(item, text, sorted(ids)) for (item, text), ids in sorted(self._diagnosed.items())]
        return sorted(found, key=lambda mistake: -len(mistake.students))

    def page(self) -> str:
        grades = self.grades()
        tenths = Counter(min(int(BINS * grade / (self.blank.max_score or 1) + 1e-9), BINS - 1) for grade in grades)
        return render(
            "overview.html",
            view=self,
            students=self.students(),
            grades=grades,
            mean=statistics.fmean(grades) if grades else None,
            median=statistics.median(grades) if grades else None,
            bins=[tenths[tenth] for tenth in range(BINS)],
            statuses=self._statuses,
            written={id: sorted(answers.items()) for id, answers in self._written.items()},
        )
