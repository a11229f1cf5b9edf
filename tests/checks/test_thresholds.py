import ast

import pytest

from grader.checks.parts.thresholds import has_thresholds


@pytest.mark.parametrize(
    "code",
    [
        "min(rng.geometric(p), 250)",
        "np.clip(x, a_min=-20, a_max=20)",
        "a / (b + 1e-12)",
        "round(x, 2)",
        "MOST = 500\nwhile k < MOST: k += 1",
        "def f(x, points=100): return np.linspace(0, x, points)",
    ],
)
def test_a_cap_a_guard_or_rounding_is_searched_more_deeply(code):
    assert has_thresholds(ast.parse(code).body)


@pytest.mark.parametrize("code", ["x if rng.random() < min(1, r) else y", "3 * x + 0.25", "np.log(x + 1e-300)"])
def test_a_plain_formula_is_not(code):
    assert not has_thresholds(ast.parse(code).body)
