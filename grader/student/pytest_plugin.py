"""One pytest test for each item, with the verdicts of `check`. A workspace's pytest.ini turns it on."""

import re
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any

import click
import pytest

from grader.course.cache import load_outlines
from grader.course.outline import Outline
from grader.errors import UserError
from grader.judging.results import ItemResult
from grader.reports.terminal import explanation, stdout_blocks
from grader.student.checker import Checker, Snapshot
from grader.student.workspace.progress import Progress
from grader.student.workspace.workspace import Workspace, find_workspace
from grader.submission.files import read_folder


def pytest_configure(config: pytest.Config) -> None:
    try:
        if root := find_workspace(config.rootpath):
            config.pluginmanager.register(Grading(Workspace.open(root)))
    except UserError as error:
        raise pytest.UsageError(str(error)) from None


class Grading:
    """The plugin's hooks. Each exercise is checked once, when the first of its tests needs it."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._outlines = {workspace.root / workspace.name_of(one.id): one for one in load_outlines(workspace.course)}
        self._checker: Checker | None = None
        self._results: dict[str, ItemResult] = {}
        self._selected: set[str] = set()

    @pytest.hookimpl(wrapper=True)
    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> Generator[None, Any, Any]:
        """In place of pytest's own collector, which would import a file that is named on the command line."""
        collectors = yield
        if outline := self._outlines.get(file_path.resolve()):
            return [ExerciseFile.from_parent(parent, path=file_path, outline=outline, grading=self)]
        return collectors

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self._selected = {item.exercise for item in session.items if isinstance(item, ItemTest)}

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> Generator[None, Any, Any]:
        """Skip by a marker, which pytest reports at the student's function and not in this file."""
        if isinstance(item, ItemTest):
            result = self.result(item.exercise, item.name)
            if result.status == "recorded" or (result.status == "todo" and result.extra):
                item.add_marker(pytest.mark.skip(reason=_text(result)))
        return (yield)

    def pytest_unconfigure(self) -> None:
        if self._checker:
            self._checker.close()

    def result(self, id: str, name: str) -> ItemResult:
        if not self._checker:
            checker = Checker(self._workspace.course, self._outlines.values(), Progress(self._workspace))
            try:
                self._work = Snapshot(read_folder(self._workspace.root))
                checker.load_keys(checker.begun(self._work, sorted(self._selected)))  # together, on every core
            except (UserError, OSError) as error:
                checker.close()
                pytest.exit(str(error), pytest.ExitCode.USAGE_ERROR)
            self._checker = checker
        if name not in self._results:
            [exercise] = self._checker.check(self._work, [id])
            self._results.update((item.name, item) for item in self._checker.with_lines(self._work, exercise).items)
        return self._results[name]


class ExerciseFile(pytest.File):
    """An exercise's file, which is collected without being imported."""

    def __init__(self, *, outline: Outline, grading: Grading, **node: Any) -> None:
        super().__init__(**node)
        self._outline, self._grading = outline, grading

    def collect(self) -> Iterator["ItemTest"]:
        text = self.path.read_text("utf-8-sig", "replace")
        for item in self._outline.items:
            found = re.search(rf"^def {item.name}\b", text, re.MULTILINE)
            line = text.count("\n", 0, found.start()) if found else 0
            yield ItemTest.from_parent(
                self, name=item.name, exercise=self._outline.id, line=line, grading=self._grading
            )


class ItemTest(pytest.Item):
    """The test of one function or question."""

    def __init__(self, *, exercise: str, line: int, grading: Grading, **node: Any) -> None:
        super().__init__(**node)
        self.exercise, self._line, self._grading = exercise, line, grading

    def runtest(self) -> None:
        item = self._grading.result(self.exercise, self.name)
        if item.status != "passed":
            pytest.fail(_text(item), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self._line, self.name


def _text(item: ItemResult) -> str:
    return click.unstyle(explanation(item, blocks=stdout_blocks())) or item.message
