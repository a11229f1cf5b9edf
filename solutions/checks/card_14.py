from grader.authoring.api import Exercise, Item, inputs, integers, matches, reals

POINTS = (
    inputs(k=integers(1, 5) | integers(1, 30), w=reals(0.05, 6, log=True), rho=reals(0.5, 6))
    .pin(k=1, w=0.05, rho=6.0)
    .pin(k=3, w=0.7, rho=2.5)
    .pin(k=30, w=6.0, rho=0.5)
    .pin(k=3, w=-0.05, rho=2.5)
    .pin(k=2, w=-2.0, rho=0.5)
    .pin(k=0, w=0.7, rho=2.5)
    .take(12)
)

EXERCISE = Exercise(
    points=10,
    items=[Item("yule_simon_joint", points=10, checks=[matches(POINTS)])],
    hints=[
        "A joint density is a conditional times a marginal: P(K = k | W = w) times the density of W.",
        "The chance of success is exp(−w), and K = k means k − 1 failures and then a success. Test the support first.",
    ],
)
