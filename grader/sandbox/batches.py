"""The batches of calls that a judge can ask a child to make, and the form of their results."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

MAX_NUMBERS = 2_000_000
SIZE = -1  # in a form's shape: the axis along which a call's draws lie

ResultKind = Literal["numbers", "text", "plot", "picture"]
Shape = Annotated[tuple[Annotated[int, Meta(ge=0, le=MAX_NUMBERS)], ...], Meta(max_length=8)]


class Form(Struct, omit_defaults=True):
    """The labels and shapes that a result must have. forms.py reads results by it.

    A column is an array, or a Series that is labelled 0, 1, 2…. A varying array has no fixed length.
    """

    kind: Literal["numbers", "column", "varying", "text", "labelled", "sequence"]
    shape: tuple[int, ...] = ()
    parts: "list[Form]" = []
    labels: list[str] = []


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
    forms: list[Form] = []  # one for each case, unless the results are plain arrays

    @property
    def calls(self) -> int:
        return len(self.cases)


class Repeats(Batch):
    """Repeat one call, and stack the results."""

    case: bytes
    times: int
    size: int
    form: Form | None = None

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


class Walks(Batch):
    """Run a chain on each case, from a start that has the types of the argument at `position`; stack every result.

    A function that returns a whole chain takes one step. A kernel takes several, and gets each result back.
    """

    cases: list[bytes]
    starts: list[list[float]]
    position: int
    steps: int
    form: Form

    @property
    def calls(self) -> int:
        return len(self.cases) * self.steps


AnyBatch = Calls | Repeats | Chains | Walks


class Output(Struct, array_like=True):
    """One result: float64 arrays laid end to end, or text where it is not numbers."""

    shapes: list[Shape] = []
    data: bytes = b""
    text: str | None = None
