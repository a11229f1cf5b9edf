"""The workbench: save a file, see the verdict."""

import subprocess
import time
from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.text import Text
from textual import on, work
from textual.app import App, ComposeResult, SuspendNotSupported
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.events import Resize
from textual.message import Message
from textual.widgets import Footer, OptionList, Static

from grader.course.outline import Outline
from grader.course.teaching.labs import has_lab
from grader.errors import UserError
from grader.student import programs
from grader.student.workbench.attempt import CheckUpdate
from grader.student.workbench.background import Background
from grader.student.workbench.board import Board
from grader.student.workbench.help import HELP
from grader.student.workbench.page import SECONDS_UNSHOWN, ExercisePage
from grader.student.workbench.problem import solution_code
from grader.student.workbench.watcher import Watcher
from grader.student.workbench.widgets import ExerciseList, ReadingScreen
from grader.student.workspace.workspace import Workspace


def clock() -> str:
    return time.strftime("%H:%M:%S")


class Saved(Message):
    """These files have changed."""

    def __init__(self, names: list[str]) -> None:
        super().__init__()
        self.names = names


class Checked(Message):
    """More is known of an exercise."""

    def __init__(self, update: CheckUpdate) -> None:
        super().__init__()
        self.update = update


class Workbench(App[None]):
    """The list of exercises, beside the results, hints and problem of the current one."""

    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "move(-1)", show=False),
        Binding("down,j", "move(1)", show=False),
        Binding("home", "move(-9999)", show=False),
        Binding("end", "move(9999)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown,space", "page(1)", show=False),
        Binding("w", "widen", show=False),
        Binding("e,enter", "edit", "Edit"),
        Binding("n", "next", "Next"),
        Binding("h", "hint", "Hint"),
        Binding("l", "lesson", "Lesson"),
        Binding("b", "lab", "Lab"),
        Binding("d", "debug", "Debug"),
        Binding("s", "solution", "Solution"),
        Binding("c", "card", "Card"),
        Binding("o", "order", "Order"),
        Binding("a", "check_all", show=False),
        Binding("r", "report", show=False),
        Binding("question_mark", "help", "Help"),
        Binding("q,ctrl+c", "quit", "Quit"),
    ]

    def __init__(self, workspace: Workspace, outlines: Sequence[Outline]) -> None:
        super().__init__()
        self.workspace, self.board = workspace, Board(workspace, outlines)
        self.current = self.board.place_to_resume()
        self.waiting: set[str] = set()  # for a first look
        self._checking_all = False
        self._saved_at: dict[str, str] = {}
        self._with_cards: set[str] = set()  # found after the first frame
        self._offered = self._optional_keys()
        self._watcher: Watcher | None = None
        self._checks = Background(self.board.progress, outlines, lambda update: self.post_message(Checked(update)))
        self._list = ExerciseList(outlines, {id: self.board.standing(id) for id in self.board.outlines})
        self._top, self._page = Static(id="top"), ExercisePage(self.board)

    def compose(self) -> ComposeResult:
        self._arrange(self.size.width)
        self._show_top()
        self._show_exercise()
        yield self._top
        yield Horizontal(self._list, self._page)
        yield Footer(compact=True)

    def on_ready(self) -> None:
        """After the first frame, which loading the judge would delay."""
        root = self.workspace.root
        folders = [root, *(root / unit.id for unit in self.workspace.course.settings.units)]
        self._watcher = Watcher(root, folders, lambda names: self.post_message(Saved(names)))
        self._list.scroll_to_highlight()
        self._check_now(self.current)
        self._checks.check_later(self.board.order)
        self._checks.start()
        self.set_interval(SECONDS_UNSHOWN, lambda: self._page.show_progress(self._checks))
        self._find_cards()

    def _find_cards(self) -> None:
        from flashcards.library.library import exercises_with_cards

        self._with_cards = exercises_with_cards(self.workspace.course.decks, self.board.order)
        self._show_keys()

    def on_unmount(self) -> None:
        if self._watcher:
            self._watcher.close()
        self._checks.close()

    def on_resize(self, event: Resize) -> None:
        self._arrange(event.size.width)

    def on_saved(self, message: Saved) -> None:
        saved = self.board.exercises_in(message.names)
        if len(saved) == 1:  # follow the student to the file that they are working on
            self.waiting.add(saved[0])
            self._go_to(saved[0])
        self._saved_at[self.current] = clock()
        self._check_now(self.current)
        self.set_timer(SECONDS_UNSHOWN, lambda: self._checks.check_later(self.board.touched_by(message.names)))

    def on_checked(self, message: Checked) -> None:
        update, before = message.update, self.board.updates.get(message.update.id)
        was_saved = update.id in self.waiting
        self.waiting.discard(update.id)
        self.board.updates[update.id] = update
        self._after_the_page(update.id, lambda: self._list.show(update.id, *self.board.standing(update.id)))
        if update.id == self.current and (was_saved or before != update):
            self._show_exercise()
            if before != update and (was_saved or self.board.stage(update.id) in ("done", "failing")):
                self._page.scroll_to_top()
        if self._checking_all and not self._unfinished():
            self._checking_all = False
            self._say(f"Checked everything: {self.board.summary()}.")
        self._show_top()

    def _unfinished(self) -> list[str]:
        return [id for id in self.board.outlines if id in self.waiting or self.board.unconfirmed(id)]

    @on(OptionList.OptionHighlighted)
    def _follow_the_list(self) -> None:
        option = self._list.highlighted_option  # not the event's, which may have been overtaken
        if option and option.id:
            self._go_to(option.id)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self._optional_keys().get(action, True)

    def _optional_keys(self) -> dict[str, bool]:
        result = self.board.result(self.current)
        course = self.workspace.course
        return {
            "lesson": bool(self.board.lessons),
            "lab": has_lab(course, self.current),
            "debug": self.board.first_failing(self.current) is not None,
            "solution": bool(result and result.passed) and not course.is_edition,
            "card": self.current in self._with_cards,
            "order": self.board.has_path,
        }

    def action_move(self, steps: int) -> None:
        ids = self.board.order
        self._go_to(ids[min(max(ids.index(self.current) + steps, 0), len(ids) - 1)])

    def action_page(self, direction: int) -> None:
        self._page.turn(direction)

    def action_widen(self) -> None:
        self._list.display = not self._list.display
        self.call_after_refresh(self._list.scroll_to_highlight)

    def action_next(self) -> None:
        if id := self.board.next_unsolved(self.current):
            self._go_to(id)
        else:
            self._say("Every exercise is done. To hand in, quit and type: bayeslings submit")

    def action_order(self) -> None:
        self.board.switch_order()
        self._arrange(self.size.width)
        self._say("The list is in the order of the IDs." if self.board.in_units else "The list follows the path.")

    def action_hint(self) -> None:
        if not self.board.take_hint(self.current):
            done = self.board.stage(self.current) == "done"
            self._say("This exercise is done." if done else "There are no more hints for what is left here.")
        self._page.show_hints(self.current)
        self.call_after_refresh(self._page.scroll_to_last_hint)

    def action_check_all(self) -> None:
        self._checking_all = True
        self.waiting.update(self.board.outlines)
        self._checks.check_later(self.board.order, afresh=True)
        self._show_top()

    def action_solution(self) -> None:
        from rich.syntax import Syntax

        code = solution_code(self.workspace.course.reference(self.current))
        page = Syntax(code, "python", theme="ansi_dark", word_wrap=True)
        self.push_screen(ReadingScreen(f"One way to do {self.current}", page))

    def action_lesson(self) -> None:
        from grader.student.lessons.screen import LessonScreen

        self.push_screen(LessonScreen(self.board.lessons, self.board.lesson_for(self.current)))

    def action_help(self) -> None:
        self.push_screen(ReadingScreen("Help", Text(HELP)))

    def action_edit(self) -> None:
        path = self.workspace.root / self.workspace.name_of(self.current)
        try:
            editor = programs.find_editor()
            if not path.exists():
                raise UserError(f"{path.name} is missing. To get it back, quit and type: bayeslings init")
            (programs.launch if editor.has_window else self._lend_terminal)([*editor.command, str(path)])
        except (UserError, OSError) as error:
            self._say(str(error))

    def action_card(self) -> None:
        course = ("--course", str(self.workspace.course.root))
        self._lend_terminal([*programs.BAYESLINGS, *course, "quiz", "--card", self.current], "on failure")

    def action_lab(self) -> None:
        self._lend_terminal(programs.command_in(self.workspace, "lab", self.current), "on failure")

    def action_debug(self) -> None:
        if name := self.board.first_failing(self.current):
            self._lend_terminal(programs.command_in(self.workspace, "debug", name), "always")

    @work(exclusive=True)
    async def action_report(self) -> None:
        self._say("Writing the report…")
        self._say(await programs.write_report(self.workspace))

    def _lend_terminal(self, command: list[str], pause: programs.Pause = "never") -> None:
        try:
            with self.suspend():
                programs.run_in_terminal(command, pause)
        except SuspendNotSupported:
            subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)

    def _check_now(self, id: str) -> None:
        self.waiting.add(id)
        self._checks.check_now(id)
        self._expect_work()
        self.set_timer(SECONDS_UNSHOWN, lambda: self._show_exercise() if self.current in self.waiting else None)

    def _go_to(self, id: str) -> None:
        if id != self.current:
            self.current = id
            self._list.select(id)
            self._show_exercise()
            self._page.scroll_to_top()
            self.set_timer(SECONDS_UNSHOWN, lambda: self._expect_work() if self.current == id else None)

    def _expect_work(self) -> None:
        """On the exercise that is shown, and then on the one that `n` leads to."""
        self._checks.expect([self.current, self.board.next_unsolved(self.current) or self.current])

    def _say(self, text: str) -> None:
        self.clear_notifications()
        self.notify(text, markup=False, timeout=8)

    def _arrange(self, width: int) -> None:
        self._list.show_topics(self.board.topics, width)
        self._list.select(self.current)

    def _show_exercise(self) -> None:
        self._page.show(self.current, self.current in self.waiting, self._saved_at.get(self.current))
        self._after_the_page(self.current, self._show_keys)

    def _after_the_page(self, id: str, redraw: Callable[[], None]) -> None:
        """The list and the footer cost more to draw than a verdict. They come later, and skip a brief full check."""
        if self.board.stage(id) == "checking":
            self.set_timer(SECONDS_UNSHOWN, redraw)
        else:
            self.call_after_refresh(redraw)

    def _show_keys(self) -> None:
        if (offered := self._optional_keys()) != self._offered:
            self._offered = offered
            self.refresh_bindings()

    def _show_top(self) -> None:
        state = f"checking, {len(self._unfinished())} to go" if self._checking_all else self.board.summary()
        line = Text.assemble((self.workspace.course.settings.title, "bold"), f"   {state}")
        if line != self._top.content:
            self._top.update(line, layout=False)
