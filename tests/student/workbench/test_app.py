"""Drives the workbench with Textual's pilot, over real files and processes. Renew snapshots with --snapshot-update."""

import asyncio
import sys

import pytest
import watchfiles

from grader.checks.failure import Comparison
from grader.course.cache import load_outlines
from grader.judging.results import ExerciseResult, ItemResult
from grader.student import programs
from grader.student.workbench.app import Checked, Workbench
from grader.student.workbench.background import CheckUpdate
from grader.student.workbench.problem import problem_text
from grader.student.workspace.progress import Progress


def workbench(workspace):
    return Workbench(workspace, load_outlines(workspace.course))


def screen(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


async def until(pilot, condition):
    """Wait for some text on screen, or for a function to be true. The limit only ends a test that has failed."""
    async with asyncio.timeout(120):
        while not (condition in screen(pilot.app) if isinstance(condition, str) else condition()):
            await asyncio.sleep(0.05)


async def settled(pilot):
    app = pilot.app
    await until(pilot, lambda: len(app.board.outcomes) == len(app.board.outlines) and not app.waiting)


def drive(workspace, story, size=(80, 24)):
    async def run():
        async with workbench(workspace).run_test(size=size, notifications=True) as pilot:
            await settled(pilot)
            await story(pilot, pilot.app)

    asyncio.run(run())


def test_from_a_stub_to_the_solution(workspace, answer):
    async def story(pilot, app):
        answer(workspace, "q_load", ("**2", "^2"))
        await until(pilot, "Write ** instead")
        assert app.current == "q_load" and "× q_load" in screen(app)
        await pilot.press("s")
        assert "One way" not in screen(app)
        await pilot.press("h")
        await until(pilot, "Work out the load first")

        answer(workspace, "q_load")
        await until(pilot, "1 of 3 done, 20/40")
        await pilot.press("s")
        await until(pilot, "return load**2 / (1 - load)")
        assert ">>>" not in screen(app)
        await pilot.press("escape", "n")
        assert app.current == "q_pair"
        await pilot.press("n", "n")
        assert app.current == "q_pair"  # round again, past the one that is done
        await pilot.press("a")
        await until(pilot, "Checked everything")

    drive(workspace, story)
    assert workbench(workspace).current == "q_pair"


def test_an_endless_loop_leaves_the_keys_working_and_a_save_ends_it(workspace, answer, tmp_path, monkeypatch):
    mark, statuses, remember = tmp_path / "running", [], Progress.remember

    def spy(progress, result, sources):
        statuses.extend(item.status for item in result.items)
        remember(progress, result, sources)

    async def story(pilot, app):
        # A plot is allowed six seconds of CPU, which leaves time to interrupt it.
        forever = f"open({str(mark)!r}, 'w').close()\n    while True:\n        pass\n    ax.plot("
        answer(workspace, "q_pair", ("ax.plot(", forever))
        await until(pilot, mark.exists)
        await pilot.press("up")
        assert (app.current, app.waiting) == ("q_load", {"q_pair"})
        answer(workspace, "q_pair")
        await until(pilot, "Done: 5/5")

    monkeypatch.setattr(Progress, "remember", spy)
    drive(workspace, story)
    assert "passed" in statuses and "timeout" not in statuses


@pytest.mark.parametrize("notifications", [True, False])
def test_a_save_by_renaming_and_a_helpers_save_are_both_seen(workspace, answer, monkeypatch, notifications):
    def refuse(*_, **__):
        raise OSError("OS file watch limit reached")

    if not notifications:
        monkeypatch.setattr(watchfiles, "watch", refuse)
    helper = workspace.root / "tools" / "mine.py"
    helper.parent.mkdir()
    helper.write_text("POWER = 3\n")
    answer(workspace, "q_load", ("**2", "**POWER"), ("import numpy as np", "from tools.mine import POWER"))

    async def story(pilot, app):
        assert app.board.stage("q_load") == "failing"
        await pilot.press("down")
        helper.with_suffix(".tmp").write_text("POWER = 2\n")
        helper.with_suffix(".tmp").replace(helper)
        await until(pilot, "✓ q_load")

    drive(workspace, story)


def test_the_editor_gets_the_file_and_a_missing_one_is_explained(workspace, monkeypatch, tmp_path):
    editor = tmp_path / "my editor.py"
    editor.write_text("import sys\nopen(sys.argv[1], 'w').write('def when_overloaded(): return \"[/b]\"')")

    async def story(pilot, app):
        monkeypatch.setenv("EDITOR", "no-such-editor")
        await pilot.press("e")
        await until(pilot, "no-such-editor")
        monkeypatch.setenv("EDITOR", f'"{sys.executable}" "{editor}"')
        await pilot.press("down", "enter")
        await until(pilot, "It returned '[/b]'")

    drive(workspace, story)


def test_the_report_key_runs_the_report(workspace, answer):
    answer(workspace, "q_load")

    async def story(pilot, app):
        await pilot.press("r")
        await until(pilot, "The report is in")

    drive(workspace, story)
    assert list(workspace.root.rglob("*.html"))


def test_the_card_key_quizzes_only_a_card(workspace_for, monkeypatch):
    ran = []
    monkeypatch.setattr(Workbench, "on_ready", lambda _: None)  # no checks, so no key is built
    monkeypatch.setattr(Workbench, "_lend_terminal", lambda _, command: ran.append(command))

    async def run():
        async with workbench(workspace_for(None)).run_test() as pilot:
            await pilot.press("c", "end", "c")
            assert ran == [[*programs.BAYESLINGS, "quiz", "--card", pilot.app.current]]

    asyncio.run(run())


def test_an_edition_offers_no_solution(workspace_for, edition, answer):
    workspace = workspace_for(edition)
    answer(workspace, "q_load")

    async def story(pilot, app):
        await until(pilot, "Done: 16/20")
        await pilot.press("s")
        assert "olution" not in screen(app)

    drive(workspace, story)


def test_the_problem_is_reflowed_but_formulas_examples_and_options_keep_their_lines(tmp_path):
    long = "word " * 16
    (stub := tmp_path / "stub.py").write_text(
        f'"""Title.\n\n{long}end\nof it:\n\n    x = 1\n    y = 2\n"""\n'
        f'def f(x: int):\n    """{long}end?\n    a) one\n       more\n    b) two\n\n    >>> f(1)\n    2\n    """\n'
    )
    assert problem_text(stub).plain.split("\n") == [
        *(f"{long}end of it:", "", "    x = 1", "    y = 2", ""),
        *("f(x)", f"{long}end?", "a) one more", "b) two", "", ">>> f(1)", "2"),
    ]


# A real failure's numbers depend on the versions of numpy and Hypothesis, so the snapshot is of a fixed one.
FAILURE = ItemResult(
    name="sample_gaps",
    status="failed",
    score=0,
    max_score=7,
    message="Its draws do not follow the right law.\nOver 400 results, the draw averages 2.87; this law's is 0.333.",
    diagnosis="numpy's exponential takes a scale, 1 / rate.",
    comparison=Comparison("the draw", [n / 8 for n in range(24)], [0.04] * 24, [0.3 * 0.7**n for n in range(24)]),
)
OTHERS = [
    ItemResult(name="next_length", status="passed", score=4, max_score=4),
    ItemResult(name="share_of_long_gaps", status="todo", score=0, max_score=4),
]


@pytest.mark.parametrize("scene", ["new", "failing", "done_wide"])
def test_snapshot(snap_compare, workspace, answer, monkeypatch, scene):
    monkeypatch.setattr("grader.student.workbench.app.clock", lambda: "12:00:00")

    async def arrange(pilot):
        await settled(pilot)
        if scene == "failing":
            result = ExerciseResult.of("q_arrivals", "week", "Simulate arrivals", [*OTHERS, FAILURE])
            pilot.app.post_message(Checked(CheckUpdate("q_arrivals", result)))
        elif scene == "done_wide":
            answer(workspace, "q_load")
            await until(pilot, lambda: pilot.app.board.stage("q_load") == "done" and not pilot.app.waiting)
            await pilot.press("h")
        await pilot.pause()
        await until(pilot, "s Solution" if scene == "done_wide" else "q Quit")

    size = (120, 30) if scene == "done_wide" else (80, 24)
    assert snap_compare(workbench(workspace), terminal_size=size, run_before=arrange)
