"""Step 2: from t to w.

Data augmentation for the Yule-Simon(ρ) law needs a draw of W given K. Step 1 drew T = exp(−W)
instead, because T has a standard law.

Flashcard 19 asks for the step that comes next: bayeslings quiz --card 19
"""

import math


def w_from_t(t: float) -> float:
    """Return the w that belongs to t.

    >>> round(w_from_t(0.25), 4)
    1.3863
    """
    return -math.log(t)


def why_w_needs_no_jacobian() -> str:
    """The density of T was found with a Jacobian. Why does this step need none?

    a) A Jacobian is for converting a density, and this step converts a drawn value.
    b) The Jacobian of this map is 1, since it is one-to-one.
    c) The error from leaving it out is small, and fades during the burn-in.
    d) The Jacobian would alter W's law, and W is discarded in the end.
    """
    return "a"
