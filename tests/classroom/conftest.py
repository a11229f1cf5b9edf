"""A class on one quick exercise: q_load has mean_in_line (10), total_cost (6), a choice (4) and 2 of extra credit."""

import csv
import io
import json
import shutil
import sys
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from grader.cli.main import bayeslings
from grader.course.cache import load_key
from grader.course.course import Course

COURSE = Path(__file__).parents[1] / "courses" / "queues"
SEED = 7


class Unpacked:
    right = (COURSE / "solutions/week/q_load.py").read_text("utf-8")
    stub = (COURSE / "exercises/week/q_load.py").read_text("utf-8")
    # 10 of 20, diagnosed as "That counts the customer being served too."
    mistaken = right.replace("load**2 / (1 - load)", "load / (1 - load)")
    # 14 of 20, diagnosed as "Python counts from 0"
    from_one = right.replace("for wait in waits)", "for wait in waits[1:])")
    endless = right.replace("load = arrival / service\n", "load = 0\n    while arrival:\n        pass\n")

    @staticmethod
    def zipped(files):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return buffer.getvalue()


class Instructor:
    def __init__(self, root, key):
        self.root, self.course, self._key = root, COURSE, key
        self.use("out")

    def use(self, name):
        """Grade into this folder, with the key already in it: building one takes longer than any test."""
        self.out = self.root / name
        shutil.copytree(self._key, self.out / "key")
        (self.out / "state").mkdir()

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def folder(self, files, name="class"):
        for path, content in files.items():
            self.write(f"{name}/{path}", content)
        return self.root / name

    def export(self, files, name="download.zip"):
        return self.write(name, Unpacked.zipped(files))

    def arguments(self, *more, only="q_load"):
        fixed = ["--out", self.out, "--seed", SEED, "--jobs", 1, *(["--course", self.course] if self.course else [])]
        return ["grade", *map(str, [*fixed, *(["--only", only] if only else []), *more])]

    def command(self, *more):
        return [sys.executable, "-m", "grader", *self.arguments(*more)]

    def grade(self, *more, code=0, **options):
        result = CliRunner().invoke(bayeslings, self.arguments(*more, **options), catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result.output

    def table(self, name):
        return list(csv.reader(io.StringIO((self.out / name).read_text("utf-8-sig"), newline="")))

    def rows(self):
        header, *rows = self.table("grades.csv")
        return {row[0]: dict(zip(header, row, strict=True)) for row in rows}

    def scores(self):
        return {student: row["score"] for student, row in self.rows().items()}

    def result(self, student):
        return json.loads((self.out / "results" / f"{student}.json").read_bytes())

    def page(self, student=None):
        return (self.out / (f"feedback/{student}.html" if student else "index.html")).read_text("utf-8")


@pytest.fixture(scope="session")
def saved_key(tmp_path_factory):
    folder = tmp_path_factory.mktemp("key")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BAYESLINGS_CACHE", str(tmp_path_factory.mktemp("cache")))
        load_key(Course.open(COURSE), SEED, ["q_load"], folder)
    return folder


@pytest.fixture
def instructor(tmp_path, saved_key, monkeypatch):
    monkeypatch.setenv("BAYESLINGS_CACHE", str(tmp_path / "cache"))
    return Instructor(tmp_path, saved_key)


@pytest.fixture
def work():
    return Unpacked
