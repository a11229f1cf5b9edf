import numpy as np
from scipy.integrate import simpson

from grader.authoring.api import Exercise, Item, either, given, inputs, matches, reals

from ._slices import GRAPH

# Here density(0) = 4, density(1) = 2.43 and density(3) = 0.89.
DECAY = {"density": given("decay", rate=0.5, height=4.0), "low": -1.0, "high": 2.0, "area": 10.246735}


def area_under(density, low, high):
    """By Simpson's rule, which is exact to many more places than the tolerance."""
    x = np.linspace(low, high, 4097)
    return float(f"{simpson(density(x), x=x):.10g}")


BESIDE_AN_EDGE = either(-1e-4, 1e-4, 0.9999, 1.0001)
POINTS = inputs(
    **GRAPH,
    area=area_under,
    _across=either(BESIDE_AN_EDGE, reals(-0.5, 1.5), reals(0, 1), reals(0, 1)),
    _up=either(BESIDE_AN_EDGE, reals(-0.5, 2), reals(0, 1)),
    x=lambda low, high, _across: float(f"{low + (high - low) * _across:.10g}"),
    u=lambda density, x, _up: float(f"{density(x) * _up:.8g}"),
).where(lambda _across, _up, u: _across not in (0, 1) and _up not in (0, 1) and abs(u) > 1e-100)
for x, u in [(0.0, 3.9), (0.0, 4.1), (1.0, 0.1), (1.0, 2.5), (1.0, -0.1), (2.1, 0.5), (-1.1, 0.5), (-0.9, 6.0)]:
    POINTS = POINTS.pin(x=x, u=u, **DECAY)
for x, low, high in [(-0.5, 0.0, 2.0), (0.5, -1.0, 0.0)]:  # an end at 0 is still an end
    area = area_under(lambda x: 4 * np.exp(-x / 2), low, high)
    POINTS = POINTS.pin(x=x, u=0.1, density=DECAY["density"], low=low, high=high, area=area)

EXERCISE = Exercise(points=10, items=[Item("slice_joint_density", points=10, checks=[matches(POINTS)])])
