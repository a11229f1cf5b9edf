from grader.authoring.api import Exercise, Item, inputs, integers, matches, reals

POINTS = inputs(t=reals(0.01, 0.99), k=integers(1, 30), rho=reals(0.5, 6)).pin(t=0.3, k=4, rho=1.5)

EXERCISE = Exercise(points=10, items=[Item("t_given_k_density", points=10, checks=[matches(POINTS, atol=1e-14)])])
