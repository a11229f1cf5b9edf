"""The menu: a way to study, the deck, filters and the exam date."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Input, OptionList

from flashcards.deck import Deck
from flashcards.errors import QuizError
from flashcards.library.library import Library
from flashcards.memory.clock import parse_exam
from flashcards.memory.stats import counted
from flashcards.screens.widgets import BAD, MUTED, Keys, Text, text
from flashcards.study.plan import Mode, Plan
from flashcards.study.session import Session

_WAYS = (
    ("Review", "what is due: type formulas, recall the rest", Mode.MIXED, False),
    ("Recall", "what is due, with no typing", Mode.RECALL, False),
    ("Type", "what is due, typing every answer", Mode.TYPE, False),
    ("Multiple choice", "practice; the schedule stays as it is", Mode.CHOICE, False),
    ("Mock test", "timed, with a score and your misses", Mode.TEST, False),
    ("Cram", "every card; the schedule stays as it is", Mode.MIXED, True),
)
_BACK = ("esc", "Back", "dismiss")


class _MenuEntry(NamedTuple):
    key: str
    name: str
    detail: str
    action: Callable[[], object]

    @property
    def row(self) -> Content:
        return text(f"{self.key}  {self.name:18}", "bold") + text(self.detail)


class MenuScreen(Screen[tuple[Session, bool]]):
    """Returns the sitting to go on with, and whether to browse its deck first."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, f"pick('{key}')") for key in "1234567dbtwe"),
        Binding("escape,m", "back"),
        Binding("s", "stats"),
        Binding("question_mark", "app.help"),
        Binding("q", "app.quit"),
    ]

    def __init__(self, session: Session, library: Library) -> None:
        super().__init__()
        self.session, self.library = session, library
        self.plan = replace(session.plan, cards=(), size=None, minutes=None)
        self._entries: list[_MenuEntry] = []

    def compose(self) -> ComposeResult:
        yield Text(id="header")
        yield Text(id="overview", classes="paragraph")
        yield OptionList()
        others = (("s", "Stats", "stats"), ("?", "Help", "app.help"), ("q", "Quit", "app.quit"))
        yield Keys(("↑↓ enter", "Pick", ""), ("esc", "Back", "back"), *others)

    def on_mount(self) -> None:
        self._fill()

    def _fill(self) -> None:
        deck, stats = self.session.deck, self.session.stats()
        self.query_one("#header", Text).show(text(f"{deck.title} · Menu", "bold"))
        self.query_one("#overview", Text).show(text(stats.overview))
        ways = [
            _MenuEntry(str(number), name, detail, partial(self._begin, mode, cram))
            for number, (name, detail, mode, cram) in enumerate(_WAYS, 1)
        ]
        if len(self.library.course) > 1:
            ways.append(_MenuEntry("7", "Full mock test", "on all of the course's decks", self._begin_full_test))
        settings = [
            _MenuEntry("d", "Deck", deck.title, self._choose_deck),
            _MenuEntry(
                "b", "Browse", "search, history, suspend, reset, add, edit", lambda: self.dismiss((self.session, True))
            ),
            _MenuEntry("t", "Topic", ", ".join(self.plan.topics) or "all", self._choose_topic),
            _MenuEntry("w", "Weak cards only", "yes" if self.plan.weak else "no", self._toggle_weak),
            _MenuEntry("e", "Exam date", stats.countdown, self._choose_exam),
        ]
        self._entries, menu = [*ways, *settings], self.query_one(OptionList)
        highlighted = menu.highlighted or 0
        menu.clear_options().add_options([*(way.row for way in ways), None, *(setting.row for setting in settings)])
        menu.highlighted = highlighted

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_pick(self._entries[event.option_index].key)

    def action_pick(self, key: str) -> None:
        for at, entry in enumerate(self._entries):
            if entry.key == key:
                self.query_one(OptionList).highlighted = at
                self._attempt(entry.action)

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except QuizError as error:
            self.notify(str(error), severity="error", markup=False)

    def action_back(self) -> None:
        self.dismiss((self.session, False))

    def action_stats(self) -> None:
        from flashcards.screens.pages import StatsScreen

        self.app.push_screen(StatsScreen(self.session.stats()))

    def _sitting(self, plan: Plan, deck: Deck, *more_decks: Deck) -> Session:
        return Session(deck, self.session.store, plan, self.session.clock, more_decks)

    def _begin(self, mode: Mode, cram: bool) -> None:
        deck = self.session.deck
        self.dismiss((self._sitting(replace(self.plan, mode=mode, cram=cram), deck), False))

    def _begin_full_test(self) -> None:
        plan = replace(self.plan, mode=Mode.TEST, cram=False, topics=())
        self.dismiss((self._sitting(plan, *self.library.course_decks()), False))

    def _choose_deck(self) -> None:
        names = self.library.names
        decks = [self.library.open(name) for name in names]

        def switch(at: int | None) -> None:
            if at is not None:
                self.plan = replace(self.plan, mode=Mode.MIXED if self.plan.has_options else self.plan.mode, topics=())
                self.session = self._sitting(self.plan, decks[at])
                self._fill()

        rows = [
            f"{name:16}  {deck.title}, {counted(len(deck.cards), 'card')}"
            for name, deck in zip(names, decks, strict=True)
        ]
        self.app.push_screen(PickScreen("Deck", rows), switch)

    def _choose_topic(self) -> None:
        topics = self.session.deck.topics

        def keep(at: int | None) -> None:
            if at is not None:
                self.plan = replace(self.plan, topics=(topics[at - 1],) if at else ())
                self._fill()

        self.app.push_screen(PickScreen("Topic", ["All topics", *topics]), keep)

    def _toggle_weak(self) -> None:
        self.plan = replace(self.plan, weak=not self.plan.weak)
        self._fill()

    def _choose_exam(self) -> None:
        self.app.push_screen(ExamScreen(self.session), lambda _: self._fill())


class PickScreen(Screen[int | None]):
    """Returns the place of the row that was picked."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss")]

    def __init__(self, heading: str, rows: Sequence[str]) -> None:
        super().__init__()
        self.heading, self.rows = heading, rows

    def compose(self) -> ComposeResult:
        yield Text(text(self.heading, "bold"), id="header")
        yield OptionList(*map(text, self.rows))
        yield Keys(("↑↓ enter", "Pick", ""), _BACK)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(event.option_index)


class ExamScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss")]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session

    def compose(self) -> ComposeResult:
        yield Text(text("Exam date", "bold"), id="header")
        yield Text(text("When is the exam? Every card will come up again before it.", "bold"), classes="paragraph")
        yield Input(placeholder="YYYY-MM-DD", classes="paragraph")
        yield Text(text("Leave it empty for no exam.", MUTED), id="problem", classes="paragraph")
        yield Keys(("enter", "Save", "save"), _BACK)

    def on_input_submitted(self) -> None:
        self.action_save()

    def action_save(self) -> None:
        try:
            day = parse_exam(self.query_one(Input).value, self.session.clock())
            self.session.store.set_exam(self.session.deck.id, day)
        except QuizError as error:
            self.query_one("#problem", Text).show(text(str(error), BAD))
            return
        self.session.reschedule()
        self.dismiss()
