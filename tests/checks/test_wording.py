"""Whatever the law and the draws, a failure can be put into words: an error there would cost the verdict."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from grader.authoring import laws
from grader.checks.failure import AnswerFailure
from grader.checks.parts.view import View

CHANCES = st.sampled_from([1e-12, 1e-4, 0.005, 0.3, 0.995, 1 - 1e-4, 1 - 1e-12])
SCALES = st.sampled_from([1e-9, 0.02, 1.0, 400.0])
LAWS = st.one_of(
    st.builds(laws.share, CHANCES, st.sampled_from([1, 2, 50, 400])),
    st.lists(CHANCES, min_size=2, max_size=5).map(lambda weights: laws.finite(range(len(weights)), weights)),
    st.builds(stats.binom, st.sampled_from([1, 30]), CHANCES).map(laws.of),
    st.builds(stats.poisson, SCALES).map(laws.of),
    st.builds(stats.norm, st.sampled_from([0, 5]), SCALES).map(laws.of),
    st.builds(stats.gamma, st.sampled_from([0.02, 1, 400])).map(laws.of),
    st.builds(lambda p: laws.sampled(np.random.default_rng(0).random(2000) < p), CHANCES),
)


def described(law, draws):
    view = View("the result", "x", law)
    return view.described(AnswerFailure("It is wrong."), draws, view.test(draws))


@settings(max_examples=600, derandomize=True, deadline=None)
@given(LAWS, st.sampled_from([0, 0.01, 0.5]), st.sampled_from([0, 0.3, 1]), st.sampled_from([4, 100, 3000]))
def test_any_possible_draws_are_described(law, heaped, where, count):
    rng = np.random.default_rng(count)
    possible = law.atoms if law.atoms is not None else np.floor(law.cuts) if law.whole else law.cuts
    draws = law.quantiles(rng.random(count))
    draws[rng.random(count) < heaped] = possible[int(where * (len(possible) - 1))]
    failure = described(law, draws)
    assert "of them" in failure.detail
    assert "nan" not in failure.detail and "inf" not in failure.detail
    assert np.isfinite([failure.comparison.observed, failure.comparison.expected]).all()


def test_a_result_that_is_almost_always_its_largest_value():
    draws = np.where(np.arange(100) < 40, 0.98, 1.0)
    assert "is at most 0.98 in 40.0% of them; it should be in 0.499%" in described(laws.share(0.9999, 50), draws).detail
