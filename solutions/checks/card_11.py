from grader.authoring.api import Exercise, Item, barred, inputs, integers, matches, reals

POINTS = (
    inputs(k=integers(1, 10) | integers(1, 100), rho=reals(0.2, 10, log=True))
    .pin(k=1, rho=10.0)
    .pin(k=3, rho=2.5)
    .pin(k=100, rho=0.2)
)
OWN_FORMULA = barred("yulesimon", reason="Write the formula yourself.")

EXERCISE = Exercise(
    points=10,
    items=[Item("yule_simon_pmf", points=10, checks=[matches(POINTS), OWN_FORMULA])],
    hints=[
        "Multiply the ratios up to k. The top is a factorial, and the bottom is a ratio of two Gamma functions.",
        "B(a, b) = Γ(a)Γ(b) / Γ(a + b) is scipy.special.beta. You need ρ times one value of it, with k as an argument.",
    ],
)
