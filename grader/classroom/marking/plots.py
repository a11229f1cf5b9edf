"""Draw each student's plots in a class run, and keep them for the desk and the feedback pages."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import msgspec

from grader.classroom.folder import save
from grader.course.course import Course
from grader.course.key import Key
from grader.judging.results import Result
from grader.reports.exhibits import Exhibits
from grader.reports.plots import StudentPlot
from grader.reports.script import ReportScript, ReportStep
from grader.sandbox.processes.runner import Runner
from grader.submission.submission import Submission

MANY_PLOTS = 12  # each costs a tenth of a second, which is more than most checks do


def plot_script(course: Course, exercises: list[str]) -> ReportScript:
    """Return the steps of the course's report that draw something for these exercises, at their smallest sizes."""
    script = ReportScript.of(course, lambda step: step.is_plot and step.exercise in exercises)
    return replace(script, source=f"{script.source}\nBUDGET_SECONDS = 0\n")


def draw_plots(
    script: ReportScript, key: Key, submission: Submission, judged: Result, runner: Runner
) -> list[StudentPlot]:
    """Return the plots for the exercises that were just judged, made by the runner that judged them.

    They use the course's own data and public seed, so a student may see them before answers are released.
    """
    if not (steps := _worth_drawing(script, key, judged)):
        return []
    too_slow = [item.name for _, item in judged.items() if item.status == "timeout"]
    try:
        exhibits = Exhibits(script, submission, runner, too_slow)
        return [StudentPlot(step.exercise, step.caption, png) for step in steps if (png := exhibits.show(step).value)]
    except Exception:  # a picture must never cost a grade
        return []
    finally:
        runner.release()


def _worth_drawing(script: ReportScript, key: Key, judged: Result) -> list[ReportStep]:
    """Where there are many, keep those that the student's own functions draw, and those that could show a mistake."""
    plots = [step for step in script.steps.values() if step.is_plot]
    if len(plots) > MANY_PLOTS:
        # Which plots a page has must not tell of a verdict that it hides.
        items = {name: item for exercise in key.exercises for name, item in exercise.items.items()}
        shown = {name for name, item in items.items() if not item.has_one_answer}
        plotters = {name for name, item in items.items() if item.needs_axes}
        failed = {one.id for one, item in judged.items() if item.name in shown and item.status == "failed"}
        plots = [step for step in plots if step.exercise in failed or plotters.intersection(step.parameters)]
    exercises = {exercise.id for exercise in judged.exercises}
    return [step for step in plots if step.exercise in exercises]


def saved_plots(out: Path, student: str) -> list[StudentPlot]:
    with suppress(FileNotFoundError, msgspec.DecodeError):
        return msgspec.msgpack.decode(_path(out, student).read_bytes(), type=list[StudentPlot])
    return []


def save_plots(out: Path, student: str, judged: Result, plots: list[StudentPlot]) -> None:
    """Replace a student's plots for the exercises that were just judged."""
    earlier, exercises = saved_plots(out, student), {exercise.id for exercise in judged.exercises}
    if earlier or plots:
        _path(out, student).parent.mkdir(exist_ok=True)
        kept = [plot for plot in earlier if plot.exercise not in exercises]
        save(_path(out, student), msgspec.msgpack.encode([*kept, *plots]))


def _path(out: Path, student: str) -> Path:
    return out / "state" / "plots" / f"{student}.msgpack"
