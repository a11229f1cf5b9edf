"""The child's side of the wire: load a program, call its functions, report what came back."""

import io
import random
import sys
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np
from numpy.random import bit_generator

from grader.sandbox import outputs
from grader.sandbox.inside.calls import BatchRun
from grader.sandbox.inside.loader import Loader
from grader.sandbox.inside.timer import cpu_limit
from grader.sandbox.values import Entry, Given
from grader.sandbox.wire import (
    BASE_SECONDS,
    MAX_PRINTED,
    CodeFailure,
    Load,
    Reply,
    Request,
    Setup,
    seconds_for,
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

    def answer(self, request: Request) -> Reply:
        sys.stdout = sys.stderr = self._printed
        rng = _seeded(request.seed)
        if isinstance(request, Load):
            self._printed.text = ""
            self._loader = Loader(request.program, self.givens, self._packages, self._printed.print)
            failure = self._loader.load()
            self._printed.text = ""  # a top-level print says nothing about the function
            return Reply(failure=failure)
        untouched, run = _progress(rng), BatchRun(rng, self.resolve)
        try:
            with cpu_limit(seconds_for(request), BASE_SECONDS + request.seconds_per_call, lambda: run.call):
                reply = Reply(run.run(self._loader.function(request.function), request))
        except outputs.NotNumbers as description:
            reply = Reply(failure=CodeFailure("returned", str(description)))
        except BaseException as error:
            reply = Reply(failure=self._loader.failure(error))
        if reply.failure:
            reply.failure.call, reply.failure.state = run.call, list(run.state) if run.state else None
        reply.printed, reply.used_rng = self._printed.text, _progress(rng) != untouched
        return reply

    def resolve(self, value: object) -> Any:
        """The callable that a placeholder names; any other value as it is."""
        if type(value) is Given:
            function = getattr(self.givens, value.name)
            fixed = {name: self.resolve(parameter) for name, parameter in value.parameters.items()}
            return partial(function, **fixed) if fixed else function
        return self._loader.function(value.name) if type(value) is Entry else value


def _progress(rng: Any) -> object:
    """It changes when a function draws from the generator, or spawns others from it."""
    return rng.bit_generator.state, rng.bit_generator.seed_seq.n_children_spawned


def _seeded(seed: int) -> np.random.Generator:
    """Derive every stream from the seed: `rng`, both global generators, and any bare `default_rng()`."""
    random.seed(seed)
    np.random.seed(random.getrandbits(32))
    vars(bit_generator)["randbits"] = random.Random(random.getrandbits(64)).getrandbits
    return np.random.default_rng(seed)
