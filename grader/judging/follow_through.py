"""One slip costs one item: a function that fails through another can be judged again with a right one in its place."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from grader.course.key import ExerciseKey
from grader.judging.callees import callees, may_stand_in, with_right_functions
from grader.judging.checkrun import CheckRun


class FollowThrough:
    """For one submission. `exercise_with` finds the exercise that has an item of some name, if any has."""

    def __init__(self, exercise_with: Callable[[str], ExerciseKey | None]) -> None:
        self._exercise_with = exercise_with
        self._is_wrong: dict[str, bool] = {}

    def note(self, run: CheckRun) -> None:
        """Keep a verdict, so that it need not be reached again when its function turns up as a callee."""
        self._is_wrong[run.item.name] = run.is_wrong

    def wrong_callees(self, run: CheckRun) -> list[str]:
        """The items that this function calls and that the student got wrong, the one to mend first at the front."""
        submission, depths = run.loader.submission, {}
        for callee in callees(submission, run.item.name, run.path):
            exercise = self._exercise_with(callee)
            if not exercise or exercise.items[callee].is_question:
                continue
            path = submission.locate(callee, exercise.id, exercise.outline.unit)
            calls = callees(submission, callee, path) if path else []
            if not path or run.item.name in calls:  # two that call each other can't excuse each other
                continue
            if callee not in self._is_wrong:
                [item] = [item for item in exercise.outline.items if item.name == callee]
                self.note(replace(run, item=item, key=exercise.items[callee], path=path).run())
            if self._is_wrong[callee]:
                depths[callee] = len(calls)
        return sorted(depths, key=depths.__getitem__)


def usable_references(run: CheckRun, wrong: list[str], references: Mapping[str, str]) -> dict[str, str]:
    found = {callee: references[callee] for callee in wrong if callee in references}
    return {callee: source for callee, source in found.items() if may_stand_in(source, run.item.name)}


def run_again(run: CheckRun, right: Mapping[str, str]) -> CheckRun:
    """The same checks on the same streams. Only its verdict may be shown: the rest could hold a reference's results."""
    mended = with_right_functions(run.loader.submission, run.item.name, run.path, right)
    try:
        return replace(run, loader=run.loader.for_trials(mended, run.loader.patience)).run()
    finally:
        run.loader.end_children()  # no later function may print what this run left behind
