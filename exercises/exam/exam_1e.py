"""The length of a burn-in.

True or false?

    An MCMC burn-in must be of just the right length, because a chain whose burn-in lasts too long
    misses its chance to reach the equilibrium distribution.

Write the function first, and use it to test the statement.

10 points, and 5 of extra credit. To see how you are doing: bayeslings check exam_1e
"""

import numpy as np


def distance_to_equilibrium(transition: np.ndarray, start: int, b: int) -> float:
    """Return Σⱼ |pⱼ − πⱼ|, where p is the law of a chain's state after b steps from `start`.

    There are k states, numbered from 0. transition[i, j] is the probability of a move from state i
    to state j, and is at least 0.02. π is the equilibrium law: the one probability vector with πⱼ =
    Σᵢ πᵢ · transition[i, j] for every j.

    >>> round(distance_to_equilibrium(np.array([[0.5, 0.5], [0.25, 0.75]]), 0, 1), 4)
    0.3333

    Inputs: b is a whole number from 0 to 200; k is a whole number from 2 to 5.

    4 points. Tolerance: a relative 1e-06 plus an absolute 1e-06. CPU time allowed: 1 s, plus at
    least 0.25 s a call.
    """
    raise NotImplementedError


def verdict_1e() -> str:
    """Is the statement at the top of this file true or false?

    a) True.
    b) False.

    3 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


def reason_1e() -> str:
    """Which is the best reason for your verdict?

    a) Each further step leaves the chain's law at least as near to equilibrium as it was.
    b) The chain's law is nearest to equilibrium at some step, and tends to drift off later.
    c) A chain's moves shrink as its burn-in goes on, so it may freeze short of equilibrium.
    d) A chain that keeps its target is in equilibrium from its first step onwards.

    3 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


def implication_1e() -> str:
    """What follows for MCMC in practice?

    a) A burn-in that suited one model will suit another with as many parameters.
    b) A level trace from one chain shows that its burn-in has done its job.
    c) Chains from widely scattered starts should agree before their draws are pooled.
    d) Draws kept after a well-chosen burn-in can be treated as independent.

    5 points of extra credit. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


# Give your verdict. If it is true, say why; if not, mend it or give a counterexample. What does
# your answer imply for inference?
# Write between the quotes. A person reads it. Markdown and $maths$ work.
WRITTEN_1E = r"""
"""
