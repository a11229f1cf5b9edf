from grader.authoring.api import Exercise, Item, inputs, integers, matches, vectors

CHECK = matches(inputs(counts=vectors(integers(1, 900), 2, 6)).take(16))
EXERCISE = Exercise(points=1, items=[Item("multinomial_mle", points=1, checks=[CHECK])], hints=[])
