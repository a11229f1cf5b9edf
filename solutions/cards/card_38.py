"""Fit the urn by ABC.

Flashcard 38, the prior in the Wallenius example: bayeslings quiz --card 38

An urn holds mⱼ balls of colour j, each of unknown weight ωⱼ. Balls are drawn one at a time and not
put back; at each draw, a ball's chance is its share of the weight still in the urn.

Only ratios of weights matter, so let them sum to 1. The prior favours no colour: on the positive
vectors that sum to 1, its density is in proportion to Πⱼ ωⱼ^(a − 1).

This puts cards 27, 36 and 37 together. You may import your own functions from them, as in
`from card_27 import sample_wallenius`, or write them again here.
"""

import numpy as np
from numpy.random import Generator


def sample_weight_prior(colours: int, a: float, size: int, rng: Generator) -> np.ndarray:
    """Return `size` independent draws of ω from the prior, as an array of shape (size, colours).

    A library's sampler is welcome.

    >>> sample_weight_prior(3, 2.0, 5, rng).shape
    (5, 3)
    """
    return rng.dirichlet(np.full(colours, a), size)


def wallenius_abc(
    draws: np.ndarray,
    m: np.ndarray,
    a: float,
    epsilon: float,
    size: int,
    rng: Generator,
) -> np.ndarray:
    """Return `size` accepted values of ω from ABC rejection, as an array of shape (size, colours).

    Each row of `draws` holds the counts, by colour, of one draw from the full urn. For each ω from
    the prior, simulate a table whose rows have the same totals. Summarise a table by dividing each
    row by its own total, and averaging the rows. Accept ω if the observed and simulated summaries,
    p and q, have ½ Σⱼ |pⱼ − qⱼ| ≤ ε.

    There are 2 or 3 colours, 2 to 10 balls of each, and 1 to 3 rows, each of 1 to 16 balls. a is
    from 1 to 4. No distance falls exactly on ε, and at least 1 proposal in 20 is accepted.

    >>> draws, m = np.array([[2, 1, 0], [3, 1, 1]]), np.array([4, 4, 3])
    >>> wallenius_abc(draws, m, 1.0, 0.25, 5, rng).shape
    (5, 3)
    """
    totals = draws.sum(axis=1)
    observed = (draws / totals[:, None]).mean(axis=0)
    accepted = np.empty((0, len(m)))
    while len(accepted) < size:
        omega = sample_weight_prior(len(m), a, 500, rng)  # a batch of proposals at a time
        simulated = np.mean([_draw_from_urns(n, m, omega, rng) / n for n in totals], axis=0)
        close = np.abs(simulated - observed).sum(axis=1) / 2 <= epsilon
        accepted = np.vstack([accepted, omega[close]])
    return accepted[:size]


def _draw_from_urns(n: int, m: np.ndarray, omega: np.ndarray, rng: Generator) -> np.ndarray:
    """Counts for each row of weights: the n balls whose exponential clocks ring first."""
    colours = np.arange(len(m)).repeat(m)
    times = rng.exponential(size=(len(omega), len(colours))) / omega[:, colours]
    drawn = times <= np.sort(times)[:, [n - 1]]
    return drawn @ np.eye(len(m))[colours]
