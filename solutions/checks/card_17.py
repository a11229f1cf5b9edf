from grader.authoring.api import Exercise, Item, inputs, integers, matches, reals

POINTS = (
    inputs(t=reals(0.01, 0.99), k=integers(1, 5) | integers(1, 30), rho=reals(0.5, 6))
    .pin(t=0.99, k=1, rho=6.0)
    .pin(t=0.3, k=4, rho=1.5)
    .pin(t=0.01, k=30, rho=0.5)
    .take(12)
)

EXERCISE = Exercise(
    points=10,
    items=[Item("t_given_k_density", points=10, checks=[matches(POINTS)])],
    hints=[
        "Put w = −log t into f(w | k), and multiply by |dw/dt|.",
        "You are left with a power of t times a power of 1 − t. scipy.special.beta gives the integral of that.",
    ],
)
