import numpy as np

from grader.authoring.api import Exercise, Item, given, inputs, laws, moves_like, reals, view

from ._slices import CELLS, CLOSE_MODES, GRAPH, UNEQUAL_PIECES, heights, law_on_cells, on_cells

# Its high slices are narrow and its low ones wide, which shows whether one height is kept until a try succeeds.
SPIKE = given("two_bumps", centres=(0.2, 4.0), widths=(0.5, 20.0), heights=(2.0, 0.5))
# From its tail every slice is narrow, which shows a loop that gives up.
NEEDLE = given("two_bumps", centres=(3.0, 3.0), widths=(0.1, 0.1), heights=(1.0, 1.0))


def slice_move(x, density, low, high):
    """The next state has density ∝ ∫ du / |slice at u|, over heights u up to min(π(x), π(next)).

    A step that now and then stays put barely changes that law, but shows in the distance moved.
    """
    edges, on_grid = on_cells(density, low, high)
    levels, grain = np.append(0, np.sort(on_grid)), (high - low) / 999
    integral = np.append(0, np.cumsum(np.diff(levels) / np.arange(CELLS, 0, -1)))
    weights = np.interp(np.minimum(on_grid, density(x)), levels, integral)
    reach = np.linspace(0, high - low, 2**13)[1:]
    above, below = np.interp([x + reach, x - reach], edges, np.cumsum(weights) / weights.sum(), left=0)
    return [
        view("the next state", "x", law_on_cells(edges, weights, low, high, grain)),
        view("the distance moved", "abs(x - start)", laws.tabulated(reach, above - below, low=0, grain=grain), start=x),
    ]


STARTS = (
    inputs(
        **GRAPH,
        x=lambda low, high: reals(low + (high - low) / 512, high - (high - low) / 512),
        _filled=lambda x, density, low, high: (heights(density, low, high) > density(x)).mean(),
    )
    .where(lambda x, density, _filled: _filled > 0.11 and density(x) > 1e-40)
    .pin(x=-2.15, **UNEQUAL_PIECES)
    .pin(x=0.72, **CLOSE_MODES)
    .pin(x=-0.22, density=SPIKE, low=-1.0, high=7.0)
    .pin(x=3.39, density=NEEDLE, low=0.0, high=7.0)
)

EXERCISE = Exercise(
    points=10, items=[Item("slice_step", points=10, checks=[moves_like(slice_move, STARTS, n=2000, seconds=0.02)])]
)
