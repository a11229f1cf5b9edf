"""The class at a glance, for the instructor."""

import statistics
from bisect import insort
from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from grader.judging.results import ItemResult, Result
from grader.reports.behaviour import FAILURES, behaviour_of, what_went_wrong
from grader.reports.html import PageScript, render
from grader.reports.standing import Standing

BINS = 10


@dataclass
class Mistake:
    """Failures of one item that behave alike."""

    example: ItemResult  # the first student's
    students: list[str]

    @property
    def item(self) -> str:
        return self.example.name

    @property
    def diagnosis(self) -> str:
        """The cause, or what happens if no cause is known."""
        return what_went_wrong(self.example)


class Overview:
    """Takes one student at a time, in any order, and keeps no result."""

    def __init__(self, title: str, blank: Result, released: bool) -> None:
        self.title, self.blank, self.released = title, blank, released
        self.standings: dict[str, Standing] = {}
        self.judged = 0
        self.notices: list[str] = []
        self.strays: list[str] = []
        self._statuses: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._mistakes: dict[tuple[str, ...], Mistake] = {}
        self._written: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))  # who wrote each text

    def add(self, standing: Standing) -> None:
        self.standings[standing.id] = replace(standing, result=None, rulings={})
        if standing.result is None or standing.status == "missing":
            return
        self.judged += 1
        for exercise in standing.result.exercises:
            if exercise.written.strip():
                self._written[exercise.id][exercise.written.strip()].append(standing.id)
            for item in exercise.items:
                self._statuses[exercise.id, item.name][item.status] += 1
                if item.status in FAILURES:
                    mistake = self._mistakes.setdefault((item.name, *behaviour_of(item)), Mistake(item, []))
                    insort(mistake.students, standing.id)
                    if mistake.students[0] == standing.id:
                        mistake.example = item

    @property
    def unjudged(self) -> int:
        """How many items met a fault of ours or of the machine."""
        return sum(counts["grader_error"] for counts in self._statuses.values())

    def students(self) -> list[Standing]:
        return [self.standings[id] for id in sorted(self.standings)]

    def flagged(self) -> list[Standing]:
        """Those who need a look. Blank grades come first, and then those with the most to look at."""
        flagged = [standing for standing in self.students() if standing.concerns]
        return sorted(flagged, key=lambda standing: (standing.grade is not None, -len(standing.concerns)))

    def grades(self) -> list[float]:
        return sorted(standing.grade for standing in self.standings.values() if standing.grade is not None)

    def mistakes(self) -> list[Mistake]:
        """The commonest first."""
        found = [self._mistakes[behaviour] for behaviour in sorted(self._mistakes)]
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
            written={
                id: sorted((sorted(students), text) for text, students in answers.items())
                for id, answers in self._written.items()
            },
            pairs=[(one, self.standings[id]) for one in self.students() for id in one.similar_to if one.id < id],
            namesakes={name for name, count in Counter(one.name for one in self.students()).items() if count > 1},
            script=PageScript.named("overview.js"),
        )
