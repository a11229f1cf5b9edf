import numpy as np

from grader.authoring.api import Exercise, Item, choice, draws_from, given, inputs, laws, reals, view

from ._slices import CLOSE_MODES, GRAPH, UNEQUAL_PIECES, heights, law_on_cells, on_cells

SHARES = np.linspace(0, 1, 1025)[1:-1]


def under_the_graph(density, low, high, top):
    edges, on_grid = on_cells(density, low, high)
    levels = np.sort(on_grid)
    area_below = np.cumsum(levels) + levels * np.arange(len(levels))[::-1]
    grid = np.linspace(low, high, 2049)
    graph = {"grid": grid, "graph": density(grid) / top}
    # The slack and the grains are for reading the graph from a table.
    return [
        view("x", "x[0]", law_on_cells(edges, on_grid, low, high, (high - low) / 999)),
        view("u", "x[1]", laws.tabulated(levels, area_below / area_below[-1], low=0, grain=top / 1000)),
        view("(u − density(x)) / top", "x[1] / top - interp(x[0], grid, graph)", laws.within(-1, 0.02), **graph),
        view(
            "u / density(x)",
            "x[1] / top / interp(x[0], grid, graph)",
            laws.tabulated(SHARES, SHARES, grain=0.005),
            **graph,
        ),
    ]


SPIKE = given("two_bumps", centres=(2.13, 2.0), widths=(0.06, 9.0), heights=(4.5, 0.6))  # a coarse grid misses it
GRAPHS = (
    inputs(
        **GRAPH,
        _room=reals(1.01, 6),
        top=lambda density, low, high, _room: float(f"{_room * heights(density, low, high).max():.4g}"),
        _filled=lambda density, low, high, top: heights(density, low, high).mean() / top,
    )
    .where(lambda _filled: _filled > 0.102)
    .pin(**CLOSE_MODES, top=0.4)
    .pin(**UNEQUAL_PIECES, top=4.5)
    .pin(**UNEQUAL_PIECES, top=16.0)
    .pin(density=SPIKE, low=-5.0, high=10.0, top=5.2)
    .take(12)
)
MARGINAL = choice(
    a="The points are uniform in the plane, but there is more room above some values of x than above others.",
    b="That would count the height twice. Ask how much of the region lies in a thin strip above x.",
    c="That is the room above the graph, where the points that are thrown away fall.",
)

EXERCISE = Exercise(
    points=10,
    items=[
        Item(
            "sample_under_graph",
            points=7,
            checks=[draws_from(under_the_graph, GRAPHS, n=2000, seconds=0.02, largest_size=2000)],
        ),
        Item("law_of_x_under_graph", points=3, checks=[MARGINAL]),
    ],
)
