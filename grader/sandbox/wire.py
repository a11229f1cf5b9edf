"""The messages between the judge and a child. A reply is only ever the student's claim."""

import socket
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

MAX_REPLY_BYTES = 32 << 20
MAX_NUMBERS = 2_000_000
MAX_PRINTED = 2000
HEADER_BYTES = 4
BASE_SECONDS = 1.0  # of CPU for any batch, before its allowance per call

ResultKind = Literal["numbers", "text", "plot", "picture"]
Shape = Annotated[tuple[Annotated[int, Meta(ge=0, le=MAX_NUMBERS)], ...], Meta(max_length=8)]


class Setup(Struct):
    """What a template or a spawned worker is told first. It holds no answers."""

    givens: str
    packages: list[str]
    memory_mb: int
    confined: bool = False


class Statement(Struct, array_like=True):
    line: int
    source: str
    binds: list[str]
    doubtful: bool = False  # it binds nothing that is needed, but may change something that is


class Module(Struct):
    statements: list[Statement]
    imports: dict[str, str]  # the student's other files, from module name to path


class Program(Struct):
    """The parts of a submission that some functions depend on."""

    entries: dict[str, str]  # from function name to path
    modules: dict[str, Module]


class Load(Struct, tag=True):
    program: Program
    seed: int

    @property
    def seconds(self) -> float:
        return 8 * BASE_SECONDS


class Batch(Struct, kw_only=True, tag=True):
    function: str
    seed: int
    seconds_per_call: float  # CPU seconds allowed per call

    @property
    def calls(self) -> int:
        raise NotImplementedError

    @property
    def seconds(self) -> float:
        return BASE_SECONDS + self.seconds_per_call * self.calls


class Calls(Batch):
    """Call once on each case. A case is a packed list of arguments."""

    cases: list[bytes]
    reading: ResultKind

    @property
    def calls(self) -> int:
        return len(self.cases)


class Repeats(Batch):
    """Repeat one call, and stack the results."""

    case: bytes
    times: int
    size: int

    @property
    def calls(self) -> int:
        return self.times


class Chains(Batch):
    """From each start, feed the result back as the first argument; stack the endpoints, or if `whole` every result."""

    case: bytes
    starts: list[list[float]]
    steps: int
    whole: bool

    @property
    def calls(self) -> int:
        return len(self.starts) * self.steps


Request = Load | Calls | Repeats | Chains


class Output(Struct, array_like=True):
    """One result: float64 arrays laid end to end, or text where it is not numbers."""

    shapes: list[Shape] = []
    data: bytes = b""
    text: str | None = None


class CodeFailure(Struct):
    kind: Literal["exception", "returned", "slow", "crash"]
    text: str
    frames: list[tuple[str, int]] = []  # path and line, in the student's files only
    call: int = 0
    state: list[float] | None = None  # where a chain stood


class Reply(Struct):
    outputs: list[Output] = []
    failure: CodeFailure | None = None
    printed: str = ""
    used_rng: bool = True


def frame(message: object) -> bytes:
    body = msgspec.msgpack.encode(message)
    return len(body).to_bytes(HEADER_BYTES) + body


def read_trusted(connection: socket.socket) -> bytes:
    """The next frame's body from a peer that is ours, or nothing once it has gone."""
    size = int.from_bytes(connection.recv(HEADER_BYTES, socket.MSG_WAITALL))
    body = b""
    while len(body) < size and (more := connection.recv(size - len(body), socket.MSG_WAITALL)):
        body += more
    return body


decode_request = msgspec.msgpack.Decoder(Request | None).decode  # None asks only whether it is ready
decode_reply = msgspec.msgpack.Decoder(Reply).decode
