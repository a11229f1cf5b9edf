"""Carry the marks to the grades, the upload and the feedback pages, without making a marker wait."""

import subprocess
import sys
import threading
from pathlib import Path

QUIET_SECONDS = 5.0  # without a new mark, before the work starts


class Republisher:
    """Runs `bayeslings mark OUT --publish` in another process whenever marking pauses."""

    def __init__(self, out: Path) -> None:
        self._command = [sys.executable, "-P", "-m", "grader", "mark", str(out.resolve()), "--publish"]
        self._running = threading.Lock()
        self._timer: threading.Timer | None = None
        self._asked = self._done = 0
        self.failure = ""
        grades = out / "grades.csv"
        written = grades.stat().st_mtime if grades.exists() else 0.0
        if any(log.stat().st_mtime > written for log in (out / "marks").glob("*.jsonl")):  # as after a kill
            self.soon(0)

    @property
    def is_behind(self) -> bool:
        return self._done < self._asked

    def soon(self, seconds: float = QUIET_SECONDS) -> None:
        self._asked += 1
        self._cancel()
        self._timer = threading.Timer(seconds, self._publish)
        self._timer.daemon = True
        self._timer.start()

    def finish(self) -> None:
        """Publish now whatever is still waiting."""
        self._cancel()
        self._publish()

    def _cancel(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _publish(self) -> None:
        with self._running:
            if not self.is_behind:
                return
            asked = self._asked
            # In a session of its own, so that the Ctrl-C which closes the desk does not stop it halfway.
            done = subprocess.run(
                self._command, capture_output=True, encoding="utf-8", errors="replace", start_new_session=True
            )
            if done.returncode:
                self.failure = done.stderr.strip().rpartition("\n")[2] or "It was stopped."
            else:
                self.failure, self._done = "", asked
