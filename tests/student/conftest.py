import shutil
import zipfile

import pytest

from grader.course.course import Course
from grader.student.workspace.handout import hand_out, prepare


@pytest.fixture(autouse=True)
def no_settings_of_the_user(monkeypatch, tmp_path):
    for name in ("BAYESLINGS_COURSE", "EDITOR", "VISUAL", "DISPLAY", "WAYLAND_DISPLAY", "NO_COLOR", "TERM_PROGRAM"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("BAYESLINGS_DATA", str(tmp_path / "quiz data"))
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))


@pytest.fixture
def workspace_for(tmp_path):
    def make(course):
        workspace = prepare(tmp_path / "mes études", Course.open(course))
        hand_out(workspace)
        return workspace

    return make


@pytest.fixture
def workspace(workspace_for, queues):
    return workspace_for(queues)


@pytest.fixture
def answer(queues):
    """Save an exercise: its reference, with any replacements made in it."""

    def save(workspace, id, *replacements):
        text = (queues / "solutions" / "week" / f"{id}.py").read_text("utf-8")
        for old, new in replacements:
            assert old in text
            text = text.replace(old, new)
        (workspace.root / "week" / f"{id}.py").write_text(text, "utf-8")

    return save


@pytest.fixture
def own_course(queues, tmp_path):
    """A copy that a test may change."""
    return shutil.copytree(queues, tmp_path / "course")


@pytest.fixture(scope="session")
def edition(bayeslings, queues, tmp_path_factory):
    folder = tmp_path_factory.mktemp("edition")
    done = bayeslings("course", "edition", "--course", queues, "--out", folder)
    assert done.returncode == 0, done.stderr
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder, [name for name in wheel.namelist() if name.startswith("grader/bundled/")])
    return folder / "grader" / "bundled"
