from grader.authoring.api import Exercise, Item, inputs, moves_like, seeded

from ._slices import CLOSE_MODES, UNEQUAL_PIECES, any_graph, slice_move

# No start is near the highest mode, so every slice holds many points of a student's grid; and n is far too small
# to tell such a grid from the exact law. Stepping out crosses the gaps between close modes, which tells it apart
# from a step that stays in its mode.
STARTS = inputs(seeded(any_graph)).pin(x=-2.15, **UNEQUAL_PIECES).pin(x=0.72, **CLOSE_MODES)

EXERCISE = Exercise(
    points=10,
    items=[Item("slice_step", points=10, checks=[moves_like(slice_move, STARTS, n=300)])],
    hints=[
        "The height is uniform between 0 and the density at x. The slice is every point whose density exceeds it.",
        "You needn't find the slice's ends. A uniform point of [low, high] that lands in the slice is uniform on it.",
        "Draw u once. Then draw z = rng.uniform(low, high) until density(z) > u, and return that z.",
    ],
)
