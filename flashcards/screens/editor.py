"""The form on which a card is written, with its maths set as it is typed."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import Screen
from textual.widgets import TextArea

from flashcards.deck import Card
from flashcards.errors import QuizError
from flashcards.maths.prose import typeset
from flashcards.screens.widgets import BAD, MUTED, WARNING, Keys, Text, prose, text


class EditorScreen(Screen[None]):
    """`save` is given the fields. If it raises a QuizError, the form stays open with the message."""

    AUTO_FOCUS = "#question-field"
    DEFAULT_CSS = """
    EditorScreen TextArea { height: auto; min-height: 3; max-height: 10; margin: 0; padding: 0 1; }
    EditorScreen TextArea, EditorScreen TextArea:focus { border: round $primary; background: $background; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "save", priority=True),
        Binding("tab", "app.focus_next", priority=True),  # or text typed just after it lands in the old field
        Binding("escape", "cancel"),
    ]

    def __init__(self, card: Card | None, save: Callable[[dict[str, str]], None]) -> None:
        super().__init__()
        self._save, self._heading = save, "Edit a card" if card else "Add a card"
        card = card or Card("")
        self._original = {"question": card.question, "answer": card.back, "topic": card.topic, "why": card.why}
        self._areas = {name: TextArea(value, id=f"{name}-field") for name, value in self._original.items()}
        self._note = Text(text(r"Maths goes between \( and \), or between \[ and \] to be stacked.", MUTED))
        self._is_leaving = False

    def compose(self) -> ComposeResult:
        yield Text(text(self._heading, "bold"), id="header")
        with VerticalScroll(id="page", can_focus=False):
            for name, area in self._areas.items():
                area.border_title = name.title()
                yield area
            yield self._note
        yield Keys(("tab", "Next field", "app.focus_next"), ("^s", "Save", "save"), ("esc", "Cancel", "cancel"))

    @property
    def _fields(self) -> dict[str, str]:
        return {name: area.text for name, area in self._areas.items()}

    def on_text_area_changed(self, event: TextArea.Changed) -> None:
        self._is_leaving = False
        if typeset(source := event.text_area.text) != source:
            self._note.show(prose(source, MUTED, self.app.size.width))

    def action_save(self) -> None:
        try:
            self._save(self._fields)
        except QuizError as error:
            self._note.show(text(str(error), BAD))
        else:
            self.dismiss()

    def action_cancel(self) -> None:
        if self._is_leaving or self._fields == self._original:
            self.dismiss()
        else:
            self._is_leaving = True
            self._note.show(text("Press esc again to throw your changes away, or ctrl+s to save them.", WARNING))
