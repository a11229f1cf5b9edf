"""The child's side of the wire: load a program, call its functions, report what came back."""

import copy
import io
import random
import sys
from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np
from numpy.random import bit_generator

from grader.sandbox import outputs
from grader.sandbox.inside.loader import Loader
from grader.sandbox.inside.timer import cpu_limit
from grader.sandbox.values import Entry, Given, Slot, unpack
from grader.sandbox.wire import (
    BASE_SECONDS,
    MAX_PRINTED,
    Calls,
    Chains,
    CodeFailure,
    Load,
    Output,
    Repeats,
    Reply,
    Request,
    Setup,
)


class Printed(io.TextIOBase):
    """Keeps the start of what a function prints, and makes the rest cost next to nothing."""

    def __init__(self) -> None:
        self.text = ""
        self.buffer = _Discard()

    def write(self, text: str) -> int:
        self.text += text[: MAX_PRINTED - len(self.text)]
        return len(text)

    def print(self, *values: object, **options: Any) -> None:
        if len(self.text) < MAX_PRINTED or options.get("file") not in (None, self):
            print(*values, **options)

    def reconfigure(self, **_: object) -> None:
        pass


class _Discard(io.RawIOBase):
    def write(self, data: Any) -> int:
        return len(data)


class CallServer:
    def __init__(self, setup: Setup) -> None:
        self.givens = ModuleType("givens")
        exec(compile(setup.givens, "givens.py", "exec"), vars(self.givens))
        self._packages = setup.packages
        self._printed = Printed()
        self._call = 0
        self._state: tuple[float, ...] | None = None

    def answer(self, request: Request) -> Reply:
        sys.stdout = sys.stderr = self._printed
        self._rng = _seeded(request.seed)
        if isinstance(request, Load):
            self._printed.text = ""
            self._loader = Loader(request.program, self.givens, self._packages, self._printed.print)
            failure = self._loader.load()
            self._printed.text = ""  # a top-level print says nothing about the function
            return Reply(failure=failure)
        untouched = _progress(self._rng)
        self._call, self._state = 0, None
        try:
            with cpu_limit(request.seconds, BASE_SECONDS + request.seconds_per_call, lambda: self._call):
                reply = Reply(self._run(self._loader.function(request.function), request))
        except outputs.NotNumbers as description:
            reply = Reply(failure=CodeFailure("returned", str(description)))
        except BaseException as error:
            reply = Reply(failure=self._loader.failure(error))
        if reply.failure:
            reply.failure.call, reply.failure.state = self._call, list(self._state) if self._state else None
        reply.printed, reply.used_rng = self._printed.text, _progress(self._rng) != untouched
        return reply

    def _run(self, function: Callable[..., Any], batch: Calls | Repeats | Chains) -> list[Output]:
        if isinstance(batch, Calls):
            return [self._call_once(function, case, batch) for case in batch.cases]
        if isinstance(batch, Repeats):
            return [self._repeat(function, batch)]
        return [self._iterate(function, batch)]

    def _call_once(self, function: Callable[..., Any], case: bytes, batch: Calls) -> Output:
        if batch.reading in ("plot", "picture"):
            from grader.sandbox.inside import axes

            ax = axes.fresh_axes()
            output: Output = getattr(axes, batch.reading)(ax, function(*self._arguments(case, ax=ax)))
        else:
            result = function(*self._arguments(case))
            output = Output(text=str(result)[:1_000_000]) if batch.reading == "text" else outputs.numbers(result)
        self._call += 1
        return output

    def _repeat(self, function: Callable[..., Any], batch: Repeats) -> Output:
        arguments = self._arguments(batch.case, size=batch.size)
        copiers = _copiers(arguments)
        results = []
        for self._call in range(batch.times):
            for index, copier in copiers:
                arguments[index] = copier()
            result = function(*arguments)
            results.append(result.copy() if type(result) is np.ndarray and result.size < 99 else result)
            if not self._call:
                outputs.parts(result)  # refuse something enormous before there are thousands of it
        return outputs.stacked(results)

    def _iterate(self, function: Callable[..., Any], batch: Chains) -> Output:
        _, *arguments = self._arguments(batch.case, state=None)
        copiers = _copiers(arguments)
        states: list[float] = []
        width, whole = len(batch.starts[0]), batch.whole
        for start in batch.starts:
            self._state = state = tuple(start)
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
                self._state = state
                self._call += 1
                if whole:
                    states += state
            if not whole:
                states += state
        return outputs.output_of([np.array(states).reshape(-1, width)])

    def _arguments(self, case: bytes, **slots: object) -> list[Any]:
        slots["rng"] = self._rng
        return [slots[value.value] if type(value) is Slot else self.resolve(value) for value in unpack(case)]

    def resolve(self, value: object) -> Any:
        """The callable that a placeholder names; any other value as it is."""
        if type(value) is Given:
            function = getattr(self.givens, value.name)
            fixed = {name: self.resolve(parameter) for name, parameter in value.parameters.items()}
            return partial(function, **fixed) if fixed else function
        return self._loader.function(value.name) if type(value) is Entry else value


def _copiers(arguments: list[Any]) -> list[tuple[int, Callable[[], Any]]]:
    """How to renew each argument that a function could change."""
    return [
        (index, value.copy if isinstance(value, np.ndarray) else partial(copy.deepcopy, value))
        for index, value in enumerate(arguments)
        if isinstance(value, np.ndarray | list | dict)
    ]


def _progress(rng: Any) -> object:
    """It changes when a function draws from the generator, or spawns others from it."""
    return rng.bit_generator.state, rng.bit_generator.seed_seq.n_children_spawned


def _seeded(seed: int) -> np.random.Generator:
    """Derive every stream from the seed: `rng`, both global generators, and any bare `default_rng()`."""
    random.seed(seed)
    np.random.seed(random.getrandbits(32))
    vars(bit_generator)["randbits"] = random.Random(random.getrandbits(64)).getrandbits
    return np.random.default_rng(seed)
