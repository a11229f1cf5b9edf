"""One student's feedback page, ready to return."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import msgspec

from grader.judging.results import ExerciseResult, ItemResult
from grader.reports.html import pages_digest, render
from grader.reports.parts.excerpts import Excerpt, HandedInCode
from grader.reports.plots import StudentPlot
from grader.reports.ruling import Ruling, explanation_of
from grader.reports.standing import Standing
from grader.submission.written import is_explanation


@dataclass
class FeedbackSection:
    """One exercise on the page."""

    exercise: ExerciseResult
    functions: list[tuple[ItemResult, list[Excerpt]]]
    plots: list[StudentPlot]
    explanation: ItemResult | None  # if it carries points
    ruling: Ruling | None  # on the explanation

    @property
    def scored_points(self) -> float:
        """What the items that have a score are worth. The others are withheld, or not marked yet."""
        return round(
            sum(item.max_score for item in self.exercise.items if item.score is not None and not item.extra), 6
        )

    @property
    def has_full_marks(self) -> bool:
        return all(item.score == item.max_score for item in self.exercise.items if not item.extra)

    @property
    def is_open(self) -> bool:
        has_news = any(item.notes or _lost_points(item) for item in self.exercise.items)
        return has_news or bool(self.plots or self.ruling or self.exercise.written_notes)


def feedback_page(
    title: str,
    standing: Standing,
    max_score: float,
    released: bool,
    files: Mapping[str, bytes] | None = None,
    plots: Sequence[StudentPlot] = (),
    earlier: str = "",
) -> str:
    """Return the page. Until answers are released, it holds nothing that would help a student with an extension.

    `earlier` is the page as it was last written. It is kept if it was made from the same things, which spares most of
    the time of a run that changes little.
    """
    made_from = msgspec.msgpack.encode((pages_digest(), title, standing, max_score, released, files, plots))
    stamp = hashlib.sha256(made_from).hexdigest()[:24]
    if f'<h1 data-stamp="{stamp}">' in earlier:
        return earlier
    exercises = standing.result.exercises if standing.result and standing.status != "missing" else []
    code = HandedInCode(files or {})
    names = frozenset(item.name for exercise in exercises for item in exercise.items)
    sections = [
        FeedbackSection(
            exercise,
            [
                (item, code.behind(item.name, item.file, names))
                for item in exercise.items
                if not is_explanation(item.name)
            ],
            [plot for plot in plots if plot.exercise == exercise.id],
            next((item for item in exercise.items if is_explanation(item.name)), None),
            standing.rulings.get(explanation_of(exercise.id)),
        )
        for exercise in exercises
    ]
    lost = [(section, item) for section in sections for item in section.exercise.items if _lost_points(item)]
    tried = [(section, item) for section, item in lost if item.status != "todo"]
    return render(
        "feedback.html",
        stamp=stamp,
        title=title,
        standing=standing,
        max_score=max_score,
        released=released,
        sections=sections,
        to_mend=[
            (item, section.ruling if item is section.explanation else standing.rulings.get(item.name))
            for section, item in tried
        ],
        not_done=[item for _, item in lost if item.status == "todo" and not item.extra],
        to_retry=list(dict.fromkeys(section.exercise.id for section, item in tried if item is not section.explanation)),
    )


def _lost_points(item: ItemResult) -> bool:
    return item.score is not None and item.score < item.max_score
