"""The messages between the judge and a child. Once a student's code has run, what the child sends is only a claim."""

from collections.abc import Callable
from typing import Literal

import msgspec
from msgspec import Struct

from grader.sandbox.batches import AnyBatch, Output
from grader.sandbox.limits import Limit
from grader.sandbox.program import Place, Program

MAX_REPLY_BYTES = 32 << 20
MAX_PRINTED = 2000
HEADER_BYTES = 4


class Setup(Struct):
    """What a template or a spawned worker is told first. It holds no answers."""

    givens: str
    packages: list[str]
    memory_mb: int
    confined: bool = False


class Load(Struct, tag=True):
    """Import the files that hold these functions, unless this process has already."""

    entries: dict[str, str]  # from a function's name to its file
    program: Program


class Redefine(Struct, tag=True):
    """Run one more top-level statement in a loaded file, as if it began on this line."""

    path: str
    line: int
    source: str


class Remember(Struct, tag=True):
    """Take note of the state of the student's modules and, if asked, of the libraries."""

    libraries: bool


class Compare(Struct, tag=True):
    """Say whether anything that was remembered has been altered."""


class Unload(Struct, tag=True):
    """Forget the student's modules, and say whether they have left the libraries altered."""


Request = Load | Redefine | Remember | Compare | Unload | AnyBatch


class CodeFailure(Struct):
    """How a student's code failed to give a result."""

    kind: Literal["exception", "returned", "slow", "crash"]
    text: str
    frames: list[tuple[str, int]] = []  # path and line, in the student's files only
    call: int = 0
    state: list[float] | None = None  # where a chain stood
    error: str = ""  # the name of the exception's class
    missing: str = ""  # the name that could not be found, if that was the trouble
    is_traced: bool = False  # set by the judge: this is the error of an earlier statement, which was the cause


class Skipped(Struct):
    """A top-level statement that did not run to its end."""

    place: Place
    failure: CodeFailure
    seconds: float

    @property
    def is_cut(self) -> bool:
        """Whether we stopped it, so that it might have finished."""
        return self.failure.kind == "slow"


class Ready(Struct, tag=True):
    """A child's first message, sent before it has seen any student's code."""

    walls: list[str] = []
    short_of_memory: bool = False  # whether the system allows it less than the course does
    trouble: str = ""  # why it can't go on


class Heartbeat(Struct, tag=True):
    """Where a child is. If it then hangs or dies, this is the last that the judge knows."""

    steps: int  # goes up with every call and statement
    excused: float  # seconds of this request that were spent on imports
    place: Place | None  # the top-level statement that is running
    frames: list[tuple[str, int]] = []


class Reply(Struct, tag=True):
    outputs: list[Output] = []
    failure: CodeFailure | None = None
    printed: str = ""  # during this request
    used_rng: bool = True
    seconds: float = 0.0  # of CPU, less imports of libraries
    changed: list[int] = []  # the positions of arguments that a call changed in place
    skipped: list[Skipped] = []
    altered: bool = False  # the answer to Compare and Unload


class FrameTooLong(Exception):
    pass


def frame(message: object) -> bytes:
    body = msgspec.msgpack.encode(message)
    return len(body).to_bytes(HEADER_BYTES) + body


def read_frame(read: Callable[[int], bytes], longest: int | None = None) -> bytes:
    """The body of the next frame, or nothing once the peer has gone. `read(n)` returns at most n bytes."""

    def exactly(size: int) -> bytes:
        parts = []
        while size and (part := read(min(size, 1 << 18))):
            parts.append(part)
            size -= len(part)
        return b"" if size else b"".join(parts)

    size = int.from_bytes(exactly(HEADER_BYTES))
    if longest is not None and size > longest:
        raise FrameTooLong
    return exactly(size)


decode_request = msgspec.msgpack.Decoder(tuple[Request, Limit]).decode
decode_ready = msgspec.msgpack.Decoder(Ready).decode
decode_reply = msgspec.msgpack.Decoder(Reply | Heartbeat).decode
