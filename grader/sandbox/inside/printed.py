"""A real sys.stdout for the student's code, of which only the start is kept."""

import io
import sys
from typing import Any

from grader.sandbox.wire import MAX_PRINTED

_print = print


class Printed(io.RawIOBase):
    """The file under `stream`."""

    name = "<stdout>"

    def __init__(self) -> None:
        self._kept = b""
        self.stream = io.TextIOWrapper(io.BufferedWriter(self), "utf-8", "backslashreplace", newline="\n")

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1  # which leads nowhere

    def close(self) -> None:
        """Stay open: `sys.stdout = TextIOWrapper(sys.stdout.buffer)` would close it when the wrapper is dropped."""

    def write(self, data: Any) -> int:
        self._kept += bytes(data[: 4 * MAX_PRINTED - len(self._kept)])
        return len(data)

    def print(self, *values: object, file: Any = None, **options: Any) -> None:
        """The built-in, until enough has been kept. After that a print in a loop can't make a function too slow."""
        if len(self._kept) < 4 * MAX_PRINTED or (file or sys.stdout) is not self.stream:
            _print(*values, file=file, **options)

    def take(self) -> str:
        """The start of what has been printed since the last time."""
        try:
            self.stream.flush()
        except ValueError:  # the student detached it
            return ""
        kept, self._kept = self._kept, b""
        return kept.decode(errors="ignore")[:MAX_PRINTED]
