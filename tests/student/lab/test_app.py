import asyncio

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from grader.course.teaching.labs import Experiment
from grader.course.teaching.targets import Lab, Marginal
from grader.student.lab import plots
from grader.student.lab.app import LabApp
from grader.student.lab.runs import Run, Setting
from grader.student.lab.widgets import SMALLEST, GuideScreen


def drive(course, runner, id, folder, size, script):
    lab = Lab.open(course, id)
    app = LabApp(lab, Setting(lab.experiments[0], lab.experiments[0].default_choices), folder, runner)

    async def main():
        async with app.run_test(size=size) as pilot:

            async def sees(*words):
                async with asyncio.timeout(60):
                    while not all(word in app.export_screenshot().replace("&#160;", " ") for word in words):
                        await pilot.pause(0.1)

            await script(app, pilot, sees)

    asyncio.run(main())


def test_keys_and_saves_work_while_endless_code_runs(course, runner, write_kernel):
    async def script(app, pilot, sees):
        await pilot.press("up", "question_mark")
        assert isinstance(app.screen, GuideScreen) and app.setting.choices["scale"] == "5"
        await pilot.press("escape")
        write_kernel("return 1 / 0")
        await sees("ZeroDivisionError")
        write_kernel("return rng.normal(0, scale)")
        await sees("6,000 kept", "Trace of x", "x against the target", "Each x and the next", "Autocorrelation", "1.00")
        assert 4.5 < app.shown.kept.std() < 5.5
        await pilot.press("right", "up", "right", "down")
        await sees("3,000 kept")
        assert app.shown.starts.ravel().tolist() == [1.5] * 4
        await pilot.press("f")
        await sees("da_metropolis_step", "not written yet")

    drive(course, runner, "card_06", write_kernel("while True: pass"), (80, 24), script)


def test_a_tall_terminal_shows_two_parameters(course, runner):
    async def script(app, pilot, sees):
        await sees("Trace of θ₁", "Trace of θ₂", "8,000 kept", "Try this")
        await pilot.press("p", "p", "p")
        await sees("Trace of γ", "Pairs: γ across, θ₁ up")

    drive(course, runner, "exam_2e", course.reference("exam_2e").parent, (140, 40), script)


def run_of(draws, discrete=False, target=()):
    experiment = Experiment("f", "f(state)", ["x"], discrete=discrete, starts={"apart": [0, 1]})
    return Run(experiment, draws.shape[1], 0.25, np.array([[0.0], [1.0]]), list(target), draws)


@settings(max_examples=80, derandomize=True, deadline=None, database=None)
@given(
    draws=arrays(float, st.tuples(st.just(2), st.integers(5, 30), st.just(1)), elements=st.floats(-1e99, 1e99)),
    discrete=st.booleans(),
    target=st.sampled_from([[], [Marginal([2.0], [1.0])], [Marginal([0.0, 1.0, 2.0], [0.2, 0.5, 0.3])]]),
    columns=st.integers(SMALLEST[0], 60),
    rows=st.integers(SMALLEST[1], 8),
)
def test_any_draws_make_pictures_that_fit(draws, discrete, target, columns, rows):
    for plot in (plots.trace, plots.histogram, plots.pair, plots.autocorrelation):
        lines = plot(run_of(draws, discrete, target), 0, columns, rows).plain.split("\n")
        assert len(lines) == rows and max(map(len, lines)) <= columns


def test_the_histogram_puts_the_draws_and_the_target_where_they_are():
    run = run_of(np.zeros((2, 40, 1)), target=[Marginal([10.0], [1.0])])
    for line in plots.histogram(run, 0, 40, 6).plain.split("\n")[1:-1]:
        assert "█" in line[:4] and not line[4:36].strip() and line[36:].strip()
