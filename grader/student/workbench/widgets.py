"""The parts of the workbench's screen. All text arrives as rich objects, so none of it is read as markup."""

from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar

from msgspec.structs import replace
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Footer, OptionList, Static
from textual.widgets.option_list import Option

from grader.course.outline import Outline
from grader.course.path import Topic
from grader.judging.results import ItemResult
from grader.reports.terminal import MAX_DRAWING_WIDTH, explanation, heading, left_to_do
from grader.student.workbench.attempt import CheckUpdate
from grader.student.workbench.columns import Columns, choose_columns
from grader.student.workspace.progress import Stage

MARKS: dict[Stage, tuple[str, str]] = {
    "to do": ("·", ""),
    "not checked": ("?", "yellow"),
    "started": ("~", "yellow"),
    "checking": ("…", "yellow"),
    "failing": ("×", "red"),
    "done": ("✓", "green"),
}
MOST_PASSED_LINES = 4  # more functions than this that simply passed share one line
LIST_SHARE = 3 / 8  # of the screen's width, at most
SLOW = "It ran out of time in the quick look. Is there a loop that never ends? The full check waits longer."


class ExerciseList(OptionList, can_focus=False):
    """The app takes every key itself, so that one typed straight after a move acts on the right exercise."""

    def __init__(self, outlines: Sequence[Outline], standings: dict[str, tuple[Stage, float]]):
        super().__init__(compact=True)
        self._outlines = {outline.id: outline for outline in outlines}
        self._standings = standings
        self._arrangement: tuple[list[Topic], Columns] | None = None

    def show_topics(self, topics: list[Topic], screen_width: int) -> None:
        """Show these topics, with as many columns as leave the page its share of the screen."""
        columns = choose_columns(list(self._outlines.values()), int(screen_width * LIST_SHARE))
        if (topics, columns) != self._arrangement:
            self._arrangement = topics, columns
            self.styles.width = columns.width
            options = []
            for topic in topics:
                options.append(Option(Text(topic.title, "bold"), disabled=True))
                options += [Option(self._row(id), id) for id in topic.exercises]
            self.set_options(options)

    def select(self, id: str) -> None:
        self.highlighted = self.get_option_index(id)
        if self.highlighted == 1:
            self.scroll_home(animate=False)  # to the first heading

    def show(self, id: str, stage: Stage, score: float) -> None:
        if self._standings[id] != (stage, score):
            self._standings[id] = stage, score
            self.replace_option_prompt(id, self._row(id))

    def _row(self, id: str) -> Text:
        assert self._arrangement
        stage, score = self._standings[id]
        return Text.assemble(MARKS[stage], " ", self._arrangement[1].text(self._outlines[id], score))


class Results(Static):
    """Made afresh for each width, since a drawing can't be wrapped."""

    _update: CheckUpdate | None = None
    _footing: Sequence[Text] = ()
    _width = 0

    def show(self, update: CheckUpdate | None, footing: Sequence[Text]) -> None:
        self._update, self._footing, self._width = update, footing, self.size.width
        self.update(Group(*self._blocks(), *footing))

    def on_resize(self) -> None:
        if self.size.width != self._width:
            self.show(self._update, self._footing)

    def _blocks(self) -> Iterator[RenderableType]:
        """What needs attention comes first: a small terminal shows little else."""
        if not (self._update and (result := self._update.result)):
            return
        unconfirmed = self._update.unconfirmed
        begun = [item for item in result.items if item.status != "todo"]
        yield from self._items(item for item in begun if not item.settled)
        if slow := self._update.slow:
            yield Text.assemble(("slow or stuck", "yellow"), "  ", ", ".join(slow))
            yield Padding(Text(SLOW), (0, 0, 0, 2))
        if promising := [name for name in unconfirmed if name not in slow]:
            yield Text.assemble(("no fault so far", "yellow"), "  ", ", ".join(promising))
        plain = [item.name for item in begun if item.status == "passed" and not item.notes]
        listed = plain if len(plain) > MOST_PASSED_LINES else []
        yield from self._items(item for item in begun if item.settled and item.name not in listed)
        if listed:
            yield Text.assemble((f"{'passed':<10}", "green"), " ", ", ".join(listed))
        others = replace(result, items=[item for item in result.items if item.name not in unconfirmed])
        if (begun or unconfirmed) and (left := left_to_do(others)):
            yield Text(left)

    def _items(self, items: Iterable[ItemResult]) -> Iterator[RenderableType]:
        for item in items:
            yield Text.from_ansi(heading(item))
            if text := explanation(item, min(self._width - 2, MAX_DRAWING_WIDTH)):
                yield Padding(Text.from_ansi(text), (0, 0, 0, 2))


class ReadingScreen(ModalScreen[None]):
    """A page to read and close."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q,s,question_mark", "dismiss", "Close")]

    def __init__(self, title: str, page: RenderableType) -> None:
        super().__init__()
        self._heading, self._page = title, page

    def compose(self) -> ComposeResult:
        with VerticalScroll() as box:
            box.border_title = Text(self._heading)
            yield Static(self._page)
        yield Footer(compact=True)
