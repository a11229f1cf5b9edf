"""A line on the terminal that shows how far a long check is."""

import shutil
import sys
import threading
import time
from types import TracebackType

BAR_WIDTH = 20
TICK = 0.25  # seconds between drawings, and before the first: a quick check shows nothing
SECONDS_A_LINE = 5.0  # where a line can't be redrawn, as in a pipe or an IDE's console


def progress_line(name: str, share: float, seconds: float, marks: str = "█░") -> str:
    """A bar for one function's check. The seconds move even while its share does not."""
    filled = int(share * BAR_WIDTH)
    return f"{marks[0] * filled}{marks[1] * (BAR_WIDTH - filled)} {share:4.0%} {seconds:3.0f} s  {name}"


class Meter:
    """Draws on standard error from a thread of its own, while it is entered."""

    def __init__(self, terminal_only: bool = False, at_first: str = "") -> None:
        """`at_first` is shown until the first update."""
        self._at_first = at_first
        self._redraws = sys.stderr.isatty()
        self._silent = terminal_only and not self._redraws
        self._state: tuple[str, float, float] | None = None  # a function, its share, and when it began
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._redraw if self._redraws else self._print_lines, daemon=True)

    def update(self, name: str, share: float) -> None:
        same = self._state if self._state and self._state[0] == name else None
        self._state = name, share, same[2] if same else time.monotonic()

    def __enter__(self) -> "Meter":
        if not self._silent:
            self._thread.start()
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, traceback: TracebackType | None) -> None:
        self._stop.set()
        if not self._silent:
            self._thread.join()

    def _redraw(self) -> None:
        marks, drawn = "█░" if (sys.stderr.encoding or "").lower().startswith("utf") else "#.", 0
        while not self._stop.wait(TICK):
            if line := self._line(marks)[: shutil.get_terminal_size().columns - 1]:
                print(f"\r{line:<{drawn}}", end="", file=sys.stderr, flush=True)
                drawn = len(line)
        if drawn:
            print(f"\r{' ' * drawn}\r", end="", file=sys.stderr, flush=True)

    def _print_lines(self) -> None:
        while not self._stop.wait(SECONDS_A_LINE):
            if self._state and time.monotonic() - self._state[2] > SECONDS_A_LINE / 2:
                print(self._line("#."), file=sys.stderr, flush=True)

    def _line(self, marks: str) -> str:
        if not self._state:
            return self._at_first
        name, share, began = self._state
        return f"Checking {progress_line(name, share, time.monotonic() - began, marks)}"
