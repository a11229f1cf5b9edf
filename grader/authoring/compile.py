"""Compile an exercise to its key. Run as a program, it is one of the processes that `keys.py` starts."""

import gc
import os
import sys
import time
import traceback
from pathlib import Path

import numpy as np

from grader.authoring.definition import Definition
from grader.authoring.exercise import CheckBuilder, Item
from grader.authoring.variants import Variant, variants_of
from grader.checks.check import Trace, broken
from grader.checks.failure import AnswerFailure
from grader.checks.function import StudentFunction, derive_seed
from grader.course.cache import KeyCache
from grader.course.course import Course
from grader.course.key import AnyCheck, ExerciseKey, ItemKey, KnownMistake
from grader.errors import UserError
from grader.judging.judge import load
from grader.sandbox.processes.inprocess import InProcess
from grader.sandbox.values import encode
from grader.submission.submission import Submission

TIMES_THE_REFERENCE = 50


def compile_exercise(definition: Definition, seed: int, digest: str) -> ExerciseKey:
    variants = variants_of(definition.course, definition.id)
    runner = InProcess(definition.course.setup())
    items = {
        item.name: _ItemCompiler(definition, item, runner, seed).compile(variants) for item in definition.exercise.items
    }
    return ExerciseKey(definition.outline, digest, items)


class _ItemCompiler:
    def __init__(self, definition: Definition, item: Item, runner: InProcess, seed: int) -> None:
        self._item, self._runner, self._seed, self._source = item, runner, seed, definition.source
        rng = np.random.default_rng(derive_seed(seed, item.name, "inputs"))
        self._builder = CheckBuilder(getattr(definition.reference, item.name), runner.session.resolve, rng)

    def compile(self, variants: list[Variant]) -> ItemKey:
        checks = [check for spec in self._item.specs for check in spec.build(self._builder)]
        try:
            for check, function in zip(checks, self._functions("reference", self._source, checks), strict=True):
                began = time.process_time()
                check.judge(function)
                check.seconds_per_call = max(
                    check.seconds_per_call, TIMES_THE_REFERENCE * (time.process_time() - began) / function.units
                )
        except AnswerFailure as failure:
            raise UserError(
                f"the reference `{self._item.name}` fails its own check. {failure.summary}\n{failure.detail}"
            ) from None
        mistakes = [
            KnownMistake(variant.diagnosis, self._traces(variant, checks))
            for variant in variants
            if variant.item == self._item.name and variant.diagnosis
        ]
        return ItemKey(checks, self._item.bars, mistakes)

    def _traces(self, mistake: Variant, checks: list[AnyCheck]) -> list[Trace]:
        traces = []
        for check, function in zip(checks, self._functions(mistake.name, mistake.source, checks), strict=True):
            try:
                traces.append(check.remember(function, mistake.keeps))
            except AnswerFailure as failure:
                traces.append(broken(failure))
        return traces

    def _functions(self, label: str, source: str, checks: list[AnyCheck]) -> list[StudentFunction]:
        name = self._item.name
        submission = Submission({"answer.py": source.encode()})
        plan = submission.plan({name: "answer.py"})
        self._runner.begin(plan.warm)
        child = load(self._runner, submission, plan, 0)
        return [
            StudentFunction(
                name,
                self._builder.parameters,
                child,
                submission.line_at,
                (self._seed, name, index, label),
                check.seconds_per_call,
            )
            for index, check in enumerate(checks)
        ]


def main(root: str, folder: str, claims: str, seed: str, *ids: str) -> None:
    course = Course.open(Path(root))
    cache = KeyCache(course, int(seed) if seed else None, Path(folder))
    for id in ids:
        try:
            Path(claims, id).mkdir()
        except FileExistsError:
            continue  # another process has taken it
        try:
            digest, definition = cache.digest(id), Definition.load(course, id)
            cache.put(
                id,
                encode(definition.outline if cache.seed is None else compile_exercise(definition, cache.seed, digest)),
            )
        except UserError as error:
            sys.exit(f"{id} could not be built: {error}")
        except Exception:
            sys.exit(f"{id} could not be built:\n{traceback.format_exc()}")


if __name__ == "__main__":
    gc.set_threshold(100_000)  # importing scipy.stats leaves no garbage to look for
    main(*sys.argv[1:])
    os._exit(0)  # tearing down the imports would only cost time
