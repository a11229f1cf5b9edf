from grader.authoring.api import Exercise, Item, barred, draws_from, inputs, reals

from ._yule_simon import geometric_mixture

SHAPES = inputs(rho=reals(1, 6)).pin(rho=1.0).pin(rho=3.0).take(10)
LAW = draws_from(lambda rho: geometric_mixture(rho, 1), SHAPES, n=10_000, largest_size=2000)
OWN_SAMPLER = barred("yulesimon", reason="Draw through the mixture yourself.")

EXERCISE = Exercise(points=10, items=[Item("sample_yule_simon", points=10, checks=[LAW, OWN_SAMPLER])])
