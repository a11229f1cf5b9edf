"""The child's side of the wire: load a student's files, call their functions, and report what came back."""

import gc
import os
import random
import sys
import traceback
from collections.abc import Callable, Container
from contextlib import suppress
from functools import cache, partial
from types import CodeType, FrameType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np
from numpy.random import bit_generator

from grader.sandbox import outputs
from grader.sandbox.batches import AnyBatch
from grader.sandbox.inside.calls import BatchRun
from grader.sandbox.inside.clock import UNLIMITED, Clock
from grader.sandbox.inside.failures import describe, own_frames
from grader.sandbox.inside.importer import StudentImporter
from grader.sandbox.inside.printed import Printed
from grader.sandbox.inside.state import LibraryState, SettingsState, StudentState
from grader.sandbox.libraries import AllowedLibraries
from grader.sandbox.limits import Limit
from grader.sandbox.program import LAZY_ANNOTATIONS, Place
from grader.sandbox.values import Entry, Given
from grader.sandbox.wire import (
    CodeFailure,
    Compare,
    Heartbeat,
    Load,
    Redefine,
    Remember,
    Reply,
    Request,
    Setup,
    Unload,
)

_ENTROPY = random.Random()  # stands in for the system's, when a generator is made without a seed
_entropy = _ENTROPY.getrandbits


