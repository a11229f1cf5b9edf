from grader.authoring.api import Exercise, Item, barred, draws_from, inputs, reals

from ._yule_simon import geometric_mixture

SHAPES = inputs(rho=reals(1, 6)).pin(rho=1.0).pin(rho=3.0)
LAW = draws_from(lambda rho: geometric_mixture(rho, 1), SHAPES, n=1000)
OWN_SAMPLER = barred("yulesimon", reason="Draw through the mixture yourself.")

EXERCISE = Exercise(
    points=10,
    items=[Item("sample_yule_simon", points=10, checks=[LAW, OWN_SAMPLER])],
    hints=[
        "Draw a fresh W for every K. numpy's exponential takes a scale, which is 1 / rate.",
        "A geometric count with chance of success p has mean 1/p, and rng.geometric takes an array of chances.",
    ],
)
