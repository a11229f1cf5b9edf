"""The messages between the judge and a child. A reply is only ever the student's claim."""

import socket
from typing import Literal

import msgspec
from msgspec import Struct

from grader.sandbox.batches import AnyBatch
from grader.sandbox.batches import Calls as Calls
from grader.sandbox.batches import Chains as Chains
from grader.sandbox.batches import Output as Output
from grader.sandbox.batches import Repeats as Repeats
from grader.sandbox.batches import ResultKind as ResultKind

MAX_REPLY_BYTES = 32 << 20
MAX_PRINTED = 2000
HEADER_BYTES = 4
BASE_SECONDS = 1.0  # of CPU for any batch, before its allowance per call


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


Request = Load | AnyBatch


def seconds_for(request: Request) -> float:
    """The CPU time that a request may take."""
    return 8 * BASE_SECONDS if isinstance(request, Load) else BASE_SECONDS + request.seconds_per_call * request.calls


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
