"""Grade a synthetic class with planted copies through `bayeslings grade`, and count the pairs that it lists.

    python tests/benchmarks/planted_pairs.py {blind,short,long} [--seed N]

`blind` is a stored class, which was generated from the stubs alone. The others come from styled_class.py.
"""

import argparse
import json
import tarfile
import tempfile
from collections import Counter
from pathlib import Path

from measure import BAYESLINGS, timed
from styled_class import ASSIGNMENTS, write_class

BLIND = ["exam_2a", "exam_2b", "exam_2c", "exam_2d"]


def unpack_blind_class(folder):
    """Write its students' folders, and return the kind of each planted pair."""
    with tarfile.open(Path(__file__).with_name("blind_class.tar.xz")) as archive:
        archive.extractall(folder, filter="data")
    pairs = json.loads((folder / "pairs.json").read_text())
    return {frozenset((pair["source"], pair["copier"])): pair["kind"] for pair in pairs}


def measure(folder, assignment, students, seed):
    if assignment == "blind":
        planted, exercises = unpack_blind_class(folder), BLIND
    else:
        planted, exercises = write_class(folder / "class", assignment, students, seed), ASSIGNMENTS[assignment]
    run = timed(BAYESLINGS, "grade", folder / "class", "--out", folder / "out", "--only", ",".join(exercises))
    results = list((folder / "out" / "results").glob("*.json"))
    assert results, run.output
    listed = {frozenset((path.stem, other)) for path in results for other in json.loads(path.read_text())["similar_to"]}
    found = Counter(kind for pair, kind in planted.items() if pair in listed)
    kinds = ", ".join(f"{kind} {found[kind]} of {count}" for kind, count in Counter(planted.values()).items())
    print(f"{found.total()} of {len(planted)} found ({kinds}); {len(listed - set(planted))} false")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("assignment", choices=["blind", *ASSIGNMENTS])
    parser.add_argument("--students", type=int, default=120)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a new folder in which to keep the class and its results")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        measure(options.keep or Path(scratch), options.assignment, options.students, options.seed)


if __name__ == "__main__":
    main()
