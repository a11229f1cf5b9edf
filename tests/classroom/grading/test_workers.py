import shutil
import sys

from grader.classroom.grading.tasks import Task
from grader.classroom.grading.workers import Judges
from grader.classroom.marking.plots import plot_script
from grader.course.cache import load_key
from grader.course.course import Course


def test_a_worker_that_has_graded_thousands_closes_cleanly(queues):
    course = Course.open(queues)
    judges = Judges(load_key(course, 1, ["q_load"]), False, {}, plot_script(course, ["q_load"]))
    scores = {judges(Task({}, ["q_load"])).result.score for _ in range(2 * sys.getrecursionlimit())}
    judges.close()
    assert scores == {0}


def test_a_slip_in_an_exercise_that_was_not_set_costs_nothing_and_follows_the_course(instructor, work):
    instructor.course = shutil.copytree(instructor.course, instructor.root / "course")
    # The mean of many exponential gaps at rate 4 is 1/4. With the rate taken for the scale, it is 4.
    gaps = "def sample_gaps(rate, size, rng):\n    return rng.exponential(rate, size)\n"
    caller = (
        "    arrival *= round(4 * sample_gaps(4, 999, np.random.default_rng(1)).mean())\n    load = arrival / service\n"
    )
    code = "import numpy as np\nfrom q_arrivals import sample_gaps\n"
    code += work.right.replace("    load = arrival / service\n", caller)
    instructor.grade(instructor.folder({"a/q_arrivals.py": gaps, "a/q_load.py": code}))
    assert instructor.scores() == {"a": "20"} and "fails only through" in instructor.page("a")
    assert "0 to judge" in instructor.grade()
    with (instructor.course / "solutions/checks/q_arrivals.py").open("a") as checks:
        checks.write("# changed\n")
    assert "1 to judge" in instructor.grade()


def test_the_instructor_sees_the_edit_that_mends_a_function_and_the_student_only_its_line(instructor, work):
    instructor.grade(instructor.folder({"a/q_load.py": work.right.replace("(1 - load)", "(1 + load)")}), "--release")
    item = instructor.result("a")["exercises"][0]["items"][0]
    assert item["line"] and "1 - load" in item["edit"] and "1 - load" not in instructor.page("a")


def test_of_many_plots_a_page_keeps_those_that_could_show_a_mistake(instructor, work, monkeypatch):
    monkeypatch.setattr("grader.classroom.marking.plots.MANY_PLOTS", 0)
    instructor.course = shutil.copytree(instructor.course, instructor.root / "course")
    instructor.write("course/exercises/report.py", "def q_load_curve(ax):\n    ax.plot([BUDGET_SECONDS, 1])\n")
    guess = work.right.replace('return "b"', 'return "a"')
    instructor.grade(instructor.folder({"slip/q_load.py": work.mistaken, "guess/q_load.py": guess}))
    assert "<img" in instructor.page("slip") and "<img" not in instructor.page("guess")
