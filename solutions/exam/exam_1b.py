"""What a chain remembers.

True or false?

    To simulate the next move of a first-order Markov chain you need two things: its present state,
    and its state one iteration earlier.

Write the function first, and use it to test the statement.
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
    """
    cumulative = transition[path[-1]].cumsum()
    return int(cumulative.searchsorted(rng.random() * cumulative[-1]))


def verdict_1b() -> str:
    """Is the statement at the top of this file true or false?

    a) True.
    b) False.
    """
    return "b"


def reason_1b() -> str:
    """Which is the best reason for your verdict?

    a) The order of a chain counts the steps that it looks back beyond the present state.
    b) In equilibrium, the next state is independent of the present one.
    c) States two steps apart are correlated, so the earlier one helps to set the next move.
    d) Given the present state, the next is independent of the earlier ones.
    """
    return "d"


def implication_1b() -> str:
    """What follows for MCMC in practice?

    a) A sampler's working memory need not grow as its run gets longer.
    b) Draws three or more iterations apart can be treated as independent.
    c) The starting value stops mattering after the second iteration.
    d) A sampler gains accuracy by rejecting states that it has visited before.
    """
    return "a"


# Give your verdict. If it is true, say why; if not, mend it or give a counterexample. What does
# your answer imply for inference?
WRITTEN_1B = """
False. It becomes true without its second requirement: to simulate the next move of a first-order
chain you need only its present state. A random walk is an example: add a fresh step to where you
are, however you got there. A process that needs the state before as well is a second-order chain.

So an MCMC sampler is one rule from a state to the next, and a run can be resumed from its last
draw. Its draws are still correlated over many steps, since each passes its influence on.
"""
