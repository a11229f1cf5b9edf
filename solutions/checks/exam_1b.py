import numpy as np

from grader.authoring.api import Exercise, Item, choice, inputs, integers, laws, moves_like, rows, shares


def law(path, transition):
    return laws.finite(np.arange(len(transition)), transition[path[-1]])


# Its columns sum to 1 too, so that reading it the wrong way round raises no error.
CYCLE = np.array([[0.1, 0.6, 0.3, 0.0], [0.0, 0.1, 0.6, 0.3], [0.3, 0.0, 0.1, 0.6], [0.6, 0.3, 0.0, 0.1]])


def history(transition, length, rng):
    path = [int(rng.integers(len(transition)))]
    while len(path) < length:
        path.append(int(rng.choice(len(transition), p=transition[path[-1]])))
    return path


HISTORIES = (
    inputs(k=integers(2, 5), transition=rows(shares("k"), "k"), length=integers(1, 8), path=history)
    .pin(path=[0, 2, 3, 1], transition=CYCLE)
    .pin(path=[0], transition=np.array([[0.7, 0.3], [0.1, 0.9]]))
    .pin(path=[1, 1, 0, 0], transition=np.array([[0.015, 0.97, 0.015], [0.5, 0.5, 0], [0, 0, 1]]))
    .take(20)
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
        Item("next_chain_state", points=4, checks=[moves_like(law, HISTORIES, n=1500)]),
        Item("verdict_1b", points=3, checks=[VERDICT]),
        Item("reason_1b", points=3, checks=[REASON]),
        Item("implication_1b", points=5, extra=True, checks=[IMPLICATION]),
    ],
)
