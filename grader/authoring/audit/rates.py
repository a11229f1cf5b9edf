"""Measure how often our own variants get the wrong verdict: in process, on one key, with fresh streams."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from scipy.special import betaincinv

from grader.authoring.slicing import SourceFile
from grader.authoring.variants import Variant, standalone, variants_of
from grader.course.course import Course
from grader.course.key import ItemKey, Key
from grader.course.outline import ItemOutline
from grader.judging.judge import Judge
from grader.sandbox.limits import Limit
from grader.sandbox.processes.inprocess import InProcess
from grader.sandbox.wire import Reply, Request
from grader.stats.sequential import ALPHA
from grader.submission.submission import Submission


@dataclass
class Rate:
    runs: int = 0
    wrong: int = 0
    batches: int = 0  # a mistake that takes more of them to catch is harder
    seconds: float = 0.0

    def __add__(self, other: "Rate") -> "Rate":
        return Rate(*(mine + theirs for mine, theirs in zip(vars(self).values(), vars(other).values(), strict=True)))

    def __str__(self) -> str:
        """With the exact one-sided 95% confidence limit."""
        limit = 1 if self.wrong == self.runs else betaincinv(self.wrong + 1, self.runs - self.wrong, 0.95)
        return f"{self.wrong:,} wrong of {self.runs:,} (rate below {limit:.2g}, with 95% confidence)"


@dataclass
class Trial:
    """One variant of one random item."""

    key: Key  # of its exercise alone
    item: ItemOutline
    checks: ItemKey
    variant: Variant
    label: str

    def measure(self, streams: range, alpha: float = ALPHA) -> Rate:
        runner = _Counting(self.key.setup())
        judge = Judge(self.key, runner=runner)
        judge.alpha, judge.explains = alpha, False
        submission = Submission({"answer.py": self.variant.source.encode()})
        wrong = 0
        began = time.process_time()
        for stream in streams:
            judge.stream = f"{self.label} {stream}"
            passed = judge.passes(submission, self.item, self.checks)
            wrong += passed != self.variant.correct
        return Rate(len(streams), wrong, runner.batches, time.process_time() - began)

    def by_check(self) -> Iterator["Trial"]:
        """Each statistical test alone, to see that it holds its own level."""
        for number, check in enumerate(self.checks.checks, 1):
            if check.is_random:
                yield replace(self, checks=ItemKey([check], [], []), label=f"{self.label} check {number}")


def trials(course: Course, key: Key, ids: Iterable[str], quick: bool) -> Iterator[Trial]:
    for id in ids:
        [exercise] = (alone := key.only([id])).exercises
        file, variants = SourceFile(course.reference(id).read_text("utf-8-sig")), variants_of(course, id)
        for item in exercise.outline.items:
            checks = exercise.items[item.name]
            if checks.is_random:
                reference = Variant(item.name, True, name="reference", source=standalone(file, item.name, item.name))
                for variant in (reference, *variants):
                    if variant.item == item.name and not (quick and variant.slow):
                        yield Trial(alone, item, checks, variant, f"{id} {item.name} {variant.name}")


class _Counting(InProcess):
    batches = 0

    def exchange(self, request: Request, limit: Limit) -> Reply:
        self.batches += 1
        return super().exchange(request, limit)
