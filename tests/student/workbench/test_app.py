"""Drives the workbench with Textual's pilot, over real files and processes. Renew snapshots with --snapshot-update."""

import asyncio
import sys
import threading

import pytest
import watchfiles
from rich.console import Console
from rich.text import Text

from grader.checks.failure import Comparison
from grader.course.cache import load_outlines
from grader.judging.results import ExerciseResult, ItemResult
from grader.student import programs
from grader.student.checker import Checker
from grader.student.lessons.screen import LessonScreen
from grader.student.workbench.app import Checked, Workbench
from grader.student.workbench.attempt import CheckUpdate
from grader.student.workbench.background import Background
from grader.student.workbench.problem import Hanging, problem_text
from grader.student.workbench.widgets import ExerciseList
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
    await until(pilot, lambda: len(app.board.updates) == len(app.board.outlines) and not app.waiting)
    await until(pilot, lambda: not any(map(app.board.unconfirmed, app.board.outlines)))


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
        await until(pilot, "× q_load")
        assert app.current == "q_load"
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


def test_only_the_full_check_marks_work_done_and_another_functions_edit_leaves_it_running(
    workspace, answer, monkeypatch
):
    begun, go_on, check_items = [], threading.Event(), Checker.check_items

    def hold_one(checker, work, id, names, first_look=False):
        if not first_look and names == ["mean_in_line"]:
            begun.append(work)
            checker.on_progress("mean_in_line", 0.5)
            go_on.wait(120)
        return check_items(checker, work, id, names, first_look)

    def status(app, name):
        return next(item.status for item in app.board.result("q_load").items if item.name == name)

    async def story(pilot, app):
        answer(workspace, "q_load", ('return "b"', 'return "a"'))
        await until(pilot, "50%")
        assert status(app, "when_overloaded") == "failed"

        answer(workspace, "q_load")
        await until(pilot, lambda: app.board.unconfirmed("q_load") == ["mean_in_line"])
        await until(pilot, "No fault so far")
        assert "0 of 3 done, 10/40" in screen(app) and not app.board.progress.current("q_load")
        assert len(begun) == 1

        go_on.set()
        await until(pilot, "Done: 20/20")
        assert len(begun) == 1 and app.board.progress.current("q_load").passed

        go_on.clear()
        answer(workspace, "q_load", ("load**2", "load * load"))
        await until(pilot, "No fault so far")
        await until(pilot, lambda: len(begun) == 2)
        go_on.set()

    monkeypatch.setattr(Checker, "check_items", hold_one)
    drive(workspace, story)


def test_an_endless_loop_is_not_called_faultless_and_a_slow_start_still_passes(workspace, answer):
    async def story(pilot, app):
        answer(workspace, "q_load", ("    load = arrival", "    while True:\n        pass\n    load = arrival"))
        await until(pilot, "slow or stuck  mean_in_line")
        assert app.board.verdict("q_load") == "Slow or stuck"
        await pilot.press("h")
        await until(pilot, "Work out the load first")

        slow_start = "import functools, time\npause = functools.cache(time.sleep)\n\ndef mean_in_line"
        answer(workspace, "q_load", ("def mean_in_line", slow_start), ("    load = a", "    pause(2)\n    load = a"))
        await until(pilot, "Done: 20/20")

    drive(workspace, story)


def test_a_function_that_fails_through_another_exercises_is_told_which_to_mend_first(workspace, answer):
    borrowed = ("import numpy as np", "import numpy as np\nfrom q_load import length_weight")

    async def story(pilot, app):
        answer(workspace, "q_load", ("return load**k", "return load ** (2 * k)"))
        await until(pilot, lambda: app.board.first_failing("q_load"))
        answer(workspace, "q_arrivals", borrowed, ("load / (1 + load)", "length_weight(2, load) / (load + load**2)"))
        await until(pilot, "It calls `length_weight`, which does not pass. Mend that first")
        answer(workspace, "q_load")
        await until(pilot, "✓ q_arrivals")

    drive(workspace, story, size=(160, 40))


def test_the_keys_of_this_exercise_and_the_next_are_ready_before_any_save(workspace, monkeypatch):
    asked = []
    monkeypatch.setattr(Checker, "load_keys", lambda _, ids: asked.extend(ids))

    async def story(pilot, app):
        await until(pilot, lambda: len(asked) == 2)
        assert asked == app.board.order[:2]

    drive(workspace, story)


def test_the_line_to_look_at_arrives_and_follows_an_edit_above_it(workspace, answer):
    slip = ("(1 - load)", "(1 + load)")

    def line(app):
        return app.board.result("q_load").items[0].line

    async def story(pilot, app):
        answer(workspace, "q_load", slip)
        await until(pilot, "Look at:")
        before = line(app)
        answer(workspace, "q_load", slip, ("def mean_in_line", "# One line more.\ndef mean_in_line"))
        await until(pilot, lambda: line(app) == before + 1)

    drive(workspace, story, size=(120, 40))


