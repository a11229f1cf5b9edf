import numpy as np

from grader.authoring.api import Exercise, Item, choice, draws_from, inputs, laws, seeded, view

from ._slices import CLOSE_MODES, UNEQUAL_PIECES, any_graph, law_on_cells, on_cells

SHARES = np.linspace(0, 1, 1025)[1:-1]


def under_the_graph(density, low, high, top):
    edges, heights = on_cells(density, low, high)
    levels = np.sort(heights)
    area_below = np.cumsum(levels) + levels * np.arange(len(levels))[::-1]
    grid = np.linspace(low, high, 513)
    graph = {"grid": grid, "graph": density(grid)}
    return [
        view("x", "x[0]", law_on_cells(edges, heights, low, high)),
        view("u", "x[1]", laws.tabulated(levels, area_below / area_below[-1], low=0)),
        # The slack is for reading the graph from a table.
        view("u − density(x)", "x[1] - interp(x[0], grid, graph)", laws.within(-top, top / 50), **graph),
        view("u / density(x)", "x[1] / interp(x[0], grid, graph)", laws.tabulated(SHARES, SHARES), **graph),
    ]


GRAPHS = (
    inputs(seeded(any_graph).map(lambda case: {name: case[name] for name in ("density", "low", "high", "top")}))
    .pin(**CLOSE_MODES, top=0.4)
    .pin(**UNEQUAL_PIECES, top=4.5)
)

MARGINAL = choice(
    a="The points are uniform in the plane, but there is more room above some values of x than above others.",
    b="That would count the height twice. Ask how much of the region lies in a thin strip above x.",
    c="That is the room above the graph, where the points that are thrown away fall.",
)

EXERCISE = Exercise(
    points=10,
    items=[
        Item("sample_under_graph", points=7, checks=[draws_from(under_the_graph, GRAPHS, n=600, seconds=0.02)]),
        Item("law_of_x_under_graph", points=3, checks=[MARGINAL]),
    ],
    hints=[
        "Points that are uniform in a box are still uniform in any part of it, once you drop the others.",
        "Draw x on [low, high] and u on [0, top], both uniform. Keep the pair if u ≤ density(x), and otherwise draw "
        "both again, until you have `size` pairs.",
    ],
)
