"""How long to wait for one submission's slow code, so that its endless loops cost about a minute at most.

The first two that run out of time are given the full patience. After them everything gets a brief one, and whatever
that cuts short is tried again at the end, with a share of the time that is left.
"""

from grader.sandbox.limits import BRIEF_PATIENCE, PATIENCE

WASTE_SECONDS = 55.0
_NOTICING_SECONDS = 0.05  # between a limit's passing and its being noticed


class Patience:
    """One submission's account of the time that its code has wasted."""

    def __init__(self, full: float = PATIENCE) -> None:
        self.full = full
        self.granted: float | None = None  # to a second try
        self._wasted = 0.0

    @property
    def seconds(self) -> float:
        """For the next call or top-level statement."""
        return self.granted or (self.full if self._wasted < 2 * self.full else BRIEF_PATIENCE)

    def waste(self, seconds: float) -> None:
        """Count a wait that came to nothing."""
        self._wasted += seconds + _NOTICING_SECONDS

    def share(self, waiting: int) -> float:
        """What can be spared for one of this many second tries."""
        return min(self.full, (WASTE_SECONDS - self._wasted) / waiting)
