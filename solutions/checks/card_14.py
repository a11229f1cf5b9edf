from grader.authoring.api import Exercise, Item, inputs, integers, matches, reals

POINTS = (
    inputs(k=integers(0, 30), w=reals(-2, 6), rho=reals(0.5, 6))
    .where(lambda w: w != 0)
    .pin(k=3, w=0.7, rho=2.5)
    .pin(k=3, w=-0.05, rho=2.5)
    .pin(k=0, w=0.7, rho=2.5)
    .pin(k=1, w=1e-4, rho=6.0)
)

EXERCISE = Exercise(points=10, items=[Item("yule_simon_joint", points=10, checks=[matches(POINTS, atol=1e-14)])])
