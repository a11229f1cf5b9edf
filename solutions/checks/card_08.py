import math

from grader.authoring.api import Exercise, Item, given, inputs, matches, seeded


def wave_case(rng):
    """Whole periods, over which the waves average 0.51 of their height."""
    period, height, periods = round(rng.uniform(0.5, 2), 1), round(10 ** rng.uniform(-1, 1), 2), int(rng.integers(1, 4))
    low = round(rng.uniform(-5, 3), 1)
    graph = {
        "density": given("waves", period=period, height=height),
        "area": round(0.51 * height * periods * period, 8),
    }
    return graph | point(rng, low, round(low + periods * period, 1), 0.7 * height)


def decay_case(rng):
    rate, height, low = round(rng.uniform(0.1, 0.5), 2), round(rng.uniform(0.5, 5), 1), round(rng.uniform(-3, 3), 1)
    high = round(low + rng.uniform(1, 6), 1)
    area = height * (math.exp(-rate * low) - math.exp(-rate * high)) / rate
    graph = {"density": given("decay", rate=rate, height=height), "area": round(area, 8)}
    return graph | point(rng, low, high, 1.5 * area / (high - low))


def point(rng, low, high, top):
    """Anywhere in and around the region. The added digits keep it off the edges."""
    x, u = low + (high - low) * rng.uniform(-0.1, 1.1), top * rng.uniform(-0.1, 1)
    return {"x": round(round(x, 2) + 0.003, 3), "u": round(round(u, 3) + 0.0003, 4), "low": low, "high": high}


# Here density(0) = 4, density(1) = 2.43 and density(3) = 0.89.
DECAY = {"density": given("decay", rate=0.5, height=4.0), "low": -1.0, "high": 2.0, "area": 10.246735}
POINTS = inputs(seeded(wave_case) | seeded(decay_case))
for x, u in [(0.0, 3.9), (0.0, 4.1), (1.0, 0.1), (1.0, 2.5), (1.0, -0.1), (2.1, 0.5), (-1.1, 0.5), (-0.9, 6.0)]:
    POINTS = POINTS.pin(x=x, u=u, **DECAY)

EXERCISE = Exercise(
    points=10,
    items=[Item("slice_joint_density", points=10, checks=[matches(POINTS)])],
    hints=[
        "The pair (x, u) is uniform on a region of the plane. Which region, and how large is it?",
        "A uniform density is 1 over the region's area inside it, and 0 outside. The region has four edges.",
        "Return 1 / area if low ≤ x ≤ high and 0 ≤ u ≤ density(x), and otherwise 0.",
    ],
)
