"""The batches of calls that a judge can ask a child to make, and the form of their results."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

MAX_NUMBERS = 2_000_000

ResultKind = Literal["numbers", "text", "plot", "picture"]
Shape = Annotated[tuple[Annotated[int, Meta(ge=0, le=MAX_NUMBERS)], ...], Meta(max_length=8)]


class Batch(Struct, kw_only=True, tag=True):
    function: str
    seed: int
    seconds_per_call: float  # CPU seconds allowed per call

    @property
    def calls(self) -> int:
        raise NotImplementedError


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


AnyBatch = Calls | Repeats | Chains


class Output(Struct, array_like=True):
    """One result: float64 arrays laid end to end, or text where it is not numbers."""

    shapes: list[Shape] = []
    data: bytes = b""
    text: str | None = None
