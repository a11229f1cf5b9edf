import numpy as np

from grader.authoring.api import Exercise, Item, inputs, integers, matches, shares

PAIRS = (
    inputs(colours=integers(2, 8), p=shares("colours"), q=shares("colours"))
    .pin(p=np.array([0.3, 0.7]), q=np.array([0.3, 0.7]))
    .pin(p=np.array([1.0, 0.0, 0.0]), q=np.array([0.0, 0.4, 0.6]))
    .pin(p=np.array([0.5, 0.5]), q=np.array([0.4999, 0.5001]))
    .take(80)
)

EXERCISE = Exercise(points=10, items=[Item("variation_distance", points=10, checks=[matches(PAIRS)])])
