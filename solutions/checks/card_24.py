from grader.authoring.api import Exercise, Item, choice, inputs, integers, matches, reals

GRIDS = (
    inputs(rows=integers(1, 6), cols=integers(1, 6), colours=integers(2, 5), beta=reals(0, 2))
    .where(lambda rows, cols, colours: colours ** (rows * cols) <= 20_000)
    .pin(rows=2, cols=2, colours=2, beta=0.5)
    .pin(rows=3, cols=4, colours=2, beta=1.3)
    .pin(rows=3, cols=3, colours=3, beta=2.0)
    .take(20)
)
IMAGES = inputs(
    rows=integers(1, 1000), cols=integers(1, 1000), colours=integers(2, 10), speed=reals(1, 1e12, log=True)
).pin(rows=2, cols=3, colours=4, speed=100.0)
WHY = choice(
    a="That works for a single row of pixels. A grid has loops, so whether one edge agrees depends on the others.",
    c="Z changes with β, as your function shows, so it does not cancel between two values of β.",
    d="Z runs over whole images, not over pairs of pixels. Ask what one more pixel does to the number of images.",
)

EXERCISE = Exercise(
    points=10,
    items=[
        Item("potts_log_normalizer", points=6, checks=[matches(GRIDS, seconds=2)]),
        Item("potts_log10_seconds", points=2, checks=[matches(IMAGES.take(60), atol=1e-8)]),
        Item("why_potts_is_hard", points=2, checks=[WHY]),
    ],
)
