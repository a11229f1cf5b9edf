"""Where the grader keeps what it can rebuild."""

import os
from pathlib import Path


def cache_folder() -> Path:
    """Keys and matplotlib's font list. Only its owner may read it."""
    if not (chosen := os.environ.get("BAYESLINGS_CACHE")):
        import platformdirs

        chosen = platformdirs.user_cache_dir("bayeslings", appauthor=False)
    folder = Path(chosen).absolute()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def write_atomically(path: Path, data: bytes) -> None:
    """A reader, or a run after a kill, sees the old file or the new one and never a part."""
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
