"""How often a failure gets a cause or the right line, and what the search costs.

    python tests/benchmarks/causes.py ANSWERS.txt... [--only TEXT]
    python tests/benchmarks/causes.py --registered [--only TEXT]

In a file of answers, each begins `# === wrong EXERCISE FUNCTION NAME`, and `# FAULT` marks its faulty lines. The marks
are removed before grading. With --registered, the course's own mistakes are graded with their diagnoses switched off.
Whether a cause is true can't be worked out, so each one is printed to be read.
"""

import argparse
import re
import time
from collections import Counter
from pathlib import Path

import psutil
from blind import answers_in

from grader.authoring.variants import variants_of
from grader.course.cache import load_key
from grader.course.course import Course
from grader.judging.judge import Judge
from grader.submission.submission import Submission


def wrong_answers(paths):
    answers = (answer for path in paths for answer in answers_in(path))
    return [(id, function, label, source) for id, function, is_right, label, source in answers if not is_right]


def registered(course):
    for id in course.ids:
        yield from ((id, v.item, v.name, v.source) for v in variants_of(course, id) if not v.correct and not v.slow)


def cpu():
    """Seconds used by this process and by all below it, living or not."""
    total = 0.0
    for process in [psutil.Process(), *psutil.Process().children(recursive=True)]:
        try:
            total += sum(process.cpu_times()[:4])
        except psutil.NoSuchProcess:
            continue
    return total


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--registered", action="store_true")
    parser.add_argument("--only", default="", help="a pattern that an answer's exercise, function or name must match")
    parser.add_argument("--every", type=int, default=1, help="take only every so many answers")
    options = parser.parse_args()
    course = Course.open()
    answers = registered(course) if options.registered else wrong_answers(options.files)
    answers = [one for one in answers if re.search(options.only, " ".join(one[:3]))][:: options.every]
    key = load_key(course, course.settings.public_seed, sorted({id for id, *_ in answers}))
    for item in (item for exercise in key.exercises for item in exercise.items.values() if options.registered):
        item.mistakes = []
    counts, searching = Counter(), 0.0
    with Judge(key) as judge:
        for id, function, name, source in answers:
            faults = [number for number, line in enumerate(source.split("\n"), 1) if "# FAULT" in line]
            work = Submission({f"{id}.py": source.replace("# FAULT", "").encode()})
            began = time.monotonic()
            item = next(item for _, item in judge.grade(work, [id]).items() if item.name == function)
            if item.settled:
                counts["not caught"] += 1
                continue
            verdict, before = time.monotonic() - began, cpu()
            item = judge.with_line(item, with_edit=True)
            searching += (seconds := cpu() - before)
            line = "no line" if not item.line else "right line" if item.line in faults or not faults else "other line"
            counts.update(["failed", line, f"{line}, {'a' if item.diagnosis else 'no'} cause"])
            print(f"{function} {name}: {line} ({verdict:.1f} s, then {seconds:.1f} s of CPU)", flush=True)
            for text in filter(None, [item.diagnosis, item.edit or item.expression]):
                print(f"    {text}")
    print(*(f"{count:4} {what}" for what, count in sorted(counts.items())), sep="\n")
    print(f"The search took {searching / max(counts['failed'], 1):.2f} s of CPU a failed function.")


if __name__ == "__main__":
    main()
