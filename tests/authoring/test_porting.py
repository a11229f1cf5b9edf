"""What an author may write, and what they are told when they can't."""

import pytest

from grader.authoring.audit.proof import audit_exercise
from grader.authoring.audit.remedies import Remedies
from grader.authoring.compile import compile_exercise
from grader.authoring.definition import Definition
from grader.authoring.stubs import stub_of
from grader.course.course import Course
from grader.course.key import Key, decode_exercise
from grader.errors import UserError
from grader.judging.judge import Judge
from grader.sandbox.processes.inprocess import InProcess
from grader.sandbox.values import encode
from grader.submission.submission import Submission

IMPORTS = "import numpy as np\nimport pandas as pd\n"
SETTINGS = 'title = "T"\npackages = ["numpy", "pandas"]\n[[units]]\nid = "unit"\ntitle = "U"\n'


def function(parameters, result):
    return f'def f({parameters}):\n    """Do it."""\n    return {result}\n'


@pytest.fixture
def port(tmp_path):
    """Write a course of one item, and return its definition and a judge."""

    def write(reference, item='Item("f", inputs(x=reals(1, 2)), points=1)'):
        for name, text in {
            "exercises/course.toml": SETTINGS,
            "solutions/unit/q.py": f'"""A problem."""\n{IMPORTS}{reference}',
            "solutions/checks/q.py": f"{IMPORTS}from grader.authoring.api import *\nEXERCISE = Exercise([{item}])",
        }.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        course = Course.open(tmp_path)
        definition = Definition.load(course, "q")
        assert "def f(" in stub_of(definition)
        key = Key(1, course.settings, "", [decode_exercise(encode(compile_exercise(definition, 1, "")))])
        return definition, Judge(key, runner=InProcess(key.setup()))

    return write


def passes(judge, source):
    [(_, item)] = judge.grade(Submission({"q.py": (IMPORTS + source).encode()})).items()
    assert item.status in ("passed", "failed"), item.message
    return item.status == "passed"


@pytest.mark.parametrize(
    ("reference", "right", "wrong"),
    [
        ('{"a": x, "b": 2 * x}', 'pd.Series({"b": 2 * x, "a": x})', '{"b": x, "a": 2 * x}'),
        ('{"a": x}', '{"a": np.array([x])}', '{"a": x, "b": 0}'),
        ("(x, (x > 1.5, [1, x]), None)", "[x, (int(x > 1.5), (1, x)), None]", "(x, (x > 1.6, [1, x]), None)"),
        ('"high" if x > 1.5 else "low"', 'np.where(x > 1.5, "high", "low").item()', '"high" if x > 1.5 else "Low"'),
        ('["a", "b"]', 'np.array(["a", "b"])', '["b", "a"]'),
        ('{"a", "b"}', 'frozenset("ba")', '{"a"}'),
        ("pd.Series([x, 5])", "pd.Series([5, x], [1, 0])", "pd.Series([x, 5], [1, 2])"),
        ('pd.DataFrame({"a": [x, np.nan]})', '{"a": [x, np.nan]}', '{"a": [x, 0]}'),
        ("np.array([x, 5])", 'pd.Series({"any": x, "labels": 5})', "[5, x]"),
    ],
)
def test_results_are_compared_by_label(port, reference, right, wrong):
    _, judge = port(function("x", reference), 'Item("f", inputs(x=reals(1, 2)).take(20), points=1)')
    assert passes(judge, function("x", right))
    assert not passes(judge, function("x", wrong))


def test_arguments_may_be_tables_text_and_defaults(port):
    table = 'pd.DataFrame({"g": pd.Categorical(list("aab")), "v": [1, 2, 4], "w": list("xyz")}, index=list("pqr"))'
    result = 'table.groupby("g", observed=True).v.agg(how) * scale + table.v["q"] + (table.w["r"] == "z")'
    item = f'Item("f", inputs(table={table}, how=either("sum", "max")), points=1)'
    _, judge = port(function("table, how, scale=2", result), item)
    assert passes(judge, function("table, how, scale=2", f"({result})[::-1]"))
    assert not passes(judge, function("table, how, scale=2", result.replace("(how)", '("sum")')))


