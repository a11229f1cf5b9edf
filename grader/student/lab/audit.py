"""What the audit finds wrong with a course's labs. It runs them on the reference solutions."""

from collections.abc import Collection, Iterator
from contextlib import closing

from grader.course.course import Course
from grader.course.teaching.labs import FOLDER, Experiment, has_lab
from grader.course.teaching.targets import Lab
from grader.errors import UserError
from grader.sandbox.processes.runner import start_runner
from grader.student.lab.runs import Setting, run_experiment
from grader.student.lab.sandboxed import SavedWork


def lab_problems(course: Course, ids: Collection[str]) -> Iterator[str]:
    """Every value of every knob, changed one at a time, must give the first draws and a target without an error."""
    for path in sorted((course.exercises / FOLDER).glob("*.toml")):
        if path.stem not in course.units:
            yield f"{FOLDER}/{path.name} is not named for an exercise"
    if not (with_labs := [id for id in ids if has_lab(course, id)]):
        return
    with closing(start_runner(course.setup())) as runner:
        for id in with_labs:
            work = SavedWork(course.reference(id).parent, course, id, runner)
            try:
                lab = Lab.open(course, id)
                for setting in (one for experiment in lab.experiments for one in _settings(experiment)):
                    if failure := next(run_experiment(lab, setting, work)).failure:
                        chosen = ", ".join(f"{name}={label}" for name, label in setting.choices.items())
                        yield f"the lab of {setting.experiment.function} fails with {chosen}: {failure.summary}"
                        break
            except UserError as error:
                yield str(error)


def _settings(experiment: Experiment) -> Iterator[Setting]:
    defaults = experiment.default_choices
    yield Setting(experiment, defaults)
    for name, knob in experiment.all_knobs.items():
        if name not in ("length", "burn_in"):
            yield from (Setting(experiment, defaults | {name: one}) for one in knob.options if one != defaults[name])
