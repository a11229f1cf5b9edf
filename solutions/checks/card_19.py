from grader.authoring.api import Exercise, Item, choice, inputs, matches, reals

POINTS = inputs(t=reals(1e-12, 1, log=True)).pin(t=0.3).pin(t=0.95).pin(t=0.9995).take(80)
WHY_NO_CORRECTION = choice(
    b="|dw/dt| is 1/t, which is not 1. Ask where a Jacobian is needed at all.",
    c="The step is exact at every iteration. Nothing is left for the chain to correct.",
    d="Step 3 draws K given w, so a w with the wrong law would give a K with the wrong law.",
)

EXERCISE = Exercise(
    points=10,
    items=[
        Item("w_from_t", points=7, checks=[matches(POINTS)]),
        Item("why_w_needs_no_jacobian", points=3, checks=[WHY_NO_CORRECTION]),
    ],
)
