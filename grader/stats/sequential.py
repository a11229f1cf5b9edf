"""Search many inputs for one at which a function is wrong, spending draws where the evidence leans.

Each input has its own endless stream of draws, which may be tested at a few fixed lengths. The level is split among
all of those tests beforehand, so it holds however we choose which of them to make.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np

from grader.stats.evidence import Evidence

ALPHA = 1e-9
MAX_TESTS = 1000  # at ALPHA each, a course then fails a correct submission with probability at most 1e-6

DOUBLINGS = 6  # of an input's first sample, at most
SUSPICIOUS = -0.5  # nats at which an input's sample is doubled. About one in five is, by chance
RISE = 1.0  # nats by which that bar rises at each doubling
SHARED_LEAN = 2.5  # standard errors by which all the inputs together must be off, for the worst to be followed
FOLLOWED, FOLLOWED_DOUBLINGS = 3, 3

Look = Callable[[int], Evidence]  # the evidence in the first so many draws at one input


class Search:
    """One statistical test, of level `alpha`, over several inputs."""

    def __init__(
        self,
        looks: Sequence[Look],
        sizes: Sequence[int],
        alpha: float,
        *,
        doublings: int = DOUBLINGS,
        most: float = math.inf,
        bar: float = SUSPICIOUS,
    ) -> None:
        """`sizes` holds each input's first sample size. One is doubled if it has `bar` nats, and is below `most`."""
        self._looks, self._sizes, self._doublings, self._most, self._bar = looks, sizes, doublings, most, bar
        # An input is tested at a glance, at its size and at each doubling. One more share covers the bounds on atoms.
        self._proof = math.log(len(looks) * (doublings + 3) / alpha)

    def glance(self, index: int, count: int) -> Evidence | None:
        """Test one input on a small sample, for a first look. Return the evidence if it is proof."""
        evidence = self._looks[index](count)
        return evidence if self._proves(evidence) else None

    def run(self, progress: Callable[[float], None]) -> tuple[int, Evidence] | None:
        """The first input at which the function is proved wrong, and the evidence."""
        found: dict[int, Evidence] = {}
        for index, size in enumerate(self._sizes):
            found[index] = self._looks[index](size)
            if self._proves(found[index]):
                return index, found[index]
            progress(0.7 * (index + 1) / len(self._sizes))
        followed = self._leaning(found)
        for doubling in range(1, self._doublings + 1):
            suspects = [index for index in found if found[index].nats >= self._bar + RISE * (doubling - 1)]
            suspects.sort(key=lambda index: -found[index].nats)
            del suspects[max(3, len(self._sizes) >> doubling) :]
            found = {}
            for index in dict.fromkeys(suspects + followed if doubling <= FOLLOWED_DOUBLINGS else suspects):
                if self._sizes[index] << (doubling - 1) >= self._most:
                    continue
                found[index] = self._looks[index](self._sizes[index] << doubling)
                if self._proves(found[index]):
                    return index, found[index]
            progress(0.7 + 0.3 * doubling / self._doublings)
        return None

    def _proves(self, evidence: Evidence) -> bool:
        return not evidence.nats < self._proof  # a NaN must never pass

    def _leaning(self, found: dict[int, Evidence]) -> list[int]:
        """If the inputs lean one way together, though none is suspicious alone, the few that lean furthest."""
        leans = np.array([evidence.lean for evidence in found.values()])
        together = leans.sum(axis=0) / math.sqrt(len(leans))
        column = np.abs(together).argmax()
        if abs(together[column]) < SHARED_LEAN:
            return []
        return list((-together[column] * leans[:, column]).argsort()[:FOLLOWED].tolist())
