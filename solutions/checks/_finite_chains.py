"""Transition matrices that are easy to read in a failing call."""

import numpy as np


def transition_matrix(rng, least):
    """For 2 to 5 states, in hundredths, with no entry below `least` of them."""
    states = rng.integers(2, 6)
    return (rng.multinomial(100 - least * states, rng.dirichlet(np.full(states, 0.5), states)) + least) / 100
