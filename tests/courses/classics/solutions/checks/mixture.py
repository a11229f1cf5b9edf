from grader.authoring.api import Exercise, Item, inputs, integers, stationary


def prior(rng):
    return rng.normal(0, 2, 2), rng.dirichlet([2, 2])


def simulate(state, _count, rng):
    return rng.normal(rng.choice(state[0], _count, p=state[1]))


KEEPS = stationary(inputs(_count=integers(3, 30)), prior=prior, simulate=simulate, components=[0, 1])
EXERCISE = Exercise([Item("mixture_sweep", points=10, checks=[KEEPS])])
