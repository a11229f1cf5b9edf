"""If importing a file in plain Python gives a right function it passes, and if it gives a wrong one it fails."""

import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st


def answer(factor, top=""):
    """A file whose function is right just when `factor` is 1."""
    return f"{top}\ndef mean_in_line(a, s):\n    return ({factor}) * a * a / s / (s - a)\n"


ONE = "def one():\n    return 1\n"
TWO = "def one():\n    return 2\n"
RIGHT = {
    "registry": answer("RULES['one']()", f"RULES = {{}}\ndef rule(f):\n    RULES[f.__name__] = f\n@rule\n{ONE}"),
    "singledispatch": answer(
        "one(a)",
        "from functools import singledispatch\n@singledispatch\ndef one(x):\n    raise NotImplementedError\n"
        "@one.register\ndef _(x: float):\n    return 1",
    ),
    "subclass hook": answer(
        "len(Base.known)",
        "class Base:\n known = []\n def __init_subclass__(c): c.known.append(c)\nclass One(Base): pass",
    ),
    "ClassVar": answer(
        "P(1).a * P.w",
        "from dataclasses import dataclass\nfrom typing import ClassVar\n"
        "@dataclass\nclass P:\n w: ClassVar[int] = 1\n a: float",
    ),
    "annotations": answer("f.__annotations__['x'] is int", "def f(x: int): pass"),
    "future annotations": answer(
        "f.__annotations__['x'] == 'int'", "from __future__ import annotations\ndef f(x: int): pass"
    ),
    "eval": answer("eval('W')", "W = 1"),
    "exec": f"exec({answer(1)!r})",
    "globals": answer(1).replace("mean_in_line", "mine") + "globals()['mean_in_line'] = mine",
    "set by global": "def ready():\n global mean_in_line\n mean_in_line = lambda a, s: a * a / s / (s - a)\nready()",
    "seterr": answer("np.geterr()['divide'] == 'raise'", "import numpy as np\nnp.seterr(all='raise')"),
    "builtins": answer("W", "import builtins\nbuiltins.W = 1"),
    "module's names": answer("(__name__, __doc__) == ('q_load', 'Mine')", "'Mine'\n'other'"),
    "main block": answer("W", "W = 1\nif __name__ == '__main__':\n    W = 2"),
    "own module": answer("sys.modules[__name__].W", "import sys\nW = 1"),
    "argparse": answer("W", "import argparse\nW = 2\nargparse.ArgumentParser().parse_args()\nW = 1"),
    "pickle": answer("pickle.loads(pickle.dumps(one))()", f"import pickle\n{ONE}"),
    "source": answer("'return 1' in inspect.getsource(one)", f"import inspect\n{ONE}"),
    "threads": answer(
        "W",
        "import time, concurrent.futures as c\nwith c.ThreadPoolExecutor(200) as pool:\n"
        "    W = len(list(pool.map(lambda _: bytearray(9999) and time.sleep(0.02), range(200)))) / 200",
    ),
    "stdout": answer(
        "out.write('x') * out.buffer.write(b'y') * out.fileno() * (out.encoding.lower() == 'utf-8')",
        "import io, sys\nsys.stdout.reconfigure(line_buffering=True)\nsys.stdout.isatty()\nout = sys.stdout",
    ),
    "captured print": answer(
        "W",
        "import contextlib, io\nprint('x' * 99999)\nwith contextlib.redirect_stdout(io.StringIO()) as out:\n"
        "    print(1)\nW = int(out.getvalue())",
    ),
    "coding line": answer("é", "# coding: latin-1\né = 1").encode("latin-1"),
    "a file of its own making": answer("int(open('w.txt').read())", "with open('w.txt', 'w') as f: f.write('1')"),
    "pylab": answer("pylab.ones(1)[0]", "import pylab\nfrom mpl_toolkits.mplot3d import Axes3D"),
    "set-up call": {"q_load.py": answer("h.W", "import h\nh.ready()"), "h.py": "def ready():\n global W\n W = 1"},
    "package": {
        "q_load.py": answer("one()", "from tools import one"),
        "tools/__init__.py": "from .deep.inner import one",
        "tools/deep/inner.py": "from ..base import *",
        "tools/base.py": ONE,
        "base.py": TWO,
    },
    "importlib": {"q_load.py": answer("importlib.import_module('h' + 'x').one()", "import importlib"), "hx.py": ONE},
    "by its path": {
        "q_load.py": answer("runpy.run_path(__file__.replace('q_load', 'h'))['one']()", "import runpy"),
        "h.py": ONE,
    },
    "two helpers": {
        "week/q_load.py": answer("one()", "from helpers import one"),
        "week/helpers.py": ONE,
        "cards/helpers.py": TWO,
        "helpers.py": TWO,
    },
    "sys.path": {
        "week/q_load.py": answer("one()", "import sys\nsys.path.insert(0, '../lib')\nfrom helpers import one"),
        "lib/helpers.py": ONE,
        "week/helpers.py": TWO,
    },
    "star chain": {"q_load.py": answer("one()", "from g import *"), "g.py": "from h import *", "h.py": ONE},
    "taken by a star": {"q_load.py": "from h import *\nW[0] = 1", "h.py": answer("W[0]", "W = [2]")},
    "renamed on import": {
        "q_load.py": "from h import mine as mean_in_line",
        "h.py": answer(1).replace("mean_in_line", "mine"),
    },
    "dispatched": "import functools as f\n@f.singledispatch\ndef mean_in_line(a, s):\n    raise NotImplementedError\n"
    + answer(1, "@mean_in_line.register(float)").replace("def mean_in_line", "def _"),
    "joins every thread": answer(1, "import threading as t\nfor one in t.enumerate()[1:]: one.join()"),
    "circular": {"q_load.py": answer("h.one()", "W = 1\nimport h"), "h.py": "import q_load\none = lambda: q_load.W"},
    "a library's name": {"q_load.py": answer("statistics.one()", "import statistics"), "statistics.py": ONE},
    "a name of something installed": {"q_load.py": answer("one()", "from click import one"), "click.py": ONE},
    "guarded import": {
        "q_load.py": answer("one()", "try:\n    from h import one\nexcept ImportError:\n    one = lambda: 1"),
        "h.py": f"import nowhere\n{TWO}",
    },
}
WRONG = {
    "changed setting": answer("S.options['w']", "class S:\n options = {'w': 1}\nS.options['w'] = 2"),
    "changed by a call": answer("W", "W = 1\ndef spoil():\n globals().update(W=2)\nspoil()"),
    "patched library": answer("math.cos(0)", "import math\nsetattr(math, 'cos', lambda x: 2)"),
    "replaced below": answer(1) + "for name in ['mean_in_line']:\n    globals()[name] = max",
    "emptied below": answer(1) + "def mean_in_line(a, s):\n    pass",
    "changed by a helper": {"q_load.py": answer("h.W", "import h, g"), "h.py": "W = 1", "g.py": "import h\nh.W = 2"},
    "the nearer helper": {"a/q_load.py": answer("one()", "from h import one"), "a/h.py": TWO, "h.py": ONE},
}
IN_PYTHON = """
import json, os, sys
for folder in sys.argv[1:]:
    if not os.fork():
        os.chdir(folder)
        sys.path.insert(0, folder)
        report, sys.argv = os.dup(1), ["q_load.py"]
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        try:
            import q_load
            right = bool(abs(q_load.mean_in_line(1.0, 2.0) - 0.5) < 1e-9)
        except Exception:
            right = False
        os.write(report, b"%d" % right)
        os._exit(0)
    os.wait()
"""


