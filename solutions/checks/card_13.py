from grader.authoring.api import Exercise, Item, inputs, integers, matches, reals

INTEGRALS = (
    inputs(k=integers(1, 30), rho=reals(0.5, 5), upper=reals(0.5, 30))
    .pin(k=3, rho=2.0, upper=30.0)
    .pin(k=30, rho=0.5, upper=9.2)  # about the furthest cut that still shows
    .take(80)
)

EXERCISE = Exercise(
    points=10, items=[Item("yule_simon_integral", points=10, checks=[matches(INTEGRALS, rtol=1e-5, atol=1e-7)])]
)
