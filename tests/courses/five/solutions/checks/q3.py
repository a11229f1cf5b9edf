from grader.authoring.api import Exercise, Item, inputs, matches, seeded

CHECK = matches(inputs(y=seeded(lambda rng: rng.gamma(rng.uniform(0.7, 5), 60, 842))).take(16), rtol=1e-4)
EXERCISE = Exercise(points=1, items=[Item("gamma_mle", points=1, checks=[CHECK])], hints=[])
