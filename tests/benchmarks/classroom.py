"""Time `bayeslings grade` on synthetic classes, as Canvas exports. Run it on a quiet machine.

    python tests/benchmarks/classroom.py            the whole course at 30 and 300 students, a few exercises at 3,000
    python tests/benchmarks/classroom.py --scale .1 a tenth of each class

It exits with 1 if a target is missed. The key is built once beforehand and timed apart.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from grader.authoring.samples import sample_class
from grader.course.cache import load_key
from grader.course.course import Course

SEED = 2027


@dataclass
class Timing:
    students: int
    seconds: float
    parent_mb: float
    grades: bytes

    @property
    def each(self):
        return self.seconds / self.students


class Benchmark:
    def __init__(self, course, folder):
        self.course, self.folder, self.runs = course, folder, 0

    def build_key(self, ids):
        began = time.perf_counter()
        load_key(self.course, SEED, ids, self.folder / "key")
        print(f"The key for {len(ids)} exercises took {time.perf_counter() - began:.1f} s to build.\n")
        print(f"{'run':<34}{'students':>9}{'wall s':>9}{'ms each':>9}{'parent MB':>11}")

    def export(self, ids, students):
        path = self.folder / f"{zlib.crc32(repr(ids).encode())}-{students}.zip"
        if not path.exists():
            with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
                for user, (name, files) in enumerate(sample_class(self.course, ids, students, SEED), 1):
                    for file, code in files.items():
                        attachment = len(archive.filelist) + 1
                        archive.writestr(f"{name.replace('_', '')}_{user}_{attachment}_{Path(file).name}", code)
        return path

    def time(self, label, ids, students, jobs=2, start="fork", again=False):
        self.runs += not again
        source, out = self.export(ids, students), self.folder / f"out{self.runs}"
        if not again:
            shutil.copytree(self.folder / "key", out / "key")
            (out / "state").mkdir()
        options = {"--out": out, "--course": self.course.root, "--only": ",".join(ids), "--seed": SEED, "--jobs": jobs}
        command = [sys.executable, "-m", "grader", "grade", source, *(f"{k}={v}" for k, v in options.items())]
        began, peak = time.perf_counter(), 0
        run = psutil.Popen(command, stdout=subprocess.DEVNULL, env={**os.environ, "BAYESLINGS_START": start})
        while run.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, run.memory_info().rss)
            time.sleep(0.02)
        if run.returncode:
            sys.exit(f"{label}: grade exited with {run.returncode}")
        timing = Timing(students, time.perf_counter() - began, peak / 2**20, (out / "grades.csv").read_bytes())
        print(
            f"{label:<34}{students:>9}{timing.seconds:>9.1f}{timing.each * 1000:>9.0f}{timing.parent_mb:>11.0f}",
            flush=True,
        )
        return timing


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--course", type=Path)
    parser.add_argument("--only", default="", help="what stands for the whole course")
    parser.add_argument("--few", default="exam_2d,card_11,card_20", help="the exercises of the largest class")
    parser.add_argument("--scale", type=float, default=1, help="multiplies every class size")
    arguments = parser.parse_args()
    course = Course.open(arguments.course)
    whole, few = course.select([arguments.only]), course.select([arguments.few])
    small, medium, large = (max(2, round(size * arguments.scale)) for size in (30, 300, 3000))

    with tempfile.TemporaryDirectory() as folder:
        bench = Benchmark(course, Path(folder))
        bench.build_key(course.select([*whole, *few]))
        serial = bench.time("whole course, 1 job", whole, small, jobs=1)
        parallel = bench.time("whole course", whole, small)
        spawned = bench.time("whole course, spawn", whole, small, start="spawn")
        bigger = bench.time("whole course", whole, medium)
        rerun = bench.time("whole course, nothing changed", whole, medium, again=True)
        some = bench.time(f"{len(few)} exercises", few, medium)
        many = bench.time(f"{len(few)} exercises", few, large)

    growth = max(bigger.each / parallel.each, many.each / some.each)
    memory = max(timing.parent_mb for timing in (serial, bigger, rerun, many))
    speedup = serial.seconds / parallel.seconds
    targets = {
        f"time per student at ten times the class: {growth:.2f} times (at most 1.2)": growth <= 1.2,
        f"the parent's memory: {memory:.0f} MB (under 500)": memory < 500,
        f"two jobs: {speedup:.2f} times as fast as one (at least 1.8)": speedup >= 1.8,
        "the same grades with one job, two, spawn and a rerun": (
            serial.grades == parallel.grades == spawned.grades and bigger.grades == rerun.grades
        ),
    }
    print(f"\nSpawning takes {spawned.seconds / parallel.seconds:.2f} times as long as forking.")
    for target, met in targets.items():
        print(f"{'met   ' if met else 'MISSED'} {target}")
    sys.exit(not all(targets.values()))


if __name__ == "__main__":
    main()
