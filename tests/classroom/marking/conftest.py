"""A graded class on q_load, whose explanation carries half of its 20 points, and markers who use its desk."""

import html
import re
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from grader.classroom.marking.desk.app import desk_app
from grader.classroom.marking.desk.piles import ClassAnswers

ASSIGNMENT = 'title = "Week 1"\nexercises = ["q_load"]\nexplanation_share = "50%"\n'
RUBRIC = """
idle = { points = -6, text = "Does not say that idle time is lost" }
bursts = { points = -2, text = "Does not mention bursts" }
"""


class BrowserlessMarker:
    """Follows the desk's links and sends its forms, as a browser without scripts would."""

    def __init__(self, out, name):
        republisher = SimpleNamespace(soon=lambda *_: None, failure="", is_behind=False)
        self.client = desk_app(ClassAnswers(out), republisher, name, False).test_client()

    def go(self, address):
        return self._show(self.client.get(address, follow_redirects=True))

    def open(self, question, containing=""):
        """Go to the first pile of a question that has this text."""
        self.go(f"/questions/{question}")
        for _ in range(10):
            if containing in self.text:
                return self
            self.press("ArrowRight")
        raise AssertionError(f"no pile of {question} has {containing!r}")

    def press(self, *keys):
        for key in keys:
            element = re.search(rf'<(?:a|button)\b[^>]*data-key="{key}"[^>]*>', self.page)
            attributes = {name: html.unescape(value) for name, value in re.findall(r'(\w+)="([^"]*)"', element[0])}
            if "href" in attributes:
                self.go(attributes["href"])
            else:
                pressed = {attributes["name"]: attributes["value"]} if "name" in attributes else {}
                self._send(self.page.rindex("<form", 0, element.start()), pressed)
        return self

    def enter(self, **fields):
        return self._send(self.page.index('<form class="card" id="mark"'), fields)

    def change_rubric(self, **fields):
        return self._send(self.page.index('<form class="field"'), fields)

    def _send(self, start, fields):
        form = self.page[start : self.page.index("</form>", start)]
        data = {}
        for name, value in re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form):
            data.setdefault(name, []).append(html.unescape(value))
        if comment := re.search(r"<textarea[^>]*>(.*?)</textarea>", form, re.S):
            data["comment"] = html.unescape(comment[1])
        address = html.unescape(re.search(r'action="([^"]*)"', form)[1])
        return self._show(self.client.post(address, data=data | fields, follow_redirects=True))

    def _show(self, response):
        self.status = response.status_code
        self.text = " ".join(html.unescape(re.sub(r"<[^>]*>", "", response.text)).split())
        if self.status == 200:
            self.page = response.text
        return self


@pytest.fixture
def graded(instructor, work):
    """Grade these explanations, each beside right code unless it comes with its own."""
    instructor.course = shutil.copytree(instructor.course, instructor.root / "course")
    instructor.write("course/solutions/rubrics/q_load.toml", RUBRIC)
    assignment = instructor.write("week1.toml", ASSIGNMENT)

    def grade(explanations, folder="class", files=None):
        files = dict(files or {})
        for student, answer in explanations.items():
            code, text = answer if isinstance(answer, tuple) else (work.right, answer)
            files[f"{student}/q_load.py"] = code.partition("WRITTEN_LOAD")[0] + f'WRITTEN_LOAD = """\n{text}\n"""\n'
        return instructor.grade(instructor.folder(files, folder), "--assignment", assignment, only=None)

    return grade


@pytest.fixture
def marker(instructor):
    return lambda name="ta", out=None: BrowserlessMarker(out or instructor.out, name)


@pytest.fixture
def scores(instructor):
    def publish():
        instructor.grade(only=None)
        return instructor.scores()

    return publish


@pytest.fixture
def served(instructor):
    """Start the real command. Return its process and the address that it prints."""
    processes = []

    def start():
        command = [sys.executable, "-m", "grader", "mark", str(instructor.out), "--marker", "ta", "--no-browser"]
        processes.append(subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8"))
        return processes[-1], re.search(r"http://\S+", processes[-1].stdout.readline())[0]

    yield start
    for process in processes:
        process.kill()
        process.communicate()
