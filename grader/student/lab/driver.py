"""The loop around the student's function. This file's text is run in the sandbox's child, beside their code."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

LARGEST = 1e100  # a chain that gets this far has run away, and its squares would soon overflow


def advance_chains(function: Callable[..., Any], order: dict[str, Any], rng: np.random.Generator) -> Any:
    """Return the next draws of every chain, by chain, step and parameter, and how many proposals they took.

    If the student's function gives something that is not a draw, return that instead, for the lab to describe.
    """
    proposals = 0

    def counted(simulate: Callable[..., Any]) -> Callable[..., Any]:
        def counting(*arguments: Any, **options: Any) -> Any:
            nonlocal proposals
            proposals += 1
            return simulate(*arguments, **options)

        return counting

    def on_copies(*arguments: Any) -> Any:
        """The checks let a function change the arrays that it is passed, so the lab must too."""
        return function(*(one.copy() if isinstance(one, np.ndarray) else one for one in arguments))

    names = {"np": np, "partial": partial, "givens": __import__("givens"), "counted": counted, "rng": rng}
    names |= order["arguments"] | {order["function"]: on_copies}
    call = eval(f"lambda state, size: ({order['call']})", names)

    steps, width = order["steps"], order["width"]
    size = steps if order["at_once"] else 1
    draws = np.empty((len(order["states"]), steps, width))
    for chain, state in zip(draws, order["states"], strict=True):
        for step in range(0, steps, size):
            result = call(_as_argument(state, order["discrete"]), size)
            if (rows := _rows(result, size, width)) is None:
                return result
            chain[step : step + size] = rows
            state = rows[-1].tolist()
    return draws, np.array([proposals])


def _as_argument(state: list[float], discrete: bool) -> object:
    values = tuple(int(value) if discrete and value.is_integer() else value for value in state)
    return values[0] if len(values) == 1 else values


def _rows(result: Any, size: int, width: int) -> Any:
    """The result as `size` rows of finite numbers, or None if it is anything else."""
    if isinstance(result, tuple | list):  # one part may be an array of one number, as R has no scalars
        result = [part.item() if isinstance(part, np.ndarray) and part.size == 1 else part for part in result]
    try:
        rows = np.asarray(result, float)
    except (TypeError, ValueError, OverflowError):
        return None
    if rows.size != size * width or (size > 1 and len(rows) != size) or not abs(rows).max() < LARGEST:
        return None
    return rows.reshape(size, width)
