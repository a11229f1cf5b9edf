"""The small pieces that the screens share."""

import asyncio

from textual import events
from textual.content import Content
from textual.style import Style
from textual.widgets import Input, Static

from flashcards.maths.prose import typeset

WIDEST_PAGE = 104
_MARGINS = 8  # of the page, and of the answer on it
MUTED = "$foreground 68%"
GOOD = "bold $text-success"
BAD = "bold $text-error"
WARNING = "bold $text-warning"
ACCENT = "bold $text-primary"


def text(words: str, style: str = "") -> Content:
    return Content.styled(words, style) if style else Content(words)


def prose(source: str, style: str = "", screen_width: int | None = None) -> Content:
    """Text from a card, with its maths set. Given the screen's width, display formulas are stacked."""
    return text(typeset(source, screen_width and min(screen_width, WIDEST_PAGE) - _MARGINS), style)


def lines(*parts: Content | None) -> Content:
    return Content("\n").join(part for part in parts if part is not None)


def clickable(content: Content, action: str) -> Content:
    return content.stylize(Style.from_meta({"action": action}))


class Text(Static):
    """Shows Content, hides itself when empty, and runs the action of a `clickable` span."""

    def __init__(self, content: Content | None = None, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(content or "", id=id, classes=classes, markup=False)
        self._shown = content

    def show(self, content: Content | None) -> None:
        if not (content and self._shown and content.is_same(self._shown)):
            self._shown = content
            self.update(content or "")
        self.display = bool(content)

    async def on_click(self, event: events.Click) -> None:
        if action := event.style.meta.get("action"):
            await self.screen.run_action(action)


class Keys(Text):
    """The footer. Textual's own remounts a widget for each key whenever they change, which is felt on every card."""

    def __init__(self, *keys: tuple[str, str, str]) -> None:
        super().__init__(self._content_of(keys))

    def offer(self, *keys: tuple[str, str, str]) -> None:
        """Show each key with its label; a click runs its action."""
        self.show(self._content_of(keys))

    @staticmethod
    def _content_of(keys: tuple[tuple[str, str, str], ...]) -> Content:
        shown = (clickable(text(key, "bold $text-accent") + text(f" {label}"), action) for key, label, action in keys)
        return Content("  ").join(shown)


class AnswerBox(Input):
    async def caught_up(self) -> None:
        """Wait for the keys that are still on their way here, so that enter sees the whole answer."""
        done = asyncio.Event()
        if self.call_later(done.set):
            await done.wait()

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """No answer starts with a space or a question mark, so in an empty box they keep their usual jobs."""
        return super().check_consume_key(key, character) and bool(self.value or key not in ("space", "question_mark"))
