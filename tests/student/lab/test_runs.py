import ast
import runpy
import shutil

import numpy as np
import pytest

from grader.course.course import Course
from grader.course.teaching.labs import has_lab, load_lab
from grader.course.teaching.shipping import edition_files
from grader.course.teaching.targets import Lab
from grader.errors import UserError
from grader.student.lab.audit import lab_problems
from grader.student.lab.runs import Setting, run_experiment
from grader.student.lab.sandboxed import SavedWork

COURSE = Course.open()
EXPERIMENTS = [(id, one.function) for id in COURSE.ids for one in load_lab(COURSE, id)]
# ABC and the estimators reach their targets only in the limit.
NEAREST = {
    "abc_on_whole_data": {"epsilon": "0.5", "heads": "1 value"},
    "abc_sample": {"epsilon": "0"},
    "wallenius_abc": {"epsilon": "0.05", "draws": "1"},
    "bootstrap_standard_error": {"resamples": "100"},
    "bootstrap_interval": {"resamples": "400", "data_size": "20"},
}


def run(runner, id, folder, function=None, seed=0, **changes):
    lab = Lab.open(COURSE, id)
    experiment = next(one for one in lab.experiments if function in (None, one.function))
    setting = Setting(experiment, experiment.default_choices | changes, seed)
    *_, last = run_experiment(lab, setting, SavedWork(folder, COURSE, id, runner))
    return last


def assert_agrees_with_target(done):
    assert done.failure is None and len(done.target) == len(done.experiment.parameters)
    for draws, target in zip(done.kept.T, done.target, strict=True):
        points = np.array(target.points)
        if len(points) == 1:
            assert abs(draws.mean() - points[0]) < draws.std() / 3
        else:
            below = np.searchsorted(np.sort(draws.ravel()), points + (points[1] - points[0]) / 2) / draws.size
            assert abs(below - np.cumsum(target.masses)).max() < 0.07


def test_every_exercise_that_draws_random_numbers_has_a_lab():
    for id in COURSE.ids:
        nodes = ast.walk(ast.parse(COURSE.stub(id).read_text("utf-8")))
        assert has_lab(COURSE, id) == any(isinstance(node, ast.arg) and node.arg == "rng" for node in nodes), id


@pytest.mark.parametrize(("id", "function"), EXPERIMENTS)
def test_the_reference_agrees_with_the_target(runner, id, function):
    assert_agrees_with_target(run(runner, id, COURSE.reference(id).parent, function, **NEAREST.get(function, {})))


@pytest.mark.parametrize("id", ["exam_3c", "exam_3e"])
@pytest.mark.parametrize("changes", [{"data_size": "5"}, {"prior": "firm", "data_size": "100", "start": "far"}])
def test_a_fits_target_follows_the_data_and_the_prior(runner, id, changes):
    assert_agrees_with_target(run(runner, id, COURSE.reference(id).parent, **changes))


def test_a_smaller_tolerance_accepts_less(runner):
    folder = COURSE.reference("card_32").parent
    rates = [run(runner, "card_32", folder, epsilon=epsilon, length="200").accepted for epsilon in ("0", "4", "16")]
    assert rates == pytest.approx([1 / 21, 9 / 21, 1], rel=0.15)  # under a flat prior, every total is as likely


@pytest.mark.parametrize("rows", ["1", "3"])
def test_the_urns_acceptance_rate_is_that_of_simulated_proposals(rows):
    lab, rng = Lab.open(COURSE, "card_38"), np.random.default_rng(0)
    experiment, simulate = lab.experiments[0], runpy.run_path(COURSE.reference("card_38"))["_draw_from_urns"]
    choices = experiment.default_choices | {"draws": rows}
    draws, omega = np.array(lab.arguments(experiment, choices)["draws"]), rng.dirichlet([1, 1, 1], 40_000)
    gaps = np.mean([(simulate(x.sum(), np.array([8, 6, 10]), omega, rng) - x) / x.sum() for x in draws], axis=0)
    for epsilon in ("0.05", "0.2", "0.8"):
        kept = np.mean(abs(gaps).sum(axis=1) / 2 <= float(epsilon))
        assert lab.acceptance(experiment, choices | {"epsilon": epsilon}) == pytest.approx(kept, rel=0.02, abs=0.002)


def test_rejection_under_a_graph_shows_the_share_of_the_box_in_an_edition_too(runner):
    area = (3 * 0.3 + 2 * 0.994) * (2 * np.pi) ** 0.5  # the right bump loses a little of its tail
    done = run(runner, "card_07", COURSE.reference("card_07").parent, length="500")
    assert done.accepted == pytest.approx(area / (7 * 3.5), rel=0.01)
    assert str(done.accepted).encode() in edition_files(COURSE, ["card_07"])["labs/card_07.targets.json"]


