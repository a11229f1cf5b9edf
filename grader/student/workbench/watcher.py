"""Notice saves, from any editor and on any file system.

A file's size and time decide what has changed, and they are looked at twice a second. The system's notifications
only make the look come sooner, so a shared or network folder that sends none misses no save.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from grader.submission.clutter import walk
from grader.submission.files import wanted

POLL_MS = 500
SETTLE_MS = 5  # an editor's save is often several writes

Stamps = dict[str, tuple[int, int, int]]


class Watcher:
    """Reports the files that change below a folder, until it is closed."""

    def __init__(self, root: Path, folders: Sequence[Path], changed: Callable[[list[str]], object]) -> None:
        """`changed` gets relative paths, on another thread. Only `folders` are asked for notifications."""
        self._root, self._folders, self._changed = root, folders, changed
        self._stamps = self._look()
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stop.set()
        self._thread.join()

    def _run(self) -> None:
        for _ in self._wakings():
            before, self._stamps = self._stamps, self._look()
            if names := sorted({name for name, _ in before.items() ^ self._stamps.items()}):
                self._changed(names)

    def _wakings(self) -> Iterator[object]:
        with suppress(ImportError, OSError, RuntimeError):  # no build of it for this system, or a limit on watches
            import watchfiles

            yield from watchfiles.watch(
                *filter(Path.is_dir, self._folders),
                watch_filter=lambda _, path: wanted(Path(path).name),
                recursive=False,
                step=SETTLE_MS,
                debounce=POLL_MS,
                rust_timeout=POLL_MS,
                yield_on_timeout=True,
                stop_event=self._stop,
            )
        while not self._stop.wait(POLL_MS / 1000):
            yield None

    def _look(self) -> Stamps:
        stamps = {}
        for name in filter(wanted, walk(self._root)):
            with suppress(OSError):  # gone again
                status = (self._root / name).stat()
                stamps[name] = status.st_mtime_ns, status.st_size, status.st_ino
        return stamps
