"""From the judge's verdicts, which are stored at the course's points, to a result at the assignment's."""

from collections.abc import Callable, Iterable, Mapping
from typing import Literal

from msgspec.structs import replace

from grader.course.outline import ItemOutline, Outline
from grader.judging.results import ExerciseResult, ItemResult, Result

NOT_YET = "It is still to be judged. Run `bayeslings grade` again."


def scored(outlines: Iterable[Outline], verdicts: Mapping[str, ExerciseResult], notes: Iterable[str]) -> Result:
    """The result for the items in these outlines, at their points. So changing points needs no judging."""
    exercises = []
    for outline in outlines:
        judged = verdicts.get(outline.id) or ExerciseResult.of(outline.id, outline.unit, outline.title, [])
        by_name = {item.name: item for item in judged.items}
        items = [
            _at_points(by_name.get(item.name) or _unjudged(item, "grader_error", NOT_YET), item)
            for item in outline.items
        ]
        exercises.append(_with_items(judged, items))
    return Result.of(exercises, notes)


def unjudged(outlines: Iterable[Outline], status: Literal["todo", "grader_error"], summary: str) -> Result:
    """A result for work that no judge saw."""
    return Result.of(
        ExerciseResult.of(one.id, one.unit, one.title, [_unjudged(item, status, summary) for item in one.items])
        for one in outlines
    )


def with_each_item(result: Result, change: Callable[[ItemResult], ItemResult]) -> Result:
    """The result with every item changed, and its totals added up again."""
    return Result.of((_with_items(one, list(map(change, one.items))) for one in result.exercises), result.notes)


def _with_items(one: ExerciseResult, items: list[ItemResult]) -> ExerciseResult:
    return ExerciseResult.of(one.id, one.unit, one.title, items, one.written, one.written_notes)


def _at_points(verdict: ItemResult, item: ItemOutline) -> ItemResult:
    if verdict.max_score == item.points:
        return verdict
    score = float(item.points) if verdict.status == "passed" else verdict.score
    return replace(verdict, score=score, max_score=float(item.points))


def _unjudged(item: ItemOutline, status: Literal["todo", "grader_error"], summary: str) -> ItemResult:
    return ItemResult(
        name=item.name,
        status=status,
        score=0.0 if status == "todo" else None,
        max_score=item.points,
        extra=item.extra,
        message=summary,
        summary=summary,
    )
