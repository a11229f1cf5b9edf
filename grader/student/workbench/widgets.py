"""The parts of the workbench's screen. All text arrives as rich objects, so none of it is read as markup."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Footer, OptionList, Static
from textual.widgets.option_list import Option

from grader.course.course import Unit
from grader.course.outline import Outline
from grader.judging.results import ExerciseResult
from grader.reports.terminal import MAX_DRAWING_WIDTH, explanation, heading, left_to_do
from grader.student.workspace.progress import Stage

MARKS: dict[Stage, tuple[str, str]] = {
    "to do": ("·", ""),
    "not checked": ("?", "yellow"),
    "started": ("~", "yellow"),
    "failing": ("×", "red"),
    "done": ("✓", "green"),
}
MAX_ID_WIDTH = 24
POINTS_WIDTH = 7


class ExerciseList(OptionList, can_focus=False):
    """The app takes every key itself, so that one typed straight after a move acts on the right exercise."""

    def __init__(self, units: Sequence[Unit], outlines: Sequence[Outline], shown: dict[str, tuple[Stage, float]]):
        self._outlines = {outline.id: outline for outline in outlines}
        self._shown = shown
        self._id_width = min(max(len(outline.id) for outline in outlines), MAX_ID_WIDTH)
        options = []
        for unit in units:
            if members := [Option(self._row(one.id), one.id) for one in outlines if one.unit == unit.id]:
                options += [Option(Text(unit.title, "bold"), disabled=True), *members]
        super().__init__(*options, compact=True)

    @property
    def narrowest(self) -> int:
        """The width that shows all but the titles, and the scroll bar."""
        return self._id_width + POINTS_WIDTH + 5

    def show(self, id: str, stage: Stage, score: float) -> None:
        if self._shown[id] != (stage, score):
            self._shown[id] = stage, score
            self.replace_option_prompt(id, self._row(id))

    def _row(self, id: str) -> Text:
        outline, (stage, score) = self._outlines[id], self._shown[id]
        earned = f"{score:g}/{outline.points:g}"
        return Text.assemble(MARKS[stage], f" {id:<{self._id_width}} {earned:>{POINTS_WIDTH}}  {outline.title}")


class Results(Static):
    """Made afresh for each width, since a drawing can't be wrapped."""

    _result: ExerciseResult | None = None
    _footing: Sequence[Text] = ()
    _width = 0

    def show(self, result: ExerciseResult | None, footing: Sequence[Text]) -> None:
        self._result, self._footing, self._width = result, footing, self.size.width
        self.update(Group(*self._blocks(), *footing))

    def on_resize(self) -> None:
        if self.size.width != self._width:
            self.show(self._result, self._footing)

    def _blocks(self) -> Iterator[RenderableType]:
        """What needs attention comes first: a small terminal shows little else."""
        if not self._result:
            return
        begun = [item for item in self._result.items if item.status != "todo"]
        for item in sorted(begun, key=lambda item: item.settled):
            yield Text.from_ansi(heading(item))
            if text := explanation(item, min(self._width - 2, MAX_DRAWING_WIDTH)):
                yield Padding(Text.from_ansi(text), (0, 0, 0, 2))
        if begun and (left := left_to_do(self._result)):
            yield Text(left)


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
