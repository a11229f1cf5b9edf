from grader.authoring.api import Exercise, Item, inputs, integers, proportional, reals, vectors

POINTS = vectors(reals(0.05, 6, log=True), 3, unique=True).map(lambda w: w.tolist())
KERNELS = (
    inputs(w=POINTS, k=integers(1, 30), rho=reals(0.5, 6))
    .pin(w=[1.0, 0.05, 6.0], k=1, rho=6.0)
    .pin(w=[1.0, 0.5, 2.0], k=3, rho=2.5)
    .pin(w=[3.0, 0.05, 6.0], k=30, rho=0.5)
    .take(5)
)

EXERCISE = Exercise(
    points=10,
    items=[Item("w_given_k_kernel", points=10, checks=[proportional(KERNELS, over="w")])],
    hints=[
        "By Bayes' theorem, f(w | k) is proportional to P(K = k | W = w) times the density of W.",
        "With chance of success exp(−w), there are three factors: the success, the k − 1 failures, and exp(−ρw).",
    ],
)
