"""Rectangles of text that line up on a baseline."""

from functools import cached_property

from msgspec import Struct
from rich.cells import cell_len

# A tall bracket's top, middle, bottom and, for a brace, its point.
_TALL = {"(": "⎛⎜⎝", ")": "⎞⎟⎠", "[": "⎡⎢⎣", "]": "⎤⎥⎦", "{": "⎧⎪⎩⎨", "}": "⎫⎪⎭⎬", "|": "│││", "‖": "║║║"}
_TALL |= {"⌊": "⎢⎢⎣", "⌋": "⎥⎥⎦", "⌈": "⎡⎢⎢", "⌉": "⎤⎥⎥", "∫": "⌠⎮⌡"}


class Box(Struct, frozen=True, dict=True):
    lines: tuple[str, ...]
    baseline: int = 0

    @cached_property
    def width(self) -> int:
        return max(map(cell_len, self.lines))

    @property
    def height(self) -> int:
        return len(self.lines)

    def __str__(self) -> str:
        return "\n".join(line.rstrip() for line in self.lines)

    def placed(self, width: int, share: float = 0) -> tuple[str, ...]:
        """Return its lines padded to a width, with this share of the spare room on their left."""
        left = int((width - self.width) * share)
        return tuple(" " * left + line + " " * (width - left - cell_len(line)) for line in self.lines)


def word(text: str) -> Box:
    return Box((text,))


def beside(*boxes: Box) -> Box:
    above = max((box.baseline for box in boxes), default=0)
    below = max((box.height - box.baseline for box in boxes), default=1)
    columns = []
    for box in boxes:
        blank = (" " * box.width,)
        columns.append(
            blank * (above - box.baseline) + box.placed(box.width) + blank * (below - box.height + box.baseline)
        )
    return Box(tuple(map("".join, zip(*columns, strict=True))) or ("",), above)


def stack(boxes: list[Box], main: int, share: float = 0.5) -> Box:
    """Put boxes one above another, centred unless told otherwise. The baseline is that of the box at `main`."""
    width = max(box.width for box in boxes)
    lines = tuple(line for box in boxes for line in box.placed(width, share))
    return Box(lines, sum(box.height for box in boxes[:main]) + boxes[main].baseline)


def stretched(sign: str, like: Box) -> Box:
    """Return a bracket or an integral sign as tall as a box."""
    if like.height == 1 or sign not in _TALL:
        return word(sign)
    top, middle, bottom, *point = list(_TALL[sign])
    lines = [top, *[middle] * (like.height - 2), bottom]
    if point and like.height > 2:
        lines[like.height // 2] = point[0]
    return Box(tuple(lines), like.baseline)
