"""Gandy and Scott's sequential rule: most correct code passes at the first, small stage."""

from collections.abc import Callable

ALPHA = 1e-9
MAX_TESTS = 1000  # at ALPHA each, a course then fails a correct submission with probability at most 1e-6
STAGE_SIZES = (1, 4, 4, 4, 4, 4, 4)  # multiples of the first stage's sample size


def rejects(p_value: Callable[[int], float], alpha: float = ALPHA) -> bool:
    """Whether to reject, at level `alpha`. `p_value(multiple)` must test a fresh sample at each call."""
    beta = alpha / len(STAGE_SIZES)
    gamma = beta ** (1 / len(STAGE_SIZES))
    for multiple in STAGE_SIZES:
        p = p_value(multiple)
        if not p > beta:  # a NaN must never pass
            return True
        if p > gamma + beta:
            return False
        beta /= gamma
    return False
