"""Time a class run on one student who uses scipy.stats wherever a right answer in tests/solutions/answers does.

python tests/benchmarks/scipy_style.py
"""

import json
import shutil
import tempfile
from pathlib import Path

from blind import answers_in
from measure import BAYESLINGS, ROOT, timed

from grader.course.course import Course


def main():
    course = Course.open()
    answers = [one for path in sorted((ROOT / "tests/solutions/answers").glob("*.txt")) for one in answers_in(path)]
    chosen = {(id, name): source for id, name, right, _, source in answers if right and "stats." in source}
    with tempfile.TemporaryDirectory() as scratch:
        student, out = Path(scratch, "class", "student"), Path(scratch, "out")
        student.mkdir(parents=True)
        for id in course.ids:
            shutil.copy(course.reference(id), student)
        for (id, name), source in chosen.items():  # in a module of its own, so that helpers' names can't clash
            (student / f"my_{name}.py").write_text(source.replace(f"def {name}(", "def answer("))
            with (student / f"{id}.py").open("a") as file:
                file.write(f"\nfrom my_{name} import answer as {name}\n")
        run = timed(BAYESLINGS, "grade", student.parent, "--out", out, "--jobs", 1)
        result = json.loads((out / "results" / "student.json").read_text())
    print(f"{len(chosen)} functions in scipy.stats: {result['score']} points in {run.cpu:.0f} s of CPU, key included")


if __name__ == "__main__":
    main()
