"""Keys and outlines, built per exercise on demand and cached under a hash of all that they come from."""

import hashlib
import os
import sys
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from grader.course.course import Course
from grader.course.outline import Outline
from grader.errors import UserError
from grader.folders import cache_folder, write_atomically

if TYPE_CHECKING:
    from grader.course.key import Key

EXERCISES_PER_BUILDER = 8  # starting one costs as much as building this many
_CHECKSUM_BYTES = 4
# The code that decides what a key holds and means, and the code that decides a result.
_KEY_CODE = (
    *("stats/*.py", "checks/**/*.py", "authoring/*.py", "authoring/inputs/*.py", "authoring/specs/*.py", "course/*.py"),
    *("sandbox/batches.py", "sandbox/outputs.py", "sandbox/values.py", "sandbox/inside/calls.py"),
    *("sandbox/forms.py", "sandbox/inside/axes.py", "../tablefiles/*.py"),
)
_JUDGING_CODE = tuple(
    f"{package}/**/*.py" for package in ("stats", "sandbox", "checks", "course", "submission", "feedback", "judging")
)


def load_key(course: Course, seed: int, ids: Sequence[str] | None = None, folder: Path | None = None) -> "Key":
    """With `folder`, the key is kept there and not in the cache."""
    stored = KeyCache(course, seed, folder).get(course.ids if ids is None else ids)
    from grader.course.key import Key, decode_exercise

    with _from_edition(course):
        return Key(seed, course.settings, course.givens, [decode_exercise(data) for data in stored])


def load_outlines(course: Course, ids: Sequence[str] | None = None) -> list[Outline]:
    """Titles, points and hints, without the cost of a key or of numpy."""
    stored = KeyCache(course, None).get(course.ids if ids is None else ids)
    with _from_edition(course):
        return [msgspec.msgpack.decode(data, type=Outline) for data in stored]


@contextmanager
def _from_edition(course: Course) -> Iterator[None]:
    """A student edition has no solutions to rebuild a damaged key from."""
    try:
        yield
    except (msgspec.DecodeError, ValueError) as error:
        raise UserError(f"The checks in {course.root} are damaged ({error}). Install the course again.") from None


class KeyCache:
    """A course's stored keys for one seed or, with no seed, its outlines."""

    def __init__(self, course: Course, seed: int | None, folder: Path | None = None) -> None:
        self.course, self.seed = course, seed
        self._suffix = "outline" if seed is None else "key"
        self._folder = folder or cache_folder() / _hash([os.fsencode(course.root)]) / (
            self._suffix if seed is None else str(seed)
        )
        self._digests: dict[str, str] = {}

    def get(self, ids: Sequence[str]) -> list[bytes]:
        if self.course.is_edition:
            if self.seed not in (None, self.course.settings.public_seed):
                raise UserError("A student edition has only its own key. Another seed needs the full course.")
            return [self.in_edition(self.course.root, id).read_bytes() for id in ids]
        stored = {id: self._read(id) for id in ids}
        if missing := [id for id in ids if not stored[id]]:
            self._build(missing)
            stored |= {id: self._read(id) for id in missing}
        if not all(stored.values()):
            raise UserError("The course changed while its key was being built. Run the command again.")
        return [stored[id] for id in ids]

    def put(self, id: str, data: bytes) -> None:
        for stale in set(self._folder.glob(f"{id}.*.{self._suffix}")) - {self._path(id)}:
            stale.unlink(missing_ok=True)
        write_atomically(self._path(id), _checksum(data) + data)

    def in_edition(self, root: Path, id: str) -> Path:
        return root / "exercises" / "key" / f"{id}.{self._suffix}"

    def digest(self, id: str) -> str:
        if id not in self._digests:
            own = (self.course.reference(id), self.course.checks(id), self.course.variants(id))
            self._digests[id] = _hash([self._shared, *_contents(own)])
        return self._digests[id]

    def _read(self, id: str) -> bytes:
        """What is stored for an exercise, or nothing if it is missing or damaged."""
        try:
            stored = self._path(id).read_bytes()
        except FileNotFoundError:
            return b""
        checksum, data = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
        return data if checksum == _checksum(data) else b""

    def _path(self, id: str) -> Path:
        return self._folder / f"{id}.{self.digest(id)}.{self._suffix}"

    @cached_property
    def _shared(self) -> bytes:
        course = self.course
        data = [course.exercises / name for name in course.settings.data.values()]
        shared = sorted((course.solutions / "checks").glob("_*.py"))
        settings = msgspec.json.encode([self.seed, course.settings.packages, course.givens])
        return _hash([_code_digest(_KEY_CODE).encode(), settings, *_contents([*data, *shared])]).encode()

    def _build(self, ids: list[str]) -> None:
        """In other processes, one a core: Hypothesis and the solutions never enter the judge's."""
        from grader.pool import WorkerDied, WorkerPool
        from grader.sandbox.processes.runner import usable_cores

        if self.seed is not None and sys.stderr.isatty():
            print(
                f"Preparing the checks for {ids[0] if len(ids) == 1 else f'{len(ids)} exercises'} (once only)…",
                file=sys.stderr,
            )
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        jobs = 1 if self.seed is None else min(usable_cores(), 1 + len(ids) // EXERCISES_PER_BUILDER)
        builders: WorkerPool[object, None] = WorkerPool("grader.authoring.compile:build", jobs, quiet=True)
        try:
            with builders:
                list(builders.map((self.course.root, self.seed, self._folder, id) for id in ids))
        except WorkerDied as error:
            raise UserError(f"The key could not be built: {error}.") from None


@cache
def engine_digest() -> str:
    """It changes whenever a verdict might: with the code that judges, or the version of Python, numpy or scipy."""
    from importlib.metadata import version

    versions = f"{sys.version_info[:2]} {version('numpy')} {version('scipy')}"
    return _hash([_code_digest(_JUDGING_CODE).encode(), versions.encode()])


@cache
def _code_digest(patterns: tuple[str, ...]) -> str:
    engine = Path(__file__).parent.parent
    return _hash(_contents(path for pattern in patterns for path in sorted(engine.glob(pattern))))


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(_CHECKSUM_BYTES)


def _contents(paths: Iterable[Path]) -> list[bytes]:
    return [path.read_bytes() if path.is_file() else b"" for path in paths]


def _hash(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:16]
