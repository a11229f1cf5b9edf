"""Grade a set of answers that were written from the stubs alone, and list each wrong verdict.

    python tests/benchmarks/blind.py SET [--keys N] [--course DIR] [--only TEXT]

In the set, each answer begins with a line `# === wrong|right EXERCISE FUNCTION LABEL`. The first key is the public one.
"""

import argparse
import re
import time
from collections import Counter
from itertools import groupby
from pathlib import Path

from grader.course.cache import load_key
from grader.course.course import Course
from grader.judging.judge import Judge
from grader.submission.submission import Submission


def answers_in(path):
    """Each answer as (exercise, function, whether it is right, label, source), in order of exercise."""
    text = path.read_text("utf-8")
    found = re.findall(r"^# === (wrong|right) (\w+) (\w+) (\S+).*?\n(.*?)(?=^# === |\Z)", text, re.M | re.S)
    return sorted((id, name, kind == "right", label, source) for kind, id, name, label, source in found)


def verdicts(course, seed, answers):
    """Each answer with its item's result, and the seconds that took."""
    key = load_key(course, seed, sorted({answer[0] for answer in answers}))
    with Judge(key) as judge:
        judge.explains = False
        for id, group in groupby(answers, lambda answer: answer[0]):
            for answer in group:
                began = time.perf_counter()
                result = judge.grade(Submission({f"{id}.py": answer[4].encode()}), [id])
                yield (
                    answer,
                    next(item for _, item in result.items() if item.name == answer[1]),
                    time.perf_counter() - began,
                )


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("set", type=Path)
    parser.add_argument("--keys", type=int, default=1)
    parser.add_argument("--course", type=Path)
    parser.add_argument("--only", default="")
    options = parser.parse_args()
    course, passes = Course.open(options.course), Counter()
    answers = [one for one in answers_in(options.set) if re.search(options.only, " ".join(one[:2] + one[3:4]))]
    for number in range(options.keys):
        tally = Counter()
        for answer, item, seconds in verdicts(course, course.settings.public_seed + number, answers):
            id, name, right, label, _ = answer
            passed = item.status == "passed"
            tally[right, passed] += 1
            passes[answer] += passed
            if passed != right or item.status in ("timeout", "grader_error", "todo") or seconds > 10:
                kind = "right" if right else "wrong"
                print(f"{kind} {id} {name} {label}: {item.status} in {seconds:.1f} s {item.message[:700]}", flush=True)
        wrong, right = tally[False, False] + tally[False, True], tally[True, True] + tally[True, False]
        print(
            f"Key {number}: {tally[False, False]} of {wrong} wrong failed; {tally[True, True]} of {right} right passed"
        )
    mixed = [f"{answer[1]} {answer[3]}" for answer in answers if 0 < passes[answer] < options.keys]
    print(f"{len(mixed)} of {len(answers)} passed on some keys and not on others: {', '.join(mixed)}")


if __name__ == "__main__":
    main()
