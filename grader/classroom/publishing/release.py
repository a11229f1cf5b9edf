"""What a student may see of their own standing, before the answers are released and after."""

from dataclasses import replace

import msgspec

from grader.classroom.grading.scoring import with_each_item
from grader.course.key import Key
from grader.judging.results import ItemResult
from grader.reports.standing import Standing

RECORDED = "Your answer is recorded. Its mark will be shown when the answers are released."


class StudentView:
    """Pages are made from what this returns, so that no template can show more."""

    def __init__(self, key: Key, released: bool) -> None:
        self._released = released
        self._questions = {  # choices, and any other item whose answer is the same for everyone
            name: item for exercise in key.exercises for name, item in exercise.items.items() if item.has_one_answer
        }

    def of(self, standing: Standing) -> Standing:
        seen = replace(standing, concerns=standing.holds, similar_to=[])
        if standing.result is None:
            return seen
        if self._released:
            return replace(seen, result=with_each_item(standing.result, self._after_release))
        seen.result = with_each_item(standing.result, self._before_release)
        seen.rulings = {name: ruling for name, ruling in standing.rulings.items() if name not in self._questions}
        seen.set_grade(seen.result)  # a true total, less the other items' scores, would give the choices away
        if seen.status != "graded":  # then the grade is blank, or is no sum of items
            seen.grade, seen.penalty = standing.grade, standing.penalty
        else:
            hidden = (item for _, item in seen.result.items() if self._is_hidden(item) and not item.extra)
            seen.withheld = sum(item.max_score for item in hidden)
        return seen

    def _is_hidden(self, item: ItemResult) -> bool:
        return item.name in self._questions and item.status != "todo"

    def _before_release(self, item: ItemResult) -> ItemResult:
        """Nothing is left that could help a student with an extension: no input, expected value or right option."""
        if self._is_hidden(item):
            return ItemResult(
                name=item.name,
                status="recorded",
                score=None,
                max_score=item.max_score,
                extra=item.extra,
                summary=RECORDED,
                message=RECORDED,
                file=item.file,
            )
        return msgspec.structs.replace(item, message=item.summary, printed="", comparison=None, edit=None)

    def _after_release(self, item: ItemResult) -> ItemResult:
        checks = self._questions[item.name].checks if item.name in self._questions else []
        message = "\n\n".join(filter(None, [item.message, *(check.revealed() for check in checks)]))
        return msgspec.structs.replace(item, message=message, edit=None)
