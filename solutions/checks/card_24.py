from hypothesis import strategies as st

from grader.authoring.api import Exercise, Item, choice, inputs, integers, matches, reals

SMALL = [
    {"rows": rows, "cols": cols, "colours": colours}
    for colours in range(2, 6)
    for rows in range(1, 7)
    for cols in range(1, 7)
    if colours ** (rows * cols) <= 4096
]
GRIDS = (
    inputs(st.sampled_from(SMALL), beta=reals(0, 2))
    .take(10)
    .pin(rows=2, cols=2, colours=2, beta=0.5)
    .pin(rows=1, cols=3, colours=5, beta=2.0)
    .pin(rows=3, cols=2, colours=4, beta=0.7)
    .pin(rows=3, cols=4, colours=2, beta=1.3)
    .pin(rows=3, cols=3, colours=3, beta=1.0)
)
IMAGES = inputs(rows=integers(1, 1000), cols=integers(1, 1000), colours=integers(2, 10), speed=reals(1, 1e12, log=True))
IMAGES = IMAGES.pin(rows=2, cols=3, colours=4, speed=100.0).pin(rows=1000, cols=700, colours=3, speed=1e9)
WHY = choice(
    a="That works for a single row of pixels. A grid has loops, so whether one edge agrees depends on the others.",
    c="Z changes with β, as your function shows, so it does not cancel between two values of β.",
    d="Z runs over whole images, not over pairs of pixels. Ask what one more pixel does to the number of images.",
)

EXERCISE = Exercise(
    points=10,
    items=[
        Item("potts_log_normalizer", points=6, checks=[matches(GRIDS, seconds=2)]),
        Item("potts_log10_seconds", points=2, checks=[matches(IMAGES, atol=1e-8)]),
        Item("why_potts_is_hard", points=2, checks=[WHY]),
    ],
    hints=[
        "itertools.product(range(colours), repeat=rows * cols) lists every image.",
        "Count each edge once: compare each pixel with the one to its right and the one below, where they exist.",
        "Each pixel takes any colour, whatever the others do. Take the log of that count by hand, before computing it.",
    ],
)
