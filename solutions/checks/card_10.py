import numpy as np

from grader.authoring.api import Exercise, Item, given, inputs, laws, moves_like, seeded, view

from ._slices import CLOSE_MODES, UNEQUAL_PIECES, any_graph, slice_move


def move_and_distance(x, density, low, high):
    """A step that now and then stays put barely changes the next state's law, but shows in the distance moved."""
    law, reach = slice_move(x, density, low, high), np.linspace(0, high - low, 2**13)[1:]
    within = np.interp([x + reach, x - reach], law.cuts, law.cumulative[1:-1])
    distance = laws.tabulated(reach, within[0] - within[1], low=0)
    return [view("the next state", "x", law), view("the distance moved", "abs(x - start)", distance, start=x)]


# No start is at the highest mode, so every slice holds many points of a student's grid; and n is far too small
# to tell such a grid from the exact law. Stepping out crosses the gaps between close modes, which tells it apart
# from a step that stays in its mode.
STARTS = inputs(seeded(any_graph)).pin(x=-2.15, **UNEQUAL_PIECES).pin(x=0.72, **CLOSE_MODES)
# Its high slices are narrow and its low ones wide, which shows whether one height is kept until a try succeeds.
SPIKE = given("two_bumps", centres=(0.2, 4.0), widths=(0.5, 20.0), heights=(2.0, 0.5))
MOVES = [
    moves_like(slice_move, STARTS, n=300, seconds=0.02),
    moves_like(move_and_distance, inputs(x=-0.22, density=SPIKE, low=-1.0, high=7.0), n=300, seconds=0.02),
]

EXERCISE = Exercise(
    points=10,
    items=[Item("slice_step", points=10, checks=MOVES)],
    hints=[
        "The height is uniform between 0 and the density at x. The slice is every point whose density exceeds it.",
        "You needn't find the slice's ends. A uniform point of [low, high] that lands in the slice is uniform on it.",
        "Draw u once. Then draw z = rng.uniform(low, high) until density(z) > u, and return that z.",
    ],
)
