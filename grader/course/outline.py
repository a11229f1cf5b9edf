"""What an exercise is, apart from how it is checked."""

from msgspec import Struct


class ItemOutline(Struct):
    name: str
    parameters: list[str]
    points: float
    extra: bool


class Outline(Struct):
    id: str
    unit: str
    title: str
    items: list[ItemOutline]
    hints: list[str]
    written: str | None  # the variable that holds the student's explanation

    @property
    def points(self) -> float:
        return sum(item.points for item in self.items if not item.extra)

    @property
    def extra_points(self) -> float:
        return sum(item.points for item in self.items if item.extra)
