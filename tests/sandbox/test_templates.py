"""Templates branch from lighter ones, outlive each other, and leave nothing behind."""

import sys
from contextlib import closing

import psutil
import pytest

from grader.sandbox.batches import Calls
from grader.sandbox.processes.forking import Forker
from grader.sandbox.processes.loaded import run_trial
from grader.sandbox.values import pack
from grader.sandbox.wire import Setup
from grader.submission.submission import Submission

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")

KINDS = {"": [], "scipy": ["scipy.special"], "scipy matplotlib": ["matplotlib.pyplot"]}
SOURCE = """
def state():
    import os, sys
    open("scratch", "x").close()
    return ",".join([" ".join(name for name in ("scipy", "matplotlib") if name in sys.modules), str(os.getcwd())])
"""


def state(runner, modules):
    batch = Calls([pack([])], "text", function="state", seed=0, seconds_per_call=5)
    [output] = run_trial(runner, SOURCE, batch, modules).outputs
    return output.text.split(",")


@pytest.fixture
def templates(tmp_path, monkeypatch):
    """A runner with every kind of template, and a function that lists their processes."""
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    others = set(psutil.Process().children(recursive=True))
    with closing(Forker(Setup("", [], 500))) as runner:
        runner.begin(*reversed(KINDS.values()))
        yield runner, lambda: sorted(set(psutil.Process().children(recursive=True)) - others, key=lambda one: one.pid)


def test_each_kind_of_work_has_its_own_imports_and_an_empty_folder(templates, tmp_path):
    runner, processes = templates
    seen = [state(runner, modules) for modules in [*KINDS.values()] * 2]
    assert [imported for imported, _ in seen] == [*KINDS] * 2
    running = processes()
    runner.close()
    assert not any(process.is_running() for process in running)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("victim", range(3))
def test_a_killed_template_is_replaced_and_the_others_go_on(templates, victim):
    runner, processes = templates
    state(runner, KINDS["scipy matplotlib"])
    processes()[victim].kill()
    for imported, modules in KINDS.items():
        assert state(runner, modules)[0].endswith(imported.rpartition(" ")[2])


def test_a_library_that_only_a_docstring_names_is_not_imported():
    def warm(body):
        source = f'def f(x):\n    """Use scipy.stats or scipy.special."""\n    {body}\n'
        return Submission({"a.py": source.encode()}).warm("a.py")

    assert warm("return x") == set()
    assert warm("from scipy import stats") == {"scipy.stats"}
