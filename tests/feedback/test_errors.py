import pytest

from grader.feedback.code import StudentCode
from grader.feedback.errors.habits import slip_in
from grader.feedback.errors.raised import RaisedError
from grader.feedback.errors.sentences import cause_of

SLIPS = {
    "np.zeros(3, 3)": "own brackets",
    "np.array(1.0, 2.0)": "takes one list",
    "rng.random(3, 2)": "own brackets",
    "np.concatenate(y, [1.0])": "one list of arrays",
    "np.vstack(y, y)": "one list of arrays",
    "table.shape()": "without the round brackets",
    "rng.choice(3, 5, y / 6)": "`p=...`",
    "sum(table, axis=1)": "np.sum",
    "np.log(rng.random)": "Call it",
    "math.log(rng.random)": "Call it",
    "import scipy.stats; 2 * scipy.stats.beta(1, 2)": "makes a distribution",
    "rng.geometric(2.0)": "outside the range",
    "rng.normal(0, -1)": "must be positive",
    "rng.choice(2, p=y / 6)": "one probability for each",
    "y[len(y)]": "one too high",
    "[1, 2][2]": "past the end",
    "y.append(1)": "fixed length",
    "table / table.sum(axis=1)": "keepdims",
    "totals = np.sum(table, 1); table /= totals": "keepdims",
    "y + np.ones(5)": "shapes that don't fit",
    "1 if y > 0 else 2": "one True or False",
    "max(y, 0)": "one True or False",
    "draw(1.0)": "without `rng`",
    "draw(1.0, rng, 3)": "wrong number of arguments",
    "c(1, 2)": "built into R",
    "rnorm(3)": "rng.normal",
    "x = TRUE": "Use True",
    "log1p(y)": "np.log1p",
    "stats.norm.pdf(y)": "from scipy import stats",
    "tabel.sum()": "Did you mean `table`",
    "mean + 1": "only inside `draw`",
    "y ^ 2": "**",
    "y > 0.5 & y < 2": "brackets round each",
    "y(0)": "square ones",
    "2 (y + 1)": "write the *",
    "np.array[1, 2]": "round ones",
    "y[len(y) / 2]": "must be an integer",
    "range(len(y) / 2)": "must be an integer",
    "range(y)": "len(x)",
    "[i for i in len(y)]": "range(n)",
    "[1.0, 2.0] / 2": "np.array",
    "[1.0, 2.0].sum()": "plain list",
    "math.log(y)": "np.log",
    "y.mean - 1": "Call it",
    "y.sort()[0]": "work in place",
    "rng.randn(3)": "no method",
    "rng.gamma(2, rate=1)": "1 / rate",
    "rng.choice(3, p=y)": "divide them by their sum",
    "np.factorial(3)": "nothing called `factorial`",
    "math.log(0)": "not defined for",
    "math.exp(1000)": "too large",
    "a, b = y": "number of names",
    "n = np.arange(3); n /= 2": "integers",
    "sum = 0; sum(y)": "gives the name `sum`",
    "math = math.pi": "another name",
    "total += 1": "before it has a value",
    "y[0][1]": "single number",
    "y[0, 1]": "more indices",
    "out = []; out[0] = 1": "does not grow",
    "np.loadtxt('no such file.txt')": "empty folder",
}
PROGRAM = """\
import math
import numpy as np
def draw(mean, rng):
    return rng.normal(mean)
def f(y, table, rng):
    {}
f(np.array([1.0, 2.0, 3.0]), np.ones((3, 2)), np.random.default_rng(0))
"""


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize("slip", SLIPS)
def test_an_error_gets_its_sentence(slip):
    """The errors are real, so a library that rewords one fails this."""
    source = PROGRAM.format(slip)
    with pytest.raises(Exception) as caught:
        exec(source, {})
    cause = cause_of(RaisedError(f"{caught.typename}: {caught.value}", StudentCode(source), 6))
    assert cause and SLIPS[slip] in cause.sentence


