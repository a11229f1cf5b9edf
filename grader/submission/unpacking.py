"""One student's code, out of whatever it came in."""

import errno
import hashlib
import posixpath
import re
import shutil
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count, islice
from tempfile import SpooledTemporaryFile

from grader.submission.archives import (
    DAMAGE,
    MAX_ENTRIES,
    MAX_UNPACKED_BYTES,
    Member,
    Refused,
    is_archive,
    list_archive,
)
from grader.submission.clutter import environments, in_clutter
from grader.submission.files import MAX_FILE_BYTES, MAX_FILES, wanted

MAX_NESTING = 4
MAX_PATH = 1000
MAX_CODE_BYTES = 100 << 20

# Files that may hold answers, though not in a form that can be run.
DOCUMENTS = tuple(
    f".{suffix}"
    for suffix in (
        *("pdf", "doc", "docx", "odt", "rtf", "pages", "tex", "html", "htm", "url", "webloc"),
        *("r", "rmd", "qmd", "m", "jl", "png", "jpg", "jpeg", "heic", "rar", "7z", "xz", "bz2"),
    )
)


@dataclass
class Unpacked:
    """A student's code files by their paths, and the names of what else they handed in."""

    files: dict[str, bytes] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)  # the paths of everything that is not code
    documents: list[str] = field(default_factory=list)  # those of them that may hold answers

    def digest(self) -> str:
        """Return a short hash that changes whenever a code file's path or content does."""
        hashes = sorted((path, hashlib.sha256(content).digest()) for path, content in self.files.items())
        return hashlib.sha256(repr(hashes).encode()).hexdigest()[:24]


def is_document(path: str) -> bool:
    return path.lower().endswith(DOCUMENTS)


def unpack(members: Iterable[Member]) -> Unpacked:
    """Read a student's code, opening archives on the way. Raise Refused past a limit."""
    unpacker = _Unpacker()
    unpacker.take(members, prefix="", depth=0)
    work = unpacker.work
    return Unpacked(dict(sorted(work.files.items())), sorted(work.unread), sorted(work.documents))


class _Unpacker:
    """The limits hold for the whole hand-in, so many small archives get no further than one large one."""

    def __init__(self) -> None:
        self.work = Unpacked()
        self.entries = self.code_bytes = self.archive_bytes = 0

    def take(self, members: Iterable[Member], prefix: str, depth: int) -> None:
        listed = list(islice(members, MAX_ENTRIES + 1))
        self.entries += len(listed)
        if self.entries > MAX_ENTRIES:
            raise Refused(f"it holds more than {MAX_ENTRIES:,} files")
        for member in listed:
            if len(member.path) > MAX_PATH:
                raise Refused(f"it holds a path of more than {MAX_PATH:,} characters")
            if _leaves(member.path):
                raise Refused(f"the path {prefix}{member.path} leaves its folder")
        for member in _without_clutter(listed):
            path = prefix + member.path
            try:
                self._take_one(member, path, depth)
            except DAMAGE as error:
                raise Refused(f"{path} is damaged ({error})") from error
            except OSError as error:
                if error.errno == errno.ENOSPC:  # the machine's fault, which stops the run
                    raise
                raise Refused(f"{path} could not be read ({error.strerror or error})") from error

    def _take_one(self, member: Member, path: str, depth: int) -> None:
        if member.link is not None and _leaves(posixpath.join(posixpath.dirname(member.path), member.link)):
            raise Refused(f"{path} is a link that leaves its folder")
        if member.open is None:
            self.work.unread += [path] if member.link else []
        elif is_archive(path):
            self.archive_bytes += member.size
            if depth == MAX_NESTING:
                raise Refused(f"its archives are nested more than {MAX_NESTING} deep")
            if self.archive_bytes > MAX_UNPACKED_BYTES:
                raise Refused(f"its archives come to more than {MAX_UNPACKED_BYTES >> 20:,} MB")
            with member.open() as packed, SpooledTemporaryFile(16 << 20) as copy:
                shutil.copyfileobj(packed, copy)  # seeking inside a compressed member would unpack it again each time
                copy.seek(0)
                self.take(list_archive(path, copy), f"{path}/", depth + 1)
        elif wanted(path):
            self.code_bytes += member.size
            if member.size > MAX_FILE_BYTES:
                raise Refused(f"{path} is larger than {MAX_FILE_BYTES / 2**20:.0f} MB")
            if self.code_bytes > MAX_CODE_BYTES or len(self.work.files) == MAX_FILES:
                raise Refused(f"it holds more than {MAX_FILES:,} files or {MAX_CODE_BYTES >> 20} MB of code")
            with member.open() as stream:
                self.work.files[self._unused(path)] = stream.read(member.size)
        elif path.endswith("/…"):  # stands for a folder that could not be listed, and says so when opened
            member.open()
        else:
            self.work.unread.append(path)
            if is_document(path) or _is_code_as_text(member):
                self.work.documents.append(path)

    def _unused(self, path: str) -> str:
        """Keep both of two files with one path, so that the rule for duplicates picks between them."""
        folder, name = posixpath.split(path)
        others = (posixpath.join(folder, f"copy {n}", name) for n in count(2))
        return path if path not in self.work.files else next(p for p in others if p not in self.work.files)


def _is_code_as_text(member: Member) -> bool:
    """Python saved as `hw.txt`, or with no suffix."""
    if member.open is None or posixpath.splitext(member.path)[1].lower() not in ("", ".txt"):
        return False
    with member.open() as stream:
        return bool(re.search(rb"(?m)^def \w+\(", stream.read(1 << 14)))


def _leaves(path: str) -> bool:
    return bool(re.match(r"/|[A-Za-z]:/|\.\.(/|$)", posixpath.normpath(path) if ".." in path else path))


def _without_clutter(members: list[Member]) -> Iterable[Member]:
    installed = environments(member.path for member in members)
    return (member for member in members if not in_clutter(member.path, installed))
