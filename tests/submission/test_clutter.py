from grader.submission.clutter import environments, in_clutter, walk

WORK = ["a.py", "week/b.py", "week/lib/c.py", "own/d.py"]
MARKS = ["own/pyvenv.cfg", "env/pyvenv.cfg"]
CLUTTER = [
    *("__MACOSX/a.py", "week/__pycache__/b.py", ".git/hook.py", "week/._b.py", "Thumbs.db", "x/dist-packages/e.py"),
    *("env/bin/activate_this.py", "env/Lib/os.py", "own/Scripts/f.py", "conda/conda-meta/history", "conda/lib/g.py"),
]


def test_a_folder_and_an_archive_lose_the_same_clutter(tmp_path):
    paths = WORK + MARKS + CLUTTER
    for path in paths:
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).touch()
    listed = [path for path in paths if not in_clutter(path, environments(paths))]
    assert sorted(walk(tmp_path)) == sorted(listed) == sorted(WORK + MARKS)
