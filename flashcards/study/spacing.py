"""Keeps new cards that give each other away from being introduced back to back."""

from collections.abc import Iterable, Sequence

from flashcards.deck import Card

GAP = 2  # other cards between two that are related, where there are enough
_MOST_WAITING = 20


def give_each_other_away(a: Card, b: Card) -> bool:
    """Whether a deck says so, or the two are sides or clozes of one note, or they have the same long answer."""
    if a.id in b.gives_away or b.id in a.gives_away:
        return True
    note, number_sign, _ = a.id.rpartition("#")
    if number_sign and b.id.startswith(f"{note}#"):
        return True
    if a.formula and b.formula and a.formula.answer == b.formula.answer:
        return True
    first, second = a.back, b.back
    if (first, second) == (b.question, a.question):
        return True
    return (len(first) > 12 and (first in second or first in b.question)) or (
        len(second) > 12 and (second in first or second in a.question)
    )


def spaced(cards: Iterable[Card], limit: int, just_seen: Sequence[Card]) -> list[Card]:
    """Return up to `limit` cards, in the deck's order except where a card must wait for others to come between."""
    order, waiting = list(just_seen), list[Card]()
    total = len(order) + limit
    for card in cards:
        if len(order) >= total:
            break
        waiting.append(card)
        while len(order) < total and (ready := _first_ready(waiting, order)):
            order.append(ready)
            waiting.remove(ready)
    for card in waiting[: total - len(order)]:  # nothing is left to come between, so find a place among the others
        places = range(len(order), len(just_seen) - 1, -1)
        order.insert(next((at for at in places if _fits(card, order[max(0, at - 1) : at + 1])), len(order)), card)
    return order[len(just_seen) :]


def _first_ready(waiting: list[Card], order: list[Card]) -> Card | None:
    overdue = waiting[0] if len(waiting) > _MOST_WAITING else None
    return next((card for card in waiting if _fits(card, order[-GAP:])), overdue)


def _fits(card: Card, neighbours: list[Card]) -> bool:
    return not any(give_each_other_away(card, other) for other in neighbours)
