"""Slow kernels, and a right submission in a class run, beside the first release.

    python tests/benchmarks/beside_release.py RELEASE_VENV

Targets: each kernel in half the release's wall time, and the one that never moves in a tenth. The right submission
in at most five times the release's CPU.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from blind import answers_in
from measure import BAYESLINGS, ROOT, timed

ANSWERS = ROOT / "tests" / "solutions" / "answers"
KERNELS = ("frozen_gibbs", "scipy_random_walk", "densities_underflow")
MORE_STUDENTS = 4


def kernel_seconds(program, id, source):
    """Wall time of `check`, with the key cached."""
    with tempfile.TemporaryDirectory() as folder:
        timed(program, "check", id, "--dir", folder, cwd=folder)
        Path(folder, f"{id}.py").write_text(source)
        run = timed(program, "check", id, "--dir", folder, cwd=folder)
    assert "_step" in run.output and "Error" not in run.output, run.output
    return run.wall


def student_seconds(program, solutions):
    """CPU for one more student who hands in the references. A difference of two runs leaves out the start-up."""
    with tempfile.TemporaryDirectory() as folder:

        def add(names):
            for name in names:
                for unit in ("exam", "cards"):
                    shutil.copytree(solutions / unit, Path(folder, "class", name, unit))
            run = timed(program, "grade", "class", "--out", "out", "--jobs", 1, "--seed", 1, cwd=folder)
            assert "Graded" in run.output, run.output
            return run.cpu

        add(["builds_the_key"])
        one = add(["first"])
        return (add([f"later_{number}" for number in range(MORE_STUDENTS + 1)]) - one) / MORE_STUDENTS


def main(environment):
    release = environment / "bin" / "bayeslings"
    for id, _, _, label, source in [*answers_in(ANSWERS / "with_scipy.txt"), *answers_in(ANSWERS / "subtle.txt")]:
        if label in KERNELS:
            ours, theirs = (kernel_seconds(program, id, source) for program in (BAYESLINGS, release))
            print(f"{label}: {ours:.1f} s, the release {theirs:.1f} s, {ours / theirs:.2f}×", flush=True)
    ours, theirs = (student_seconds(program, ROOT / "solutions") for program in (BAYESLINGS, release))
    print(f"The references: {ours:.1f} s of CPU a student, the release {theirs:.1f} s, {ours / theirs:.1f}×")


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute())
