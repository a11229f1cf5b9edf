"""Where a class folder keeps the plots that each student's code drew."""

from contextlib import suppress
from pathlib import Path

import msgspec

from grader.classroom.folder import save
from grader.reports.plots import StudentPlot


def saved_plots(out: Path, student: str) -> list[StudentPlot]:
    with suppress(FileNotFoundError, msgspec.DecodeError):
        return msgspec.msgpack.decode(_path(out, student).read_bytes(), type=list[StudentPlot])
    return []


def save_plots(out: Path, student: str, exercises: list[str], plots: list[StudentPlot]) -> None:
    """Replace a student's plots for the exercises that were just judged."""
    earlier = saved_plots(out, student)
    if earlier or plots:
        _path(out, student).parent.mkdir(exist_ok=True)
        kept = [plot for plot in earlier if plot.exercise not in exercises]
        save(_path(out, student), msgspec.msgpack.encode([*kept, *plots]))


def _path(out: Path, student: str) -> Path:
    return out / "state" / "plots" / f"{student}.msgpack"
