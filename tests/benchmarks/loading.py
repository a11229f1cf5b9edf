"""What awkward submissions cost a class run: a notebook of many cells, and an endless loop in every function.

python tests/benchmarks/loading.py
"""

import json
import time

from overhead import cpu_of_all

from grader.course.cache import load_key
from grader.course.course import Course
from grader.judging.judge import Judge
from grader.submission.submission import Submission

FUNCTION = "def dirichlet_update(alpha, counts):\n    return alpha + counts"


def notebook(cells):
    sources = ["import numpy as np", *(f"x{n} = np.arange(3)\nprint(x{n}.sum())" for n in range(cells)), FUNCTION]
    return json.dumps({"cells": [{"cell_type": "code", "source": source} for source in sources]})


def measure(judge, label, files):
    cpu, wall = cpu_of_all(), time.monotonic()
    result = judge.grade(Submission({path: text.encode() for path, text in files.items()}))
    statuses = [item.status for _, item in result.items() if item.status != "todo"]
    print(f"{label}: {cpu_of_all() - cpu:.2f} s of CPU, {time.monotonic() - wall:.1f} s", len(statuses), set(statuses))


def main():
    course = Course.open()
    key = load_key(course, course.settings.public_seed)
    with Judge(key, confined=True) as judge:
        for cells in (400, 4000):
            measure(judge, f"{cells} cells", {"hw.ipynb": notebook(cells)})
        endless = "def {}(*arguments):\n    while True:\n        pass\n"
        measure(judge, "Endless", {f"{one.id}.py": "".join(map(endless.format, one.items)) for one in key.exercises})


if __name__ == "__main__":
    main()
