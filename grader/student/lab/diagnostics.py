"""Effective sample size and R-hat, from arviz-stats."""

import warnings
from dataclasses import dataclass
from importlib import import_module

from grader.student.lab.runs import Run

# The limits that Vehtari and others (2021) advise for four chains.
LEAST_ESS = 400
LARGEST_RHAT = 1.01
LEAST_STEPS = 4  # arviz-stats needs as many


@dataclass(frozen=True)
class Diagnostics:
    """One parameter's bulk ESS and rank-normalised split R-hat. R-hat is NaN if every draw is the same."""

    name: str
    ess: float
    rhat: float


def diagnose(run: Run) -> list[Diagnostics]:
    """One entry for each parameter, or none if the run is too short."""
    if run.kept.shape[1] < LEAST_STEPS:
        return []
    # The import takes half a second, which the first picture must not wait for.
    array_stats = import_module("arviz_stats.base").array_stats

    found = []
    for index, name in enumerate(run.experiment.parameters):
        chains = run.kept[:, :, index]
        with warnings.catch_warnings(action="ignore"):  # a chain that never moves has no variance to divide by
            found.append(Diagnostics(name, float(array_stats.ess(chains)), float(array_stats.rhat(chains))))
    return found
