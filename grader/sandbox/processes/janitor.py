"""A tiny program that outlives a killed judge, to end its spawned children and remove their scratch folders.

It reads a process's ID when that starts, and the negative when it has ended. The judge's exit closes the pipe.
"""

import contextlib
import os
import shutil
import signal
import sys
import time


def main(scratch: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    running: set[int] = set()
    for pid in map(int, sys.stdin):
        running ^= {abs(pid)}
    for pid in running:
        with contextlib.suppress(OSError):
            os.kill(pid, getattr(signal, "SIGKILL", signal.SIGTERM))
    if running:
        time.sleep(0.2)  # Windows can't remove a folder that a process is still in
    with contextlib.suppress(RecursionError):
        shutil.rmtree(scratch, ignore_errors=True)


if __name__ == "__main__":
    main(sys.argv[1])
