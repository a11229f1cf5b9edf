import math

from hypothesis import strategies as st

from grader.authoring.api import Exercise, Item, inputs, integers, matches, reals

INTEGRALS = (
    inputs(k=integers(1, 6) | integers(1, 30), rho=reals(0.5, 5), upper=reals(0.5, 10, log=True) | st.just(math.inf))
    .pin(k=1, rho=5.0, upper=0.5)
    .pin(k=3, rho=2.0, upper=math.inf)
    .pin(k=30, rho=0.5, upper=10.0)
    .take(12)
)

EXERCISE = Exercise(
    points=10,
    items=[Item("yule_simon_integral", points=10, checks=[matches(INTEGRALS, rtol=1e-5, atol=1e-7)])],
    hints=[
        "Integrate P(K = k | W = w) times the density of W. scipy.integrate.quad accepts np.inf as a limit.",
        "The chance of success is exp(−w), and K = k means k − 1 failures and then a success.",
    ],
)
