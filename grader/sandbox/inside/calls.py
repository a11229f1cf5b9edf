"""Make the calls of one batch, inside the child."""

import copy
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from grader.sandbox import forms, outputs
from grader.sandbox.batches import AnyBatch, Calls, Chains, Output, Repeats, Walks
from grader.sandbox.values import Slot, is_table, pack, unpack

COMPARED_EVERY = 8  # cases, of which one is looked at for changed arguments


class BatchRun:
    """One batch in progress. The time limit watches `call`, and a failure is reported with `call` and `state`."""

    def __init__(self, rng: np.random.Generator, resolve: Callable[[object], Any]) -> None:
        self._rng, self._resolve = rng, resolve
        self.call = 0  # how many calls have returned
        self.state: tuple[float, ...] | None = None  # where a chain stands
        self.changed: set[int] = set()  # the positions of arguments that the function was seen to change in place

    def run(self, function: Callable[..., Any], batch: AnyBatch) -> list[Output]:
        if isinstance(batch, Calls):
            return [self._call_once(function, case, batch) for case in batch.cases]
        if isinstance(batch, Repeats):
            return [self._repeat(function, batch)]
        if isinstance(batch, Walks):
            return [self._walk(function, batch)]
        return [self._iterate(function, batch)]

    def _call_once(self, function: Callable[..., Any], case: bytes, batch: Calls) -> Output:
        if batch.reading in ("plot", "picture"):
            from grader.sandbox.inside import axes

            ax = axes.fresh_axes()
            arguments = self._arguments(case, ax=ax)
            output: Output = getattr(axes, batch.reading)(ax, function(*arguments))
        elif batch.forms:
            words: list[str] = []
            row = forms.flattened(function(*(arguments := self._arguments(case))), batch.forms[self.call], words=words)
            output = outputs.output_of([row], "\n".join(words)[:100_000] or None)
        else:
            result = function(*(arguments := self._arguments(case)))
            output = Output(text=str(result)[:1_000_000]) if batch.reading == "text" else outputs.numbers(result)
        if self.call % COMPARED_EVERY == 0 or case is batch.cases[-1]:
            self._compare(arguments, case)
        self.call += 1
        return output

    def _repeat(self, function: Callable[..., Any], batch: Repeats) -> Output:
        arguments = self._arguments(batch.case, size=batch.size)
        copiers = _copiers(arguments)
        results = []
        for self.call in range(batch.times):
            for index, copier in copiers:
                arguments[index] = copier()
            result = function(*arguments)
            if batch.form:
                result = forms.flattened(result, batch.form, batch.size)
            results.append(result.copy() if type(result) is np.ndarray and result.size < 99 else result)
            if not self.call:
                outputs.parts(result)  # refuse something enormous before there are thousands of it
        self._compare(arguments, batch.case)
        return outputs.stacked(results)

    def _iterate(self, function: Callable[..., Any], batch: Chains) -> Output:
        _, *arguments = self._arguments(batch.case, state=None)
        copiers = _copiers(arguments)
        states: list[float] = []
        width, whole = len(batch.starts[0]), batch.whole
        for start in batch.starts:
            self.state = state = tuple(start)
            for _ in range(batch.steps):
                for index, copier in copiers:
                    arguments[index] = copier()
                result = function(state, *arguments)
                try:
                    state = tuple(map(float, result))
                except (TypeError, ValueError):
                    state = tuple(outputs.parts(result)[0].ravel().tolist())
                if len(state) != width:
                    raise outputs.NotNumbers(f"{len(state)} numbers for a state of {width}")
                self.state = state
                self.call += 1
                if whole:
                    states += state
            if not whole:
                states += state
        self._compare([None, *arguments], batch.case)
        return outputs.output_of([np.array(states).reshape(-1, width)])

    def _walk(self, function: Callable[..., Any], batch: Walks) -> Output:
        rows = []
        for case, state in zip(batch.cases, batch.starts, strict=True):
            arguments = self._arguments(case)
            example, copiers = arguments[batch.position], _copiers(arguments, but=batch.position)
            for _ in range(batch.steps):
                for index, copier in copiers:
                    arguments[index] = copier()
                self.state = tuple(state)
                arguments[batch.position] = forms.refilled(example, iter(state))
                rows.append(forms.flattened(function(*arguments), batch.form))
                state = rows[-1].tolist()
                self.call += 1
        return outputs.output_of([np.array(rows)])

    def _compare(self, arguments: list[Any], case: bytes) -> None:
        """Note which of a call's arguments are no longer as they were passed."""
        if any(map(_is_changeable, arguments)):
            for index, (now, before) in enumerate(zip(arguments, unpack(case), strict=True)):
                if _is_changeable(before) and not _same(now, before):
                    self.changed.add(index)

    def _arguments(self, case: bytes, **slots: object) -> list[Any]:
        slots["rng"] = self._rng
        return [slots[value.value] if type(value) is Slot else self._resolve(value) for value in unpack(case)]


def _same(now: object, before: object) -> bool:
    try:
        return pack(now) == pack(before)
    except (TypeError, OverflowError):  # it holds something that no case could
        return False


def _copiers(arguments: list[Any], but: int | None = None) -> list[tuple[int, Callable[[], Any]]]:
    """How to renew each argument that a function could change."""
    return [
        (index, value.copy if isinstance(value, np.ndarray) else partial(copy.deepcopy, value))
        for index, value in enumerate(arguments)
        if index != but and _is_changeable(value)
    ]


def _is_changeable(value: object) -> bool:
    return isinstance(value, np.ndarray | list | dict) or is_table(value)