def as_files(case):
    return case if isinstance(case, dict) else {"q_load.py": case}


def right_in_python(cases, root):
    """For each set of files, whether a real Python that imports q_load gets a right function."""
    folders = []
    for number, files in enumerate(cases):
        for name, text in files.items():
            (path := root / str(number) / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        folders.append(next((root / str(number)).rglob("q_load.py")).parent)
    output = subprocess.check_output([sys.executable, "-X", "utf8", "-c", IN_PYTHON, *folders], text=True)
    return [digit == "1" for digit in output]


@pytest.mark.skipif(sys.platform == "win32", reason="the oracle forks")
def test_the_cases_are_labelled_as_python_has_them(tmp_path):
    cases = RIGHT | WRONG
    verdicts = dict(zip(cases, right_in_python(map(as_files, cases.values()), tmp_path), strict=True))
    assert verdicts == {name: name in RIGHT for name in cases}


@pytest.mark.parametrize("name", RIGHT | WRONG)
def test_scripts(grade, name):
    item = grade(as_files((RIGHT | WRONG)[name]))["mean_in_line"]
    assert item.status == ("passed" if name in RIGHT else "failed"), item.message


# Each line changes one of the numbers that the function multiplies, or something that a later line depends on.
START = """
import functools, math, sys
import h
W, TABLE, RULES = 1, [1], {"one": lambda: 1}
class Settings:
    scale = 1
def helper(held=[1]):
    return held[0]
def put(value):
    global W
    W = value
def rule(function):
    RULES[function.__name__] = function
"""
LINES = [
    "W = {n}",
    "put({n})",
    "globals()['W'] = {n}",
    "exec('W = {n}')",
    "for W in [{n}]: pass",
    "(W := {n})",
    "alias = TABLE; alias[0] = {n}",
    "TABLE.insert(0, {n})",
    "TABLE = [W]",
    "TABLE = TABLE[:]",
    "setattr(Settings, 'scale', {n})",
    "class Settings:\n    scale = W",
    "helper.__defaults__[0][0] = {n}",
    "def helper(held=[{n}]):\n    return held[0]",
    "@rule\ndef one():\n    return {n}",
    "math.unit = {n}",
    "h.change({n})",
    "from h import V as W",
    "sys.modules[__name__].W = {n}",
    "if __name__ == '__main__':\n    W = {n}",
    "try:\n    1 / ({n} - 1)\nexcept ZeroDivisionError:\n    W = 1",
    "with open('w', 'w') as file:\n    file.write('{n}')\nW = int(open('w').read())",
]
FACTORS = [
    "W",
    "eval('W')",
    "TABLE[0]",
    "Settings.scale",
    "helper()",
    "RULES['one']()",
    "vars(math).get('unit', 1)",
    "h.V",
]


@st.composite
def modules(draw):
    lines = draw(st.lists(st.builds(lambda line, n: line.format(n=n), st.sampled_from(LINES), st.integers(1, 2))))
    function = answer(" * ".join(draw(st.lists(st.sampled_from(FACTORS), min_size=1, max_size=4))))
    lines.insert(draw(st.integers(0, len(lines))), function)
    return {"q_load.py": START + "\n".join(lines), "h.py": "V = 1\ndef change(value):\n    global V\n    V = value"}


@pytest.mark.skipif(sys.platform == "win32", reason="the oracle forks")
def test_generated_modules_agree_with_python(grade, tmp_path_factory):
    seen = set()

    @settings(derandomize=True, deadline=None, database=None, max_examples=40)
    @given(modules())
    def agree(files):
        [right] = right_in_python([files], tmp_path_factory.mktemp("python"))
        assert grade(files)["mean_in_line"].status == ("passed" if right else "failed")
        seen.add(right)

    agree()
    assert seen == {True, False}


def test_a_file_in_a_package_shares_its_modules(grade):
    source = answer("hw.settings.W", "import hw.settings\nfrom . import settings, ONE\nsettings.W = ONE")
    files = {"mine/hw/__init__.py": "ONE = 1", "mine/hw/settings.py": "W = 2", "mine/hw/q_load.py": source}
    assert grade(files)["mean_in_line"].status == "passed"


def notebook(*cells, counts=None):
    counts = counts or range(1, len(cells) + 1)
    listed = [
        {"cell_type": "code", "source": cell, "execution_count": n} for cell, n in zip(cells, counts, strict=True)
    ]
    return json.dumps({"cells": listed})


NOTEBOOKS = {
    "display": notebook(answer("display(a) is not 0")),
    "IPython.display": notebook(
        "from IPython.display import display, Markdown\nimport IPython.display as shown\nfrom IPython.display import *",
        answer("bool([display(Markdown('x')), shown.clear_output(wait=True), Math('x')])"),
    ),
    "%pylab": notebook("%pylab inline", answer("ones(1)[0] * np.ones(1)[0] * callable(plt.plot)")),
    "magics": notebook("%load_ext autoreload\nfiles = !ls\nV = %time int(1)\n%time W = V\nint?", answer("W")),
    "main": notebook("if __name__ == '__main__':\n    W = 1\n" + answer("W").replace("\n", "\n    ")),
    "a dataclass": notebook("import dataclasses\n@dataclasses.dataclass\nclass P:\n w: 'int'", answer("P(1).w")),
    "run out of order": notebook("W = np.ones(1)[0]", answer("W"), "import numpy as np", counts=[2, 3, 1]),
    "an error only from top to bottom": notebook(ONE, answer("one()"), "one = 0.5", counts=[2, 3, 1]),
    "top to bottom, whatever the counts": notebook(answer(2), answer(1), counts=[2, 1]),
    "imports run again last": notebook("import math", "W = math.cos(0)", "open('x')", answer("W"), counts=[9, 2, 3, 4]),
    "%%writefile": notebook(f"%%writefile h.py\n{ONE}", TWO, "import h", answer("h.one() * one() / 2")),
    "%run": notebook(f"%%writefile h.py\n{ONE}", "%run h.py", answer("one()")),
    "%run with arguments": notebook(f"%%writefile h.py\n{ONE}", "%run -t ./h.py other", answer("one()")),
    "%run -i": notebook("%%writefile h.py\nW = V", "V = 1", "%run -i h.py", answer("W")),
    "display in a helper": notebook("%%writefile h.py\nW = int(bool([display(1)]))", "import h", answer("h.W")),
    "a shell line in a block": notebook("if 0:\n    ! git clone x \\\n y\n    %cd ..\nelse:\n    W = 1", answer("W")),
    "what only looks like a magic": notebook("%pwd\ns = '''\n%d\n'''\nW = (len(s) # (\n%3\n!= 0)", answer("W")),
    "a magic with no %": notebook("pylab inline", answer("ones(1)[0] * callable(figsize)")),
    "pasted prompts": notebook(">>> if 1:\n...     W = 1", answer("W")),
    "await": notebook("import asyncio\nW = await asyncio.sleep(0, 1)", answer("W")),
    "a cell that stops at an error": notebook("W = 1", answer("W"), "print(gone)\nW = 2"),
    "a cell that does not parse": notebook(answer(1), answer(2) + "print 'x'", answer("1 +")),
    "a cell that goes on past an error": notebook("W = 2", answer("W"), "print(gone)\nW = 1"),
}


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_notebooks(grade, name):
    item = grade({"hw.ipynb": NOTEBOOKS[name]})["mean_in_line"]
    assert item.status == "passed", item.message


@pytest.mark.parametrize("stop", ["import seaborn_", "open('data.txt')", "input()"])
def test_a_cell_goes_on_past_what_fails_only_here(grade, stop):
    assert grade({"hw.ipynb": notebook(answer(1), answer(2, stop))})["mean_in_line"].status == "failed"


def test_a_version_that_python_stops_at_is_still_searched_for_barred_names(grade):
    gaps = "def sample_gaps(rate, size, rng):\n    return {}\n"
    source = "from scipy import stats\n" + gaps.format("stats.expon.rvs(0, 1 / rate, size)")
    assert grade({"q_arrivals.py": source + "exit()\n" + gaps.format("0")})["sample_gaps"].status == "failed"


@pytest.mark.parametrize(
    "source",
    [
        answer(1, "import sys") + "sys.exit()\n" + answer(2),
        answer(2, "print 'x'\nhalf = lambda k: lambda f: lambda a, s: f(a, s) / k\n@half(\n  2\n)\n# a remark"),
        answer(1, "import itertools\ndef endless(total=sum(itertools.repeat(0))): pass"),
    ],
    ids=["scraps after exit", "a decorator in a broken file", "an endless default"],
)
def test_scripts_that_python_does_not_get_through(grade, source):
    assert grade({"q_load.py": source})["mean_in_line"].status == "passed"


def test_a_pool_of_processes_is_refused_at_home_as_in_a_class_run(grade):
    source = answer("c.ProcessPoolExecutor(1).submit(int, 1).result()", "import concurrent.futures as c")
    assert "nor a module that this course allows" in grade({"q_load.py": source})["mean_in_line"].message


def test_the_order_of_execution_can_also_make_a_function_wrong(grade):
    cells = notebook("W = 1", "W = 2 * math.cos(0)", answer("W"), "import math", counts=[2, 3, 4, 1])
    assert grade({"hw.ipynb": cells})["mean_in_line"].status == "failed"


def test_progress_bars(check):
    bars = "from tqdm import tqdm, tqdm_notebook\nfrom tqdm.auto import trange\nfrom tqdm.notebook import tqdm as bar\n"
    body = "def variation_distance(p, q):\n    indices = tqdm(bar(tqdm_notebook(trange(len(p)))))\n"
    body += "    return sum(abs(p[i] - q[i]) for i in indices) / 2"
    assert check({"hw.ipynb": notebook(bars + body)}, "card_37")["variation_distance"]["status"] == "passed"


SAMPLER = "from scipy import stats\nclass Mine:\n    def expon(self, rate, size, rng):\n        return {}\n"


@pytest.mark.parametrize(
    ("method", "call", "status"),
    [
        ("rng.exponential(1 / rate, size)", "Mine().expon(rate, size, rng)", "passed"),
        ("rng.exponential(1 / rate, size)", "(lambda mine: mine.expon(rate, size, rng))(Mine())", "passed"),
        ("stats.expon.rvs(0, 1 / rate, size)", "Mine().expon(rate, size, rng)", "failed"),
        ("0", "Mine and stats.expon.rvs(0, 1 / rate, size)", "failed"),
    ],
)
def test_a_barred_name_is_a_librarys(grade, method, call, status):
    source = SAMPLER.format(method) + f"def sample_gaps(rate, size, rng):\n    return {call}"
    assert grade({"q_arrivals.py": source})["sample_gaps"].status == status


def test_a_barred_call_in_a_replaced_version_or_an_experiment_costs_nothing(grade):
    gaps = "def sample_gaps(rate, size, rng):\n    return {}\n"
    cells = [gaps.format("stats.expon.rvs(0, 1 / rate, size)"), gaps.format("rng.exponential(1 / rate, size)")]
    cells += ["from scipy import stats\nprint(stats.expon.rvs())"]
    assert grade({"hw.ipynb": notebook(*cells)})["sample_gaps"].status == "passed"