def test_a_chain_goes_on_from_where_it_stood(runner, write_kernel):
    done = run(runner, "card_06", write_kernel("return x + scale"), length="500", burn_in="10%")
    assert done.kept[:, :, 0].tolist() == [[start + 2 * step for step in range(51, 501)] for start in (-3, -1, 1, 3)]


def test_a_seed_decides_the_draws_and_each_chain_has_its_own(runner, write_kernel):
    folder = write_kernel("return rng.normal() + np.random.normal()")
    first, again, other = (run(runner, "card_06", folder, seed=seed, length="200").draws for seed in (0, 0, 1))
    assert np.array_equal(first, again) and len(np.unique([first, other])) == 2 * first.size


def test_a_function_may_change_its_arrays_and_return_arrays_of_one(runner, tmp_path):
    code = "def gamma_step(state, y, prior, rng):\n    y *= 2\n    return y[:1], y[1]\n"
    (tmp_path / "exam_3e.py").write_text(code)
    assert run(runner, "exam_3e", tmp_path, length="100").moves == [0, 0]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("raise NotImplementedError", "not written yet"),
        ("x + 1", "Is a `return` missing?"),
        ("return 'a lot'", "'a lot'"),
        ("return x, x", "was asked for"),
        ("return np.log(-1.0)", "NaN"),
        ("return 1e30 * (x or 1)", "ran away"),
        ("return 1 / 0", "ZeroDivisionError"),
        ("return (x +", "SyntaxError"),
        ("import os; os._exit(3)", "exit code 3"),
    ],
)
def test_wrong_code_is_described(runner, write_kernel, body, message):
    failure = run(runner, "card_06", write_kernel(body)).failure
    assert message in failure.summary and "driver" not in failure.detail


def test_the_draws_before_a_failure_are_kept(runner, write_kernel):
    done = run(runner, "card_06", write_kernel("return x + 1 if x < 150 else 1 / 0"))
    assert done.steps == 100 and "line 4" in done.failure.detail


def test_an_edition_has_the_same_targets_and_only_its_own_exercises(tmp_path):
    files = edition_files(COURSE, ["exam_3e"])
    assert {name for name in files if name.startswith("labs")} == {"labs/exam_3e.toml", "labs/exam_3e.targets.json"}
    assert "lessons/from-r.md" in files and "lessons/13-abc.md" not in files
    shutil.copytree(COURSE.exercises, tmp_path / "exercises", ignore=shutil.ignore_patterns("lessons"))
    (tmp_path / "exercises/labs/exam_3e.targets.json").write_bytes(files["labs/exam_3e.targets.json"])
    full, edition = Lab.open(COURSE, "exam_3e"), Lab.open(Course.open(tmp_path), "exam_3e")
    for experiment, changes in zip(
        full.experiments, [{"prior": "firm", "data_size": "20"}, {"alpha": "8"}], strict=True
    ):
        choices = experiment.default_choices | changes
        assert edition.target(experiment, choices) == full.target(experiment, choices)
        assert edition.target(experiment, choices) != full.target(experiment, experiment.default_choices)


def test_the_audit_passes_every_lab():
    assert list(lab_problems(COURSE, COURSE.ids)) == []


QUEUE_LAB = """
[[experiments]]
function = "next_length"
call = "next_length(state, load, rng)"
parameters = ["k"]
discrete = true
starts.apart = [0, 9]
knobs.load = { values = [0.2, 0.5] }
"""


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("", "", None),
        ("0.5]", "-1]", "fails with load=-1"),
        ("load, rng", "lode, rng", "lode"),
        ("load, rng)", "load, rng", "not a Python expression"),
        ("starts.apart = [0, 9]", "", "a chain needs both"),
        ("[0, 9]", "[[0, 1], [2, 3]]", "a number for every parameter"),
        ("0.5] }", "0.5], default = 3 }", "its default must be one of them"),
        ("knobs.load", "knobs.size", "own use for the name size"),
        ("discrete = true", 'data = "waits"', "course.toml does not name"),
    ],
)
def test_the_audit_names_what_is_wrong_with_another_courses_lab(queues, tmp_path, old, new, problem):
    course = Course.open(shutil.copytree(queues, tmp_path / "course"))
    (course.exercises / "labs").mkdir(exist_ok=True)
    (course.exercises / "labs/q_arrivals.toml").write_text(QUEUE_LAB.replace(old, new))
    problems = list(lab_problems(course, ["q_arrivals"]))
    assert [problem in one for one in problems] == [True] if problem else problems == []


def test_a_target_that_takes_no_knob_is_refused(queues, tmp_path):
    course = Course.open(shutil.copytree(queues, tmp_path / "course"))
    (course.exercises / "labs").mkdir(exist_ok=True)
    (course.exercises / "labs/q_arrivals.toml").write_text(QUEUE_LAB)
    (course.solutions / "labs.py").write_text("def next_length(rate): ...")
    with pytest.raises(UserError, match="takes rate, which is no knob"):
        edition_files(course, ["q_arrivals"])
