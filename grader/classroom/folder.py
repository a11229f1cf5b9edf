"""The output folder's memory: what was handed in and how it was judged. Every report can be rebuilt from it."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import msgspec
from filelock import FileLock, Timeout
from msgspec import Struct

from grader.classroom.people.students import Student
from grader.errors import UserError
from grader.folders import write_atomically
from grader.judging.results import ExerciseResult

FORMAT = 1
OUTPUTS = ("grades.csv", "index.html", "upload.csv", "results", "feedback", "key")

T = TypeVar("T")


class Memory(Struct, kw_only=True):
    """What holds from one run to the next."""

    format: int = FORMAT
    seed: int
    exercises: list[str] = []
    whole_course: bool = True
    inputs: dict[str, str] = {}  # where the roster, gradebook and overrides were last found
    assignment: str | None = None
    due: str = ""
    extra_credit: bool = False
    strays: dict[str, list[str]] = {}  # by download
    pins: dict[str, str] = {}  # the hand-in that each override was written for


class SavedHandIn(Struct, kw_only=True):
    """One student's latest hand-in."""

    student: Student
    source: str  # the download that it came in
    stamp: str  # differs between any two hand-ins
    earlier: list[str] = []  # the stamps that it replaced
    work: str = ""  # the digest of its code, if it has any
    unread: list[str] = []
    remarks: list[str] = []
    refusal: str = ""


class SavedVerdicts(Struct, kw_only=True):
    """The judge's verdicts on one student's code, before any override."""

    work: str = ""
    exercises: dict[str, ExerciseResult] = {}
    versions: dict[str, str] = {}  # of each exercise when it was judged; empty after a fault of ours
    notes: list[str] = []
    attempted: list[str] = []  # every item that any of the student's hand-ins tried


class _Header(Struct):
    format: int


class ClassFolder:
    def __init__(self, out: Path, seed: int | None) -> None:
        self.out, self.state = out, out / "state"
        for folder in ("students", "marks", "work", "inputs"):
            (self.state / folder).mkdir(exist_ok=True)
        path = self.state / "memory.json"
        if path.exists() and _read(path, _Header).format > FORMAT:
            raise UserError(f"{out} was written by a newer Bayeslings. Upgrade to use it.")
        fresh = Memory(seed=secrets.randbits(48) if seed is None else seed)
        self.memory = _read(path, Memory) if path.exists() else fresh
        if seed not in (None, self.memory.seed):
            raise UserError(f"{out} was graded with another seed. Leave --seed out, or choose a new --out.")
        records = (_read(path, SavedHandIn) for path in sorted((self.state / "students").glob("*.json")))
        self.records = {record.student.id: record for record in records}

    def remember(self) -> None:
        save(self.state / "memory.json", msgspec.json.encode(self.memory))

    def recall(self, name: str, given: Path | None) -> Path | None:
        """The roster, gradebook or overrides: as given now, as last given, or our copy if that file has gone."""
        if given is None and name not in self.memory.inputs:
            return None
        path, copy = given or Path(self.memory.inputs[name]), self.state / "inputs" / f"{name}.csv"
        return path if path.is_file() else copy

    def keep(self, name: str, path: Path) -> None:
        copy = self.state / "inputs" / f"{name}.csv"
        if path != copy:
            save(copy, path.read_bytes())
            self.memory.inputs[name] = str(path.absolute())

    def save_record(self, record: SavedHandIn, files: dict[str, bytes]) -> None:
        if files:  # by digest, so that a resubmission destroys nothing
            save(self.state / "work" / record.work, msgspec.msgpack.encode(files))
        save(self.state / "students" / f"{record.student.id}.json", msgspec.json.encode(record))
        self.records[record.student.id] = record

    def files(self, record: SavedHandIn) -> dict[str, bytes]:
        try:
            return msgspec.msgpack.decode((self.state / "work" / record.work).read_bytes(), type=dict[str, bytes])
        except (FileNotFoundError, msgspec.DecodeError) as error:
            raise UserError(
                f"The saved work of {record.student.id} is damaged. Grade {record.source} again."
            ) from error

    def marks(self, student: str) -> SavedVerdicts:
        with suppress(FileNotFoundError, msgspec.DecodeError):  # damaged marks are simply made again
            return msgspec.json.decode((self.state / "marks" / f"{student}.json").read_bytes(), type=SavedVerdicts)
        return SavedVerdicts()

    def save_marks(self, student: str, marks: SavedVerdicts) -> None:
        save(self.state / "marks" / f"{student}.json", msgspec.json.encode(marks))


@contextmanager
def open_class_folder(out: Path, seed: int | None = None) -> Iterator[ClassFolder]:
    """Hold the folder for this run alone. The system frees the lock however the run ends."""
    state = out / "state"
    if not state.is_dir() and (taken := [name for name in OUTPUTS if (out / name).exists()]):
        raise UserError(f"{out} already holds a {taken[0]} that no grading run wrote. Choose another --out.")
    try:
        out.mkdir(mode=0o700, parents=True, exist_ok=True)
        state.mkdir(mode=0o700, exist_ok=True)
        with FileLock(state / "lock", blocking=False):
            yield ClassFolder(out, seed)
    except Timeout as error:
        raise UserError(f"Another run is grading into {out}. Wait for it to finish.") from error
    except OSError as error:
        raise UserError(
            f"Can't use {error.filename or out}: {error.strerror or error}. "
            "No grade was lost: once that is put right, the same command resumes."
        ) from error


def save(path: Path, content: bytes) -> None:
    """Write atomically, and only what has changed."""
    with suppress(FileNotFoundError):
        if path.read_bytes() == content:
            return
    write_atomically(path, content)


def _read(path: Path, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except msgspec.DecodeError as error:
        raise UserError(f"{path} is damaged ({error}). Restore it, or grade into a new --out.") from error
