import numpy as np

from grader.authoring.api import Exercise, Item, inputs, matches, reals

from ._income import INCOME
from ._skewed import samples

CASES = (
    inputs(y=samples(2, 200), level=reals(0.5, 0.99))
    .pin(y=np.array([9.0, 1.0, 4.0]), level=0.5)
    .pin(y=INCOME, level=0.95)
    .take(80)
)

EXERCISE = Exercise(points=10, items=[Item("clt_interval", points=10, checks=[matches(CASES, atol=1e-6)])])
