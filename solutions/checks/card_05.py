from grader.authoring.api import (
    Exercise,
    Item,
    choice,
    draws_from,
    either,
    given,
    inputs,
    integers,
    matches,
    reals,
    view,
)

from ._augmentation import CHAINS, heads, law_after, memory, noisy, normal


def path(x, draw_x, steps):
    views = [view("the last state", "x[-1]", law_after(x, draw_x, steps))]
    views.append(view("the first state", "x[0]", law_after(x, draw_x, 1)))
    if "noise" in draw_x.keywords:
        phi = memory(draw_x)
        fresh = normal((1 - phi) * draw_x.keywords["mean"], 1 - phi**2)
        views.append(view(f"the last state minus {phi:.3g} × the one before", "x[-1] - phi * x[-2]", fresh, phi=phi))
    return views


UP, HALF = given("no_noise", shift=3.0), given("no_noise", slope=0.5)
LINE = given("no_noise", slope=either(1.0, reals(-1, 1)), shift=reals(-3, 3))
BY_HAND = (
    inputs(x=reals(-5, 5), draw_y=LINE, draw_x=LINE, steps=integers(1, 200))
    .pin(x=1.0, draw_y=UP, draw_x=HALF, steps=3)
    .pin(x=5.0, draw_y=UP, draw_x=given("no_noise", slope=0.99), steps=200)
    .take(48)
)
RUNS = (
    inputs(CHAINS, steps=integers(2, 8))
    .pin(**noisy(4.0, 0.5, -1.5), steps=4)
    .pin(**heads(0.9, 8, 1.5, 4.0), steps=2)
    .take(8)
)
WHY = choice(
    a="y is drawn from f(y | x), which depends on x. Ask instead what the next iteration starts from.",
    c="Storing the y values would change no x. Once at equilibrium the pairs are good draws from f(x, y).",
    d="A burn-in drops early iterations, x and all. y is dropped at every iteration, however late.",
)

EXERCISE = Exercise(
    points=10,
    items=[
        Item("da_chain", points=7, checks=[matches(BY_HAND), draws_from(path, RUNS, n=400)]),
        Item("why_y_is_dropped", points=3, checks=[WHY]),
    ],
)
