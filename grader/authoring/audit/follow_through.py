"""Prove that judging again, with right functions in place of wrong ones, gives no registered mistake any points."""

from collections.abc import Iterator

from grader.authoring.references import references_of
from grader.authoring.variants import variants_of
from grader.course.course import Course
from grader.course.key import Key
from grader.judging.callees import callees
from grader.judging.judge import Judge
from grader.judging.results import ItemResult
from grader.submission.submission import Submission


def follow_through_problems(course: Course, key: Key, id: str, quick: bool = False) -> Iterator[str]:
    """For one exercise. `key` holds it, and any others whose functions it may call.

    Each mistake is handed in with wrong versions of the other items that it or its reference calls, so that it is
    judged a second time. The reference itself, handed in that way, must earn its points.
    """
    [exercise] = key.only([id]).exercises
    references = references_of(course, [one.id for one in key.exercises])
    items = {name for one in key.exercises for name, item in one.items.items() if not item.is_question}
    mistakes = [one for one in variants_of(course, id) if not one.correct and not (quick and one.slow)]
    with Judge(key, references=references) as judge:
        judge.explains = False

        def graded(name: str, source: str, wrong: set[str]) -> ItemResult:
            [result] = judge.grade_items(_with_wrong_callees(name, source, wrong), id, [name])
            return result

        for name in exercise.items:
            called = items & _callees(name, references[name])
            if called and (result := graded(name, references[name], called)).status != "passed":
                yield f"{name} loses its points through a slip in {min(called)}: {result.message}"
            for mistake in (one for one in mistakes if one.item == name):
                wrong = called | (items & _callees(name, mistake.source))
                if wrong and graded(name, mistake.source, wrong).status == "passed":
                    yield f"{mistake.name} is a mistake, but earns points when a function that it calls is put right"


def _callees(name: str, source: str) -> set[str]:
    return set(callees(Submission({"answer.py": source.encode()}), name, "answer.py"))


def _with_wrong_callees(name: str, source: str, wrong: set[str]) -> Submission:
    """The function refers to each of them, whether or not it calls it."""
    attempts = "".join(f"def {callee}(*arguments, **options):\n    return None\n" for callee in sorted(wrong))
    wrapper = (
        f"_written = {name}\ndef {name}(*arguments):\n    {', '.join(sorted(wrong))}\n    return _written(*arguments)"
    )
    return Submission({"answer.py": f"{source}\n{attempts}{wrapper}\n".encode()})
