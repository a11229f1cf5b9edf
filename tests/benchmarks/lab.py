"""Time the lab's first picture in a real terminal, against an empty Textual app's first frame.

python tests/benchmarks/lab.py [ID...]
"""

import fcntl
import os
import pty
import struct
import subprocess
import sys
import termios
import time
from statistics import median

from grader.course.course import Course

RUNS = 5
EMPTY = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("█")
Empty().run()
"""


def seconds_to_a_bar(*arguments):
    """From the start of the process until it first draws a histogram's bar."""
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    began, seen = time.perf_counter(), b""
    with subprocess.Popen([sys.executable, "-P", *arguments], stdin=theirs, stdout=theirs, stderr=theirs):
        os.close(theirs)
        while "█".encode() not in seen:
            seen += os.read(ours, 1 << 16)
        seconds = time.perf_counter() - began
        os.write(ours, b"\x11")  # Ctrl-Q
        try:
            while os.read(ours, 1 << 16):
                pass
        except OSError:  # how Linux says that the other end has closed
            os.close(ours)
    return seconds


def main():
    course = Course.open()
    for id in sys.argv[1:] or ["card_06", "card_32", "exam_3c", "exam_3e"]:
        lab = ["-m", "grader", "lab", id, "--dir", course.reference(id).parent]
        pairs = [(seconds_to_a_bar(*lab), seconds_to_a_bar("-c", EMPTY)) for _ in range(RUNS)]
        ours, empty = map(median, zip(*pairs, strict=True))
        print(f"{id}: {ours:.2f} s, {ours / empty:.1f} times an empty app's {empty:.2f} s")


if __name__ == "__main__":
    main()
