"""Numbers as cells hold them: with a decimal point or a decimal comma, and perhaps with their thousands marked."""

import math
import re
from collections.abc import Sequence

from tablefiles.text import FileError

_DRESSING = re.compile(r"\$|(?<=\d)['’\s](?=\d{3}(?!\d))")  # a dollar sign, or a gap between thousands
_NUMBER = {
    mark: re.compile(rf"[-+]?(?=[{mark}]?\d)([1-9]\d{{0,2}}([{group}]\d{{3}})+|\d*)([{mark}]\d*)?([eE][-+]?\d+)?")
    for mark, group in (".,", ",.")
}


def readings(cell: str) -> dict[str, float]:
    """Return the cell's value under each decimal mark that makes a number of it. "1,250" has two, and "NA" none."""
    bare = _DRESSING.sub("", cell).replace("−", "-").strip()
    return {
        mark: float(bare.replace(group, "").replace(mark, "."))
        for mark, group in (".,", ",.")
        if _NUMBER[mark].fullmatch(bare)
    }


def is_number(cell: str) -> bool:
    return bool(readings(cell))


def read_numbers(cells: Sequence[tuple[int, str]], separator: str) -> list[float]:
    """Return the values of these cells, each given with its line. One decimal mark must serve for all of them."""
    values = [readings(cell) for _, cell in cells]
    mark = max(".,", key=lambda mark: sum(mark in value for value in values))
    for (line, cell), value in zip(cells, values, strict=True):
        if mark not in value:
            cause = "has another decimal mark than the rest" if value else "is not a number"
            raise FileError(f"{cell[:30]!r} {cause}.", line)
        if math.isinf(value[mark]):
            raise FileError(f"{cell[:30]!r} is too large.", line)
    # 1,250 reads both ways unless another cell settles it. So does 1.250, in the locales that separate with ;
    doubtful = set(",." if separator == ";" else ",")
    marked = [at for at, (_, cell) in enumerate(cells) if doubtful.intersection(cell)]
    if marked and all(len(values[at]) == 2 and "$" not in cells[at][1] for at in marked):
        line, cell = cells[marked[0]]
        cause = f"the mark in {cell!r} could be a decimal mark or a thousands separator"
        raise FileError(f"{cause}. Save the values one to a line, with a decimal point and no other mark.", line)
    return [value[mark] for value in values]
