from grader.authoring.api import Exercise, Item, inputs, integers, proportional, reals, vectors

KERNELS = inputs(w=vectors(reals(0.05, 6), 3, unique=True), k=integers(1, 30), rho=reals(0.5, 6)).pin(
    w=[1.0, 0.5, 2.0], k=3, rho=2.5
)

EXERCISE = Exercise(points=10, items=[Item("w_given_k_kernel", points=10, checks=[proportional(KERNELS, over="w")])])
