"""Where the grader keeps what it can rebuild."""

import os
from contextlib import suppress
from pathlib import Path

from grader.errors import UserError


def cache_folder() -> Path:
    """Keys and matplotlib's font list. Only its owner may read it. Without a home to write in, it is temporary."""
    if chosen := os.environ.get("BAYESLINGS_CACHE"):
        with suppress(OSError):
            (folder := Path(chosen).absolute()).mkdir(mode=0o700, parents=True, exist_ok=True)
            return folder
        raise UserError(f"The folder {chosen} can't be made. Set BAYESLINGS_CACHE to one that you can write in.")
    import platformdirs

    with suppress(OSError, RuntimeError):
        if _made_writable(folder := Path(platformdirs.user_cache_dir("bayeslings", appauthor=False))):
            return folder
    return _temporary_cache()


def _temporary_cache() -> Path:
    import tempfile

    user = os.geteuid() if hasattr(os, "geteuid") else 0
    with suppress(OSError):
        folder = Path(tempfile.gettempdir(), f"bayeslings-cache-{user}")
        if _made_writable(folder) and folder.lstat().st_uid == user:  # anyone could have taken the name
            return folder
    raise UserError("Your home folder can't be written. Set BAYESLINGS_CACHE to a folder that you can write in.")


def _made_writable(folder: Path) -> bool:
    if not folder.is_absolute():  # there is no home for `~` to stand for
        return False
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return os.access(folder, os.W_OK)


def write_atomically(path: Path, data: bytes) -> None:
    """A reader, or a run after a kill, sees the old file or the new one and never a part."""
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
