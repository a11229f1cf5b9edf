"""The screen on which cards are answered. Its widgets are mounted once and refilled for each card."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Input

from flashcards.marking.verdict import Verdict
from flashcards.maths.prose import typeset
from flashcards.memory.schedule import Rating
from flashcards.screens import faces
from flashcards.screens.widgets import MUTED, WARNING, WIDEST_PAGE, AnswerBox, Keys, Text, text
from flashcards.study.session import Session
from flashcards.study.turn import Turn


class StudyScreen(Screen[None]):
    AUTO_FOCUS = ""
    # With priority, a key is handled before the next one is routed, so fast typing never lands on the wrong card.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(keys, action, priority=True)
        for keys, action in (
            ("enter", "proceed"),
            ("space", "space"),
            *((str(number), f"number({number})") for number in range(1, 5)),
            *((key, f"tick({at})") for at, key in enumerate(faces.IDEA_KEYS)),
            ("up,k", "move(-1)"),
            ("down,j", "move(1)"),
            ("pageup", "move(-10)"),
            ("pagedown", "move(10)"),
            ("t", "type"),
            ("u,ctrl+z", "undo"),
            ("n", "more"),
            ("s", "app.stats"),
            ("d", "app.switch_theme"),
            ("m,escape", "app.menu"),
            ("question_mark,f1", "app.help"),
            ("q", "app.quit"),
        )
    ]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._turn: Turn | None = None
        self._ticked: set[int] | None = None
        self._cursor: int | None = None
        names = ("title", "status", "question", "reading", "yours", "answer", "options", "notes", "ratings")
        self._texts = {name: Text(id=name) for name in names}
        self._box = AnswerBox(select_on_focus=False, max_length=2000)
        self._sides = Horizontal(self._texts["yours"], self._texts["answer"], id="sides")
        self._page = VerticalScroll(id="page", can_focus=False)
        self._keys = Keys()

    def compose(self) -> ComposeResult:
        texts = self._texts
        yield Horizontal(texts["title"], texts["status"], id="header")
        with self._page:
            yield from (texts["question"], self._box, texts["reading"], self._sides, texts["options"], texts["notes"])
        yield from (texts["ratings"], self._keys)

    def on_mount(self) -> None:
        self.redraw()
        self.set_interval(0.5, self._tick_clock)

    def on_resize(self) -> None:
        self.redraw()

    def begin(self, session: Session) -> None:
        self.session = session
        self.redraw()

    def _tick_clock(self) -> None:
        if self.session.deadline is None or self.session.turn is None:
            return
        if self.session.seconds_left == 0:
            self.session.advance()
            self.redraw()
        else:
            self._texts["status"].show(text(self.session.status))

    def redraw(self) -> None:
        session, turn = self.session, self.session.turn
        if turn is not self._turn or turn is None:
            self._turn, self._ticked, self._cursor = turn, None, None
            self._box.value = ""
            self._page.scroll_to(y=0, animate=False, immediate=True)
        shown = self._face(turn) if turn else {"question": faces.ending(session)}
        shown["title"] = text(session.deck_title, "bold") + text(f" · {session.title}")
        for name, widget in self._texts.items():
            widget.show(shown.get(name))
        # Prose is compared side by side. A formula needs the full width, so as not to be broken across lines.
        has_maths = (
            turn
            and turn.shown
            and (turn.card.formula or typeset(turn.card.back) != typeset(turn.card.back, WIDEST_PAGE))
        )
        self._sides.styles.layout = "vertical" if has_maths else "horizontal"
        self._box.display = is_typing = bool(turn and turn.typing)
        if turn and is_typing:
            self._box.placeholder = "Type the formula" if turn.card.formula else "Type your answer"
        self.set_focus(self._box if is_typing else None, scroll_visible=False)
        self._keys.offer(*self._offered(turn))

    def _face(self, turn: Turn) -> dict[str, Content | None]:
        width = self.app.size.width
        return {
            "status": text(self.session.status),
            "question": faces.question(turn, width),
            "reading": self._reading(turn) if turn.typing else None,
            "yours": faces.yours(turn),
            "answer": faces.answer(turn, width),
            "options": faces.options(turn, self._cursor),
            "notes": faces.notes(turn, self._ticked or set(), width),
            "ratings": faces.ratings(self.session.intervals(), self._suggested(turn)) if turn.is_revealed else None,
        }

    def _reading(self, turn: Turn) -> Content:
        typed = self._box.value.strip()
        if turn.card.formula is None:
            return text("You will compare it with the card's answer, and grade it yourself.", MUTED)
        if not typed:
            return text("Plain text, Unicode, LaTeX and numpy all work.", MUTED)
        if turn.mark and turn.verdict == Verdict.UNREADABLE and typed == turn.typed:
            advice = "\nThat is no lapse. Mend it, or press enter again to grade it yourself."
            return text(f"? Unreadable. {turn.mark.reason}", WARNING) + text(advice, MUTED)
        from flashcards.marking.marker import preview

        return text(preview(turn.card.formula, typed), MUTED)

    def _suggested(self, turn: Turn) -> Rating | None:
        if self._ticked is None:
            return turn.suggested
        if len(self._ticked) == len(turn.card.ideas):
            return Rating.GOOD
        return Rating.HARD if 2 * len(self._ticked) >= len(turn.card.ideas) else Rating.AGAIN

    def _offered(self, turn: Turn | None) -> list[tuple[str, str, str]]:
        is_typing = bool(turn and turn.typing)
        if turn is None:
            keys = [("n", "More new", "more")] if self.session.held_back else []
            if self.session.plan.cards:
                keys.append(("enter", "Leave", "proceed"))
            if self.session.misses():
                keys.append(("↑↓", "Scroll", "move(10)"))
        elif is_typing:
            keys = [("enter", "Check, or reveal if empty", "proceed")]
        elif turn.options and turn.picked is None:
            keys = [(f"1-{len(turn.options)}", "Choose", ""), ("↑↓ enter", "Pick", "move(1)")]
        elif turn.options:
            keys = [("space", "Next", "proceed")]
        elif turn.is_revealed:
            keys = [("1-4", "Rate", "")]
            if rating := self._suggested(turn):
                keys.append(("space", rating.label, "proceed"))
        elif turn.shown:
            keys = [("space", "Next step", "proceed")]
        else:
            keys = [("space", "Reveal", "proceed"), ("t", "Type", "type")]
        if self.session.can_undo:
            keys.append(("^z" if is_typing else "u", "Undo", "undo"))
        if not is_typing:
            keys.append(("s", "Stats", "app.stats"))
        leave = ("^q" if is_typing else "q", "Quit", "app.quit")
        return [*keys, ("esc", "Menu", "app.menu"), ("?", "Help", "app.help"), leave]

    def on_input_changed(self, event: Input.Changed) -> None:
        if (turn := self.session.turn) and turn.typing:
            self._texts["reading"].show(self._reading(turn))

    async def action_space(self) -> None:
        await self._box.caught_up()
        if self._box.display and self._box.value:  # it only looked empty, because the typing was fast
            self._box.insert_text_at_cursor(" ")
        else:
            await self.action_proceed()

    async def action_proceed(self) -> None:
        turn = self.session.turn
        if turn is None:
            if self.session.plan.cards:
                self.app.exit()
            return
        if turn.typing:
            await self._box.caught_up()
            turn.submit(self._box.value)
        elif turn.picked is not None:
            self.session.advance()
        elif turn.options:
            if self._cursor is not None:
                self.session.choose(self._cursor)
        elif turn.is_revealed:
            if rating := self._suggested(turn):
                self.session.rate(rating)
        else:
            turn.reveal_next()
        self.redraw()
        if turn is self.session.turn and turn.shown:
            self.call_after_refresh(self._texts["answer"].scroll_visible, animate=False)

    def action_number(self, number: int) -> None:
        turn = self.session.turn
        if turn and turn.picked is None and number <= len(turn.options):
            self.session.choose(number - 1)
        elif turn and turn.is_revealed:
            self.session.rate(Rating(number))
        self.redraw()

    def action_move(self, by: int) -> None:
        turn = self.session.turn
        if turn and turn.options and turn.picked is None and abs(by) == 1:
            self._cursor = (min(by, 0) if self._cursor is None else self._cursor + by) % len(turn.options)
            self.redraw()
        else:
            self._page.scroll_relative(y=by, animate=False)

    def action_tick(self, idea: int) -> None:
        if (turn := self.session.turn) and faces.has_checklist(turn) and idea < len(turn.card.ideas):
            self._ticked = (self._ticked or set()) ^ {idea}
            self.redraw()

    def action_type(self) -> None:
        if (turn := self.session.turn) and not (turn.shown or turn.options):
            turn.typing = True
            self.redraw()

    def action_undo(self) -> None:
        if self.session.can_undo:
            self.session.undo()
            self.redraw()

    def action_more(self) -> None:
        if self.session.turn is None:
            self.session.reschedule(more_new=True)
            self.redraw()
