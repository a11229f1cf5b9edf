"""Times the student's commands (POSIX only). Run on a quiet machine: python tests/benchmarks/workbench.py [ID]...

Targets, each a ratio within this run:
- `check` on one exercise, key cached, takes less wall time than `pytest -k` on an equivalent test of the same file.
- From a save to its first look on screen, the median over the references is at most a fifth of `pytest -k`.
- The workbench's first frame comes within twice an empty Textual app's.

IDs limit which references are saved. The first run builds the keys, which is not timed.
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from measure import BAYESLINGS, timed
from quiz import EMPTY_APP, terminal

from grader.course.cache import load_key, load_outlines
from grader.course.course import Course

RUNS, SAVES = 9, 3
REST = 0.25  # seconds of a still screen before each save

# What an instructor would write by hand, on about as many inputs and draws as the key has.
TESTS = """
import numpy as np


def test_card_11():
    from scipy import stats
    from card_11 import yule_simon_pmf

    rng = np.random.default_rng(0)
    for k, rho in zip(rng.integers(1, 101, 19), rng.uniform(0.2, 10, 19)):
        assert np.isclose(yule_simon_pmf(int(k), rho), stats.yulesimon.pmf(k, rho), rtol=1e-6)


def test_card_12():
    from scipy import stats
    from card_12 import sample_yule_simon

    rng = np.random.default_rng(0)
    for rho in (1.0, 2.0, 5.0):
        counts = np.bincount(np.minimum(sample_yule_simon(rho, 2000, rng), 5).astype(int), minlength=6)[1:]
        law = np.append(stats.yulesimon.pmf([1, 2, 3, 4], rho), stats.yulesimon.sf(4, rho))
        assert stats.chisquare(counts, 2000 * law).pvalue > 1e-6
"""


def check_against_pytest(course, folder):
    """Returns pytest's time. It loads no plugins, which is its best case."""
    folder.mkdir()
    (folder / "test_by_hand.py").write_text(TESTS)
    print(f"One exercise, median wall time of {RUNS} (target: under pytest's)")
    baselines = []
    for id in ("card_11", "card_12"):
        (folder / f"{id}.py").write_bytes(course.reference(id).read_bytes())
        commands = [(BAYESLINGS, "check", id, "--dir", folder), (sys.executable, "-m", "pytest", "-q", "-k", id)]
        runs = [[timed(*one, cwd=folder, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1") for one in commands] for _ in range(RUNS)]
        assert all("passed" in run.output and "failed" not in run.output for pair in runs for run in pair), runs[0]
        ours, theirs = (statistics.median(run.wall for run in side) * 1000 for side in zip(*runs, strict=True))
        print(f"  {id}: check {ours:.0f} ms, pytest -k {theirs:.0f} ms, {ours / theirs:.2f}×")
        baselines.append(theirs)
    return min(baselines)


def first_frame(title, folder):
    commands = {"empty": ([sys.executable, "-c", EMPTY_APP], b"Reveal"), "ours": ([BAYESLINGS], b"Problem")}
    times = {name: [] for name in commands}
    for _ in range(RUNS):
        for name, (command, text) in commands.items():
            with terminal(command, folder) as wait:
                times[name].append(wait(text))
    empty, ours = (statistics.median(one) for one in times.values())
    print(f"  {title}: {ours:.0f} ms, an empty app {empty:.0f} ms, {ours / empty:.2f}×")


def save_to_verdict(course, ids, workspace):
    """Each reference is saved over its stub. Returns the times until the first look, and until it is done.

    It is then edited, which gives the third: the time until the first look at work that was finished.
    """
    looks, verdicts, edits = {}, {}, {}
    with terminal([BAYESLINGS], workspace) as wait:
        wait(b"Problem")

        def save(id, text, expected):
            wait(b"", rest=REST)
            began = time.perf_counter()
            (workspace / course.units[id] / f"{id}.py").write_bytes(text)
            wait(expected)
            return (time.perf_counter() - began) * 1000

        for id in ids:
            for times, expected in ((looks, b"(saved "), (verdicts, b"Done: ")):
                saves = []
                for _ in range(SAVES):
                    save(id, course.stub(id).read_bytes() + b"# begun\n", b"Press e")
                    saves.append(save(id, course.reference(id).read_bytes(), expected))
                times[id] = statistics.median(saves)
            saves, text = [], course.reference(id).read_bytes()
            for number in range(SAVES):
                time.sleep(1)  # so that the time of the save, which is waited for, is a new one
                saves.append(save(id, text + f"edits = {number}\n".encode(), b"(saved "))
            edits[id] = statistics.median(saves)
    return looks, verdicts, edits


def main():
    course = Course.open(Path(root) if (root := os.environ.get("BAYESLINGS_COURSE")) else None)
    ids = course.select(sys.argv[1:])
    load_outlines(course)
    load_key(course, course.settings.public_seed, sorted({*ids, "card_11", "card_12"}))
    with tempfile.TemporaryDirectory() as scratch:
        baseline = check_against_pytest(course, Path(scratch, "by_hand"))
        workspace = Path(scratch, "work")
        timed(BAYESLINGS, "init", workspace)
        os.chdir(workspace)
        print(f"First frame, median of {RUNS} (target: 2×)")
        first_frame("a new workspace", workspace)
        looks, verdicts, edits = save_to_verdict(course, ids, workspace)
        first_frame(f"with {len(ids)} exercises done", workspace)
        os.chdir(Path(scratch).parent)
    titles = "first look (target: 0.20× pytest -k)", "full verdict", "first look, on editing finished work"
    for title, times in zip(titles, (looks, verdicts, edits), strict=True):
        median, slowest = statistics.median(times.values()), sorted(times, key=times.get, reverse=True)[:5]
        print(f"Save to {title}, over {len(times)} references")
        print(f"  median {median:.0f} ms, pytest -k {baseline:.0f} ms, {median / baseline:.2f}×")
        print("  slowest:", ", ".join(f"{id} {times[id]:.0f} ms" for id in slowest))


if __name__ == "__main__":
    main()
