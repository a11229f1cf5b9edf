"""Compile an exercise to its key. Run as a program, it is one of the processes that `keys.py` starts."""

import ast
import time
import traceback
from pathlib import Path

from grader.authoring.definition import Definition, blamed_on
from grader.authoring.exercise import Item
from grader.authoring.variants import Variant, variants_of
from grader.checks.check import Trace, broken
from grader.checks.failure import AnswerFailure
from grader.checks.function import StudentFunction
from grader.course.cache import KeyCache
from grader.course.course import Course
from grader.course.key import AnyCheck, ExerciseKey, ItemKey, KnownMistake
from grader.errors import UserError
from grader.judging.loading import load_text
from grader.sandbox.values import encode

TIMES_THE_REFERENCE = 50


def compile_exercise(definition: Definition, seed: int, digest: str) -> ExerciseKey:
    with blamed_on(definition.course, definition.course.variants(definition.id)):
        variants = variants_of(definition.course, definition.id)
    items = {item.name: _ItemCompiler(definition, item, seed).compile(variants) for item in definition.exercise.items}
    return ExerciseKey(definition.outline, digest, items)


class _ItemCompiler:
    def __init__(self, definition: Definition, item: Item, seed: int) -> None:
        self._definition, self._item, self._seed, self._source = definition, item, seed, definition.source
        self._parameters = next(one.parameters for one in definition.outline.items if one.name == item.name)

    def compile(self, variants: list[Variant]) -> ItemKey:
        checks = self._definition.checks(self._item, self._seed)
        try:
            for check, function in zip(checks, self._functions("reference", self._source, checks), strict=True):
                began = time.process_time()
                check.judge(function)
                check.seconds_per_call = max(
                    check.seconds_per_call, TIMES_THE_REFERENCE * (time.process_time() - began) / function.units
                )
        except AnswerFailure as failure:
            course, id = self._definition.course, self._definition.id
            raise UserError(
                f"{course.checks(id).relative_to(course.root).as_posix()}: the reference `{self._item.name}` fails "
                f"its own check, so one of them is wrong. {failure.summary}\n{failure.detail}"
            ) from None
        mistakes = [
            KnownMistake(variant.diagnosis, self._traces(variant, checks))
            for variant in variants
            if variant.item == self._item.name and variant.diagnosis
        ]
        sources = [self._source, *(one.source for one in variants if one.item == self._item.name and one.correct)]
        unused = sorted({name for source in sources for name in self._unread(source)})
        right = (
            self._traces(Variant(self._item.name, True, name="right", source=self._source), checks) if mistakes else []
        )
        return ItemKey(checks, self._item.bars, mistakes, unused, right)

    def _unread(self, source: str) -> list[str]:
        functions = (node for node in ast.parse(source).body if getattr(node, "name", "") == self._item.name)
        read = {node.id for function in functions for node in ast.walk(function) if isinstance(node, ast.Name)}
        return [name for name in self._parameters if name not in read]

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
        child, line_at = load_text(self._definition.runner, source, name)
        return [
            StudentFunction(
                name,
                self._parameters,
                child,
                line_at,
                (name, index, label),
                check.seconds_per_call,
            )
            for index, check in enumerate(checks)
        ]


def build(task: tuple[Path, int | None, Path, str]) -> None:
    """Store one exercise's key, or with no seed its outline. Only a worker of `KeyCache` calls this."""
    root, seed, folder, id = task
    cache = KeyCache(Course.open(root), seed, folder)
    try:
        digest, definition = cache.digest(id), Definition.load(cache.course, id)
        cache.put(id, encode(definition.outline if seed is None else compile_exercise(definition, seed, digest)))
    except UserError as error:
        raise UserError(f"{id} could not be built: {error}") from None
    except Exception:  # as text, so that the judge's process never unpickles one of Hypothesis's errors
        raise UserError(f"{id} could not be built:\n{traceback.format_exc()}") from None
