"""The menu: a way to study, filters and the exam date. It returns the plan that was chosen."""

from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Input, OptionList

from flashcards.errors import QuizError
from flashcards.memory.clock import parse_exam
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
_KEYS = "123456twe"
_BACK = ("esc", "Back", "dismiss")


def _row(key: str, name: str, detail: str) -> Content:
    return text(f"{key}  ", "bold") + text(f"{name:18}", "bold") + text(detail)


class MenuScreen(Screen[Plan | None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, f"pick({at})") for at, key in enumerate(_KEYS)),
        Binding("escape,m", "dismiss"),
        Binding("s", "app.stats"),
        Binding("question_mark", "app.help"),
        Binding("q", "app.quit"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.plan = session, replace(session.plan, cards=(), size=None, minutes=None)

    def compose(self) -> ComposeResult:
        yield Text(text(f"{self.session.deck.title} · Menu", "bold"), id="header")
        yield Text(id="overview", classes="paragraph")
        yield OptionList()
        others = (("s", "Stats", "app.stats"), ("?", "Help", "app.help"), ("q", "Quit", "app.quit"))
        yield Keys(("↑↓ enter", "Pick", ""), _BACK, *others)

    def on_mount(self) -> None:
        self._fill()

    def _fill(self, highlighted: int = 0) -> None:
        stats = self.session.stats()
        self.query_one("#overview", Text).show(text(stats.overview))
        settings = (
            ("Topic", ", ".join(self.plan.topics) or "all"),
            ("Weak cards only", "yes" if self.plan.weak else "no"),
            ("Exam date", stats.countdown),
        )
        entries = [*(way[:2] for way in _WAYS), *settings]
        rows = [_row(key, *entry) for key, entry in zip(_KEYS, entries, strict=True)]
        menu = self.query_one(OptionList).clear_options().add_options([*rows[: len(_WAYS)], None, *rows[len(_WAYS) :]])
        menu.highlighted = highlighted

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_pick(event.option_index)

    def action_pick(self, at: int) -> None:
        def set_topics(topics: tuple[str, ...] | None) -> None:
            self.plan = self.plan if topics is None else replace(self.plan, topics=topics)
            self._fill(at)

        if at < len(_WAYS):
            self.dismiss(replace(self.plan, mode=_WAYS[at][2], cram=_WAYS[at][3]))
        elif _KEYS[at] == "t":
            self.app.push_screen(TopicScreen(self.session.deck.topics), set_topics)
        elif _KEYS[at] == "w":
            self.plan = replace(self.plan, weak=not self.plan.weak)
            self._fill(at)
        else:
            self.app.push_screen(ExamScreen(self.session), lambda _: self._fill(at))


class TopicScreen(Screen[tuple[str, ...] | None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss")]

    def __init__(self, topics: list[str]) -> None:
        super().__init__()
        self.choices: list[tuple[str, ...]] = [(), *((topic,) for topic in topics)]

    def compose(self) -> ComposeResult:
        yield Text(text("Topic", "bold"), id="header")
        yield OptionList(*(text("".join(choice) or "All topics") for choice in self.choices))
        yield Keys(("↑↓ enter", "Pick", ""), _BACK)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(self.choices[event.option_index])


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