@pytest.mark.parametrize(
    ("reference", "right", "wrong"),
    [
        ("rng.normal(x, 1, n).cumsum()", "(x + rng.normal(size=n)).cumsum()", "rng.normal(x, 1, n)"),
        ("rng.random(rng.poisson(x * n))", "1 - rng.random(rng.poisson(x * n))", "rng.random(round(x * n))"),
        ("(rng.normal(x, 1, n), rng.random())", "(x + rng.normal(size=n), rng.random())", "(np.full(n, x), 0.5)"),
        ("np.random.normal(x, 1, n)", "rng.normal(x, 1, n)", "rng.normal(x, 2, n)"),
    ],
)
def test_random_results_need_not_be_independent_draws(port, reference, right, wrong):
    _, judge = port(function("x, n, rng", reference), 'Item("f", inputs(x=1.5), points=1, effort=0.1)')
    assert passes(judge, function("x, n, rng", right))
    assert not passes(judge, function("x, n, rng", wrong))


RANGED = 'Item("f", inputs(x=reals(1, 2)), points=1)'
OPTIMUM = 'Item("f", points=1, checks=[near_optimum(lambda point: 0, inputs(x=reals(1, 2)), within=1)])'


@pytest.mark.parametrize(
    ("reference", "item", "said"),
    [
        ("class f: pass", RANGED, r"checks/q.py: `f` is a class.* In solutions/unit/q.py, write a function"),
        ("f = 0.25", RANGED, r"checks/q.py: `f` is a variable.*write `def f\(\):`"),
        ("", RANGED, "solutions/unit/q.py has no function `f`"),
        (function("x, y", "x + y"), 'Item("f", points=1)', r"checks/q.py: .* no value for x, y. Give each a range"),
        (function("x, y", "x + y"), RANGED, "no value for y"),
        (function("x, rate, rng", "rng.normal(x, rate)"), RANGED, "no value for rate"),
        (function("x, seed", "np.random.default_rng(seed).normal(x)"), RANGED, "Have it take `rng`"),
        (function("x", "x, x, x"), OPTIMUM, "checks/q.py: near_optimum is for two parameters.* Use matches"),
        (function("x, *, y=1", "x"), RANGED, "make `y` an ordinary parameter"),
        (function("x", "lambda: x"), RANGED, "can't be compared. Have it return numbers"),
        (function("x", "print(x)"), RANGED, "returns nothing"),
        (function("x", "1 / (x - 1)"), RANGED, r"(?s)ZeroDivisionError.*q.py, line 6"),
        ("def f(x):\n    return x", RANGED, "unit/q.py: `f` needs a docstring"),
        ("def f(x:", RANGED, "unit/q.py, line 4: SyntaxError"),
        (function("x", "x"), 'Item("f", inputs(x=real(1, 2)), points=1)', "checks/q.py, line 4: NameError"),
        (function("x", "x"), 'Item("f", matches(inputs(x=1)), points=1)', r"A recipe goes in checks="),
        (function("x", "x"), 'Item("f", inputs(x=range(3)), points=1)', "a key can't hold"),
        (function("x", "x"), "", "must list at least one item"),
    ],
)
def test_what_cannot_be_done_gets_a_sentence(port, reference, item, said):
    with pytest.raises(UserError, match=said) as raised:
        port(reference, item)
    assert "Traceback" not in str(raised.value)


def test_the_audit_says_what_would_catch_a_mistake(port):
    item = 'Item("f", points=1, checks=[like_reference(inputs(x=integers(1, 12)).take(4), rtol=0.01)])'
    definition, judge = port(function("x", "x"), item)
    remedies = Remedies(definition, judge, "f")
    assert "tighter tolerance would catch it: it is off by a relative 0.001" in remedies.advice(
        function("x", "x * 1.001")
    )
    unseen = next(x for x in range(1, 13) if passes(judge, function("x", f"x + (x == {x})")))
    assert f".pin(x={unseen})" in remedies.advice(function("x", f"x + (x == {unseen})"))
    assert "If it is wrong" in remedies.advice(function("x", "x + (x > 12)"))


def test_the_audit_says_when_more_draws_would_catch_a_mistake(port):
    definition, judge = port(function("n, rng", "rng.normal(size=n)"), 'Item("f", points=1, effort=0.01)')
    faint = function("n, rng", "rng.normal(0.3, 1, n)")
    assert passes(judge, faint)
    assert "effort=0.08" in Remedies(definition, judge, "f").advice(faint)


def test_mutants_stand_in_for_variants_and_measure_a_labelled_result(port):
    table = 'pd.DataFrame({"value": [x], "size": ["big" if x > 5 else "small"]})'
    definition, judge = port(function("x", table), 'Item("f", inputs(x=reals(1, 2)).take(8), points=1)')
    definition.course.stub("q").parent.mkdir()
    definition.course.stub("q").write_text(stub_of(definition), "utf-8")
    audit = audit_exercise(definition.course, False, judge.key)
    assert not audit.problems
    assert "finds a relative error of 2e-06" in audit.notes[-1] and "x >= 5" in audit.notes[-1]
