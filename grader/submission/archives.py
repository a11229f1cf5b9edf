"""Folders, zips and tars as flat lists of files. Nothing is ever extracted to disk under its own name."""

import gzip
import io
import math
import os
import re
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO, cast

from grader.submission.clutter import is_clutter
from grader.text import one_line

MAX_ENTRIES = 200_000  # a virtual environment with the scientific stack has about 20,000
MAX_UNPACKED_BYTES = 1 << 30
MAX_ZIP_INDEX_BYTES = 32 << 20
MAX_TAR_HEADER_BYTES = 1 << 16

ARCHIVES = (".zip", ".tar", ".tar.gz", ".tgz")
# How zipfile and tarfile say that an archive is damaged.
DAMAGE = (zipfile.BadZipFile, tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError, RuntimeError, ValueError)

Opener = Callable[[], IO[bytes]]


class Refused(Exception):
    """One student's files can't be taken. The message says why."""


@dataclass(frozen=True, slots=True)
class Member:
    """A file, folder or link in a folder or an archive, not yet read."""

    path: str  # relative and posix; a folder's ends in a slash
    size: int = 0
    open: Opener | None = None  # None for a folder or a link
    link: str | None = None

    @property
    def top(self) -> str:
        """The first name in its path."""
        return self.path.partition("/")[0]

    def at(self, path: str) -> "Member":
        """Return the same member under another path."""
        return replace(self, path=path)

    def inside(self) -> "Member":
        """Return the same member, as seen from inside its top folder."""
        return self.at(self.path.partition("/")[2])


def is_archive(name: str) -> bool:
    return name.lower().endswith(ARCHIVES)


def list_folder(root: Path, skip: Path | None = None) -> Iterator[Member]:
    """List a folder without entering clutter. Only links to folders at its top, the instructor's own, are followed."""
    pending = [("", os.path.realpath(root))]
    skipped = skip and os.path.realpath(skip)
    while pending:
        prefix, folder = pending.pop()
        try:
            with os.scandir(folder) as scan:
                entries = [entry for entry in scan if not is_clutter(entry.name) and entry.path != skipped]
            for entry in entries:
                path = prefix + one_line(entry.name)
                if entry.is_dir(follow_symlinks=not prefix):
                    yield Member(f"{path}/")
                    pending.append((f"{path}/", entry.path if prefix else os.path.realpath(entry.path)))
                elif entry.is_symlink():
                    yield Member(path, link=Path(os.path.relpath(os.path.realpath(entry.path), folder)).as_posix())
                elif entry.is_file():
                    yield Member(path, entry.stat().st_size, partial(_open_file, entry.path))
        except OSError as error:
            if not prefix:
                raise
            yield Member(f"{prefix}…", open=partial(_refuse, f"{prefix} can't be listed ({error.strerror})"))


def list_archive(name: str, stream: IO[bytes]) -> Iterator[Member]:
    """List a student's archive, refusing one that is too large before any time is spent on it."""
    if not name.lower().endswith(".zip"):
        return _list_tar(name, stream)
    rationed = _Rationed(stream, f"{name} holds more than {MAX_ENTRIES:,} files")
    with rationed.to(MAX_ZIP_INDEX_BYTES):
        return list_zip(zipfile.ZipFile(rationed))


def list_zip(archive: zipfile.ZipFile) -> Iterator[Member]:
    """List an open zip. A member that can't be read safely is listed all the same, and refuses to open."""
    for info in archive.infolist():
        name = info.filename
        if not info.flag_bits & 0x800:  # macOS writes UTF-8 without saying so
            with suppress(UnicodeError):
                name = name.encode("cp437").decode()
        path = _tidy(name)
        if path.endswith("/") or not path:
            yield Member(path)
        elif info.flag_bits & 1:
            yield Member(path, open=partial(_refuse, f"{path} needs a password"))
        elif info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # the others unpack without bound
            yield Member(path, open=partial(_refuse, f"{path} is compressed by a method other than deflate"))
        elif stat.S_ISLNK(info.external_attr >> 16):
            with archive.open(info) as target:
                yield Member(path, link=one_line(target.read(4096).decode(errors="replace")))
        else:
            yield Member(path, info.file_size, partial(archive.open, info))


class _Rationed(io.BufferedIOBase):
    """A stream whose reads can be limited, since zipfile and tarfile read an index or a header of any length whole."""

    def __init__(self, stream: IO[bytes] | gzip.GzipFile, refusal: str) -> None:
        self._stream, self._refusal, self._left = stream, refusal, math.inf

    @contextmanager
    def to(self, size: int) -> Iterator[None]:
        self._left = size
        try:
            yield
        finally:
            self._left = math.inf

    def read(self, size: int | None = -1) -> bytes:
        size = -1 if size is None else size
        if size > self._left:
            raise Refused(self._refusal)
        content = self._stream.read(size)
        self._left -= len(content)
        # Counting a zip's index entries is far quicker than letting zipfile parse them.
        if self._left < math.inf and content.count(b"PK\1\2") > MAX_ENTRIES:
            raise Refused(self._refusal)
        return content

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        return self._stream.seek(offset, whence)

    def seekable(self) -> bool:
        return True


def _list_tar(name: str, stream: IO[bytes]) -> Iterator[Member]:
    unpacked = gzip.GzipFile(fileobj=stream, mode="rb") if name.lower().endswith("gz") else stream
    rationed = _Rationed(unpacked, f"{name} is damaged (a header is far too long)")
    with rationed.to(MAX_TAR_HEADER_BYTES):
        archive = tarfile.TarFile(fileobj=rationed)  # the caller closes the stream
    while True:
        with rationed.to(MAX_TAR_HEADER_BYTES):
            info = archive.next()
        if info is None:
            return
        if info.offset_data + info.size > MAX_UNPACKED_BYTES:  # a tar can be listed only by unpacking it
            raise Refused(f"{name} unpacks to more than {MAX_UNPACKED_BYTES >> 20:,} MB")
        if info.issym():
            yield Member(_tidy(info.name), link=one_line(info.linkname))
        elif info.isfile():
            yield Member(_tidy(info.name), info.size, cast(Opener, partial(archive.extractfile, info)))


def _tidy(name: str) -> str:
    return re.sub(r"(?<![^/])\./|(?<=/)/", "", one_line(name).replace("\\", "/"))


def _open_file(path: str) -> IO[bytes]:
    return Path(path).open("rb")


def _refuse(reason: str) -> IO[bytes]:
    raise Refused(reason)
