"""The folders that children run in. Each holds a copy of one submission's code files, and nothing else."""

import errno
import os
import shutil
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

Files = Mapping[str, bytes]  # by relative posix path
NO_FILES: Files = {}


class ScratchFolders:
    """One folder for each child that may be running at once. The judge fills them: a template never sees the files."""

    def __init__(self) -> None:
        self.root = Path(tempfile.mkdtemp(prefix="bayeslings-")).resolve()
        self.root.chmod(0o711)  # a confined child may run as another user
        self._filled: dict[int, tuple[Files, list[str], object]] = {}

    def folder(self, slot: int) -> Path:
        (folder := self.root / str(slot)).mkdir(mode=0o700, exist_ok=True)
        return folder

    def fill(self, slot: int, files: Files) -> None:
        """Make a folder hold exactly these files, whatever the last child left there."""
        if slot in self._filled:
            held, folders, listing = self._filled[slot]
            if held is files and _listing(folders) == listing:
                return
        folder = self.folder(slot)
        for entry in list(folder.iterdir()):
            self._discard(entry)
        folders = [str(folder)]
        for name, data in files.items():
            _write(folder, name, data, folders)
        self._filled[slot] = (files, folders, _listing(folders))

    def close(self) -> None:
        remove_folder(self.root)

    def _discard(self, entry: Path) -> None:
        if entry.is_dir() and not entry.is_symlink():
            remove_folder(entry)
        else:
            with suppress(OSError):
                entry.unlink()
        if os.path.lexists(entry):  # it can at least be put out of the next child's reach
            with suppress(PermissionError):  # on Windows, while a process that has been killed still holds it
                entry.rename(Path(tempfile.mkdtemp(dir=self.root), "left"))


def remove_folder(folder: str | Path) -> None:
    with suppress(RecursionError):  # folders nested a thousand deep
        shutil.rmtree(folder, ignore_errors=True)


def _write(folder: Path, name: str, data: bytes, folders: list[str]) -> None:
    """A name that this system can't store is left out. Its file is still run, and can be imported by name."""
    parts = os.fsdecode(name.encode()).split("/")  # the child reads names as UTF-8, whatever our locale
    if any(part in ("", "..") or Path(part).name != part for part in parts):
        return
    try:
        for part in parts[:-1]:
            if str(folder := folder / part) not in folders:
                folder.mkdir(exist_ok=True)
                folder.chmod(0o777)  # the folder above keeps others out
                folders.append(str(folder))
        (path := folder / parts[-1]).write_bytes(data)
        path.chmod(0o666)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise


def _listing(folders: list[str]) -> object:
    try:
        stats = ((entry.path, entry.stat(follow_symlinks=False)) for one in folders for entry in os.scandir(one))
        return {(path, stat.st_size, stat.st_mtime_ns) for path, stat in stats}
    except OSError:
        return None
