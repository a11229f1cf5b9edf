from grader.authoring.api import Exercise, Item, inputs, reals, stationary, vectors


def prior(rng):
    mu, tau = rng.normal(0, 10), (50 / rng.gamma(3)) ** 0.5
    return {"theta": rng.normal(mu, tau, 8), "mu": mu, "tau": tau}


def simulate(state, sigma, rng):
    return rng.normal(state["theta"], sigma)


KEEPS = stationary(inputs(sigma=vectors(reals(2, 18), 8)), prior=prior, simulate=simulate)
EXERCISE = Exercise([Item("schools_sweep", points=10, checks=[KEEPS])])
