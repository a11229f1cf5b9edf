"""Recognises each card of a file that was edited, or is now read differently, so that it keeps its history."""

import hashlib
import html
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from itertools import count

from msgspec.structs import replace

from flashcards.deck import Card

_STOCK_ANSWERS = ("true", "false", "yes", "no", "t", "f", "a", "b", "c", "d")
_OPENING = 24  # letters by which a card that was cut short, or ran on, is looked up


def is_same_deck(old: Sequence[Card], new: Sequence[Card]) -> bool:
    """Two files called cards.csv are one deck, moved or edited, only if they share most of their cards."""
    questions = {_letters(card.question) for card in old}
    anki_ids = {card.id for card in old if "#" in card.id}  # unlike 1, 2, 3, these are never shared by chance
    shared = sum(card.id in anki_ids or _letters(card.question) in questions for card in new)
    return 2 * shared >= max(len(new), len(old))


def is_misreading_of(old: Sequence[Card], new: Sequence[Card]) -> bool:
    """Whether the old cards are the new ones cut in other places: most old questions are somewhere in their text."""
    text = "".join(map(_whole, new))
    questions = [_letters(card.question) for card in old[:200]]
    return 2 * sum(len(question) > 8 and question in text for question in questions) > len(questions)


def with_ids(cards: Sequence[Card], before: Sequence[Card]) -> tuple[Card, ...]:
    """Give each card without an ID that of the card which it used to be, or else a new one."""
    repeats = Counter(card.id for card in cards)
    ids = {at: card.id for at, card in enumerate(cards) if card.id and repeats[card.id] == 1}
    taken = set(ids.values())
    answers = Counter(_letters(card.back) for card in before)

    def is_told_by_its_answer(old: Card, new: Card) -> bool:
        """Many cards share an answer such as "True", so such a one counts only beside a like question."""
        answer = _letters(old.back)
        is_telling = len(old.back) > 8 or (answers[answer] == 1 and answer not in _STOCK_ANSWERS)
        return is_telling or _are_alike(old.question, new.question, 0.5)

    # From the surest sign to the least sure: what to look a card up by, and what must then hold.
    signs: list[tuple[Callable[[Card], object], Callable[[Card, Card], bool]]] = [
        (lambda card: (card.question, card.back), _always),
        (lambda card: (_letters(card.question), _letters(card.back)), _always),
        (lambda card: card.question, _always),
        (lambda card: _letters(card.question), _always),
        (lambda card: _letters(card.back), is_told_by_its_answer),
        (lambda card: _whole(card)[:_OPENING], _is_cut_differently),
    ]
    for key, holds in signs:
        if len(ids) == len(cards):
            break
        unclaimed = defaultdict(list)
        for card in before:
            if card.id not in taken:
                unclaimed[key(card)].append(card)
        for at, card in enumerate(cards):
            candidates = unclaimed.get(key(card), []) if at not in ids else []
            if old := next((old for old in candidates[:20] if holds(old, card)), None):
                candidates.remove(old)
                ids[at] = old.id
                taken.add(old.id)
    places = {card.id: at for at, card in enumerate(before)}
    for at, card in enumerate(cards):
        if at not in ids:
            place = places.get(ids[at - 1], len(before)) + 1 if at else 0
            old = before[place] if place < len(before) and before[place].id not in taken else None
            is_reworded = old and _are_alike(old.question, card.question) and _are_alike(old.back, card.back)
            ids[at] = old.id if old and is_reworded else new_id(card, taken)
            taken.add(ids[at])
    return tuple(replace(card, id=ids[at]) for at, card in enumerate(cards))


def new_id(card: Card, taken: set[str]) -> str:
    names = (
        hashlib.sha256(f"{attempt}\n{card.question}\n{card.back}".encode()).hexdigest()[:12] for attempt in count()
    )
    return next(name for name in names if name not in taken)


def _letters(text: str) -> str:
    """The text as it is whether or not its HTML, Markdown and cloze marks have been read."""
    bare = html.unescape(re.sub(r"</?[A-Za-z][^<>]*>|\{\{c[\d,]+::|\]\([^()]*\)", "", text))
    return re.sub(r"[\s*_`|,;:.?!\"'{}\[\]•]", "", bare).casefold() or text


def _whole(card: Card) -> str:
    return _letters(card.question) + _letters(card.back)


def _always(old: Card, new: Card) -> bool:
    return True


def _is_cut_differently(old: Card, new: Card) -> bool:
    return _whole(old).startswith(_whole(new)) or _whole(new).startswith(_whole(old))


def _are_alike(a: str, b: str, least: float = 0.6) -> bool:
    return SequenceMatcher(None, _letters(a)[:300], _letters(b)[:300], autojunk=False).ratio() >= least
