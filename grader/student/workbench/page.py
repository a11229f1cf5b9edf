"""The current exercise's side of the screen: its results, hints and problem, over the progress of slow checks."""

import time

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.widgets import Static

from grader.student.meter import progress_line
from grader.student.workbench.background import Background
from grader.student.workbench.board import Board
from grader.student.workbench.problem import Hanging, problem_text
from grader.student.workbench.widgets import Results

SECONDS_UNSHOWN = 0.2  # before a check is shown as running: drawing that would only delay a quick one
SECONDS_OF_A_SLOW_LOOK = 1.0


class ExercisePage(Vertical):
    """Each part is redrawn only when it has changed, since layout costs more than most checks do."""

    def __init__(self, board: Board) -> None:
        super().__init__()
        self._board = board
        self._heading, self._scroll, self._meter = Static(id="name"), VerticalScroll(id="page"), Static(id="meter")
        self._results, self._hints, self._problem = Results(), Static(id="hints"), Static(id="problem")
        self._hints.border_title, self._scroll.can_focus = "Hints", False
        self._problem_shown: tuple[str, list[str]] | None = None

    def compose(self) -> ComposeResult:
        yield self._heading
        with self._scroll:
            yield from (self._results, self._hints, self._problem)
        yield self._meter

    def show(self, id: str, is_waiting: bool, saved_at: str | None) -> None:
        """The time of the last save is shown, or one that changes no verdict would seem to be missed."""
        board, stage = self._board, self._board.stage(id)
        heading = Text.assemble((board.outlines[id].title, "bold"), "  ", (board.workspace.name_of(id), "dim"))
        if heading != self._heading.content:
            self._heading.update(heading)
        verdict = f"{board.verdict(id)} (saved {saved_at})" if saved_at else board.verdict(id)
        self._results.border_title = "Checking…" if is_waiting else verdict
        self._results.set_classes("busy" if is_waiting else stage.replace(" ", "-"))
        self._results.show(board.updates.get(id), [] if is_waiting else board.advice(id))
        self.show_hints(id)
        if not (stage == "checking" and self._problem_shown and self._problem_shown[0] == id):
            self._show_problem(id)  # not between a first look and its verdict, or each edit would make it jump twice

    def show_hints(self, id: str) -> None:
        taken = self._board.hints_taken(id)
        _show_or_hide(self._hints, [Text.assemble((label, "bold"), " ", hint) for label, hint in taken])

    def show_progress(self, checks: Background) -> None:
        """A line for each check that has run long enough to be waited for."""
        now = time.monotonic()
        slow = [check for check in checks.full_checks.running() if now - check.since > SECONDS_UNSHOWN]
        lines = [progress_line(one.name, one.share, now - one.since) for one in slow if not one.is_failed]
        lines += [f"Looking for the line at fault in {one.name}…" for one in slow if one.is_failed]
        if (look := checks.look_under_way()) and now - look[1] > SECONDS_OF_A_SLOW_LOOK:
            lines.append(f"Taking a first look at {look[0]}: {now - look[1]:.0f} s")
        _show_or_hide(self._meter, [Text(line) for line in lines])

    def turn(self, pages: int) -> None:
        self._scroll.scroll_relative(y=pages * (self._scroll.size.height - 2), animate=False)

    def scroll_to_top(self) -> None:
        self._scroll.scroll_home(animate=False)

    def scroll_to_last_hint(self) -> None:
        if self._hints.display:
            hidden = self._hints.virtual_region.bottom - self._scroll.size.height
            self._scroll.scroll_to(y=max(hidden, 0), animate=False)

    def _show_problem(self, id: str) -> None:
        """While there is work to do, the functions that are done make way for the next."""
        done = [] if self._board.stage(id) == "done" else self._board.settled(id)
        if self._problem_shown != (id, done):
            self._problem_shown = id, done
            self._problem.border_title = "Problem: what is left" if done else "Problem"
            self._problem.update(Hanging(problem_text(self._board.workspace.course.stub(id), done)))


def _show_or_hide(widget: Static, lines: list[Text]) -> None:
    if (text := Text("\n").join(lines)) != widget.content:
        widget.display = bool(lines)
        widget.update(text)
