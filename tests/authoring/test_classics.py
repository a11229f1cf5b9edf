"""Eight problems that were ported from their solutions alone. Each answer is its reference with one change."""

from pathlib import Path

import pytest

from grader.course.cache import load_key
from grader.course.course import Course
from grader.judging.judge import Judge
from grader.submission.submission import Submission

COURSE = Course.open(Path(__file__).parents[1] / "courses" / "classics")
RESAMPLED = "np.repeat(x, rng.multinomial(n_particles, weights))"
SYSTEMATIC = "x[weights.cumsum()[:-1].searchsorted((rng.random() + np.arange(n_particles)) / n_particles)]"
SORTED = "return means[order], weights[order]"
TABLE = '"sign": sign})'


@pytest.fixture(scope="module")
def graded():
    with Judge(load_key(COURSE, COURSE.settings.public_seed)) as judge:
        judge.explains = False

        def grade(id, old, new):
            source = COURSE.reference(id).read_text()
            assert old in source
            [(_, item)] = judge.grade(Submission({f"{id}.py": source.replace(old, new).encode()}), [id]).items()
            return item

        yield grade


@pytest.mark.parametrize(
    ("id", "old", "new"),
    [
        ("rejection", "    kept = []", "    return rng.vonmises(centre, kappa, n)"),
        ("importance", '{"mean": weights @ theta, ', '{"ess": 0, "mean": weights @ theta} | {'),
        ("metropolis", "np.log(rng.random())", "-rng.exponential()"),
        ("schools", '{"theta": theta, "mu": mu, "tau": tau}', '{"tau": tau, "mu": mu, "theta": list(theta)}'),
        ("mixture", SORTED, SORTED),
        ("mixture", SORTED, "return means, weights"),
        ("particles", RESAMPLED, SYSTEMATIC),
        ("particles", RESAMPLED, "rng.choice(x, n_particles, p=weights)"),
        ("summary", TABLE, f"{TABLE}.iloc[::-1, ::-1]"),
        ("trial", "    return", "    return 0.9674\n    return"),
    ],
)
def test_another_right_way_passes(graded, id, old, new):
    item = graded(id, old, new)
    assert item.status == "passed", item.message


@pytest.mark.parametrize(
    ("id", "old", "new", "said"),
    [
        ("rejection", "- 1):", "- 0.9):", "do not follow the right law"),
        ("importance", "1 / (weights @ weights)", "1 / weights.max()", "result['ess']"),
        ("metropolis", "chain[step] = x", "chain[step] = x if step == n_steps - 1 else 0", "do not follow"),
        ("metropolis", "step_sd * rng", "step_sd**0.5 * rng", "do not follow"),
        ("schools", "3 + 4", "3 + 3.5", "state['tau'] is too high"),
        ("schools", "+ 1 / 100", "+ 1 / 10", "state['mu']"),
        ("mixture", SORTED, "return means[order], weights", "does not keep the target"),
        ("mixture", "counts + 1 / 4", "counts + 1 / 2", "does not keep the target"),
        ("particles", RESAMPLED, "x", "biased"),
        ("particles", "weights.mean()", "weights.sum()", "biased"),
        ("summary", '"lower": lower, "upper": upper', '"upper": lower, "lower": upper', "result['lower']["),
        ("summary", '"sd":', '"std":', "the labels must be 'mean', 'sd'"),
        ("summary", '"unclear", draws', '"unsure", draws', "= 'unsure'"),
        ("summary", TABLE, f"{TABLE}.reset_index(drop=True)", "the labels 0"),
        ("trial", "15, 7", "14, 6", "wrong value"),
    ],
)
def test_a_mistake_fails_in_words(graded, id, old, new, said):
    item = graded(id, old, new)
    assert item.status == "failed" and said in item.message, item.message


def test_the_stubs_are_current_and_the_checks_short():
    from grader.authoring.definition import Definition
    from grader.authoring.stubs import stub_of

    for id in COURSE.ids:
        assert COURSE.stub(id).read_text("utf-8") == stub_of(Definition.load(COURSE, id))
        assert len([line for line in COURSE.checks(id).read_text().splitlines() if line]) <= 10


def test_an_edition_withholds_a_fixed_number():
    [exercise] = load_key(COURSE, COURSE.settings.public_seed, ["trial"]).exercises
    [check] = exercise.items["chance_new_is_better"].withheld().checks
    assert type(check).__name__ == "Recorded"
