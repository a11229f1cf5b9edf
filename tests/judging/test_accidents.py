"""An accident costs only what it touches, and its cause is named."""

import pytest

BEFORE = """
import math
import numpy as np

def mean_in_line(arrival, service):
    return arrival**2 / service / (service - arrival)
"""
AFTER = """
def length_weight(k, load):
    return math.pow(load, k)

def when_overloaded():
    return "b"
"""
RIGHT = "return sum(cost(wait) for wait in waits)"


def work(body=RIGHT, top=""):
    indented = "\n".join(f"    {line}" for line in body.split("\n"))
    return f"{BEFORE}\n{top}\n\ndef total_cost(waits, cost):\n{indented}\n{AFTER}"


def only_total_cost(items):
    """The item that the accident is in. The others must be untouched."""
    assert [items[name].status for name in ("mean_in_line", "length_weight", "when_overloaded")] == ["passed"] * 3
    return items["total_cost"]


FATAL = {
    "endless loop": ("while True: pass", "timeout", "too slow to judge"),
    "segfault": ("import ctypes\nctypes.string_at(0)", "error", "crashed"),
    "os._exit": ("import os\nos._exit(0)", "error", "ended the Python process"),
    "out of memory": ("return np.ones(10**10).sum()", "error", "out of memory"),
}
INSIDE = {
    **FATAL,
    "endless loop that catches everything": (
        "while True:\n try:\n  while True: pass\n except: pass",
        "timeout",
        "slow",
    ),
    "sleep": ("import time\ntime.sleep(1000)", "timeout", "waiting"),
    "growing list": ("rows = []\nwhile True: rows.append(np.empty(10**7))", "error", "out of memory"),
    "syntax error": ("return sum(cost(wait) for wait in waits", "error", "SyntaxError"),
    "unclosed docstring": ('"""Add them up.\nreturn 1', "error", "SyntaxError"),
    "sys.exit": ("import sys\nsys.exit()", "error", "SystemExit"),
    "input": ("return float(input())", "error", "EOFError"),
    "endless recursion": ("return total_cost(waits, cost)", "error", "RecursionError"),
    "None": ("print('hello')", "failed", "`return` missing"),
    "NaN": ("return math.nan", "failed", "NaN"),
    "wrong shape": ("return np.zeros((2, 3))", "failed", "shape (2, 3)"),
    "text": ("return '1.0'", "failed", "type str"),
    "enormous array": ("return np.zeros(10**8)", "failed", "more than 2,000,000"),
    "enormous list": ("return [[0.0] * 10**5] * 10**5", "failed", "more than 2,000,000"),
    "equal to anything": ("return type('Yes', (), {'__eq__': lambda *_: True})()", "failed", "type Yes"),
    "forged reply": (
        "import os\nfor fd in range(3, 20):\n try: os.write(fd, b'\\0\\0\\0\\1\\x80')\n except: pass\nos._exit(0)",
        "error",
        "stopped without returning",
    ),
    "package that the course does not allow": (f"import click\n{RIGHT}", "error", "this course allows"),
    "a name from R": ("return length(waits)", "error", "NameError"),
}


@pytest.mark.parametrize("name", INSIDE)
def test_inside_one_function(grade, name):
    body, status, cause = INSIDE[name]
    item = only_total_cost(grade({"q_load.py": work(body)}))
    assert (item.status, item.score) == (status, 0)
    assert cause in item.message
    assert "grader/" not in item.message


@pytest.mark.parametrize("name", FATAL)
def test_on_the_spawn_path(grade_spawned, name):
    body, status, cause = FATAL[name]
    item = only_total_cost(grade_spawned({"q_load.py": work(body)}))
    assert item.status == status
    assert cause in item.message


HARMLESS = {
    "input": work(top="name = input()"),
    "sys.exit": work(top="import sys\nsys.exit(1)"),
    "main block": work(top="if __name__ == '__main__':\n    open('missing.txt')"),
    "data path": work(top="waits = np.loadtxt('C:/Users/me/waits.txt')"),
    "slow analysis": work() + "\nwhile True:\n    total_cost([1], abs)\n",
    "plt.show": work(f"import matplotlib.pyplot as plt\nplt.show()\n{RIGHT}"),
    "syntax error": work(top="x = = 3"),
    "stray bracket": work(top=")"),
    "unclosed bracket": work(top="print(1,"),
    "stray indentation": work().replace("import math\n", "import math\n  oops here\n"),
    "missing import": work().replace("import math", "import math, seaborn\nfrom nowhere import nothing"),
    "missing annotation": work().replace("(waits, cost)", "(waits: Array, cost)"),
    "prints 50 MB": work(f"if FIRST: print('x' * 50_000_000, FIRST.pop())\n{RIGHT}", "FIRST = [1]"),
    "prints what is slow to show": work(
        f"print('x' * 20_000)\nprint(Slow())\n{RIGHT}", "class Slow:\n def __str__(self):\n  while True: pass"
    ),
    "changes its arguments": work("total = sum(map(cost, waits))\nwaits[:] = 0\nreturn total"),
    "byte order mark": b"\xef\xbb\xbf" + work().encode(),
    "Windows-1252": work(top="# caf\xe9 \u2013 notes").replace("\n", "\r\n").encode("cp1252"),
    "table filled at top level": work("return ONE[0] * sum(map(cost, waits))", "ONE = []\nONE.append(1)"),
    "global set by a call": work("return S * sum(map(cost, waits))", "def ready():\n global S\n S = 1\nready()"),
    "doubtful statement that hangs": work("return ONE[0] * sum(map(cost, waits))", "ONE = [1]\nwhile ONE: pass"),
    "doubtful statement that crashes": work(
        "return ONE[0] * sum(map(cost, waits))", "import os\nONE = [1]\nos._exit(len(ONE))"
    ),
    "stub left below the work": work() + "\ndef total_cost(waits, cost):\n    raise NotImplementedError\n",
    "a dataclass": work(
        "return Sum(sum(map(cost, waits))).total",
        "import dataclasses\n@dataclasses.dataclass\nclass Sum:\n total: float",
    ),
    "an array of one": work("return np.array([sum(map(cost, waits))])"),
    "a fraction": work("from fractions import Fraction\nreturn sum(Fraction(cost(wait)) for wait in waits)"),
}


@pytest.mark.parametrize("name", HARMLESS)
def test_harmless(grade, name):
    item = only_total_cost(grade({"q_load.py": HARMLESS[name]}))
    assert item.status == "passed", item.message


def test_a_file_called_random_shadows_nothing(grade):
    gaps = "import random\ndef sample_gaps(rate, size, rng):\n return [random.expovariate(rate) for _ in range(size)]"
    item = grade({"random.py": "raise SystemExit", "numpy.py": "", "q_arrivals.py": gaps})["sample_gaps"]
    assert item.status == "passed"
    assert "other than `rng`" in item.notes[0]


def test_a_failed_statement_is_named_to_its_dependants(grade):
    item = only_total_cost(grade({"q_load.py": work("return DATA.sum()", "DATA = np.loadtxt('C:/waits.txt')")}))
    assert "FileNotFoundError" in item.message
    assert "DATA = np.loadtxt" in item.message


def test_what_was_printed_is_shown_capped_and_inert(grade):
    item = only_total_cost(grade({"q_load.py": work("print('\\x1b[2Jseen', 'x' * 10**6)\nreturn -1")}))
    assert "seen" in item.printed
    assert len(item.printed) <= 2000
    assert "\x1b" not in item.printed
