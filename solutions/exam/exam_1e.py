"""The length of a burn-in.

True or false?

    An MCMC burn-in must be of just the right length, because a chain whose burn-in lasts too long
    misses its chance to reach the equilibrium distribution.

Write the function first, and use it to test the statement.
"""

import numpy as np


def distance_to_equilibrium(transition: np.ndarray, start: int, b: int) -> float:
    """Return Σⱼ |pⱼ − πⱼ|, where p is the law of a chain's state after b steps from `start`.

    There are k states, numbered from 0. transition[i, j] is the probability of a move from state i
    to state j, and is at least 0.02. π is the equilibrium law: the one probability vector with πⱼ =
    Σᵢ πᵢ · transition[i, j] for every j.

    >>> round(distance_to_equilibrium(np.array([[0.5, 0.5], [0.25, 0.75]]), 0, 1), 4)
    0.3333
    """
    # π (I − P) = 0 and Σ π = 1 together say that π (I − P + a matrix of ones) is a row of ones.
    states = len(transition)
    pi = np.linalg.solve((np.eye(states) - transition + 1).T, np.ones(states))
    p = np.linalg.matrix_power(transition, b)[start]
    return float(np.abs(p - pi).sum())


def verdict_1e() -> str:
    """Is the statement at the top of this file true or false?

    a) True.
    b) False.
    """
    return "b"


def reason_1e() -> str:
    """Which is the best reason for your verdict?

    a) Each further step leaves the chain's law at least as near to equilibrium as it was.
    b) The chain's law is nearest to equilibrium at some step, and tends to drift off later.
    c) A chain's moves shrink as its burn-in goes on, so it may freeze short of equilibrium.
    d) A chain that keeps its target is in equilibrium from its first step onwards.
    """
    return "a"


def implication_1e() -> str:
    """What follows for MCMC in practice?

    a) A burn-in that suited one model will suit another with as many parameters.
    b) A level trace from one chain shows that its burn-in has done its job.
    c) Chains from widely scattered starts should agree before their draws are pooled.
    d) Draws kept after a well-chosen burn-in can be treated as independent.
    """
    return "c"


# Give your verdict. If it is true, say why; if not, mend it or give a counterexample. What does
# your answer imply for inference?
WRITTEN_1E = """
False, in both its parts. No exact length is needed, and there is no chance to miss: equilibrium is
a law that every further step keeps, and the distance to it never grows. A true version is that the
burn-in must be long enough for the chain to forget where it started.

Too short a burn-in biases the estimates towards the starting value, while too long a one only
wastes draws. So be generous, and compare chains from different starts to see that it was enough.
"""
