"""Causes that need the bundled course's kernels, conventions and plots."""

import pytest

from grader.authoring.variants import variants_of
from grader.course.cache import load_key
from grader.course.course import Course
from grader.feedback.code import StudentCode
from grader.feedback.kernels import RETRIES, structural_mistake
from grader.judging.judge import Judge
from grader.submission.submission import Submission

BASIC_INTERVAL_BY_RANKS = """
import numpy as np
def bootstrap_interval(y, level, size, rng):
    m = np.sort(np.random.choice(y, (size, y.size)).mean(axis=1))
    tail = (1 - level) / 2
    return 2 * y.mean() - m[min(size - 1, round(size * (1 - tail)))], 2 * y.mean() - m[round(size * tail)]
"""
LEVELS_FROM_ONE_PERCENT = """
import numpy as np
from scipy.special import ndtri
def plot_normal_qq(means, ax):
    ax.plot(ndtri(np.linspace(0.01, 0.99, means.size)), np.sort(means), "o")
"""
CURVE_AS_TALL_AS_THE_BARS = """
import numpy as np
from scipy import stats
def plot_gamma_fit(y, alpha, beta, ax):
    heights, _, _ = ax.hist(y, bins=80, density=True)
    x = np.linspace(y.min(), y.max(), 500)
    f = stats.gamma.pdf(x, alpha, scale=1 / beta)
    ax.plot(x, f * heights.max() / f.max())
"""


@pytest.mark.parametrize(
    ("id", "source", "words"),
    [
        ("exam_3i", BASIC_INTERVAL_BY_RANKS, "the basic interval"),
        ("exam_3h", LEVELS_FROM_ONE_PERCENT, "those in the tails are misplaced"),
    ],
    ids=["another stream and convention", "a qq-plot's tails"],
)
def test_what_is_said_is_what_is_wrong(id, source, words):
    course = Course.open()
    with Judge(load_key(course, course.settings.public_seed, [id])) as judge:
        item = judge.grade(Submission({"hw.py": source.encode()})).exercises[0].items[0]
    assert item.status == "failed" and words in f"{item.summary} {item.diagnosis}"


def test_a_curve_that_is_like_no_registered_one_is_not_given_the_nearest():
    course = Course.open()
    with Judge(load_key(course, course.settings.public_seed, ["exam_3d"])) as judge:
        result = judge.grade(Submission({"hw.py": CURVE_AS_TALL_AS_THE_BARS.encode()}))
    assert [item.diagnosis for _, item in result.items() if item.status == "failed"] == [None]


@pytest.mark.parametrize("id", ["exam_3c", "exam_3e"])
def test_every_kernel_mistake_has_a_cause_and_no_other_kernel_is_given_it(id):
    kernels = [variant for variant in variants_of(Course.open(), id) if variant.item.endswith("_step")]
    assert all(variant.diagnosis for variant in kernels if not variant.correct)
    found = {one: structural_mistake(StudentCode(one.source), one.item, one.diagnosis == RETRIES) for one in kernels}
    assert all(cause.sentence == variant.diagnosis for variant, cause in found.items() if cause)
    assert len({cause.sentence for cause in found.values() if cause}) == 4
