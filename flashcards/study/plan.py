"""What the student asked to study, and how."""

from dataclasses import dataclass
from enum import StrEnum

NEW_PER_DAY = 20
TEST_SIZE = 20
SECONDS_PER_QUESTION = 45


class Mode(StrEnum):
    MIXED = "mixed"  # type the formulas, recall the rest
    RECALL = "recall"
    TYPE = "type"
    CHOICE = "choice"
    TEST = "test"


@dataclass(frozen=True)
class Plan:
    mode: Mode = Mode.MIXED
    cram: bool = False
    topics: tuple[str, ...] = ()
    weak: bool = False
    cards: tuple[str, ...] = ()  # IDs of cards to show once each, due or not
    new_per_day: int = NEW_PER_DAY
    size: int | None = None
    minutes: float | None = None
    seed: int | None = None

    @property
    def has_options(self) -> bool:
        return self.mode in (Mode.CHOICE, Mode.TEST)

    @property
    def is_practice(self) -> bool:
        """Practice leaves the schedule alone. Picking an answer out of four says too little about recall."""
        return self.cram or self.has_options

    @property
    def title(self) -> str:
        names = {Mode.CHOICE: "Multiple choice", Mode.TEST: "Mock test"}
        name = names.get(self.mode, "Cram" if self.cram else "Review")
        return " · ".join([name, *self.topics, *(["weak cards"] if self.weak else [])])
