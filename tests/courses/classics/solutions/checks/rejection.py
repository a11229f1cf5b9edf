from grader.authoring.api import Exercise, Item, inputs, reals

WINDS = inputs(centre=reals(-3, 3), kappa=reals(0, 20))

EXERCISE = Exercise([Item("sample_directions", WINDS, points=10)])
