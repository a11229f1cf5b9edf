"""Limits for every child, and walls for a confined one. Prepared once; a child only enters them."""

import os
import sys
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

from grader.sandbox.wire import Ready, Setup

if sys.platform != "win32":
    import resource

MAX_FILE_BYTES = 16 << 20
MAX_OPEN_FILES = 256


class _ReadableOnly(PathFinder):
    """A walled-off package must look absent: libraries try optional imports, and expect only ImportError."""

    @classmethod
    def find_spec(cls, fullname: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        spec = super().find_spec(fullname, path, target)
        try:
            if spec and spec.has_location and spec.origin:
                os.close(os.open(spec.origin, os.O_RDONLY))
        except PermissionError:
            return None
        return spec


class Confinement:
    def __init__(self, setup: Setup, scratch: str) -> None:
        self._memory_bytes, self.scratch = setup.memory_mb << 20, scratch
        self._walls = None
        if setup.confined and sys.platform == "linux":
            from grader.sandbox.confinement.linux import LinuxWalls

            self._walls = LinuxWalls(setup.packages, scratch)
        elif setup.confined and sys.platform == "darwin":
            from grader.sandbox.confinement.macos import MacWalls

            self._walls = MacWalls(setup.packages, scratch)
        if self._walls:
            sys.meta_path[:] = [_ReadableOnly if finder is PathFinder else finder for finder in sys.meta_path]

    def enter(self) -> Ready:
        """Say which walls are up. One that the system lacks is left out, and a class run's canary finds it missing."""
        os.chdir(self.scratch)
        os.environ["TMPDIR"] = self.scratch
        if temporary := sys.modules.get("tempfile"):
            vars(temporary)["tempdir"] = self.scratch
        short_of_memory = sys.platform != "win32" and self._limit()
        return Ready(self._walls.enter() if self._walls else [], short_of_memory)

    def close(self) -> None:
        if self._walls:
            self._walls.close()

    def _limit(self) -> bool:
        """Set the limits, and say whether the system's own limit on memory is lower than the course's."""
        limits = {
            resource.RLIMIT_CORE: 0,
            resource.RLIMIT_FSIZE: MAX_FILE_BYTES,
            resource.RLIMIT_NOFILE: MAX_OPEN_FILES,
        }
        needed = self._memory_bytes
        with suppress(OSError):  # only Linux has it; elsewhere the parent watches memory
            statm = os.open("/proc/self/statm", os.O_RDONLY)
            needed += int(os.read(statm, 64).split()[0]) * resource.getpagesize()
            os.close(statm)
            limits[resource.RLIMIT_AS] = needed
        for kind, limit in limits.items():
            with suppress(ValueError):  # already lower
                resource.setrlimit(kind, (limit, limit))
        allowed = (resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA))
        return any(0 <= limit < needed for limit in allowed)