@pytest.mark.parametrize(
    ("source", "words", "line"),
    [
        (
            "def total_cost(w, cost):\n    t = 0\n    for x in w:\n        t += cost(x)\n        return t",
            "inside the loop",
            6,
        ),
        ("def mean_in_line(arrival, service):\n    load = arrival / service", "without a `return`", 3),
        ("def mean_in_line(arrival, service):\n    print(arrival / service)", "only shows", 3),
        ("def next_length(k, load, rng):\n    if k < 0:\n        return 0", "reaches its end", 3),
        ("def next_length(k, load):\n    return k", "`def next_length(k, load, rng)`", 2),
        ("def mean_in_line(a, s):\n    return a\nmean_in_line = mean_in_line(1, 2)", "Line 4 gives", 4),
        ("def total_cost(w, cost):\n    c = []\n    c = c.append(1)\n    return sum(c)", "works in place", 4),
        ("def total_cost(w, cost):\n    c = []\n    np.append(c, 1)\n    return sum(c)", "throws away", 4),
        ("def mean_in_line(a, s):\n    x = 0\n    x == a / s\n    return x", "only compares", 4),
        ("def total_cost(w, f):\n    for x in w:\n        t = 0\n        t += f(x)\n    return t", "starts again", 4),
        ("def length_weight(k, load):\n    return load**k * np.prod(np.full(400, 0.1))", "underflows", None),
        ("def when_overloaded():\n    return c", 'write "c"', 3),
        ("def mean_in_line(arrival, service):\n    load <- arrival / service\n    return load", "assigns with =", 3),
        ("def mean_in_line(arrival, service):\n    if arrival = 0:\n        return 0", "write ==", 3),
        ("def helper():\n    return rng.random()\ndef next_length(k, load, rng):\n    return helper()", "`rng`", 3),
        ("from math import pow\ndef length_weight(k, load):\n    return pow(load, k)\npow = 0.8", "Line 5 gives", 5),
        ("waits = np.loadtxt('data/waits.txt')\ndef total_cost(w, cost):\n    return waits.sum()", "empty folder", 2),
        (
            "def quad(f):\n    return f, 0\ndef mean_in_line(a, s):\n    area = quad(a)\n    return area / s",
            "a pair",
            5,
        ),
    ],
)
def test_the_sentence_and_its_line_reach_the_result(verdict, source, words, line):
    item = verdict(source)
    assert words in item.diagnosis and item.line == line and item.score == 0


@pytest.mark.parametrize(
    "leak",
    [
        "raise ValueError(text)",
        "raise type(text, (Exception,), {})",
        "return text",
        "raise NameError(f'name {text!r} is not defined')",
    ],
)
def test_nothing_shown_before_release_can_carry_an_input(verdict, leak):
    item = verdict(f"def mean_in_line(arrival, service):\n    text = f'SECRET{{int(arrival)}}'\n    {leak}")
    assert "SECRET" in item.message
    assert "SECRET" not in f"{item.summary} {item.diagnosis} {item.expression} {item.notes}"


@pytest.mark.parametrize(
    ("step", "endless"), [("print(i)", True), ("t += y[i]", True), ("i += 1", False), ("t = y.pop()", False)]
)
def test_a_loop_is_called_endless_only_if_nothing_can_end_it(step, endless):
    code = StudentCode(f"def f(y):\n    i = t = 0\n    while i < len(y):\n        {step}")
    assert bool(slip_in(code, "f", too_slow=True)) == endless


def test_a_total_that_each_round_uses_is_not_blamed_for_starting_again():
    rounds = "for row in y:\n        t = 0\n        t += row\n        out.append(t)"
    assert not slip_in(StudentCode(f"def f(y, out):\n    {rounds}\n    return t"), "f", too_slow=False)


def test_only_the_failing_calls_prints_are_shown(verdict):
    item = verdict("""
        def total_cost(waits, cost):
            print(len(waits), "waits")
            return sum(map(cost, waits[:3]))
    """)
    [printed] = item.printed.splitlines()
    assert int(printed.split()[0]) > 3


def test_a_rare_error_is_shown_with_the_prints_of_a_call_that_raises_it(verdict):
    item = verdict("""
        def next_length(k, load, rng):
            u = rng.random()
            print(u)
            assert u < 0.97
            return k + 1 if u < load / (1 + load) else max(k - 1, 0)
    """)
    assert item.status == "error" and float(item.printed) >= 0.97


def test_changing_an_argument_keeps_the_points_and_gets_a_note(verdict):
    source = "def total_cost(waits, cost):\n    left = waits{}\n    left += 1\n    return sum(map(cost, left - 1))"
    changing, copying = verdict(source.format("")), verdict(source.format(".copy()"))
    assert changing.status == copying.status == "passed"
    assert "changes the `waits`" in changing.notes[0] and not copying.notes


def test_a_failing_function_is_told_that_it_changes_an_argument_too(verdict):
    item = verdict("def total_cost(waits, cost):\n    waits += 1\n    return sum(map(cost, waits))")
    assert item.status == "failed" and "changes the `waits`" in item.notes[0]


def test_a_fault_in_explaining_leaves_the_summary_safe(verdict, monkeypatch):
    monkeypatch.setattr("grader.feedback.explain.explain", lambda failed: 1 / 0)
    item = verdict("def mean_in_line(arrival, service):\n    raise ValueError(arrival)")
    assert (item.status, item.summary) == ("error", "It raised ValueError.")
