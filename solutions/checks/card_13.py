from grader.authoring.api import Exercise, Item, inputs, integers, matches, reals

# No infinite limit: quad then tries a w so large that exp(w) overflows, and scipy's geom gives NaN.
INTEGRALS = (
    inputs(k=integers(1, 6) | integers(1, 30), rho=reals(0.5, 5), upper=reals(0.5, 30, log=True))
    .pin(k=1, rho=5.0, upper=0.5)
    .pin(k=3, rho=2.0, upper=30.0)
    .pin(k=30, rho=0.5, upper=10.0)
    .take(12)
)

EXERCISE = Exercise(
    points=10,
    items=[Item("yule_simon_integral", points=10, checks=[matches(INTEGRALS, rtol=1e-5, atol=1e-7)])],
    hints=[
        "Integrate P(K = k | W = w) times the density of W. scipy.integrate.quad takes a function and two limits.",
        "The chance of success is exp(−w), and K = k means k − 1 failures and then a success.",
    ],
)
