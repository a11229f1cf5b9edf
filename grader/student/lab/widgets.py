"""The parts of the lab's screen."""

from collections.abc import Sequence
from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Footer, Static

from grader.student.lab import plots, readings
from grader.student.lab.diagnostics import Diagnostics
from grader.student.lab.readings import Reading
from grader.student.lab.runs import Run, Setting

SMALLEST = (plots.MARGIN + 6, 3)  # the columns and rows in which a picture can be drawn


class PlotPanel(Widget):
    """One picture, with its name above it and how to read it below."""

    def __init__(self, plot: plots.Plot, classes: str = "") -> None:
        super().__init__(classes=classes)
        self._plot = plot
        self._run: Run | None = None
        self._index = 0
        self._reading = Reading("", "")

    def show(self, run: Run | None, index: int, title: str, reading: Reading) -> None:
        self._run, self._index, self._reading = run, index, reading
        self.border_title = Text(title)
        self.on_resize()
        self.refresh()

    def on_resize(self) -> None:
        self.border_subtitle = Text(self._reading.within(self.outer_size.width - 6))

    def render(self) -> Text:
        columns, rows = self.size
        if not self._run or not self._run.steps:
            return Text()
        if columns < SMALLEST[0] or rows < SMALLEST[1]:
            return Text("Too small to draw", "dim")
        return self._plot(self._run, self._index, columns, rows)


class NumbersPanel(Widget):
    """Acceptance rate, ESS and R-hat, for as many parameters as there is room for."""

    def __init__(self) -> None:
        super().__init__()
        self._run: Run | None = None
        self._diagnostics: Sequence[Diagnostics] = ()
        self._first = 0

    def show(self, run: Run | None, diagnostics: Sequence[Diagnostics], first: int) -> None:
        self._run, self._diagnostics, self._first = run, diagnostics, first
        self.refresh()

    def render(self) -> Text:
        if not self._run or not self._run.steps:
            return Text()
        names, rows = self._run.experiment.parameters, readings.number_rows(self._run, self._diagnostics)
        room = self.size.width - 11 - max(len(reading.brief) for *_, reading in rows)
        fitting = max(1, room // (max(map(len, names)) + 10))
        shown = range(len(names)) if fitting >= len(names) else [(self._first + n) % len(names) for n in range(fitting)]
        lines = []
        for label, cells, reading in rows:
            line = Text(f"{label:<11}")
            for index in shown:
                line += Text.assemble((f"{names[index]} ", plots.AXES), cells[index], " " * (9 - len(cells[index])))
            lines.append(line.append(reading.within(self.size.width - len(line)), plots.AXES))
        return Text("\n").join(lines)


def knob_title(name: str) -> str:
    return "burn-in" if name == "burn_in" else name.replace("_", " ")


def knobs_line(setting: Setting, selected: str) -> Text:
    """Every knob with its value. The selected one is the one that the up and down keys turn."""
    line = Text()
    for name, label in setting.choices.items():
        if name == selected:
            line.append(f" {knob_title(name)} {label} ↕ ", "bold #10151c on #ffd866")
        else:
            line += Text.assemble((f" {knob_title(name)} ", plots.AXES), (f"{label} ", "bold"))
        line.append(" ")
    return line


class GuideScreen(ModalScreen[None]):
    """What is being run, what to try, and how to read each thing."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q,question_mark", "dismiss", "Close")]

    def __init__(self, setting: Setting) -> None:
        super().__init__()
        self._experiment = setting.experiment

    def compose(self) -> ComposeResult:
        table = Table.grid(padding=(0, 2))
        table.add_column(style="bold")
        table.add_column(overflow="fold")
        sections = (
            {"Try this": self._experiment.note, "The call": " ".join(self._experiment.call.split())},
            {knob_title(name): knob.about for name, knob in self._experiment.all_knobs.items()},
            {name: f"{reading.full}." for name, reading in readings.GUIDE.items()},
            {"Remember": "A wrong chain can mix well. The lab shows; `bayeslings check` judges."},
        )
        for section in sections:
            for name, text in section.items():
                table.add_row(Text(name), Text(text))
            table.add_row()
        with VerticalScroll() as box:
            box.border_title = "How to read the lab"
            yield Static(table)
        yield Footer(compact=True)
