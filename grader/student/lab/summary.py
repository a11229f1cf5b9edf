"""The lab with no screen: one run, as JSON or as a few lines of text."""

import json
import math
import sys
import time
from collections.abc import Iterator

from grader.student.lab.diagnostics import diagnose
from grader.student.lab.readings import number_rows
from grader.student.lab.runs import Run, Setting, progress_text

PATIENCE_SECONDS = 20


def last_of(runs: Iterator[Run]) -> Run:
    """The finished run or, if the code is slow, as much of it as there was time for."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    return next(run for run in runs if run.is_over or time.monotonic() > deadline)


def as_json(id: str, setting: Setting, run: Run) -> str:
    parameters = [
        {
            "name": one.name,
            "ess": _for_json(one.ess),
            "rhat": _for_json(one.rhat),
            "acceptance": run.moves[index] if run.moves else run.accepted,
            "mean": float(run.kept[:, :, index].mean()),
            "sd": float(run.kept[:, :, index].std(ddof=1)),
        }
        for index, one in enumerate(diagnose(run))
    ]
    summary = {
        "exercise": id,
        "function": setting.experiment.function,
        "settings": dict(setting.choices),
        "chains": len(run.draws),
        "draws": run.kept_count,
        "finished": run.steps == run.length,
        "parameters": parameters,
        "error": run.failure.summary if run.failure else None,
    }
    return json.dumps(summary, indent=2, allow_nan=False)


def as_text(setting: Setting, run: Run) -> str:
    lines = [f"{setting.experiment.function}: {progress_text(run)}, {run.kept_count:,} kept"]
    if diagnostics := diagnose(run):
        lines.append(" " * 10 + "".join(f"{one.name:>10}" for one in diagnostics))
        for label, cells, reading in number_rows(run, diagnostics):
            lines.append(f"{label:<10}{''.join(f'{cell.plain:>10}' for cell in cells)}   {reading.brief}")
    return "\n".join(lines)


def _for_json(number: float) -> float | None:
    """JSON has neither NaN nor infinity."""
    return None if math.isnan(number) else min(number, sys.float_info.max)
