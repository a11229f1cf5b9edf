import numpy as np
import pytest

from grader.feedback.relations.regions import region_of
from grader.sandbox.values import pack

RIGHT = "def right(a, s):\n    return (a / s) ** 2 / (1 - a / s)\n"
VALUES = {
    "2 * right(arrival, service)": "twice as large",
    "right(arrival, service) - 1": "1 too small",
    "1 / right(arrival, service)": "the reciprocal",
    "right(arrival, service) * 2 * np.pi": "constant factor, 2π",
    "right(arrival, service) * service": "factor of `service`",
    "right(service, arrival)": "`arrival` and `service` were swapped",
    "right(arrival, service + 1)": "`service` + 1",
    "right(arrival, 11.0)": "never uses `service`",
    "round(right(arrival, service), 3)": "rounded to 3 decimal places",
    "min(right(arrival, service), 0.1)": "never above 0.1",
    "right(arrival, service) * (1 if service < 6 else 1.1 + arrival)": "only when `service` is large",
    "right(arrival, service) * np.prod(np.full(400, 0.1)) / np.prod(np.full(400, 0.1))": "0/0",
    "right(arrival, service) * np.prod(np.full(400, 0.1))": "underflows",
    "right(arrival, service) * np.prod(np.full(400, 10.0))": "overflows",
}
DRAWS = {
    "rng.exponential(rate, size)": "1 / `rate`",
    "2 * rng.exponential(1 / rate, size)": "twice as large",
    "rng.exponential(1 / rate, size) + 1": "1 too large",
    "rng.exponential(1.0, size) ** 1.5": "never uses `rate`",
    "np.minimum(rng.exponential(1 / rate, size), 5)": "never above 5",
    "rng.exponential(1 / rate, size).round(1)": "rounded to 1 decimal",
    "-np.log((rng.permutation(size) + rng.random(size)) / size) / rate": "not independent",
    "np.repeat(rng.exponential(1 / rate, size), 5)[:size]": "several times in a row",
}


@pytest.mark.parametrize("result", VALUES)
def test_a_wrong_value_is_related_to_the_right_one(verdict, result):
    item = verdict(f"{RIGHT}def mean_in_line(arrival, service):\n    return {result}")
    assert item.score == 0 and VALUES[result] in item.diagnosis


@pytest.mark.parametrize("result", DRAWS)
def test_wrong_draws_are_related_to_their_law(searched, result):
    item = searched(f"def sample_gaps(rate, size, rng):\n    return {result}")
    assert item.score == 0 and DRAWS[result] in item.diagnosis


def test_a_kernel_is_not_blamed_for_ignoring_its_state(searched):
    item = searched("def waits_step(state, rates, rng):\n    return rng.weibull(2, 2) ** 3 / rates")
    assert item.status == "failed" and "`state`" not in (item.diagnosis or "")


def test_an_answer_with_no_relation_gets_no_diagnosis(verdict):
    assert verdict("def mean_in_line(arrival, service):\n    return np.sin(arrival) + service").diagnosis is None


def test_inputs_that_fail_at_random_have_nothing_in_common():
    rng = np.random.default_rng(0)
    cases = [pack([int(rng.integers(9)), rng.random(), rng.integers(5, size=rng.integers(1, 9))]) for _ in range(40)]
    for share in np.repeat([0.03, 0.1, 0.5, 0.95], 25):
        assert region_of(["k", "p", "y"], cases, rng.random(len(cases)) < share) is None


def test_a_trait_that_only_goes_with_the_fault_is_not_blamed():
    cases = [pack([np.array([0.0 if index < 10 else 1.0, -2.0, 3.0])]) for index in range(50)]
    assert "`y` holds a 0" in region_of(["y"], cases, np.arange(50) < 10)
    assert region_of(["y"], cases, np.arange(50) < 6) is None
