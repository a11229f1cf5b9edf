"""The lab's screen and keys."""

import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.message import Message
from textual.widgets import Footer, Static

from grader.course.teaching.targets import Lab
from grader.sandbox.processes.forking import Forker
from grader.sandbox.processes.spawning import Spawner
from grader.student.lab import plots, readings
from grader.student.lab.background import BackgroundRuns
from grader.student.lab.diagnostics import Diagnostics, diagnose
from grader.student.lab.runs import Run, Setting, progress_text
from grader.student.lab.widgets import GuideScreen, NumbersPanel, PlotPanel, knobs_line
from grader.student.workbench.watcher import Watcher

QUIET_SECONDS = 2.5  # after which the student is told that their code is keeping them waiting


class RunGrew(Message):
    def __init__(self, setting: Setting, run: Run) -> None:
        super().__init__()
        self.setting, self.run = setting, run


class RunDiagnosed(Message):
    def __init__(self, setting: Setting, run: Run, diagnostics: list[Diagnostics]) -> None:
        super().__init__()
        self.setting, self.run, self.diagnostics = setting, run, diagnostics


class LabApp(App[Exception]):
    """It exits with a value only if something other than the student's code went wrong."""

    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    VERTICAL_BREAKPOINTS = [(0, "short"), (32, "tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,tab", "select(1)", "Choose", key_display="←→", priority=True),
        Binding("left,shift+tab", "select(-1)", show=False, priority=True),
        Binding("up,plus,equals_sign", "turn(1)", "Change", key_display="↑↓"),
        Binding("down,minus", "turn(-1)", show=False),
        Binding("r", "reseed", "Rerun"),
        Binding("p", "next_parameter", "Parameter"),
        Binding("f", "next_function", "Function"),
        Binding("question_mark", "guide", "Guide"),
        Binding("q,escape,ctrl+c", "quit", "Quit"),
    ]

    def __init__(self, lab: Lab, setting: Setting, folder: Path, runner: Forker | Spawner) -> None:
        super().__init__()
        self.setting = setting
        self.shown: Run | None = None  # until a new run has something to show, the last one stays
        self.diagnostics: list[Diagnostics] = []
        self._lab, self._folder = lab, folder
        self._knob, self._parameter = next(iter(setting.choices)), 0
        self._is_stale = self._is_diagnosing = False
        self._last_news = time.monotonic()
        self._runs = BackgroundRuns(
            lab,
            folder,
            runner,
            grew=lambda setting, run: self.post_message(RunGrew(setting, run)),
            broke=partial(self.call_later, self.exit),
        )
        self._watcher: Watcher | None = None

    def compose(self) -> ComposeResult:
        with Horizontal(id="top"):
            yield Static(id="name")
            yield Static(id="progress")
        yield Static(id="knobs")
        yield Static(id="about")
        with Vertical(id="plots"):
            for row in ("first", "second"):
                with Horizontal(id=row):
                    yield PlotPanel(plots.trace, "trace")
                    yield PlotPanel(plots.histogram)
            with Horizontal(id="third"):
                yield PlotPanel(plots.pair)
                yield PlotPanel(plots.autocorrelation)
        with VerticalScroll(id="failure", can_focus=False):
            yield Static()
        yield NumbersPanel()
        yield Static(id="note")
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self._board = self.screen
        folders = [self._folder, self._folder / self._lab.course.units[self._lab.id]]
        self._watcher = Watcher(self._folder, folders, lambda _: self.call_later(self._read_again))
        self.set_interval(0.5, self._show_progress)
        self._restart(self.setting)

    def on_unmount(self) -> None:
        if self._watcher:
            self._watcher.close()
        self._runs.close()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if isinstance(self.screen, GuideScreen):
            return action == "quit"
        if action == "next_parameter":
            return len(self.setting.experiment.parameters) > 1
        return action != "next_function" or len(self._lab.experiments) > 1

    def action_select(self, by: int) -> None:
        names = list(self.setting.choices)
        self._knob = names[(names.index(self._knob) + by) % len(names)]
        self._show_setting()

    def action_turn(self, by: int) -> None:
        labels = list(self.setting.experiment.all_knobs[self._knob].options)
        position = labels.index(self.setting.choices[self._knob]) + by
        if not labels[0][0].isdigit():  # names have no order, so they go round
            position %= len(labels)
        if 0 <= position < len(labels):
            self._restart(replace(self.setting, choices={**self.setting.choices, self._knob: labels[position]}))

    def action_reseed(self) -> None:
        self._restart(replace(self.setting, seed=self.setting.seed + 1))

    def action_next_parameter(self) -> None:
        self._parameter = (self._parameter + 1) % len(self.setting.experiment.parameters)
        self._show_run()

    def action_next_function(self) -> None:
        experiments = self._lab.experiments
        experiment = experiments[(experiments.index(self.setting.experiment) + 1) % len(experiments)]
        self._knob, self._parameter, self.shown = next(iter(experiment.all_knobs)), 0, None
        self._restart(Setting(experiment, experiment.default_choices, self.setting.seed))
        self.refresh_bindings()

    def action_guide(self) -> None:
        self.push_screen(GuideScreen(self.setting))

    def on_run_grew(self, message: RunGrew) -> None:
        if message.setting is not self.setting:
            return
        if self._is_stale:
            self._is_stale, self.diagnostics = False, []
        self.shown, self._last_news = message.run, time.monotonic()
        self._show_run()
        self.call_after_refresh(self._diagnose)

    def on_run_diagnosed(self, message: RunDiagnosed) -> None:
        self._is_diagnosing = False
        if message.setting is self.setting:
            self.diagnostics = message.diagnostics
            self._board.query_one(NumbersPanel).show(self.shown, self.diagnostics, self._parameter)
        if message.run is not self.shown:
            self._diagnose()

    def _read_again(self) -> None:
        self._runs.forget_files()
        self._restart(self.setting)

    def _restart(self, setting: Setting) -> None:
        # Always a new object, by which this run's messages are told from those of the one before.
        self.setting, self._is_stale = replace(setting), True
        self._last_news = time.monotonic()
        self._runs.start(self.setting)
        self._show_setting()
        self._show_run()

    def _diagnose(self) -> None:
        """One run at a time, and always the latest."""
        if (run := self.shown) and not self._is_diagnosing and not self._is_stale:
            self._is_diagnosing, setting = True, self.setting
            self.run_worker(lambda: self.post_message(RunDiagnosed(setting, run, diagnose(run))), thread=True)

    def _write(self, id: str, text: Text) -> None:
        self._board.query_one(id, Static).update(text)

    def _show_setting(self) -> None:
        experiment = self.setting.experiment
        knob = experiment.all_knobs[self._knob]
        self._write("#name", Text.assemble(f"Lab · {self._lab.id} · ", (experiment.function, "bold")))
        self._write("#knobs", knobs_line(self.setting, self._knob))
        self._write("#about", Text(f"{knob.about}  ({', '.join(knob.options)})".strip()))
        self._write("#note", Text.assemble(("Try this   ", "bold"), experiment.note) if experiment.note else Text())

    def _show_progress(self) -> None:
        run, waited = None if self._is_stale else self.shown, time.monotonic() - self._last_news
        if waited > QUIET_SECONDS and not (run and run.is_over):
            text = f"waiting {waited:.0f} s: slow, or endless?"
        elif run:
            text = f"{progress_text(run)} · {run.kept_count:,} kept" if run.steps else ""
        else:
            text = "running…"
        if (label := self._board.query_one("#progress", Static)).content != Text(text):
            label.update(Text(text))

    def _show_run(self) -> None:
        run, names = self.shown, self.setting.experiment.parameters
        failure = run.failure if run else None
        self._show_progress()
        self._board.set_class(self._is_stale, "stale").set_class(len(names) > 1, "several")
        self._board.set_class(failure is not None, "failed").set_class(bool(run and not run.steps), "empty")
        if failure:
            self._board.query_one("#failure").border_title = Text(self.setting.experiment.function)
            parts = [(failure.summary, "bold"), (failure.detail, ""), ("Save the file, and it runs again.", "dim")]
            self._write("#failure > Static", Text("\n\n").join(Text(text, style) for text, style in parts if text))
        self._show_plots()
        self._board.query_one(NumbersPanel).show(run, self.diagnostics, self._parameter)

    def _show_plots(self) -> None:
        run, experiment = self.shown, self.setting.experiment
        names, first = experiment.parameters, self._parameter
        second = (first + 1) % len(names)
        if not run or not run.target:
            against, reading = "", readings.NO_TARGET
        else:
            against = f" against {experiment.target}"
            reading = readings.TRUE_VALUE if len(run.target[0].points) == 1 else readings.HISTOGRAM
        if experiment.expect:
            reading = readings.Reading(experiment.expect, experiment.expect)
        pictures = []
        for index in (first, second):
            pictures += [(index, f"Trace of {names[index]}", readings.TRACE), (index, names[index] + against, reading)]
        if first == second:
            pictures.append((first, f"Each {names[first]} and the next", readings.LAG_PAIR))
        else:
            pictures.append((first, f"Pairs: {names[first]} across, {names[second]} up", readings.PAIR))
        pictures.append((first, f"Autocorrelation of {names[first]}, by lag", readings.AUTOCORRELATION))
        for panel, picture in zip(self._board.query(PlotPanel), pictures, strict=True):
            panel.show(run, *picture)