class CallServer:
    """Answers the judge's requests. A child sets `folder` and `send`; in the judge's own process there are none."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self.givens = self._new_givens()
        self.folder = ""
        self.send: Callable[[Heartbeat], None] = lambda progress: None
        self.printed = Printed()
        self.importer: StudentImporter | None = None
        self.paths: Container[str] = ()  # of the student's files
        self._libraries = AllowedLibraries(setup.packages)
        self._clock = Clock(self._report)
        self._entries: dict[str, object] = {}
        self._pristine: SettingsState | None = None
        self._remembered: list[StudentState | LibraryState] = []

    def answer(self, request: Request, limit: Limit) -> Reply:
        reply = Reply()
        with self._clock.running(limit):
            if isinstance(request, Load):
                reply = self._load(request, limit)
            elif isinstance(request, Redefine):
                reply = self._redefine(request, limit)
            elif isinstance(request, Remember | Compare | Unload):
                reply.altered = True  # in doubt, as when the student's objects can't be examined
                with self._clock.timed(UNLIMITED), suppress(Exception):
                    reply.altered = self._keep_state(request)
            else:
                reply = self._call(request, limit)
        reply.printed = self.printed.take()
        if self.importer:
            reply.skipped, self.importer.top_level.skipped = self.importer.top_level.skipped, []
        return reply

    def function(self, name: str) -> Any:
        return getattr(self._entries[name], name)

    def resolve(self, value: object) -> Any:
        """The callable that a placeholder names; any other value as it is."""
        if type(value) is Given:
            function = getattr(self.givens, value.name)
            fixed = {name: self.resolve(parameter) for name, parameter in value.parameters.items()}
            return partial(function, **fixed) if fixed else function
        return self.function(value.name) if type(value) is Entry else value

    def adopt(self, name: str, function: object, filenames: Container[str]) -> None:
        """Serve a function that is already alive in this process. Its code is in these files."""
        self._entries, self.paths = {name: SimpleNamespace(**{name: function})}, filenames

    def watch_libraries(self, every_name: bool) -> None:
        """Take note of the libraries as they are now, so that Unload can tell whether this process is fit for more."""
        if every_name:
            _seeded(0)  # which replaces a name of numpy's
        self._pristine = LibraryState(self._is_students) if every_name else SettingsState()

    def _load(self, request: Load, limit: Limit) -> Reply:
        if not self.importer:
            _seeded(0)
            self.paths = request.program.modules
            self.importer = StudentImporter(request.program, self.folder, self.givens, self._libraries, self._clock)
            if isinstance(self._pristine, LibraryState):
                self.importer.after_library_import = self._pristine.add_new_modules
            self.importer.install()
        top_level = self.importer.top_level
        top_level.patience, before = limit.step, top_level.seconds
        with self._clock.timed(Limit(limit.total, limit.total)):
            self._entries = {name: self.importer.entry(path) for name, path in request.entries.items()}
        if pyplot := self.folder and sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")  # as Jupyter does after each cell
        reply = Reply(seconds=top_level.seconds - before)
        for name, path in request.entries.items():
            try:
                defined = callable(self.function(name))
            except Exception:
                defined = False
            if not defined:
                reason = f"`{name}` is not a function once {path} has run: is its name used again further down?"
                reply.failure = CodeFailure("exception", reason, missing=name)
        return reply

    def _redefine(self, request: Redefine, limit: Limit) -> Reply:
        assert self.importer
        try:
            code = compile("\n" * (request.line - 1) + request.source, request.path, "exec", LAZY_ANNOTATIONS)
            with self._clock.timed(limit):
                for path, module in self.importer.modules:
                    if path == request.path:
                        exec(code, vars(module))
        except BaseException as error:
            return Reply(failure=describe(error, self.paths, self.folder))
        return Reply()

    def _call(self, batch: AnyBatch, limit: Limit) -> Reply:
        rng = _seeded(batch.seed)
        untouched, run = _progress(rng), BatchRun(rng, self.resolve)
        block = self._clock.timed(limit, lambda: run.call)
        try:
            with block:
                reply = Reply(run.run(self.function(batch.function), batch))
        except outputs.NotNumbers as description:
            reply = Reply(failure=CodeFailure("returned", str(description)))
        except BaseException as error:
            reply = Reply(failure=describe(error, self.paths, self.folder))
        if reply.failure:
            reply.failure.call, reply.failure.state = run.call, list(run.state) if run.state else None
        reply.changed = sorted(run.changed)
        reply.seconds, reply.used_rng = block.seconds, _progress(rng) != untouched
        return reply

    def _keep_state(self, request: Remember | Compare | Unload) -> bool:
        """Whether the process has been altered."""
        if isinstance(request, Compare):
            return not self._remembered or any(state.altered() for state in self._remembered)
        if isinstance(request, Unload):
            if self.importer:
                self.importer.uninstall()
            self.importer, self._entries, self._remembered = None, {}, []
            self.givens = self._new_givens()
            os.chdir(self.folder)
            sys.stdout = sys.stderr = self.printed.stream
            gc.collect()
            return not self._pristine or self._pristine.altered()
        libraries = [LibraryState(self._is_students)] if request.libraries else []
        self._remembered = [StudentState(self._student_modules), *libraries]
        return False

    def _student_modules(self) -> list[ModuleType]:
        return [self.givens, *(module for _, module in (self.importer.modules if self.importer else []))]

    def _is_students(self, module: object) -> bool:
        return bool(self.importer and self.importer.owns(module))

    def _new_givens(self) -> ModuleType:
        givens = ModuleType("givens")
        vars(givens)["__warningregistry__"] = {}
        exec(_compiled_givens(self._setup.givens), vars(givens))
        return givens

    def _report(self, steps: int, excused: float, place: Place | None, frame: FrameType | None) -> None:
        stack = reversed(list(traceback.walk_stack(frame))) if frame else iter(())
        self.send(Heartbeat(steps, excused, place, own_frames(stack, self.paths)))


@cache
def _compiled_givens(source: str) -> CodeType:
    return compile(source, "givens.py", "exec")


def _progress(rng: Any) -> object:
    """It changes when a function draws from the generator, or spawns others from it."""
    return rng.bit_generator.state, rng.bit_generator.seed_seq.n_children_spawned


def _seeded(seed: int) -> np.random.Generator:
    """Derive every stream from the seed: `rng`, both global generators, and any bare `default_rng()`."""
    random.seed(seed)
    np.random.seed(random.getrandbits(32))
    _ENTROPY.seed(random.getrandbits(64))
    vars(bit_generator)["randbits"] = _entropy
    return np.random.default_rng(seed)
