"""A student's write-up: what their functions make of the course's data, and their explanations, on one page.

A step of the course's report has its docstring as its caption. Text with tabs in it is shown as a table, whose first
line is the heading. What a step named `note_on_DATA` returns is shown with all that was computed from that data file.
"""

import re
from base64 import b64encode
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import date

from grader.course.course import Course
from grader.course.outline import Outline
from grader.reports.exhibits import Exhibits, StepFailure, StepResult
from grader.reports.html import render
from grader.reports.script import ReportScript, ReportStep
from grader.sandbox.processes.runner import start_runner
from grader.submission.submission import Submission
from grader.submission.written import Explanation

MARK = "bayeslings-writeup"  # in every page, so that one can be told from a file that must not be replaced
LABELS = {"todo": "unfinished", "error": "broken", "timeout": "too slow"}


@dataclass
class Panel:
    """One plot or table, or the reason why there is none."""

    caption: str
    status: str  # "shown", or a key of LABELS
    functions: list[str]
    picture: str  # a PNG, in base 64
    rows: list[list[str]]
    notes: list[str]
    unwritten: list[str]
    problems: list[StepFailure]


@dataclass
class WriteupSection:
    outline: Outline
    panels: list[Panel]
    question: str
    written: Explanation


@dataclass
class Writeup:
    course: Course
    sections: list[WriteupSection]
    notes: list[str]

    @classmethod
    def of(cls, course: Course, outlines: Sequence[Outline], submission: Submission) -> "Writeup":
        sections = []
        script = ReportScript.of(course, lambda step: bool(step.exercise) or step.name.startswith("note_on_"))
        with closing(start_runner(course.setup())) as runner:
            exhibits = Exhibits(script, submission, runner)
            notes = {
                name: exhibits.show(step).value
                for name in course.settings.data
                if (step := script.steps.get(f"note_on_{name}"))
            }
            for outline in outlines:
                steps = [step for step in script.steps.values() if step.exercise == outline.id]
                panels = [_panel(step, exhibits.show(step), notes) for step in steps]
                written = Explanation()
                if outline.written:
                    written = submission.explanation(outline.written, outline.id, outline.unit)
                if panels or outline.written:
                    sections.append(WriteupSection(outline, panels, _question(course, outline), written))
        return cls(course, sections, submission.notes)

    @property
    def tally(self) -> list[tuple[str, str]]:
        """How much is done, as figures with their labels."""
        statuses = [panel.status for section in self.sections for panel in section.panels]
        texts = [section.written.text for section in self.sections if section.outline.written]
        tally = [(f"{statuses.count('shown')} of {len(statuses)}", "plots and tables shown")] if statuses else []
        tally += [(str(statuses.count(status)), label) for status, label in LABELS.items() if status in statuses]
        if texts:
            tally.append((f"{sum(map(bool, texts))} of {len(texts)}", "explanations written"))
        return tally

    def html(self, author: str, day: date) -> str:
        settings = self.course.settings
        units = [(unit, [one for one in self.sections if one.outline.unit == unit.id]) for unit in settings.units]
        return render(
            "writeup.html",
            title=settings.title,
            author=author,
            day=day,
            units=[(unit, sections) for unit, sections in units if sections],
            tally=self.tally,
            notes=self.notes,
            labels=LABELS,
            mark=MARK,
        )


def _panel(step: ReportStep, outcome: StepResult, notes: dict[str, str | None]) -> Panel:
    problems = list(dict.fromkeys(outcome.problems or outcome.gaps))
    statuses = {problem.status for problem in outcome.problems}
    value, functions = outcome.value, tuple(dict.fromkeys(outcome.functions))
    if emptiness := _emptiness(value):
        problems.append(StepFailure("error", functions, emptiness))
        statuses.add("error")
    return Panel(
        caption=step.caption,
        status=next((status for status in ("error", "timeout", "todo") if status in statuses), "shown"),
        functions=list(functions),
        picture=b64encode(value).decode() if isinstance(value, bytes) else "",
        rows=[line.split("\t") for line in value.split("\n")] if isinstance(value, str) else [],
        notes=[note for name in sorted(outcome.data) if (note := notes.get(name))],
        unwritten=[problem.functions[0] for problem in problems if not problem.summary],
        problems=[problem for problem in problems if problem.summary],
    )


def _emptiness(value: object) -> str:
    """Say why a plot or table that was made without an error is still not done, if it is not."""
    if value == b"":
        return "The plot is empty: nothing was drawn on the Axes."
    if isinstance(value, str) and re.search(r"(?<!\w)(nan|inf)(?!\w)", value):
        return "It holds NaN (not a number) or an infinity."
    return ""


def _question(course: Course, outline: Outline) -> str:
    """The comment above the stub's variable, without its last line, which says where to write."""
    stub = course.stub(outline.id)
    if not (outline.written and stub.is_file()):
        return ""
    return question_above(outline.written, stub.read_text("utf-8-sig")).rpartition("\n")[0]


def question_above(variable: str, code: str) -> str:
    """Return the comment that stands right above an explanation's variable."""
    comment = re.search(rf"((?:^#.*\n)+){variable} =", code, re.MULTILINE)
    return "\n".join(line.lstrip("# ") for line in comment[1].splitlines()) if comment else ""
