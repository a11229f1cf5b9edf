"""An augmented target.

Flashcard 3, the augmented target distribution: bayeslings quiz --card 03

You are handed a target π for x, and may choose how an auxiliary variable y depends on x. Each
choice gives another joint law f(x, y). Build it, and see what stays the same whatever you choose.
"""

import numpy as np


def augmented_table(target: np.ndarray, y_given_x: np.ndarray) -> np.ndarray:
    """Return the joint table f, in which f[i, j] is the probability that x = i and y = j.

    target[i] is π(i), and y_given_x[i, j] is the probability that y = j given x = i. There are m
    values of x, and n of y.

    >>> augmented_table(np.array([0.25, 0.75]), np.array([[0.5, 0.5, 0.0], [0.0, 0.0, 1.0]]))
    array([[0.125, 0.125, 0.   ],
           [0.   , 0.   , 0.75 ]])
    """
    return target[:, None] * y_given_x


def what_augmenting_needs() -> str:
    """What must hold for a joint law f(x, y) to serve as an augmented target for π?

    a) Under f, x and y are independent.
    b) Summing f over x gives back π.
    c) Given any one value of y, the law of x is π.
    d) Summing f over y gives back π.
    """
    return "d"
