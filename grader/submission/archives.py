"""Folders, zips and tars as flat lists of files. Nothing is ever extracted to disk under its own name."""

import os
import re
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO

from grader.text import one_line

MAX_ENTRIES = 200_000  # a virtual environment with the scientific stack has about 20,000
MAX_UNPACKED_BYTES = 1 << 30
MAX_INDEX_BYTES = 32 << 20

ARCHIVES = (".zip", ".tar", ".tar.gz", ".tgz")
CLUTTER = {"__MACOSX", "__pycache__", "site-packages", "node_modules", "Thumbs.db", "desktop.ini"}
# How zipfile and tarfile say that an archive is damaged.
DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError, RuntimeError, ValueError)


class Refused(Exception):
    """One student's files can't be taken. The message says why."""


@dataclass(frozen=True, slots=True)
class Member:
    path: str  # relative and posix; a folder's ends in a slash
    size: int = 0
    open: Callable[[], IO[bytes]] | None = None  # None for a folder or a link
    link: str | None = None

    @property
    def top(self) -> str:
        return self.path.partition("/")[0]

    def at(self, path: str) -> "Member":
        return replace(self, path=path)

    def inside(self) -> "Member":
        """The same member, as seen from inside its top folder."""
        return self.at(self.path.partition("/")[2])


def is_archive(name: str) -> bool:
    return name.lower().endswith(ARCHIVES)


def is_clutter(name: str) -> bool:
    return name in CLUTTER or (name.startswith(".") and name != "..")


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
    if name.lower().endswith(".zip"):
        # zipfile reads a whole index before it says how long the index is.
        end = zipfile._EndRecData(stream)  # type: ignore[attr-defined]
        if end and (end[4] > MAX_ENTRIES or end[5] > MAX_INDEX_BYTES):
            raise Refused(f"{name} holds more than {MAX_ENTRIES:,} files")
        return list_zip(zipfile.ZipFile(stream))
    return _list_tar(name, stream)


def list_zip(archive: zipfile.ZipFile) -> Iterator[Member]:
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


class _TarHeader(tarfile.TarInfo):
    def _proc_member(self, archive: tarfile.TarFile) -> object:
        if not self.isfile() and self.size > 1 << 16:  # tarfile would read it into memory whole
            raise ValueError("a header is far too long")
        return super()._proc_member(archive)  # type: ignore[misc]


def _list_tar(name: str, stream: IO[bytes]) -> Iterator[Member]:
    opener = tarfile.TarFile.gzopen if name.lower().endswith("gz") else tarfile.TarFile.taropen
    archive = opener(None, fileobj=stream, tarinfo=_TarHeader)  # the caller closes the stream
    for info in archive:
        if info.offset_data + info.size > MAX_UNPACKED_BYTES:  # a tar can be listed only by unpacking it
            raise Refused(f"{name} unpacks to more than {MAX_UNPACKED_BYTES >> 20:,} MB")
        if info.issym():
            yield Member(_tidy(info.name), link=one_line(info.linkname))
        elif info.isfile():
            yield Member(_tidy(info.name), info.size, partial(tarfile.ExFileObject, archive, info))


def _tidy(name: str) -> str:
    return re.sub(r"(?<![^/])\./|(?<=/)/", "", one_line(name).replace("\\", "/"))


def _open_file(path: str) -> IO[bytes]:
    return Path(path).open("rb")


def _refuse(reason: str) -> IO[bytes]:
    raise Refused(reason)
