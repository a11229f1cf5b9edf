"""Evidence against a function, in nats: a correct one gives `t` nats or more with probability at most exp(−t).

Every test here rests on Chernoff's bound, which holds at any sample size. Asymptotic tests are orders of magnitude
off this far into the tail. A test that is given a share `w` of the level has log(w) added to its nats.
"""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from grader.stats.law import Floats

Kind = Literal["centre", "spread", "skew", "range", "atom", "pairs", "totals", "pool", "stuck"]


@dataclass(slots=True)
class Evidence:
    """The strongest of some tests."""

    nats: float
    kind: Kind = "centre"
    span: tuple[float, float] = (0.0, 0.0)  # of a range or an atom
    lean: tuple[float, float] = (0.0, 0.0)  # how many standard errors the centre and the spread are off by
    view: int = 0  # which of a result's views it is about

    def given(self, share: float) -> "Evidence":
        """Charge this test for having only a share of the level, and return it."""
        self.nats += math.log(share)
        return self


def strongest(*found: Evidence) -> Evidence:
    return max(found, key=lambda evidence: evidence.nats)


def binomial_nats(seen: ArrayLike, chance: ArrayLike, n: float) -> Floats:
    """The evidence in seeing this share of n trials succeed, on the side of `chance` on which it lies."""
    share, due = np.asarray(seen), np.minimum(np.maximum(chance, 1e-300), 1 - 1e-16)
    hits = share * np.log(np.maximum(share, 1e-300) / due)
    nats: Floats = n * (hits + (1 - share) * np.log(np.maximum(1 - share, 1e-300) / (1 - due)))
    return nats


def too_few(count: int, n: int, chance: float) -> float:
    """The evidence that n trials, of which `count` succeeded, have less than this chance each."""
    return float(binomial_nats(count / n, chance, n)) if count < chance * n else 0.0
