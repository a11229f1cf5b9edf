"""Measure how often variants get the wrong verdict: in process, on one key, with fresh streams."""

from collections.abc import Iterator
from dataclasses import dataclass

from grader.authoring.variants import Variant, standalone, variants_of
from grader.checks.chain import Invariance
from grader.checks.sampler import Draws
from grader.judging.course import Course
from grader.judging.judge import Judge
from grader.judging.key import Key
from grader.judging.slicing import SourceFile
from grader.judging.submission import Submission
from grader.sandbox.inprocess import InProcess


@dataclass
class Rate:
    variant: Variant
    runs: int
    wrong: int


def rates(course: Course, key: Key, id: str, seeds: int, quick: bool) -> Iterator[Rate]:
    [exercise] = key.only([id]).exercises
    judge = Judge(key, runner=InProcess(key.setup()))
    judge.explains = False
    reference = SourceFile(course.reference(id).read_text("utf-8-sig"))
    for item in exercise.outline.items:
        item_key = exercise.items[item.name]
        if not any(isinstance(check, Draws | Invariance) for check in item_key.checks):
            continue
        variants = [Variant(item.name, True, name="reference", source=standalone(reference, item.name, item.name))]
        variants += [one for one in variants_of(course, id) if one.item == item.name and not one.correct]
        for variant in (one for one in variants if not (quick and one.slow)):
            submission = Submission({"answer.py": variant.source.encode()})
            plan, wrong = submission.plan({item.name: "answer.py"}), 0
            judge.runner.begin(plan.warm)
            for judge.stream in range(seeds):
                wrong += (judge.judge_item(submission, item, item_key, plan).status == "passed") != variant.correct
            yield Rate(variant, seeds, wrong)
