"""The output folder's memory: what was handed in and how it was judged. Every report can be rebuilt from it."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import TypeVar

import msgspec
from filelock import FileLock, Timeout
from msgspec import Struct, field

from grader.classroom.people.students import Student
from grader.errors import UserError
from grader.folders import write_atomically
from grader.judging.results import ExerciseResult

FORMAT = 2
MEMORY, SPARE_MEMORY = "memory.json", "memory.spare.json"
START_AGAIN = "Restore it from a backup, or grade the downloads into a new --out and copy overrides.csv there."
LOCK_SECONDS = 10  # long enough for the marking desk to finish rewriting the grades
OUTPUTS = ("grades.csv", "index.html", "upload.csv", "feedback.zip", "results", "feedback", "key")

T = TypeVar("T")


class ClassMemory(Struct, kw_only=True):
    """What holds from one run to the next."""

    format: int = FORMAT
    seed: int
    course: str | None = None  # its folder; "" for the installed one; None until a run has said
    title: str = ""
    exercises: list[str] = []
    whole_course: bool = True
    inputs: dict[str, str] = {}  # where the assignment, roster, gradebook and overrides were last found
    column: str | None = field(default=None, name="assignment")  # in a Canvas gradebook
    due: str = ""
    extra_credit: bool = False
    released: bool = False
    saves_key: bool = True  # in the folder; otherwise it is kept in the cache
    key_files: dict[str, str] = {}  # the digest of each, by name
    strays: dict[str, list[str]] = {}  # by download
    pins: dict[str, str] = {}  # the hand-in that each override was written for


class SavedHandIn(Struct, kw_only=True):
    """One student's latest hand-in."""

    student: Student
    source: str  # the download that it came in
    downloaded: datetime | None = None  # when the system made that download, if it says
    listed_at: str = ""  # the time of hand-in that a gradebook first gave for it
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
    relies_on: dict[str, str] = {}  # the digest of every exercise that follow-through could have used
    notes: list[str] = []
    attempted: list[str] = []  # every item that any of the student's hand-ins tried


class _Header(Struct):
    format: int


class ClassFolder:
    """Reads and saves an output folder's state. Hold it with `open_class_folder` before saving."""

    def __init__(self, out: Path, seed: int | None = None) -> None:
        self.out, self.state = out, out / "state"
        self.memory = self._recall_memory(seed)
        if seed not in (None, self.memory.seed):
            raise UserError(f"{out} was graded with another seed. Leave --seed out, or choose a new --out.")
        records = (_read(path, SavedHandIn, START_AGAIN) for path in sorted((self.state / "students").glob("*.json")))
        self.records = {record.student.id: record for record in records}

    def remember(self) -> None:
        for folder in ("students", "marks", "work", "inputs"):
            (self.state / folder).mkdir(exist_ok=True)
        self.memory.format = FORMAT
        for name in (MEMORY, SPARE_MEMORY):
            save(self.state / name, msgspec.json.encode(self.memory))

    def save_record(self, record: SavedHandIn, files: dict[str, bytes]) -> None:
        if files:  # by digest, so that a resubmission destroys nothing
            save(self.state / "work" / record.work, msgspec.msgpack.encode(files))
        save(self.state / "students" / f"{record.student.id}.json", msgspec.json.encode(record))
        self.records[record.student.id] = record

    def files(self, record: SavedHandIn) -> dict[str, bytes]:
        try:
            return saved_files(self.out, record.work)
        except UserError as error:
            raise UserError(
                f"The saved work of {record.student.id} is damaged. Grade {record.source} again."
            ) from error

    def verdicts(self, student: str) -> SavedVerdicts:
        with suppress(FileNotFoundError, msgspec.DecodeError):  # damaged verdicts are simply made again
            return msgspec.json.decode((self.state / "marks" / f"{student}.json").read_bytes(), type=SavedVerdicts)
        return SavedVerdicts()

    def save_verdicts(self, student: str, verdicts: SavedVerdicts) -> None:
        save(self.state / "marks" / f"{student}.json", msgspec.json.encode(verdicts))

    def _recall_memory(self, seed: int | None) -> ClassMemory:
        """Only a folder that has never been graded into gets a new seed."""
        path, spare = self.state / MEMORY, self.state / SPARE_MEMORY
        way_out = f"Copy {spare} over it." if spare.exists() else START_AGAIN
        if path.exists():
            if _read(path, _Header, way_out).format > FORMAT:
                raise UserError(f"{self.out} was written by a newer Bayeslings. Upgrade to use it.")
            return _read(path, ClassMemory, way_out)
        if any(self.state.rglob("*.json")):
            raise UserError(f"{path} is missing, and it holds the seed of this class's key. {way_out}")
        return ClassMemory(seed=secrets.randbits(48) if seed is None else seed)


def saved_files(out: Path, digest: str) -> dict[str, bytes]:
    """One hand-in's code. It needs no lock, as saved work never changes."""
    path = out / "state" / "work" / digest
    try:
        return msgspec.msgpack.decode(path.read_bytes(), type=dict[str, bytes])
    except (FileNotFoundError, msgspec.DecodeError) as error:
        raise UserError(f"{path} is damaged or missing. Grade the download again.") from error


def require_earlier_run(out: Path) -> None:
    if not any((out / "state" / "students").glob("*.json")):
        raise UserError(f"Nothing has been graded into {out}. Name a download: bayeslings grade SOURCE --out {out}")


@contextmanager
def open_class_folder(out: Path, seed: int | None = None) -> Iterator[ClassFolder]:
    """Hold the folder for this run alone. The system frees the lock however the run ends."""
    state = out / "state"
    if not state.is_dir() and (taken := [name for name in OUTPUTS if (out / name).exists()]):
        raise UserError(f"{out} already holds a {taken[0]} that no grading run wrote. Choose another --out.")
    is_new = not out.exists()
    try:
        out.mkdir(mode=0o700, parents=True, exist_ok=True)
        state.mkdir(mode=0o700, exist_ok=True)
        with FileLock(state / "lock", timeout=LOCK_SECONDS):
            yield ClassFolder(out, seed)
    except UserError:
        if is_new and not (state / MEMORY).exists():  # refused before it began
            shutil.rmtree(out, ignore_errors=True)
        raise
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


def _read(path: Path, kind: type[T], way_out: str) -> T:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except msgspec.DecodeError as error:
        raise UserError(f"{path} is damaged ({error}). {way_out}") from error
