"""The app, which owns the sitting and moves between screens."""

import gc
from collections.abc import Sequence
from importlib import import_module
from typing import Any, ClassVar

from textual.app import App
from textual.binding import Binding, BindingType

from flashcards.deck import Deck
from flashcards.errors import QuizError
from flashcards.library.library import Library
from flashcards.maths.prose import set_formula
from flashcards.memory.schedule import scheduler
from flashcards.screens.study import StudyScreen
from flashcards.study.session import Session


class QuizApp(App[None]):
    TITLE = "Bayeslings quiz"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c,ctrl+q", "quit", priority=True)]
    CSS = """
    #header { dock: top; height: 1; padding: 0 2; background: $panel; }
    #title { width: 1fr; text-wrap: nowrap; text-overflow: ellipsis; }
    #status { width: auto; padding-left: 2; }
    Keys { dock: bottom; height: 1; padding: 0 2; background: $panel; text-wrap: nowrap; }
    Screen { align-horizontal: center; }
    #page { max-width: 104; padding: 1 1 0 2; scrollbar-size-vertical: 1; scrollbar-gutter: stable; }
    #sides, #charts { height: auto; }
    #yours, #answer { width: 1fr; margin-top: 1; padding: 0 1; border-left: outer $primary; }
    #options, #notes, AnswerBox { margin-top: 1; }
    #reading { padding: 0 1; }
    #ratings { max-width: 104; margin-bottom: 1; text-align: center; }
    #charts Text { width: 1fr; text-wrap: nowrap; }
    .section { margin-top: 1; }
    .section:first-child { margin-top: 0; }
    .paragraph, OptionList { max-width: 100; margin: 1 2 0 2; }
    Input, OptionList, Input:focus, OptionList:focus { border: round $primary; background: $background; }
    Input { padding: 0 1; }
    """

    def __init__(
        self, session: Session, library: Library, notes: Sequence[str] = (), browse: str | None = None
    ) -> None:
        """`browse` is a search with which to open the card browser at once. Leaving the browser then quits."""
        super().__init__()
        self.study, self.library, self.notes, self.browse = StudyScreen(session), library, notes, browse
        library.warn = self._warn
        if session.store.setting("theme") == "light":
            self.theme = "textual-light"

    def get_default_screen(self) -> StudyScreen:
        return self.study

    def on_ready(self) -> None:
        for note in self.notes:
            self._warn(note)
        if self.browse is not None:
            self.open_browser(self.study.session.deck, self.browse)
        self.run_worker(self._warm_up, thread=True)

    def _warn(self, note: str) -> None:
        self.notify(note, severity="warning", timeout=10, markup=False)

    def _warm_up(self) -> None:
        """Load the scheduler and the parsers while the student reads the first question."""
        scheduler()
        import_module("flashcards.marking.marker")
        set_formula(r"\infty")
        gc.freeze()  # or the collector walks every module and card now and then, which a key press would feel

    async def run_action(self, *action: Any, **options: Any) -> bool:
        """If an answer can't be saved, say why and keep its card, so that it can be given again."""
        try:
            return await super().run_action(*action, **options)
        except QuizError as error:
            self.notify(str(error), title="Not saved", severity="error", timeout=20, markup=False)
            return True

    def action_help(self) -> None:
        from flashcards.screens.pages import HelpScreen

        self.push_screen(HelpScreen())

    def action_stats(self) -> None:
        from flashcards.screens.pages import StatsScreen

        self.push_screen(StatsScreen(self.study.session.stats()))

    def action_menu(self) -> None:
        from flashcards.screens.menu import MenuScreen

        self.push_screen(MenuScreen(self.study.session, self.library), self._follow)

    def _follow(self, chosen: tuple[Session, bool] | None) -> None:
        session, is_browsing = chosen or (self.study.session, False)
        self.study.begin(session)
        if is_browsing:
            self.open_browser(session.deck)

    def open_browser(self, deck: Deck, query: str = "") -> None:
        from flashcards.screens.browser import BrowserScreen

        self.push_screen(BrowserScreen(deck, self.library, self.study.session.clock, query), self._leave_browser)

    def _leave_browser(self, deck: Deck | None) -> None:
        session = self.study.session
        if self.browse is not None:
            self.exit()
        elif deck:
            session.take_changes(deck)
            self.study.begin(session)

    def action_switch_theme(self) -> None:
        shade = "light" if self.current_theme.dark else "dark"
        self.theme = f"textual-{shade}"
        self.study.session.store.change("theme", shade)
