import numpy as np

from grader.authoring.api import Exercise, Item, choice, either, inputs, integers, matches, rows, shares

STICKY = np.array([[0.96, 0.02, 0.02], [0.05, 0.9, 0.05], [0.02, 0.08, 0.9]])


def slowly_mixing(k, _moves, rng):
    """A chain that mostly stays put, or mostly goes round, is still far from equilibrium after many steps."""
    leaks = 0.02 + rng.integers(3, size=(k, k)) / 200
    usual = np.roll(np.eye(k), rng.integers(2), axis=1)
    return either(_moves, (leaks + usual * (1 - leaks.sum(axis=1, keepdims=True))).round(3))


RUNS = (
    inputs(
        k=integers(2, 5),
        _moves=rows(shares("k", least=0.02), "k"),
        transition=slowly_mixing,
        start=lambda k: integers(0, k - 1),
        b=integers(0, 200),
    )
    .pin(transition=np.array([[0.7, 0.3], [0.1, 0.9]]), start=0, b=0)
    .pin(transition=STICKY, start=2, b=3)
    .pin(transition=np.array([[0.98, 0.02], [0.025, 0.975]]), start=1, b=200)
)
VERDICT = choice(a="Try distance_to_equilibrium at b = 1, 10, 100 and 200. Does the distance ever grow?")
REASON = choice(
    b="Equilibrium is a law that a further step leaves unchanged. See whether your function ever grows with b.",
    c="Burn-in only decides which draws are discarded. The chain moves by the same rule throughout.",
    d="From a poor start the early draws have the wrong law, as your function shows at small b.",
)
IMPLICATION = choice(
    a="How fast a chain forgets its start is not set by its size. Try a matrix with 0.98 on its diagonal.",
    b="A chain that is stuck in one of several modes has a level trace too.",
    d="Burn-in removes the effect of the start. The draws that are kept are as correlated as ever.",
)

EXERCISE = Exercise(
    points=10,
    extra=5,
    items=[
        Item("distance_to_equilibrium", points=4, checks=[matches(RUNS, atol=1e-6)]),
        Item("verdict_1e", points=3, checks=[VERDICT]),
        Item("reason_1e", points=3, checks=[REASON]),
        Item("implication_1e", points=5, extra=True, checks=[IMPLICATION]),
    ],
)
