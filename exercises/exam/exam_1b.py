"""What a chain remembers.

True or false?

    To simulate the next move of a first-order Markov chain you need two things: its present state,
    and its state one iteration earlier.

Write the function first, and use it to test the statement.

10 points, and 5 of extra credit. To see how you are doing: bayeslings check exam_1b
"""

import numpy as np
from numpy.random import Generator


def next_chain_state(path: list[int], transition: np.ndarray, rng: Generator) -> int:
    """Draw the next state of the first-order Markov chain that has this transition matrix.

    There are k states, numbered from 0. transition[i, j] is the probability of a move from state i
    to state j. `path` lists the states so far, `length` of them, the oldest first.

    >>> transition = np.array([[0.2, 0.5, 0.3], [0.6, 0.1, 0.3], [0.4, 0.4, 0.2]])
    >>> next_chain_state([2, 0, 1], transition, rng) in (0, 1, 2)
    True

    Inputs: transition has k rows, and each holds k shares that sum to 1, any of which may be 0; k
    is a whole number from 2 to 5; length is a whole number from 1 to 8.

    4 points. CPU time allowed: 1 s, plus at least 5 ms a call.
    """
    raise NotImplementedError


def verdict_1b() -> str:
    """Is the statement at the top of this file true or false?

    a) True.
    b) False.

    3 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


def reason_1b() -> str:
    """Which is the best reason for your verdict?

    a) The order of a chain counts the steps that it looks back beyond the present state.
    b) In equilibrium, the next state is independent of the present one.
    c) States two steps apart are correlated, so the earlier one helps to set the next move.
    d) Given the present state, the next is independent of the earlier ones.

    3 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


def implication_1b() -> str:
    """What follows for MCMC in practice?

    a) A sampler's working memory need not grow as its run gets longer.
    b) Draws three or more iterations apart can be treated as independent.
    c) The starting value stops mattering after the second iteration.
    d) A sampler gains accuracy by rejecting states that it has visited before.

    5 points of extra credit. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


# Give your verdict. If it is true, say why; if not, mend it or give a counterexample. What does
# your answer imply for inference?
# Write between the quotes. A person reads it. Markdown and $maths$ work.
WRITTEN_1B = r"""
"""
