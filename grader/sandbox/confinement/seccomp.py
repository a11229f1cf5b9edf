"""A seccomp allow-list: computing, threads and files. No network, signals, new programs or changes of mode."""

import errno
import os
import struct

_MACHINES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}  # column below, and audit code

# fmt: off
_FREE = {
    "read": (0, 63), "write": (1, 64), "mmap": (9, 222), "munmap": (11, 215), "brk": (12, 214), "mremap": (25, 216),
    "mprotect": (10, 226), "madvise": (28, 233), "mbind": (237, 235), "futex": (202, 98), "rt_sigaction": (13, 134),
    "rt_sigprocmask": (14, 135), "rt_sigreturn": (15, 139), "sigaltstack": (131, 132), "setitimer": (38, 103),
    "getitimer": (36, 102), "clock_gettime": (228, 113), "clock_getres": (229, 114), "gettimeofday": (96, 169),
    "times": (100, 153), "getrusage": (98, 165), "nanosleep": (35, 101), "clock_nanosleep": (230, 115),
    "restart_syscall": (219, 128), "sched_yield": (24, 124), "sched_getaffinity": (204, 123),
    "getrandom": (318, 278), "getpid": (39, 172), "gettid": (186, 178), "getuid": (102, 174), "geteuid": (107, 175),
    "getgid": (104, 176), "getegid": (108, 177), "uname": (63, 160), "sysinfo": (99, 179), "exit": (60, 93),
    "exit_group": (231, 94), "set_robust_list": (273, 99), "rseq": (334, 293), "close": (3, 57), "dup": (32, 23),
    "lseek": (8, 62), "readv": (19, 65), "writev": (20, 66), "pread64": (17, 67), "pwrite64": (18, 68),
    "fsync": (74, 82), "ftruncate": (77, 46), "fstat": (5, 80), "stat": (4, None), "lstat": (6, None),
    "newfstatat": (262, 79), "statx": (332, 291), "access": (21, None), "faccessat": (269, 48),
    "readlink": (89, None), "readlinkat": (267, 78), "getdents64": (217, 61), "getcwd": (79, 17), "chdir": (80, 49),
    "mkdir": (83, None), "mkdirat": (258, 34), "rmdir": (84, None), "unlink": (87, None), "unlinkat": (263, 35),
    "rename": (82, None), "renameat": (264, 38), "dup2": (33, None), "dup3": (292, 24),
    # For asyncio. The only sockets to be had are pairs that are joined to each other.
    "epoll_create1": (291, 20), "epoll_ctl": (233, 21), "epoll_wait": (232, None), "epoll_pwait": (281, 22),
    "getsockname": (51, 204), "sendto": (44, 206), "recvfrom": (45, 207),
}
_GUARDED = {
    "clone": (56, 220), "clone3": (435, 435), "ioctl": (16, 29), "fcntl": (72, 25), "prlimit64": (302, 261),
    "openat": (257, 56), "socketpair": (53, 199),
}
# fmt: on

_LOAD, _AND, _IF_EQUAL, _IF_ABOVE, _RETURN = 0x20, 0x54, 0x15, 0x25, 0x06
_NUMBER, _ARCHITECTURE, _ARGUMENTS = 0, 4, 16  # offsets in the data that a filter sees
_ALLOW, _ERRNO, _KILL = 0x7FFF0000, 0x00050000, 0x80000000
_REFUSE = _ERRNO | errno.EPERM
_CLONE_THREAD, _F_SETFL, _F_DUPFD_CLOEXEC, _FIONBIO = 0x10000, 4, 1030, 0x5421
_AF_UNIX, _SOCK_STREAM, _SOCK_TYPE_MASK = 1, 1, 0xF

Instruction = tuple[int, int, int, int]


def program(machine: str) -> bytes:
    """The filter as BPF. It is empty on an unknown processor, and the kernel then refuses it."""
    if machine not in _MACHINES:
        return b""
    column, architecture = _MACHINES[machine]
    guards = {
        "clone": [_argument(0), (_AND, 0, 0, _CLONE_THREAD), *_choose(_IF_EQUAL, _CLONE_THREAD, _ALLOW, _REFUSE)],
        "clone3": [_verdict(_ERRNO | errno.ENOSYS)],  # its flags can't be inspected; libc falls back on clone
        "ioctl": [_argument(1), *_choose(_IF_EQUAL, _FIONBIO, _ALLOW, _ERRNO | errno.ENOTTY)],
        # Later commands can have the kernel signal another process.
        "fcntl": [_argument(1), (_IF_EQUAL, 2, 0, _F_DUPFD_CLOEXEC), *_choose(_IF_ABOVE, _F_SETFL, _REFUSE, _ALLOW)],
        "prlimit64": [_argument(0), *_choose(_IF_EQUAL, 0, _ALLOW, _REFUSE)],
        # A pair of datagram sockets could send to any address.
        "socketpair": [
            _argument(0),
            (_IF_EQUAL, 1, 0, _AF_UNIX),
            _verdict(_REFUSE),
            _argument(1),
            (_AND, 0, 0, _SOCK_TYPE_MASK),
            *_choose(_IF_EQUAL, _SOCK_STREAM, _ALLOW, _REFUSE),
        ],
        # Older Landlock lets a read-only open truncate.
        "openat": [
            _argument(2),
            (_AND, 0, 0, os.O_TRUNC | os.O_ACCMODE),
            *_choose(_IF_EQUAL, os.O_TRUNC, _REFUSE, _ALLOW),
        ],
    }
    code = [(_LOAD, 0, 0, _ARCHITECTURE), (_IF_EQUAL, 1, 0, architecture), _verdict(_KILL), (_LOAD, 0, 0, _NUMBER)]
    for name, guard in guards.items():
        code += [(_IF_EQUAL, 0, len(guard), _GUARDED[name][column]), *guard]
    code += _allow(sorted(number for numbers in _FREE.values() if (number := numbers[column]) is not None))
    return b"".join(struct.pack("HBBI", *instruction) for instruction in code)


def _allow(numbers: list[int]) -> list[Instruction]:
    """By bisection, as the kernel runs a new filter on every call number, in every child."""
    if (half := len(numbers) // 2) > 3:
        lower = _allow(numbers[:half])
        return [(_IF_ABOVE, len(lower), 0, numbers[half - 1]), *lower, *_allow(numbers[half:])]
    matches = [(_IF_EQUAL, len(numbers) - index, 0, number) for index, number in enumerate(numbers)]
    return [*matches, _verdict(_REFUSE), _verdict(_ALLOW)]


def _argument(index: int) -> Instruction:
    return _LOAD, 0, 0, _ARGUMENTS + 8 * index


def _choose(test: int, value: int, then: int, otherwise: int) -> list[Instruction]:
    return [(test, 0, 1, value), _verdict(then), _verdict(otherwise)]


def _verdict(action: int) -> Instruction:
    return _RETURN, 0, 0, action
