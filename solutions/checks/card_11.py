from grader.authoring.api import Exercise, Item, barred, inputs, integers, matches, reals

POINTS = inputs(k=integers(1, 100), rho=reals(0.2, 10)).pin(k=3, rho=2.5)
OWN_FORMULA = barred("yulesimon", reason="Write the formula yourself.")

EXERCISE = Exercise(
    points=10, items=[Item("yule_simon_pmf", points=10, checks=[matches(POINTS, atol=1e-14), OWN_FORMULA])]
)
