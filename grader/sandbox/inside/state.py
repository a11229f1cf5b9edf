"""Tell whether a process is still as it was, so that it can serve another function where a new one would be slow.

Anything doubtful counts as a change. That costs only the time to start again.
"""

import array
import decimal
import gc
import operator
import os
import random
import sys
import threading
import warnings
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

_UNCHANGING = {int, float, complex, bool, str, bytes, type(None), CodeType}


class StudentState:
    """Everything that can be reached from the student's modules without entering a library, and their folder."""

    def __init__(self, modules: Callable[[], list[ModuleType]]) -> None:
        self._modules = modules
        self._objects, self._contents = self._gather()

    def altered(self) -> bool:
        objects, contents = self._gather()
        same = len(objects) == len(self._objects) and all(map(operator.is_, objects, self._objects))
        return not same or contents != self._contents

    def _gather(self) -> tuple[list[object], list[object]]:
        """Every reference between the objects, in order, and the contents of those that hide theirs."""
        modules = self._modules()
        names = {module.__name__ for module in modules}
        # Every batch reseeds the global generators, and warnings are counted in each module.
        apart = [vars(np.random)["get_bit_generator"](), vars(random)["seed"].__self__, vars(sys.modules["builtins"])]
        seen = {*map(id, apart), *(id(vars(module).get("__warningregistry__")) for module in modules)}
        seen |= {id(vars(module).get(name)) for module in modules for name in ("__spec__", "__loader__")}
        objects: list[object] = []
        contents: list[object] = [sorted((one.name, one.stat().st_mtime_ns) for one in os.scandir())]
        level: list[Any] = [vars(module) for module in modules]
        while level:
            objects += level
            found: list[object] = []
            for value in level:
                if type(value) not in _UNCHANGING and id(value) not in seen:
                    seen.add(id(value))
                    found += _references(value, names)
                    contents.append(_hidden_contents(value))
            level = found
        return objects, contents


def _references(value: Any, own_modules: set[str]) -> Iterable[object]:
    kind = type(value)
    if issubclass(kind, ModuleType) or (issubclass(kind, type) and value.__module__ not in own_modules):
        return ()
    if kind is FunctionType:
        return value.__code__, value.__defaults__, value.__kwdefaults__, value.__closure__, vars(value)
    if issubclass(kind, np.ndarray) and value.dtype == object:
        return list(value.flat)
    return gc.get_referents(value)


def _hidden_contents(value: Any) -> object:
    kind = type(value)
    if kind in (list, tuple, dict, set):
        return len(value)
    with suppress(Exception):
        if issubclass(kind, np.ndarray) and value.dtype == object:
            return value.shape
        if issubclass(kind, np.ndarray):
            return value.shape, zlib.crc32(np.ascontiguousarray(value).view(np.uint8).data)
        if issubclass(kind, bytearray | array.array):
            return zlib.crc32(value)
        if issubclass(kind, np.random.BitGenerator):
            return repr(value.state)
        if issubclass(kind, random.Random):
            return value.getstate()
        if issubclass(kind, Iterator):
            return repr(value), operator.length_hint(value), getattr(getattr(value, "gi_frame", None), "f_lasti", 0)
    return None


class SettingsState:
    """The settings that code can change by a call, such as np.seterr."""

    def __init__(self) -> None:
        self._settings = _settings()

    def altered(self) -> bool:
        return _settings() != self._settings


class LibraryState(SettingsState):
    """The public names of every library module, and of the classes and objects in them, and the global settings."""

    def __init__(self, is_students: Callable[[object], bool]) -> None:
        self._is_students = is_students
        self._seen: set[int] = set()
        self._namespaces: list[tuple[Any, dict[str, object]]] = []
        self._tables: dict[str, object] = {}
        super().__init__()
        self.add_new_modules()

    def add_new_modules(self) -> None:
        for name, module in list(sys.modules.items()):
            if id(module) in self._seen or name.startswith("grader.") or self._is_students(module):
                continue
            self._add(module)
            if not name.rpartition(".")[2].startswith("_"):
                for value in list(getattr(module, "__dict__", {}).values()):
                    if id(value) not in self._seen and not issubclass(type(value), FunctionType | ModuleType):
                        self._add(value)
        self._tables = _tables() | self._tables

    def altered(self) -> bool:
        if super().altered() or not self._tables.items() <= _tables().items():
            return True
        return any(_differs(names, saved) for names, saved in self._namespaces)

    def _add(self, holder: object) -> None:
        self._seen.add(id(holder))
        with suppress(Exception):  # most have no names of their own
            names = vars(holder)
            self._namespaces.append((names, dict(names)))


def _differs(names: Any, saved: dict[str, object]) -> bool:
    """Libraries fill private caches, and gain submodules, as they are used. Neither is a change."""
    with suppress(Exception):
        if names == saved:
            return False
    changed = (name for name in {*names, *saved} if names.get(name, saved) is not saved.get(name, saved))
    return any(str(name)[:1] != "_" and (name in saved or type(names[name]) is not ModuleType) for name in changed)


def _settings() -> dict[str, object]:
    special = sys.modules.get("scipy.special")
    return {
        "scipy": {kind for kind, action in special.geterr().items() if action == "raise"} if special else set(),
        "numpy": (np.geterr(), repr(np.get_printoptions())),
        "warnings": [rule for rule in warnings.filters if rule[0] == "error"],
        "interpreter": (sys.getrecursionlimit(), sys.gettrace(), sys.getprofile(), sys.get_int_max_str_digits()),
        "threads": threading.active_count(),
        "decimal": (decimal.getcontext().prec, decimal.getcontext().rounding),
        "folder": os.getcwd(),  # noqa: PTH109
    }


def _tables() -> dict[str, object]:
    """The settings that are kept in mappings."""
    tables: dict[str, object] = {"environment": dict(os.environ)}
    tables["numpy"] = [repr(value) for name, value in vars(np).items() if type(value) is dict and name[0] != "_"]
    if matplotlib := sys.modules.get("matplotlib"):
        tables["matplotlib"] = [repr(matplotlib.rcParams[name]) for name in matplotlib.rcParams if name != "backend"]
    return tables
