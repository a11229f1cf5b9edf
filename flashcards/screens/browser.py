"""The card browser: search a deck, see a card's history, and suspend, reset, add or edit cards."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Input

from flashcards.deck import Card, Deck
from flashcards.library.library import Library
from flashcards.maths.prose import typeset
from flashcards.memory.clock import Clock, study_day
from flashcards.screens.editor import EditorScreen
from flashcards.screens.widgets import ACCENT, MUTED, WARNING, Keys, Text, clickable, lines, prose, text
from flashcards.study.catalogue import Catalogue

_SEARCH_HINT = "/ to search: words, is:new, is:due, is:learning, is:suspended, is:leech"


class BrowserScreen(Screen[Deck]):
    """Returns the deck as it now is. Only the rows in view are drawn, so a large deck is as quick as a small one."""

    AUTO_FOCUS = ""
    DEFAULT_CSS = """
    BrowserScreen Input { margin: 0 1; }
    BrowserScreen #rows { padding: 0 2; text-wrap: nowrap; text-overflow: ellipsis; }
    BrowserScreen #detail { height: 1fr; padding: 0 1 0 2; border-top: solid $primary; scrollbar-size-vertical: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(keys, action)
        for keys, action in (
            ("up,k", "move(-1)"),
            ("down,j", "move(1)"),
            ("pageup", "page(-1)"),
            ("pagedown", "page(1)"),
            ("space", "read_on"),
            ("slash", "search"),
            ("s", "suspend"),
            ("r", "reset"),
            ("a", "add"),
            ("e", "edit"),
            ("escape,q", "back"),
        )
    ]

    def __init__(self, deck: Deck, library: Library, clock: Clock, query: str = "") -> None:
        super().__init__()
        self.library, self.clock = library, clock
        self.catalogue = Catalogue(deck, library.store, study_day(clock()))
        self.found: Sequence[Card] = self.catalogue.search(query)
        self.cursor = 0
        self._is_resetting = False
        self._search = Input(query, placeholder=_SEARCH_HINT)
        self._heading, self._rows, self._card, self._keys = Text(id="header"), Text(id="rows"), Text(), Keys()
        self._detail = VerticalScroll(self._card, id="detail", can_focus=False)

    def compose(self) -> ComposeResult:
        yield from (self._heading, self._search, self._rows, self._detail, self._keys)

    @property
    def card(self) -> Card | None:
        return self.found[self.cursor] if self.found else None

    @property
    def _page_size(self) -> int:
        return max(3, (self.app.size.height - 6) // 3)

    def on_mount(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self, *, is_resetting: bool = False) -> None:
        deck, card, self._is_resetting = self.catalogue.deck, self.card, is_resetting
        count = f" · Browse · {len(self.found):,} of {len(deck.cards):,}"
        self._heading.show(text(deck.title, "bold") + text(count))
        first = self.cursor - self.cursor % self._page_size
        self._rows.styles.height = self._page_size
        rows = map(self._row, range(first, min(first + self._page_size, len(self.found))))
        self._rows.show(lines(*rows) or text("No card matches.", MUTED))
        self._card.show(self._described(card) if card else None)
        self._detail.scroll_home(animate=False)
        self._keys.offer(*self._offered(card))

    def _row(self, at: int) -> Content:
        card = self.found[at]
        question = " ".join(typeset(card.question).split())
        row = f"{self.catalogue.numbers[card.id]:>4}  {self.catalogue.state(card):10}  {question}"
        return clickable(text(f"▸{row}", ACCENT) if at == self.cursor else text(f" {row}"), f"select({at})")

    def _described(self, card: Card) -> Content:
        summary, *answers = self.catalogue.history(card)
        return lines(
            text("Press r again to make this card new. Its past answers stay on record.", WARNING)
            if self._is_resetting
            else None,
            prose(card.question, "bold", self.app.size.width),
            prose(card.back, "", self.app.size.width),
            text(summary, ACCENT),
            *(text(answer, MUTED) for answer in answers),
        )

    def _offered(self, card: Card | None) -> list[tuple[str, str, str]]:
        if self._search.has_focus:
            return [("↑↓", "Move", ""), ("enter", "Done", "back")]
        keys = [("/", "Search", "search"), ("a", "Add", "add")]
        if card and self.library.is_editable(self.catalogue.deck):
            keys.append(("e", "Edit", "edit"))
        if card:
            keys.append(("s", "Unsuspend" if self.catalogue.is_suspended(card) else "Suspend", "suspend"))
            keys += [("r", "Reset", "reset"), ("space", "Scroll", "read_on")]
        return [*keys, ("esc", "Back", "back")]

    def on_input_changed(self, event: Input.Changed) -> None:
        self.found, self.cursor = self.catalogue.search(event.value), 0
        self.redraw()

    def on_input_submitted(self) -> None:
        self.set_focus(None)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        self.redraw()

    def on_descendant_blur(self, event: events.DescendantBlur) -> None:
        self.redraw()

    def action_search(self) -> None:
        self.set_focus(self._search)

    def action_back(self) -> None:
        if self._search.has_focus:
            self.set_focus(None)
        else:
            self.dismiss(self.catalogue.deck)

    def action_select(self, at: int) -> None:
        self.cursor = max(0, min(at, len(self.found) - 1))
        self.redraw()

    def action_move(self, by: int) -> None:
        self.action_select(self.cursor + by)

    def action_page(self, by: int) -> None:
        self.action_move(by * self._page_size)

    def action_read_on(self) -> None:
        is_at_the_end = self._detail.scroll_y >= self._detail.max_scroll_y
        self._detail.scroll_to(
            y=0 if is_at_the_end else self._detail.scroll_y + self._detail.size.height, animate=False
        )

    def action_suspend(self) -> None:
        if card := self.card:
            self.library.store.suspend(self.catalogue.deck.id, card.id, not self.catalogue.is_suspended(card))
            self.catalogue.refresh()
            self.redraw()

    def action_reset(self) -> None:
        if self.card and self._is_resetting:
            self.library.store.reset(
                self.catalogue.deck.id, self.card.id, self.clock().timestamp(), self.catalogue.today
            )
            self.catalogue.refresh()
        self.redraw(is_resetting=not self._is_resetting)

    def action_add(self) -> None:
        def save(fields: dict[str, str]) -> None:
            deck, card = self.library.add_card(self.catalogue.deck, **fields)
            if deck.id == self.catalogue.deck.id:
                self._show(deck, card.id, query="")
            else:
                self.notify(f"Added to your own deck, {deck.id}. The menu switches to it.", markup=False)

        self.app.push_screen(EditorScreen(None, save))

    def action_edit(self) -> None:
        card, deck = self.card, self.catalogue.deck
        if card and not self.library.is_editable(deck):
            self.notify("A course's cards can't be edited. Press a to add one of your own.", severity="warning")
        elif card:

            def save(fields: dict[str, str]) -> None:
                self._show(self.library.edit_card(deck, card, **fields), card.id, self._search.value)

            self.app.push_screen(EditorScreen(card, save))

    def _show(self, deck: Deck, card_id: str, query: str) -> None:
        self.catalogue = Catalogue(deck, self.library.store, self.catalogue.today)
        with self._search.prevent(Input.Changed):
            self._search.value = query
        self.found = self.catalogue.search(query)
        self.action_select(next((at for at, card in enumerate(self.found) if card.id == card_id), self.cursor))
