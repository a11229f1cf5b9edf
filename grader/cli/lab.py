"""`bayeslings lab`: watch a student's own chain or sampler."""

import sys
from contextlib import closing
from pathlib import Path

import click

from grader.cli.options import course_option, folder_option
from grader.course.course import Course
from grader.course.teaching.labs import Experiment, has_lab
from grader.errors import UserError
from grader.sandbox.processes.runner import start_runner
from grader.student.workspace.finding import chosen, complete_ids, one_exercise, required_workspace
from grader.student.workspace.workspace import Workspace, find_workspace


@click.command("lab")
@click.argument("name", metavar="ID", required=False, shell_complete=complete_ids)
@click.option("--function", metavar="NAME", help="Which function to run. By default, the first that is written.")
@click.option("--set", "changes", metavar="KNOB=VALUE", multiple=True, help="Change a setting, as in length=500.")
@click.option("--seed", type=int, default=0, help="Use other random numbers.")
@click.option("--json", "wants_json", is_flag=True, help="Print the diagnostics as JSON, and show no pictures.")
@folder_option
@course_option
def command(
    name: str | None,
    function: str | None,
    changes: tuple[str, ...],
    seed: int,
    wants_json: bool,
    folder: Path | None,
    course: Course,
) -> None:
    """Watch your chain or sampler run, with its diagnostics.

    It shows traces, histograms, a pair plot, autocorrelation, the acceptance rate, ESS and R-hat, and runs again at
    each save.
    """
    if folder is None:
        workspace = required_workspace(course, (name,) if name else ())
        folder, course = workspace.root, workspace.course
    elif root := find_workspace(folder):
        course = Workspace.open(root, chosen(course)).course
    id = _exercise_with_lab(course, name)
    with closing(start_runner(course.setup())) as runner:  # first, so that it warms up during our own imports
        from grader.course.teaching.targets import Lab
        from grader.student.lab.runs import Setting, run_experiment
        from grader.student.lab.sandboxed import SavedWork

        lab, work = Lab.open(course, id), SavedWork(folder, course, id, runner)
        written = [one for one in lab.experiments if work.file_of(one.function)]
        experiment = _experiment(lab.experiments, function) if function or not written else written[0]
        setting = Setting(experiment, _choices(experiment, changes), seed)
        work.warm_up(experiment.function)  # while we import Textual
        if not wants_json and sys.stdin.isatty() and sys.stdout.isatty():
            from grader.student.lab.app import LabApp

            app = LabApp(lab, setting, folder, runner)
            if error := app.run():
                raise error
            sys.exit(app.return_code)

        from grader.student.lab.summary import as_json, as_text, last_of

        run = last_of(run_experiment(lab, setting, work))
    click.echo(as_json(id, setting, run) if wants_json else as_text(setting, run))
    if run.failure:
        click.echo(f"{experiment.function}: {run.failure.summary}\n{run.failure.detail}".strip(), err=True)
        sys.exit(1)


def _exercise_with_lab(course: Course, name: str | None) -> str:
    id = one_exercise(course, name) if name else None
    if id and has_lab(course, id):
        return id
    if not (others := [one for one in course.ids if has_lab(course, one)]):
        raise UserError("This course has no labs.")
    trouble = (
        f"{id} has no chain or sampler to run." if id else f"Name an exercise, as in `bayeslings lab {others[0]}`."
    )
    raise UserError(f"{trouble} These have a lab: {', '.join(others)}.")


def _experiment(experiments: list[Experiment], function: str | None) -> Experiment:
    for experiment in experiments:
        if function in (None, experiment.function):
            return experiment
    if not experiments:
        raise UserError("This exercise's lab file declares no experiments.")
    raise UserError(f"This lab does not run {function!r}. It runs {', '.join(one.function for one in experiments)}.")


def _choices(experiment: Experiment, changes: tuple[str, ...]) -> dict[str, str]:
    knobs, choices = experiment.all_knobs, experiment.default_choices
    for change in changes:
        name, _, typed = (part.strip() for part in change.lower().partition("="))
        name = next((one for one in knobs if one.lower() == name.replace("-", "_").replace(" ", "_")), name)
        if name not in knobs:
            raise UserError(f"{experiment.function} has no setting {name!r}. It has {', '.join(knobs)}.")
        labels = [label for label in knobs[name].options if _plain(label) == _plain(typed)]
        if not labels:
            raise UserError(f"{name} can't be {typed!r}. Choose from: {' | '.join(knobs[name].options)}.")
        choices[name] = labels[0]
    return choices


def _plain(label: str) -> str | float:
    """A label as it is compared, so that 2.0 is 2, and 1,000 is 1000."""
    try:
        return float(label.replace(",", "").removesuffix("%"))
    except ValueError:
        return label.lower()
