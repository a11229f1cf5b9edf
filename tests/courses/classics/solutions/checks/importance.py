from grader.authoring.api import Exercise, Item, inputs, integers, reals, vectors

DATA = inputs(y=vectors(reals(-5, 5), 1, 12), prior_sd=reals(0.5, 5), n_draws=integers(20, 400))

EXERCISE = Exercise([Item("importance_estimate", DATA, points=10)])
