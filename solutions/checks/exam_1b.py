import numpy as np

from grader.authoring.api import Exercise, Item, choice, inputs, laws, moves_like, seeded

from ._finite_chains import transition_matrix


def history(rng):
    transition = transition_matrix(rng, 0)
    path = [int(rng.integers(len(transition)))]
    for _ in range(rng.integers(8)):
        path.append(int(rng.choice(len(transition), p=transition[path[-1]])))
    return {"path": path, "transition": transition}


def law(path, transition):
    return laws.finite(np.arange(len(transition)), transition[path[-1]])


# Its columns sum to 1 too, so that reading it the wrong way round raises no error.
CYCLE = np.array([[0.1, 0.6, 0.3, 0.0], [0.0, 0.1, 0.6, 0.3], [0.3, 0.0, 0.1, 0.6], [0.6, 0.3, 0.0, 0.1]])
HISTORIES = (
    inputs(seeded(history))
    .pin(path=[0, 2, 3, 1], transition=CYCLE)
    .pin(path=[0], transition=np.array([[0.7, 0.3], [0.1, 0.9]]))
)
VERDICT = choice(a="Look at which entries of `path` a correct next_chain_state has to read.")
REASON = choice(
    a="A rule that needs the last two states defines a second-order chain.",
    b="In equilibrium each state has the same law, but neighbours are still dependent. Otherwise they would be IID.",
    c="They are correlated by way of the state between them. Ask what the earlier one adds once that is known.",
)
IMPLICATION = choice(
    b="Each state depends on the one before it, which depends on the one before that: correlation carries on.",
    c="A chain forgets its start gradually. That is why a burn-in is discarded.",
    d="Rejecting states for having been visited makes moves depend on the whole path, and changes the law sampled.",
)

EXERCISE = Exercise(
    points=10,
    extra=5,
    items=[
        Item("next_chain_state", points=4, checks=[moves_like(law, HISTORIES, n=150)]),
        Item("verdict_1b", points=3, checks=[VERDICT]),
        Item("reason_1b", points=3, checks=[REASON]),
        Item("implication_1b", points=5, extra=True, checks=[IMPLICATION]),
    ],
    hints=[
        "One row of the matrix is the law of the next state. Which row?",
        "rng.choice(len(transition), p=row) draws a state, and path[-1] is the last entry of a list.",
    ],
)
