import numpy as np

from grader.authoring.api import Exercise, Item, choice, either, given, inputs, matches, reals, vectors

LAWS = either(*(given(name, centre=reals(-1, 1), scale=reals(0.3, 3)) for name in ("logistic_cdf", "cauchy_cdf")))
CHANCES = (
    inputs(y=vectors(reals(-4, 4), 1, 6), cdf=LAWS, epsilon=reals(1e-4, 3, log=True))
    .pin(y=np.array([0.5, -1.0]), cdf=given("logistic_cdf"), epsilon=1.5)
    .pin(y=np.array([2.0]), cdf=given("cauchy_cdf"), epsilon=0.0)
)
WHY = choice(
    b="With exact real numbers it would be worse still. Try your function at ε = 0: no rounding is involved.",
    c="Try your function with the law centred on y itself, and let ε shrink. The best θ fares no better in the end.",
    d="The density at y does vary with θ. But ask how long you would wait for the first acceptance.",
)

EXERCISE = Exercise(
    points=10,
    items=[
        # The chances are tiny, which is the point, so the absolute tolerance covers only rounding.
        Item("near_match_chance", points=7, checks=[matches(CHANCES, rtol=1e-5, atol=1e-15)]),
        Item("why_exact_rejection_fails", points=3, checks=[WHY]),
    ],
)
