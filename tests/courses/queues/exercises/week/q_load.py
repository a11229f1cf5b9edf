"""The load on one server.

Customers arrive at rate `arrival` and are served at rate `service`, with 0.1 ≤ arrival < service ≤ 10.

20 points, and 2 of extra credit. To see how you are doing: bayeslings check q_load
"""

from collections.abc import Callable

import numpy as np


def mean_in_line(arrival: float, service: float) -> float:
    """Return the mean number waiting, ρ² / (1 − ρ), where ρ = arrival / service.

    >>> mean_in_line(1.0, 2.0)
    0.5

    Inputs: service is from 2.5 to 10.

    10 points. Tolerance: a relative 1e-06 plus an absolute 1e-10. CPU time allowed: 1 s, plus at
    least 0.25 s a call.
    """
    raise NotImplementedError


def total_cost(waits: np.ndarray, cost: Callable[[float], float]) -> float:
    """Return the sum of cost(wait) over 1 to 8 waits.

    >>> total_cost(np.array([1.0, 2.0]), givens.square_cost)
    5.0

    Inputs: waits holds 1 to 8 numbers from 0.2 to 9.

    6 points. Tolerance: a relative 1e-06 plus an absolute 1e-10. CPU time allowed: 1 s, plus at
    least 0.25 s a call.
    """
    raise NotImplementedError


def length_weight(k: int, load: float) -> float:
    """Return something proportional to the chance of k customers, loadᵏ, for k from 0 to 9.

    >>> length_weight(2, 0.5) / length_weight(1, 0.5)
    0.5

    Inputs: load is from 0.2 to 0.9.

    2 points of extra credit. Any positive factor that is free of `k` passes. CPU time allowed: 1 s,
    plus at least 0.25 s a call.
    """
    raise NotImplementedError


def when_overloaded() -> str:
    """What happens if arrival > service?

    a) The line settles at a greater length.
    b) The line grows without end.
    c) The server speeds up to match.

    4 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


# Why does the line grow so fast as the load nears 1?
# Write between the quotes. A person reads it. Markdown and $maths$ work.
WRITTEN_LOAD = r"""
"""
