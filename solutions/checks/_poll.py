"""The 1988 poll, and generated ones like it."""

import numpy as np
from hypothesis import strategies as st

from grader.authoring.api import inputs, integers, reals, vectors

POLL = np.array([727, 583, 137])
DIFFUSE = np.full(3, 0.01)
THE_POLL = inputs(counts=POLL)


def by_length(shortest=2, longest=6, **makers):
    """Arguments that agree on p, the number of types. Each maker turns p into a strategy."""
    return integers(shortest, longest).flatmap(
        lambda p: st.fixed_dictionaries({name: make(p) for name, make in makers.items()})
    )


def tallies(least=1, most=1000):
    """Distinct counts, as often small as large."""
    return lambda p: vectors(integers(least, 12) | integers(least, most), p, unique=True)


def priors(least=0.01, most=50):
    return lambda p: vectors(reals(least, most, log=True), p, unique=True)


def probabilities(p):
    """Whole hundredths that sum to 1, so that a failing call is easy to retype."""
    cuts = vectors(integers(1, 99), p - 1, unique=True)
    return cuts.map(lambda inner: np.diff([0, *sorted(inner), 100]) / 100)


POLLS = (
    inputs(by_length(counts=tallies()))
    .pin(counts=POLL)
    .pin(counts=np.array([3, 1]))
    .pin(counts=np.array([2, 9, 4, 1000, 1, 6]))
)
