import shutil
import zipfile
from datetime import UTC, datetime

import msgspec

from grader.course.assignment import ANNOUNCEMENT, Announcement


def install(edition, folder, title, id):
    """Replace the course in this folder, as pip does, with an edition that sets one exercise."""
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(edition, folder, ignore=lambda _, names: [one for one in names if "q_" in one and id not in one])
    due = datetime(2027, 3, 9, 12, tzinfo=UTC)
    (folder / ANNOUNCEMENT).write_bytes(msgspec.json.encode(Announcement(title, [id], due)))


def test_next_weeks_edition_joins_the_same_workspace(bayeslings, workspace_for, edition, answer, tmp_path):
    install(edition, tmp_path / "course", "Week 1", "q_load")
    workspace = workspace_for(tmp_path / "course")
    root = workspace.root
    answer(workspace, "q_load")
    bayeslings("hint", "load", cwd=root)

    install(edition, tmp_path / "course", "Week 2", "q_pair")
    said = bayeslings("init", cwd=root).stdout
    assert "Added week/q_pair.py" in said and "Week 2, due" in said and "Mar 2027" in said and "q_load" not in said
    assert "not in this assignment" in bayeslings("check", "load", cwd=root).stderr
    submitted = bayeslings("submit", cwd=root).stdout
    assert "Week 2, due" in submitted and "1 not started: q_pair" in submitted
    assert zipfile.ZipFile(root / "submission.zip").namelist() == ["week/q_load.py"]

    install(edition, tmp_path / "course", "Week 1", "q_load")
    assert "q_load.py" not in bayeslings("init", cwd=root).stdout
    assert "Hint 2 of 2" in bayeslings("hint", "load", cwd=root).stdout
