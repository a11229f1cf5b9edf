"""How long a marker waits for the next answer, in Chromium, with a large synthetic class.

python tests/benchmarks/desk.py --students 1000
"""

import argparse
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from grader.authoring.samples import sample_class
from grader.course.course import Course

ANSWERS = 120
TARGET_MS = 100
# From the key going down until the frame that shows the new page is drawn. The next key comes 200 ms later.
TIMED_KEY = """key => new Promise(done => {
  const began = performance.now(), before = document.getElementById("desk");
  document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
  const look = () => document.getElementById("desk") === before ? requestAnimationFrame(look)
    : setTimeout(() => setTimeout(done, 200, performance.now() - began));
  look();
})"""


def bayeslings(*arguments):
    return [sys.executable, "-m", "grader", *map(str, arguments)]


def graded_class(folder, students):
    """Every explanation is different, which is the desk's hardest case."""
    for name, files in sample_class(Course.open(), ["exam_2d"], students, seed=1):
        for path, code in files.items():
            (folder / "class" / name / path).parent.mkdir(parents=True)
            (folder / "class" / name / path).write_bytes(code + f'\nWRITTEN_2D += " So says {name}."\n'.encode())
    (folder / "week.toml").write_text('title = "Week"\nexercises = ["exam_2d"]\nexplanation_share = "25%"\n')
    grade = bayeslings("grade", folder / "class", "--out", folder / "out", "--assignment", folder / "week.toml")
    subprocess.run([*grade, "--jobs", "1"], check=True, stdout=subprocess.DEVNULL)
    return folder / "out"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=1000)
    parser.add_argument("--keep", type=Path, help="a folder for the graded class, which a later run reuses")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as driver:
        folder = options.keep or Path(scratch)
        out = folder / "out" if (folder / "out").exists() else graded_class(folder, options.students)
        began = time.monotonic()
        desk = subprocess.Popen(bayeslings("mark", out, "--no-browser"), stdout=subprocess.PIPE, text=True)
        try:
            address = re.search(r"http://\S+", desk.stdout.readline())[0]
            print(f"The desk opened in {time.monotonic() - began:.1f} s.")
            page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(f"{address}questions/WRITTEN_2D")
            waits = [[page.evaluate(TIMED_KEY, key) for key in "1 "] for _ in range(ANSWERS)]
            print(f"{2 * ANSWERS} keys: {page.inner_text('#progress')}.")
            for label, times in zip(("A tick", "The next answer"), zip(*waits, strict=True), strict=True):
                median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
                print(f"{label}: median {median:.0f} ms, 95% within {slow:.0f} ms (target {TARGET_MS}).")
        finally:
            began = time.monotonic()
            desk.terminate()
            desk.wait()
        print(f"Closing, which writes every grade and page, took {time.monotonic() - began:.1f} s.")


if __name__ == "__main__":
    main()
