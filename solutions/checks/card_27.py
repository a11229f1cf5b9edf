import numpy as np

from grader.authoring.api import Exercise, Item, choice, draws_from, inputs, joint_views, seeded

from ._wallenius import outcomes


def urn(rng):
    colours = rng.integers(2, 5)
    m = rng.integers(1, {2: 21, 3: 9, 4: 6}[colours], colours)
    return {"n": int(rng.integers(1, m.sum())), "m": m, "omega": np.exp(rng.uniform(-2.3, 2.3, colours)).round(2)}


def law(n, m, omega):
    return joint_views(*outcomes(n, m, omega), [f"the count at index {j}" for j in range(len(m))])


URNS = (
    inputs(seeded(urn))
    .pin(n=24, m=np.array([20, 18]), omega=np.array([4.0, 0.8]))
    .pin(n=5, m=np.array([2, 7, 3, 1]), omega=np.array([3.0, 0.5, 1.5, 0.1]))
)
EMPTIED = inputs(n=6, m=np.array([3, 1, 2]), omega=np.array([0.5, 2.0, 10.0]))
DRAWS = [draws_from(law, URNS, n=150, seconds=0.02), draws_from(law, EMPTIED, n=20, seconds=0.02)]
NEED = choice(
    b="ABC rejection proposes each θ by drawing it from the prior, and an improper prior can't be drawn from.",
    c="A summary is only something to compare. Ask where the data set that is compared with y comes from.",
    d="Each proposed θ is judged by data made with that θ. Data made at one fixed value can't tell proposals apart.",
)

EXERCISE = Exercise(
    points=10,
    items=[
        Item("sample_wallenius", points=7, checks=DRAWS),
        Item("what_abc_needs", points=3, checks=[NEED]),
    ],
    hints=[
        "No integral is needed. Act the urn out, one ball at a time.",
        "A colour's chance at each draw is in proportion to its weight times the number of its balls still in the urn.",
        "Repeat n times: w = omega * (m - x); j = rng.choice(len(m), p=w / w.sum()); add 1 to x[j].",
    ],
)
