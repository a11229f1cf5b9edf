"""What comes of reading a file: its cards, and a word on everything that was left out."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from flashcards.deck import Card, printable
from flashcards.formats.cloze import cloze_numbers, with_deletions

MOST_CARDS = 200_000
LONGEST_SIDE = 20_000


@dataclass
class DeckReading:
    """The cards read so far, and the places of those that were dropped."""

    id: str = ""  # only our own format names its deck
    title: str = ""
    cards: list[Card] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    dropped: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # places, by reason
    _topics: dict[str, str] = field(default_factory=dict)  # the first spelling of each
    _seen: set[tuple[str, str]] = field(default_factory=set)

    def add(
        self,
        place: str,
        question: str,
        answer: str,
        *,
        id: str = "",
        topic: str = "",
        why: str = "",
        suspended: bool = False,
    ) -> None:
        question, answer = printable(question), printable(answer)
        if not question or not answer:
            self.drop(place, "no answer" if question else "no question")
        elif max(len(question), len(answer)) > LONGEST_SIDE:
            self.drop(place, f"a side of over {LONGEST_SIDE:,} characters")
        elif (question, answer) in self._seen:
            self.drop(place, "the same as an earlier card")
        else:
            self._seen.add((question, answer))
            topic = " ".join(printable(topic).split())
            topic = self._topics.setdefault(topic.casefold().rstrip("."), topic)
            self.cards.append(
                Card(question, printable(id), answer, topic=topic, why=printable(why), suspended=suspended)
            )

    def add_note(
        self,
        place: str,
        front: str,
        back: str,
        as_text: Callable[[str], str] = str,
        *,
        id: str = "",
        topic: str = "",
        why: str = "",
    ) -> None:
        """Add one card or, if a side has cloze deletions, one for each. `as_text` takes a side's markup off."""
        if not cloze_numbers(front) and cloze_numbers(back):  # the front is only a heading
            front, back = f"{front}\n{back}", ""
        for number in (numbers := cloze_numbers(front)):
            question, answer = (as_text(with_deletions(front, number, hidden=hidden)) for hidden in (True, False))
            self.add(place, question, answer, id=id and f"{id}#{number}", topic=topic, why=as_text(back or why))
        if not numbers:
            self.add(place, as_text(front), as_text(back), id=id, topic=topic, why=as_text(why))

    def drop(self, place: str, reason: str) -> None:
        self.dropped[reason].append(printable(place))

    @property
    def notes(self) -> list[str]:
        notes = []
        for reason, places in self.dropped.items():
            more = f" and {len(places) - 10:,} more" if len(places) > 10 else ""
            notes.append(f"Dropped {len(places):,} ({reason}): {', '.join(places[:10])}{more}.")
        return notes + [printable(remark) for remark in self.remarks]
