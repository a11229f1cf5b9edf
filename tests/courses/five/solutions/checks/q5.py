import numpy as np

from grader.authoring.api import Exercise, Item, given, inputs, laws, moves_like, reals


def transition(x, density, low, high):
    """Each height's slice is an interval about the centre."""
    centre, points = density.keywords["centre"], np.linspace(low, high, 1001)
    half = np.sqrt(-2 * np.log(density(x) * (np.arange(1000) + 0.5) / 1000))[:, None]
    left, right = np.maximum(centre - half, low), np.minimum(centre + half, high)
    return laws.tabulated(points, ((points - left) / (right - left)).clip(0, 1).mean(axis=0), low=low, high=high)


STARTS = inputs(x=reals(-1, 1), density=given("bump", centre=reals(-1, 1)), low=-4.0, high=4.0).take(2)
CHECK = moves_like(transition, STARTS, n=2000)
EXERCISE = Exercise(points=1, items=[Item("slice_step", points=1, checks=[CHECK])], hints=[])
