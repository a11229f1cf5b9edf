"""The grader's own CPU: for each exercise beyond the student's code, and for each wrong answer beyond that.

python tests/benchmarks/overhead.py
"""

import statistics
import time

import psutil

from grader.authoring.references import references_of
from grader.authoring.variants import variants_of
from grader.course.cache import load_key
from grader.course.course import Course
from grader.judging.judge import Judge
from grader.sandbox.inside.server import CallServer
from grader.sandbox.processes.inprocess import InProcess
from grader.submission.submission import Submission

COURSE = Course.open()
ROUNDS = 20


def cpu_of_all():
    """This process, its templates, and every child that they have waited for."""
    time.sleep(0.05)
    return time.process_time() + sum(sum(one.cpu_times()[:4]) for one in psutil.Process().children(recursive=True))


def inside_functions(key, files):
    """Seconds in the student's functions themselves, warm, in this process."""
    spent, untimed = [], CallServer.function

    def timed(server, name):
        function = untimed(server, name)

        def call(*arguments):
            began = time.perf_counter()
            result = function(*arguments)
            spent.append(time.perf_counter() - began)
            return result

        return call

    judge = Judge(key, runner=InProcess(key.setup()))
    judge.grade(Submission(files))
    CallServer.function = timed
    judge.grade(Submission(files))
    CallServer.function = untimed
    return sum(spent)


def judges_cpu(judge, id, source):
    began = time.process_time()
    judge.grade(Submission({"answer.py": source.encode()}), [id])
    return time.process_time() - began


def main():
    key = load_key(COURSE, COURSE.settings.public_seed)
    own, wrong = {}, {}
    with Judge(key, confined=True) as judge:
        for id in COURSE.ids:
            files = {f"{id}.py": COURSE.reference(id).read_bytes()}
            assert judge.grade(Submission(files), [id]).passed
            began = cpu_of_all()
            for _ in range(ROUNDS):
                judge.grade(Submission(files), [id])
            own[id] = (cpu_of_all() - began) / ROUNDS - inside_functions(key.only([id]), files)
            for variant in variants_of(COURSE, id):
                if not variant.correct:
                    right = references_of(COURSE, [id])[variant.item]
                    wrong[f"{id} {variant.name}"] = judges_cpu(judge, id, variant.source) - judges_cpu(judge, id, right)
    for label, seconds in (("an exercise", own), ("a wrong answer, in the judge and beyond a right one", wrong)):
        ms = {name: 1000 * value for name, value in seconds.items()}
        most = ", ".join(f"{name} {ms[name]:.0f}" for name in sorted(ms, key=ms.get, reverse=True)[:5])
        mean, median = statistics.mean(ms.values()), statistics.median(ms.values())
        print(f"Own CPU for {label}: mean {mean:.1f} ms, median {median:.1f}, of {len(ms)}. The most: {most}")


if __name__ == "__main__":
    main()
