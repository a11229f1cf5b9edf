"""The lessons as a screen of a Textual app."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Footer, OptionList, Static

from grader.course.teaching.lessons import Lesson
from grader.student.lessons.page import LessonPage


class LessonScreen(ModalScreen[None]):
    """One lesson at a time, or the list of them all if none is opened."""

    DEFAULT_CSS = """
    LessonScreen { background: $background; align-horizontal: center; }
    LessonScreen > #lesson, LessonScreen > #contents, LessonScreen > #contents:focus {
        height: 1fr; max-height: 100%; max-width: 106; padding: 0 1; border: round $primary;
        background: $background; background-tint: transparent; scrollbar-size-vertical: 1;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q,l", "dismiss", "Close"),
        Binding("left", "turn(-1)", "Previous", priority=True),
        Binding("right", "turn(1)", "Next", priority=True),
        Binding("c", "contents", "Contents"),
        Binding("space", "page_down", "More"),
    ]

    def __init__(self, lessons: Sequence[Lesson], opened: Lesson | None = None) -> None:
        super().__init__()
        self._lessons = lessons
        self._opened = lessons.index(opened) if opened else None

    def compose(self) -> ComposeResult:
        titles = (Text(f"{number:>2}  {lesson.title}") for number, lesson in enumerate(self._lessons, 1))
        contents = OptionList(*titles, id="contents")
        contents.border_title = "Lessons" if self._lessons else "This course has no lessons"
        yield contents
        with VerticalScroll(id="lesson"):
            yield Static()
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self._show(self._opened)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        event.stop()  # the app beneath may have a list of its own

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self._show(event.option_index)

    def action_turn(self, by: int) -> None:
        if self._opened is not None:
            self._show((self._opened + by) % len(self._lessons))

    def action_contents(self) -> None:
        self._show(None)

    def action_page_down(self) -> None:
        self.query_one(VerticalScroll).scroll_page_down(animate=False)

    def _show(self, index: int | None) -> None:
        self._opened = index
        contents, box = self.query_one(OptionList), self.query_one(VerticalScroll)
        contents.display, box.display = index is None, index is not None
        if index is None:
            contents.focus()
            return
        contents.highlighted = index
        box.border_title = f"Lesson {index + 1} of {len(self._lessons)}"
        box.query_one(Static).update(LessonPage(self._lessons[index].page))
        box.scroll_home(animate=False)
        box.focus()
