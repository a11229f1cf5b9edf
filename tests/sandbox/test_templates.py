"""Templates branch from lighter ones, outlive each other, and leave nothing behind."""

import sys
from contextlib import closing

import psutil
import pytest

from grader.sandbox.processes.forking import Forker
from grader.sandbox.values import pack
from grader.sandbox.wire import Calls, Load, Module, Program, Setup, Statement
from grader.submission.submission import Submission

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")

KINDS = {"": [], "scipy": ["scipy.special"], "scipy matplotlib": ["matplotlib.pyplot"]}
SOURCE = """
def state():
    import os, sys
    open("scratch", "w").close()
    return ",".join([" ".join(name for name in ("scipy", "matplotlib") if name in sys.modules), str(os.getcwd())])
"""


def state(runner, modules):
    runner.select(modules)
    child = runner.child()
    child.ask(Load(Program({"state": "a.py"}, {"a.py": Module([Statement(1, SOURCE, [])], {})}), 0))
    [output] = child.ask(Calls([pack([])], "text", function="state", seed=0, seconds_per_call=5)).outputs
    runner.release()
    return output.text.split(",")


@pytest.fixture
def templates(tmp_path, monkeypatch):
    """A runner with every kind of template, and a function that lists their processes."""
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    others = set(psutil.Process().children(recursive=True))
    with closing(Forker(Setup("", [], 500))) as runner:
        runner.begin(*reversed(KINDS.values()))
        yield runner, lambda: sorted(set(psutil.Process().children(recursive=True)) - others, key=lambda one: one.pid)


def test_each_kind_of_work_has_its_own_imports_and_scratch_folder(templates, tmp_path):
    runner, processes = templates
    seen = [state(runner, modules) for modules in [*KINDS.values()] * 2]
    assert [imported for imported, _ in seen] == [*KINDS] * 2
    assert len({folder for _, folder in seen}) == 6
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
        return Submission({"a.py": source.encode()}).plan({"f": "a.py"}).warm

    assert warm("return x") == set()
    assert warm("from scipy import stats") == {"scipy.stats"}
