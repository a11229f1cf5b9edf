import sys

from grader.classroom.grading.workers import Judges, Task
from grader.course.cache import load_key
from grader.course.course import Course


def test_a_worker_that_has_graded_thousands_closes_cleanly(queues):
    judges = Judges(load_key(Course.open(queues), 1, ["q_load"]), confined=False)
    scores = {judges(Task({}, ["q_load"])).score for _ in range(2 * sys.getrecursionlimit())}
    judges.close()
    assert scores == {0}
