"""What a card, and the end of a sitting, look like."""

from textual.content import Content

from flashcards.deck import Card
from flashcards.marking.verdict import Verdict
from flashcards.memory.schedule import Rating
from flashcards.screens.widgets import ACCENT, BAD, GOOD, MUTED, WARNING, clickable, lines, prose, text
from flashcards.study.session import Session
from flashcards.study.turn import Turn

IDEA_KEYS = "abcefg"  # d switches the theme
_VERDICTS = {
    Verdict.RIGHT: ("✓ Right", GOOD),
    Verdict.WRONG: ("✗ Wrong", BAD),
    Verdict.UNREADABLE: ("? Not marked: grade it yourself", WARNING),
    Verdict.SELF_GRADE: ("You wrote", ACCENT),
}
_RATINGS = {Rating.AGAIN: BAD, Rating.HARD: WARNING, Rating.GOOD: GOOD, Rating.EASY: ACCENT}


def question(turn: Turn, width: int) -> Content:
    card = turn.card
    label = " · ".join(filter(None, (card.topic, card.exercise and f"exercise {card.exercise}")))
    return lines(
        text(label, MUTED) if label else None,
        text(f"⚑ {turn.leech_warning}", WARNING) if turn.leech_warning else None,
        prose(card.question, "bold", width),
    )


def yours(turn: Turn) -> Content | None:
    if turn.mark is None or turn.typing:
        return None
    return lines(
        text(*_VERDICTS[turn.mark.verdict]),
        text(turn.typed),
        text(f"Read as  {turn.mark.reading}", MUTED) if turn.mark.reading else None,
        text(turn.mark.reason) if turn.mark.reason else None,
    )


def answer(turn: Turn, width: int) -> Content | None:
    if not turn.shown:
        return None
    hidden = len(turn.card.parts) - turn.shown
    more = text(f"… {hidden} more to recall", MUTED) if hidden else None
    return lines(text("Answer", ACCENT), *(prose(part, "", width) for part in turn.card.parts[: turn.shown]), more)


def has_checklist(turn: Turn) -> bool:
    return turn.is_revealed and turn.verdict in (Verdict.SELF_GRADE, Verdict.UNREADABLE) and bool(turn.card.ideas)


def notes(turn: Turn, ticked: set[int], width: int) -> Content | None:
    parts = []
    if has_checklist(turn):
        parts.append(text("Key ideas: tick those that you had", ACCENT))
        for at, idea in enumerate(turn.card.ideas):
            key = text(f"{IDEA_KEYS[at : at + 1]:2}", "bold $text-accent")
            box = text("[✓] ", GOOD) if at in ticked else text("[ ] ")
            parts.append(clickable(key + box + prose(idea), f"tick({at})"))
        if turn.card.why:
            parts.append(text(""))
    if turn.picked is not None:
        parts.append(text("✓ Right", GOOD) if turn.chose_right else text("✗ Wrong", BAD))
    if turn.card.why and (turn.is_revealed or turn.picked is not None):
        parts.append(prose(f"Why: {turn.card.why}", MUTED, width))
    return lines(*parts) if parts else None


def options(turn: Turn, cursor: int | None) -> Content | None:
    rows = []
    for at, option in enumerate(turn.options):
        sign, style = ("▸", ACCENT) if at == cursor else (" ", "")
        if turn.picked is not None:
            is_right = option == turn.card.option
            sign, style = ("✓", GOOD) if is_right else ("✗", BAD) if at == turn.picked else (" ", MUTED)
        label = text(f"{sign} ", style) + text(f"{at + 1}  ", "bold $text-accent")
        rows.append(clickable(label + prose(option.replace("\n", "\n     "), style), f"number({at + 1})"))
    return Content("\n\n").join(rows) if rows else None


def ratings(intervals: dict[Rating, str], suggested: Rating | None) -> Content:
    buttons = []
    for rating, wait in intervals.items():
        label = f"{'▸' if rating == suggested else ' '} {rating} {rating.label} {wait}".rstrip().center(16)
        style = _RATINGS[rating] + (" reverse" if rating == suggested else " on $surface")
        buttons.append(clickable(text(label, style), f"number({rating})"))
    return Content("  ").join(buttons)


def ending(session: Session) -> Content:
    headline, *details = session.summary()
    misses = session.misses()
    parts = [text(headline, ACCENT), *map(text, details)]
    if misses:
        parts += [text(""), text("What you missed", ACCENT)]
    return lines(*parts, *(_miss(card, picked) for card, picked in misses))


def _miss(card: Card, picked: str | None) -> Content:
    return lines(
        text(""),
        prose(card.question, "bold"),
        prose(f"✗ {picked or 'Not answered'}", "$text-error"),
        prose(f"✓ {card.option}", "$text-success"),
        prose(f"Why: {card.why}", MUTED) if card.why else None,
        text(f"Exercise {card.exercise}", MUTED) if card.exercise else None,
    )
