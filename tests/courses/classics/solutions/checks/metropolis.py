from scipy import stats

from grader.authoring.api import Exercise, Item, either, given, inputs, integers, reals, stationary

GAMMA = {"_shape": reals(1, 9), "log_density": lambda _shape: given("log_gamma_shape", shape=_shape)}
RUN = {"step_sd": reals(0.3, 6), "n_steps": integers(5, 200)}
KEEPS = stationary(inputs(**GAMMA, **RUN), target=lambda _shape: stats.gamma(_shape))
STARTS = inputs(**GAMMA, **RUN, x0=either(reals(0.1, 30), integers(1, 30)))

EXERCISE = Exercise([Item("metropolis", STARTS, points=10, checks=[KEEPS])])
