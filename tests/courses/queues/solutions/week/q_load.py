"""The load on one server.

Customers arrive at rate `arrival` and are served at rate `service`, with 0.1 ≤ arrival < service ≤ 10.
"""

from collections.abc import Callable

import numpy as np


def mean_in_line(arrival: float, service: float) -> float:
    """Return the mean number waiting, ρ² / (1 − ρ), where ρ = arrival / service.

    >>> mean_in_line(1.0, 2.0)
    0.5
    """
    load = arrival / service
    return load**2 / (1 - load)


def total_cost(waits: np.ndarray, cost: Callable[[float], float]) -> float:
    """Return the sum of cost(wait) over 1 to 8 waits.

    >>> total_cost(np.array([1.0, 2.0]), givens.square_cost)
    5.0
    """
    return sum(cost(wait) for wait in waits)


def length_weight(k: int, load: float) -> float:
    """Return something proportional to the chance of k customers, loadᵏ, for k from 0 to 9.

    >>> length_weight(2, 0.5) / length_weight(1, 0.5)
    0.5
    """
    return load**k


def when_overloaded() -> str:
    """What happens if arrival > service?

    a) The line settles at a greater length.
    b) The line grows without end.
    c) The server speeds up to match.
    """
    return "b"


# Why does the line grow so fast as the load nears 1?
WRITTEN_LOAD = """
Idle time can't be saved up, so a burst takes ever longer to clear.
"""
