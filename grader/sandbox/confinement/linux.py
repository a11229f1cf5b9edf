"""Landlock for files, seccomp for everything else, and no root."""

import ctypes
import os
import signal
import struct
from pathlib import Path

from grader.sandbox.confinement import seccomp

NOBODY = 65534
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR = 1, 2, 4, 8
_MAKE_SPECIAL = 0b1_1110_0100_0000  # devices, sockets, pipes and links
_RIGHTS_BY_VERSION = {1: 13, 2: 14}  # later versions have at least 15
_SET_PDEATHSIG, _GET_PDEATHSIG, _SET_KEEPCAPS, _SET_SECCOMP, _SET_NO_NEW_PRIVS = 1, 2, 8, 22, 38
_CAP_DAC_READ_SEARCH, _CAPABILITY_VERSION = 1 << 2, 0x20080522

_libc = ctypes.CDLL(None, use_errno=True)
_syscall, _prctl, _capset = _libc.syscall, _libc.prctl, _libc.capset
_prctl.argtypes = [ctypes.c_int, *[ctypes.c_ulong] * 4]


class LinuxWalls:
    def __init__(self, packages: list[str], scratch: str) -> None:
        self._ruleset = _ruleset(packages, scratch)
        instructions = seccomp.program(os.uname().machine)
        self._instructions = ctypes.create_string_buffer(instructions)
        header = struct.pack("HP", len(instructions) // 8, ctypes.addressof(self._instructions))
        self._filter = ctypes.create_string_buffer(header)
        self._root = os.geteuid() == 0
        if self._root:
            os.chown(scratch, NOBODY, NOBODY)

    def enter(self) -> list[str]:
        """Put up the walls, and name those that the kernel accepted."""
        _prctl(_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
        walls = ["Landlock"] if self._ruleset >= 0 and _syscall(_RESTRICT_SELF, self._ruleset, 0) == 0 else []
        self.close()
        if self._root:
            on_orphaning = ctypes.c_int()
            _prctl(_GET_PDEATHSIG, ctypes.addressof(on_orphaning), 0, 0, 0)
            _drop_root(keep_reading=bool(walls))
            _prctl(_SET_PDEATHSIG, on_orphaning.value, 0, 0, 0)  # a change of user clears it
        if _prctl(_SET_SECCOMP, 2, ctypes.addressof(self._filter), 0, 0) == 0:
            walls.append("seccomp")
        return walls

    def close(self) -> None:
        if self._ruleset >= 0:
            os.close(self._ruleset)


def die_with_parent() -> None:
    _prctl(_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)


def _drop_root(keep_reading: bool) -> None:
    """Root's Python may lie where only root can read. Landlock still bounds the right that is kept for that."""
    _prctl(_SET_KEEPCAPS, 1, 0, 0, 0)
    os.setgroups([])
    os.setresgid(NOBODY, NOBODY, NOBODY)
    os.setresuid(NOBODY, NOBODY, NOBODY)
    kept = _CAP_DAC_READ_SEARCH if keep_reading else 0
    _capset(struct.pack("Ii", _CAPABILITY_VERSION, 0), struct.pack("6I", kept, kept, 0, 0, 0, 0))


def _ruleset(packages: list[str], scratch: str) -> int:
    """A Landlock ruleset's descriptor, or -1 where the kernel has no Landlock."""
    from grader.sandbox.confinement.readable import readable, site_folders

    version = _syscall(_CREATE_RULESET, None, ctypes.c_size_t(0), 1)
    if version < 1:
        return -1
    handled = (1 << _RIGHTS_BY_VERSION.get(version, 15)) - 1
    ruleset: int = _syscall(_CREATE_RULESET, struct.pack("Q", handled), ctypes.c_size_t(8), 0)
    rules = [(path, _READ_FILE | _READ_DIR * path.is_dir()) for path in readable(tuple(packages))]
    rules += [(folder, _READ_DIR) for folder in site_folders()]
    rules += [(Path(os.devnull), _READ_FILE | _WRITE_FILE), (Path(scratch), handled & ~_EXECUTE & ~_MAKE_SPECIAL)]
    for path, rights in rules:
        descriptor = os.open(path, os.O_PATH)
        _syscall(_ADD_RULE, ruleset, 1, struct.pack("=Qi", rights, descriptor), 0)
        os.close(descriptor)
    return ruleset
