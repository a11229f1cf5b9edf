import sys

from grader.authoring.keys import load_key
from grader.classroom.workers import Bench, Task
from grader.judging.course import Course


def test_a_worker_that_has_graded_thousands_closes_cleanly(queues):
    bench = Bench(load_key(Course.open(queues), 1, ["q_load"]), confined=False)
    scores = {bench.grade(Task({}, ["q_load"])).score for _ in range(2 * sys.getrecursionlimit())}
    bench.close()
    assert scores == {0}
