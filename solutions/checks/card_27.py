import numpy as np

from grader.authoring.api import Exercise, Item, choice, draws_from, inputs, integers, joint_views, reals, vectors

from ._wallenius import outcomes


def law(n, m, omega):
    return joint_views(*outcomes(n, m, omega), [f"the count at index {j}" for j in range(len(m))])


URNS = (
    inputs(
        colours=integers(2, 4),
        m=vectors(integers(1, 20), "colours"),
        omega=vectors(reals(0.1, 10), "colours"),
        n=lambda m: integers(1, m.sum()),
    )
    .pin(n=24, m=np.array([20, 18]), omega=np.array([4.0, 0.8]))
    .pin(n=5, m=np.array([2, 7, 3, 1]), omega=np.array([3.0, 0.5, 1.5, 0.1]))
    .pin(n=6, m=np.array([3, 1, 2]), omega=np.array([0.5, 2.0, 10.0]))
    .pin(n=30, m=np.array([20, 20, 20]), omega=np.array([1.1, 0.92, 1.0]))
    .pin(n=16, m=np.array([9, 12]), omega=np.array([0.1, 0.1]))
    .pin(n=35, m=np.array([20, 20]), omega=np.array([1.0, 0.4]))
    .pin(n=19, m=np.array([20, 20]), omega=np.array([0.144, 0.276]))
)
NEED = choice(
    b="ABC rejection proposes each θ by drawing it from the prior, and an improper prior can't be drawn from.",
    c="A summary is only something to compare. Ask where the data set that is compared with y comes from.",
    d="Each proposed θ is judged by data made with that θ. Data made at one fixed value can't tell proposals apart.",
)

EXERCISE = Exercise(
    points=10,
    items=[
        Item("sample_wallenius", points=7, checks=[draws_from(law, URNS, n=1000, seconds=0.02)]),
        Item("what_abc_needs", points=3, checks=[NEED]),
    ],
)
