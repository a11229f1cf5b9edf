"""What a person decided about one answer, at the marking desk or in a file of overrides."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Ruling:
    score: float | None  # None if it is only a comment
    comment: str = ""
    reasons: tuple[str, ...] = ()  # the rubric's lines that were ticked
    reasons_after_release: tuple[str, ...] = ()  # those of them that could give the answer away

    @property
    def note(self) -> str:
        """The ruling as one of an item's notes."""
        opening = "Your instructor's comment:" if self.score is None else "Your instructor set this score."
        return f"{opening} {self.comment}".strip()


def explanation_of(exercise: str) -> str:
    """Return the key of the ruling on an exercise's explanation. That of a ruling on an item is the item's name."""
    return f"{exercise}/explanation"
