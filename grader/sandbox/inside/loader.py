"""Run a program's statements. One that fails costs only the code that depends on it."""

import __future__

import builtins
import sys
import time
import traceback
from collections.abc import Callable
from types import ModuleType, SimpleNamespace
from typing import Any

from grader.sandbox.inside.timer import TooSlow, cpu_limit
from grader.sandbox.wire import BASE_SECONDS, CodeFailure, Program, Statement

# A class run blocks what these do, so they must not work at home either.
BLOCKED = frozenset({"multiprocessing", "socket", "subprocess"})
SECONDS_FOR_DOUBTS = 2 * BASE_SECONDS
SECONDS_FOR_NEEDS = 4 * BASE_SECONDS


class Loader:
    def __init__(self, program: Program, givens: ModuleType, packages: list[str], printer: Callable[..., None]):
        self._program, self._givens, self._packages = program, givens, packages
        self._builtins = {**vars(builtins), "__import__": self._import, "print": printer}
        self._modules: dict[str, ModuleType] = {}
        self._unbound: dict[str, CodeFailure] = {}  # names whose statement failed
        self._began = time.process_time()

    def load(self) -> CodeFailure | None:
        """Run the modules, and say why if a function did not come of it."""
        for name, path in self._program.entries.items():
            function = getattr(self._module(path), name, None)
            if not callable(function):
                reason = f"`{name}` is not a function once {path} has run: is its name used again further down?"
                return self._unbound.get(name, CodeFailure("exception", reason))
        return None

    def function(self, name: str) -> Callable[..., Any]:
        function: Callable[..., Any] = getattr(self._modules[self._program.entries[name]], name)
        return function

    def failure(self, error: BaseException) -> CodeFailure:
        """Describe an error with the student's frames only, traced back to a failed statement if it has one."""
        steps = ((frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__))
        frames = list(dict.fromkeys(step for step in steps if step[0] in self._program.modules))[-6:]
        if isinstance(error, TooSlow):
            return CodeFailure("slow", "", frames)
        missing = getattr(error, "name_from", None) or getattr(error, "name", None)
        if isinstance(error, NameError | ImportError | AttributeError):
            for name, cause in self._unbound.items():
                if name == missing or f"import name {name!r}" in str(error):
                    return CodeFailure(cause.kind, cause.text, frames + cause.frames)
        if isinstance(error, SyntaxError) and error.filename in self._program.modules:
            return CodeFailure(
                "exception", f"{type(error).__name__}: {error.msg}", [(error.filename, error.lineno or 1)]
            )
        name = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
        return CodeFailure("exception", f"{name}: {error}"[:600].removesuffix(": "), frames)

    def _module(self, path: str) -> ModuleType:
        if path not in self._modules:
            module = self._modules[path] = ModuleType(f"submitted_{len(self._modules)}")
            vars(module).update(__builtins__=self._builtins, __file__=path)
            sys.modules[module.__name__] = module  # dataclasses look themselves up there
            for statement in self._program.modules[path].statements:
                self._run(statement, path, vars(module))
        return self._modules[path]

    def _run(self, statement: Statement, path: str, namespace: dict[str, Any]) -> None:
        allowed = SECONDS_FOR_DOUBTS if statement.doubtful else SECONDS_FOR_DOUBTS + SECONDS_FOR_NEEDS
        left = max(allowed - (time.process_time() - self._began), 0.05)
        source = "\n" * (statement.line - 1) + statement.source
        try:
            with cpu_limit(left):
                # Annotations stay unevaluated, so a missing import for one costs nothing.
                exec(compile(source, path, "exec", __future__.annotations.compiler_flag, True), namespace)
        except BaseException as error:
            self._unbound.update(dict.fromkeys(statement.binds, self.failure(error)))
            if statement.source.startswith("def "):  # an earlier version must not stand in for a broken one
                for name in statement.binds:
                    namespace.pop(name, None)

    def _import(self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        """Libraries first, so that a file called random.py shadows nothing; then the student's own files."""
        if isinstance(fromlist, list):  # only compiled library code passes a list
            return builtins.__import__(name, globals, locals, fromlist, level)
        importer = self._program.modules.get((globals or {}).get("__file__", ""))
        own = importer.imports if importer else {}
        root, leaf = name.partition(".")[0], name.rpartition(".")[2]
        if not level and root not in BLOCKED and (root in sys.stdlib_module_names or root in self._packages):
            library = builtins.__import__(name, None, None, fromlist)
            if leaf not in own or all(part == "*" or hasattr(library, part) for part in fromlist or ()):
                return library

        def find(stem: str) -> ModuleType | None:
            return self._givens if stem == "givens" else self._module(own[stem]) if stem in own else None

        found: Any = find(leaf)
        if found:
            for part in () if fromlist else reversed(name.split(".")[1:]):
                found = SimpleNamespace(**{part: found})
            return found
        if siblings := {part: module for part in fromlist or () if (module := find(part))}:
            return SimpleNamespace(**siblings)
        raise ModuleNotFoundError(
            f"`{name}` is not one of your files, nor a module that this course allows "
            f"({', '.join(self._packages)}, and the standard library without {', '.join(sorted(BLOCKED))})"
        )