def test_a_result_of_older_checks_stays_until_it_is_renewed(workspace, answer, bayeslings, monkeypatch):
    answer(workspace, "q_load")
    bayeslings("check", "load", cwd=workspace.root)
    monkeypatch.setattr(Progress, "_version", lambda *_: "newer")
    stages, show = [], ExerciseList.show

    def spy(widget, id, stage, score):
        stages.append((id, stage))
        show(widget, id, stage, score)

    async def story(pilot, app):
        await until(pilot, lambda: not app.board.progress.is_outdated("q_load") and ("q_load", "done") in stages)

    monkeypatch.setattr(ExerciseList, "show", spy)
    drive(workspace, story)
    assert {stage for id, stage in stages if id == "q_load"} == {"done"}


def test_a_fault_that_only_the_full_check_finds_is_shown(workspace, answer, monkeypatch):
    check_items = Checker.check_items

    def lenient_at_first(checker, work, id, names, first_look=False):
        items = check_items(checker, work, id, names)
        return (
            [ItemResult(name=one.name, status="passed", score=1, max_score=1) for one in items] if first_look else items
        )

    async def story(pilot, app):
        answer(workspace, "q_load", ("**2", "**3"))
        await until(pilot, "Not yet: 10/20")

    monkeypatch.setattr(Checker, "check_items", lenient_at_first)
    drive(workspace, story)


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
def test_our_course_opens_on_its_path_with_whole_titles_and_hints_by_function(workspace_for, monkeypatch, size):
    monkeypatch.setattr(Workbench, "on_ready", lambda _: None)  # no checks, so no key is built
    workspace = workspace_for(None)

    async def run():
        async with workbench(workspace).run_test(size=size) as pilot:
            app = pilot.app
            assert app.current == "card_21" and "Likelihood and priors" in screen(app)
            room = app._list.scrollable_content_region.width
            for id, outline in app.board.outlines.items():
                row = app._list.get_option(id).prompt
                assert row.plain.endswith(outline.title) and row.cell_len <= room
            await pilot.press("n", "h")
            await until(pilot, "Hint 1 of 2 for multinomial_pmf")
            await pilot.press("o")
            await until(pilot, "The exam")
            assert app.current == "exam_2a" and app.board.order[0] == "exam_1a"

    asyncio.run(run())
    assert workbench(workspace).board.in_units


@pytest.mark.parametrize("notifications", ["sent", "refused", "no library"])
def test_a_save_by_renaming_and_a_helpers_save_are_both_seen(workspace, answer, monkeypatch, notifications):
    def refuse(*_, **__):
        raise OSError("OS file watch limit reached")

    if notifications == "refused":
        monkeypatch.setattr(watchfiles, "watch", refuse)
    elif notifications == "no library":
        monkeypatch.setitem(sys.modules, "watchfiles", None)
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


def test_the_debug_key_is_for_a_failing_function(workspace, answer, monkeypatch):
    ran = []
    monkeypatch.setattr(Workbench, "_lend_terminal", lambda _, command, pause: ran.append(command))

    async def story(pilot, app):
        await pilot.press("d")
        answer(workspace, "q_load", ("**2", "**3"))
        await until(pilot, "d Debug")
        await pilot.press("d")

    drive(workspace, story)
    assert ran == [programs.command_in(workspace, "debug", "mean_in_line")]


def test_the_card_lab_and_lesson_keys_open_the_exercises_own(workspace_for, monkeypatch):
    ran = []
    monkeypatch.setattr(Background, "start", lambda _: None)  # no checks, so no key is built
    monkeypatch.setattr(Workbench, "_lend_terminal", lambda _, command, pause: ran.append(command))

    async def run():
        async with workbench(workspace_for(None)).run_test() as pilot:
            await until(pilot, "c Card")
            await pilot.press("down", "c", "end")
            assert [command[-3:] for command in ran] == [["quiz", "--card", "exam_2a"]]
            await pilot.press("b", "home", "b")
            assert ran[1:] == [programs.command_in(pilot.app.workspace, "lab", "card_38")]
            await pilot.press("l")
            await until(pilot, lambda: isinstance(pilot.app.screen, LessonScreen))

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


def test_a_row_that_is_too_wide_breaks_between_its_columns_and_keeps_its_indent():
    console = Console(width=24)
    with console.capture() as captured:
        console.print(Hanging(Text("    f(x)    the first thing that you get\na) one two three four five six")))
    assert [line.rstrip() for line in captured.get().splitlines()] == [
        *("    f(x)", "      the first thing", "      that you get"),
        *("a) one two three four", "   five six"),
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
            await until(pilot, "× q_arrivals")
        elif scene == "done_wide":
            answer(workspace, "q_load")
            await until(pilot, lambda: pilot.app.board.stage("q_load") == "done")
            await settled(pilot)
            await until(pilot, "✓ q_load")
            await pilot.press("h")
        await pilot.pause()
        await until(pilot, "s Solution" if scene == "done_wide" else "q Quit")

    size = (120, 30) if scene == "done_wide" else (80, 24)
    assert snap_compare(workbench(workspace), terminal_size=size, run_before=arrange)
