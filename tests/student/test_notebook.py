"""`grader.check`, in a real IPython shell in another process."""

import json
import subprocess
import sys

import pytest

SESSION = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

shell, seen = InteractiveShell.instance(), {}
for name, cells in json.load(sys.stdin).items():
    for cell in cells:
        with capture_output() as captured:
            outcome = shell.run_cell(cell, store_history=True)
    shown = captured.outputs[0].data if captured.outputs else {}
    seen[name] = {"value": repr(outcome.result), "printed": captured.stdout, **shown}
print(json.dumps(seen))
"""
GAPS, LINE = "grader.check(sample_gaps)", "grader.check(mean_in_line)"
STORIES = {
    "barred": [
        "import grader, numpy as np\nfrom scipy.stats import expon as gap",
        "def draw(scale, size, rng):\n    return gap.rvs(scale=scale, size=size, random_state=rng)",
        "ONE = np.ones(1)\ndef sample_gaps(rate, size, rng):\n    return draw(ONE[0] / rate, size, rng)",
        GAPS,
    ],
    "mended": ["%%time\ndef draw(scale, size, rng):\n    return rng.exponential(scale, size)", GAPS],
    "mistaken": ["def draw(scale, size, rng):\n    return rng.exponential(1 / scale, size)", GAPS],
    "barred in a file": ["from tools import draw", GAPS],
    "error": [
        "def square(x):\n    print('<b>hi</b>')\n    return x ^ 2",
        "def mean_in_line(arrival, service):\n    return square(arrival / service)",
        LINE,
    ],
    "endless": ["def square(x):\n    while True:\n        pass", LINE],
    "stopped": ["def square(x):\n    raise KeyboardInterrupt", LINE],
    "decorated": [
        "import functools\n@functools.cache\ndef mean_in_line(a, s):\n    return a * a / s / (s - a)",
        LINE,
    ],
    "misnamed": ["def mean_in_lines(a, s):\n    return 1", "grader.check(mean_in_lines)"],
    "called": ["grader.check(mean_in_line(1, 2))"],
}


@pytest.fixture(scope="module")
def seen(bayeslings, queues, tmp_path_factory):
    root = tmp_path_factory.mktemp("notebook")
    bayeslings("init", root, "--course", queues)
    (root / "tools.py").write_text(
        "from scipy import stats\ndef draw(scale, size, rng):\n    return stats.expon.rvs(scale=scale, size=size)\n"
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("IPYTHONDIR", str(root / ".ipython"))
        patch.delenv("BAYESLINGS_COURSE", raising=False)
        done = subprocess.run(
            [sys.executable, "-c", SESSION], input=json.dumps(STORIES), cwd=root, capture_output=True, text=True
        )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize(
    ("story", "value", "text"),
    [
        ("barred", "<sample_gaps: failed>", "`expon`, which this item bars"),
        ("mended", "<sample_gaps: passed>", "7/7"),
        ("mistaken", "<sample_gaps: failed>", "takes a scale"),
        ("barred in a file", "<sample_gaps: failed>", "`expon`, which this item bars"),
        ("error", "<mean_in_line: error>", "return x ^ 2"),
        ("endless", "<mean_in_line: timeout>", "too slow to judge"),
        ("decorated", "<mean_in_line: passed>", "10/10"),
    ],
)
def test_verdicts(seen, story, value, text):
    assert seen[story]["value"] == value
    assert text in seen[story]["text/plain"] and text in seen[story]["text/html"]


def test_the_page_has_the_drawing_and_keeps_printed_text_as_text(seen):
    assert "█" in seen["mistaken"]["text/html"]
    assert "&lt;b&gt;hi" in seen["error"]["text/html"] and "<b>" not in seen["error"]["text/html"]


def test_the_stop_button_gives_no_verdict(seen):
    assert "KeyboardInterrupt" in seen["stopped"]["printed"] and "text/html" not in seen["stopped"]


@pytest.mark.parametrize(("story", "advice"), [("misnamed", "Did you mean `mean_in_line`?"), ("called", "no brackets")])
def test_wrong_use_shows_no_traceback(seen, story, advice):
    assert advice in seen[story]["printed"] and "Traceback" not in seen[story]["printed"]


def test_importing_the_package_imports_nothing_else():
    code = "import sys; before = set(sys.modules); import grader; print(set(sys.modules) - before)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "{'grader'}"
