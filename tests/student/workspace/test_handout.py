import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.course.course import Course
from grader.student.workspace.handout import hand_out, prepare
from grader.student.workspace.workspace import STATE, digest, find_workspace


def change(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def test_init_makes_a_workspace_that_remembers_its_course(bayeslings, queues, tmp_path):
    done = bayeslings("init", "mes études", "--course", queues, cwd=tmp_path)
    root = tmp_path / "mes études"
    assert 'cd "mes études"' in done.stdout
    assert {"README.md", "givens.py", "pytest.ini", "week"} <= {path.name for path in root.iterdir()}
    assert find_workspace(root / "week" / "q_load.py") == root
    assert find_workspace(tmp_path) is None
    assert "q_arrivals" in bayeslings("list", cwd=root / "week").stdout


def test_the_installed_course_comes_with_its_data(bayeslings, tmp_path):
    bayeslings("init", cwd=tmp_path)
    root, course = tmp_path / "bayeslings-work", Course.open()
    assert {path.stem for path in root.glob("*/*.py")} == set(course.ids)
    assert all((root / name).is_file() for name in course.settings.data.values())
    assert json.loads((root / STATE).read_text())["course"] is None


def test_init_again_updates_all_but_the_students_work(bayeslings, workspace_for, own_course):
    root, stubs = workspace_for(own_course).root, own_course / "exercises" / "week"
    change(root / "week/q_load.py", "raise NotImplementedError", "return 1")
    mine = (root / "week/q_load.py").read_bytes()
    resaved = root / "week/q_pair.py"
    resaved.write_bytes(b"\xef\xbb\xbf" + resaved.read_bytes().replace(b"\n", b"\r\n"))
    change(stubs / "q_load.py", "mean_in_line(arrival: float, ", "mean_in_line(arrival: float, servers: int, ")
    change(stubs / "q_pair.py", "Two servers", "Two desks")
    for folder in (stubs, own_course / "solutions" / "week"):
        (folder / "q_new.py").write_text('"""New."""\n')

    said = bayeslings("init", cwd=root / "week").stdout
    assert "Added week/q_new.py" in said and "Updated week/q_pair.py" in said
    assert "your mean_in_line(arrival, service) must become mean_in_line(arrival, servers, service)" in said
    assert (root / "week/q_load.py").read_bytes() == mine
    assert "Two desks" in resaved.read_text("utf-8")

    assert "must become" in bayeslings("init", cwd=root).stdout
    change(root / "week/q_load.py", "mean_in_line(arrival: float, ", "mean_in_line(arrival, servers, ")
    assert "up to date" in bayeslings("init", cwd=root).stdout


@settings(derandomize=True, max_examples=25, deadline=None, database=None)
@given(st.lists(st.sampled_from(["edit", "revise", "damage", "delete"]), max_size=6), st.binary(min_size=1))
def test_no_history_loses_an_edit(tmp_path_factory, steps, typed):
    folder = tmp_path_factory.mktemp("history")
    stub, root = folder / "course/exercises/week/q.py", folder / "work"
    stub.parent.mkdir(parents=True)
    stub.write_text("def f(x): ...\n")
    (folder / "course/exercises/course.toml").write_text('title = "T"\n[[units]]\nid = "week"\ntitle = "W"\n')
    course, path, mine = Course.open(folder / "course"), root / "week/q.py", None
    for number, step in enumerate(["start", *steps]):
        if step == "edit":
            path.write_bytes(mine := b"# mine\n" + typed)
        elif step == "revise":
            stub.write_text(f"def f(x{number}): ...\n")
        elif step == "damage":
            (root / STATE).write_bytes(b"{" + typed)
        elif step == "delete":
            path.unlink()
            mine = None
        hand_out(prepare(root, course))
        assert path.read_bytes() == (mine or stub.read_bytes())


@pytest.mark.parametrize("own_lines", [b"", b"# mine \xe9\r\nfilterwarnings = ignore\r\n"])
def test_init_renames_the_pytest_plugin_and_keeps_the_students_lines(workspace, own_lines):
    path = workspace.root / "pytest.ini"
    ours = path.read_bytes()
    released = ours.replace(b"grader.student.", b"grader.workbench.")
    workspace.state.files["pytest.ini"].digest = digest(released)
    path.write_bytes(released + own_lines)
    hand_out(workspace)
    assert path.read_bytes() == ours + own_lines
    assert not hand_out(workspace).notices


def test_init_leaves_files_that_were_there_first(queues, tmp_path):
    (tmp_path / "README.md").write_text("my notes")
    hand_out(prepare(tmp_path, Course.open(queues)))
    assert (tmp_path / "README.md").read_text() == "my notes"


def test_init_refuses_a_folder_in_a_workspace_or_in_the_course(bayeslings, workspace, own_course):
    assert "inside the workspace" in bayeslings("init", "again", cwd=workspace.root).stderr
    assert "holds the course" in bayeslings("init", own_course / "exercises", "--course", own_course).stderr


def test_reset_keeps_every_backup_out_of_the_graders_sight(bayeslings, workspace, answer, queues):
    path, versions = workspace.root / "week/q_load.py", []
    for power in ("**2", "**3"):
        answer(workspace, "q_load", ("**2", power))
        versions.append(path.read_bytes())
        assert ".bak" in bayeslings("reset", "load", cwd=workspace.root).stdout
    assert [backup.read_bytes() for backup in sorted(path.parent.glob("*.bak"))] == versions
    assert path.read_bytes() == (queues / "exercises/week/q_load.py").read_bytes()
    assert json.loads(bayeslings("check", "load", "--json", cwd=workspace.root).stdout)["score"] == 0


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        ('{"format": 99, "files": 1}', "newer bayeslings"),
        ("{", "is damaged"),
        ('{"format": 1, "course": "gone"}', "no longer there"),
    ],
)
def test_a_state_file_that_cannot_be_used_is_explained(bayeslings, workspace, state, cause):
    (workspace.root / STATE).write_text(state)
    done = bayeslings("list", cwd=workspace.root)
    assert done.returncode == 2 and cause in done.stderr and "Traceback" not in done.stderr
