"""The rates of wrong verdicts on the whole course, on as many random streams as there is time for.

python tests/benchmarks/rates.py {detection,false-failures,level} STREAMS [ID...]
python tests/benchmarks/rates.py keys KEYS [ID...]
"""

import math
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from itertools import groupby
from pathlib import Path

from grader.authoring.audit.proof import surprise
from grader.authoring.audit.rates import Rate, trials
from grader.authoring.variants import variants_of
from grader.checks.keeps import Keeps
from grader.checks.keeps_on_average import KeepsOnAverage
from grader.course.cache import load_key
from grader.course.course import Course
from grader.judging.judge import Judge
from grader.sandbox.processes.inprocess import InProcess
from grader.stats.sequential import ALPHA
from grader.submission.submission import Submission

COURSE = Course.open()


def measured(pool, jobs, alpha=ALPHA):
    """The rate of each (trial, streams)."""
    futures = [pool.submit(trial.measure, streams, alpha) for trial, streams in jobs]
    return [future.result() for future in futures]


def is_chosen_kernel(trial):
    return any(isinstance(check, Keeps | KeepsOnAverage) for check in trial.checks.checks)


def detection(pool, every, streams):
    """Each mistake on so many streams; then each function's hardest on five times as many."""
    mistakes = [trial for trial in every if not trial.variant.correct]
    first = list(zip(mistakes, measured(pool, [(trial, range(streams)) for trial in mistakes]), strict=True))
    by_function = (list(group) for _, group in groupby(first, lambda pair: pair[0].item.name))
    hardest = [max(group, key=lambda pair: (pair[1].wrong, pair[1].batches)) for group in by_function]
    for trial, rate in first:
        if rate.wrong:
            print(f"MISSED {trial.label}: {rate}")
    print(f"All {len(first)} mistakes: {sum((rate for _, rate in first), Rate())}", flush=True)
    more = measured(pool, [(trial, range(streams, 5 * streams)) for trial, _ in hardest])
    for (trial, rate), extra in zip(hardest, more, strict=True):
        print(f"{trial.label}: {rate + extra}", flush=True)
    print(f"The {len(hardest)} hardest: {sum((rate for _, rate in hardest), sum(more, Rate()))}")


def false_failures(pool, every, streams):
    """Every correct variant that is not slow on so many streams. Then as long again, shared equally among them."""
    correct = [trial for trial in every if trial.variant.correct and not trial.variant.slow]
    pilot = measured(pool, [(trial, range(streams)) for trial in correct])
    seconds = sum(rate.seconds for rate in pilot) / len(pilot)
    counts = [math.ceil(seconds * rate.runs / rate.seconds) for rate in pilot]
    rates = measured(
        pool, [(trial, range(streams, streams + count)) for trial, count in zip(correct, counts, strict=True)]
    )
    totals = {}
    for trial, rate, before in zip(correct, rates, pilot, strict=True):
        totals[trial.item.name] = totals.get(trial.item.name, Rate()) + rate + before
    for name, rate in totals.items():
        print(f"{name}: {rate}")
    print(f"{len(correct)} correct ways of {len(totals)} functions: {sum(totals.values(), Rate())}")


def level(pool, every, streams):
    """Each statistical test of each reference, alone, at α = 0.01. A chosen kernel's get a fifth of the streams."""
    tests = [part for trial in every if trial.variant.name == "reference" for part in trial.by_check()]
    rates = measured(pool, [(test, range(streams // 5 if is_chosen_kernel(test) else streams)) for test in tests], 0.01)
    for test, rate in sorted(zip(tests, rates, strict=True), key=lambda pair: -pair[1].wrong / pair[1].runs)[:8]:
        print(f"{test.label}: {rate}")
    print(f"{len(tests)} tests: {sum(rates, Rate())}")


def verdicts_on(key):
    [exercise], problems, counts = key.exercises, [], [0, 0]
    with Judge(key, runner=InProcess(key.setup())) as judge:
        judge.explains = False
        for variant in variants_of(COURSE, exercise.id):
            if variant.slow and not variant.correct and key.seed % 10:
                continue
            result = judge.grade(Submission({"answer.py": variant.source.encode()}))
            [item] = [item for _, item in result.items() if item.name == variant.item]
            counts[variant.correct] += 1
            if (item.status == "passed") != variant.correct:
                problems.append(f"seed {key.seed} {exercise.id} {variant.name} {surprise(variant, item, exercise)}")
    return problems, counts


def keys(pool, ids, count):
    """Every variant on so many fresh keys; the slow mistakes on one in ten."""
    wrong = mistakes = correct = 0
    for seed in range(1001, 1001 + count):
        with tempfile.TemporaryDirectory() as folder:
            key = load_key(COURSE, seed, ids, Path(folder))
        for problems, counts in pool.map(verdicts_on, [key.only([id]) for id in ids]):
            print(*problems, sep="\n", end="\n" * bool(problems), flush=True)
            wrong, mistakes, correct = wrong + len(problems), mistakes + counts[0], correct + counts[1]
        print(f"Seed {seed} done.", flush=True)
    print(f"{wrong} wrong verdicts in {correct:,} runs of correct ways and {mistakes:,} of mistakes")


def main(study, count, *names):
    ids = COURSE.select(names)
    with ProcessPoolExecutor() as pool:
        if study == "keys":
            return keys(pool, ids, int(count))
        every = list(trials(COURSE, load_key(COURSE, COURSE.settings.public_seed, ids), ids, quick=False))
        every.sort(key=lambda trial: trial.item.name)
        studies = {"detection": detection, "false-failures": false_failures, "level": level}
        return studies[study](pool, every, int(count))


if __name__ == "__main__":
    main(*sys.argv[1:])
