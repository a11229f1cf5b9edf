import numpy as np

from grader.authoring.api import Exercise, Item, choice, inputs, matches, plots, reals, seeded

from ._income import INCOME
from ._skewed import lognormal_fit, overlay, samples, to_plot

MU, SIGMA2 = reals(-1, 5), reals(0.2, 3)


def marks(y, mu, sigma2):
    def density(x):
        return np.exp(-((np.log(x) - mu) ** 2) / (2 * sigma2)) / (x * np.sqrt(2 * np.pi * sigma2))

    return overlay(y, "the Lognormal density", density)


POINTS = inputs(
    mu=MU,
    sigma2=SIGMA2,
    _score=reals(-6, 6),
    y=lambda mu, sigma2, _score: float(f"{np.exp(mu + _score * sigma2**0.5):.3g}"),
).pin(y=3.0, mu=0.5, sigma2=2.0)
ANY_POINTS = POINTS.pin(y=0.0, mu=1.0, sigma2=0.2).pin(y=-2.0, mu=5.0, sigma2=2.0)
SAMPLES = inputs(y=samples(2, 200)).pin(y=np.array([8.0, 1.0, 3.0])).pin(y=np.array([0.5, 4.0])).pin(y=INCOME)
FIT = dict(zip(("y", "mu", "sigma2"), (INCOME, *lognormal_fit(INCOME)), strict=True))
TILTS = inputs(t=reals(-2, 3), mu=MU, sigma2=SIGMA2).pin(t=3.0, mu=0.5, sigma2=2.0)


def rough_fit(rng):
    """Not the MLEs, so that the curve must come from the arguments."""
    y = to_plot(rng)
    return {
        "y": y,
        "mu": round(min(np.log(y).mean() + rng.uniform(0.15, 0.3), 5), 2),
        "sigma2": float(rng.choice([0.2, 0.45, 3])),
    }


PARAMETERS = inputs(mu=MU, sigma2=SIGMA2).pin(mu=1.0, sigma2=3.0).take(60)
MLES = matches(SAMPLES.take(48), rtol=2e-4, atol=2e-4)
ROUTES = choice(
    b="Matching moments gives estimates, but not the ones that maximise this likelihood.",
    c="The mean of the logs is not the log of the mean, and the same goes for the variance.",
    d="σ²/2 comes in when you go from μ to the mean of Y. Ask what μ itself is the mean of.",
)
EASIER = choice(
    a="The factor 1/y holds neither μ nor σ², so it moves the likelihood's height and not its peak.",
    b="The density's likelihood equations can be solved by hand, though with more work.",
    d="Nothing is approximated: the model says that log Y is exactly Normal.",
)
VERDICT = choice(
    inputs(**FIT),
    a="The MLEs match those two moments for any data, even when the whole family has the wrong shape.",
    b="Compare the two CDFs at each income: somewhere they differ by more than 0.05.",
    c="Check the greatest gap between the CDFs, and then which 99% point is the larger.",
    d="Check the greatest gap between the CDFs, and then which 99% point is the larger.",
)
JACOBIAN = choice(
    a="The Normal density already integrates to 1 over w. Ask what changes when the variable does.",
    c="That is dy/dw. The CDF is being differentiated with respect to y.",
    d="The exponent is not differentiated: the derivative of the Normal CDF is the Normal density itself.",
)
INTEGRAL = choice(
    b="E(exp W) is not exp(E W): exp is convex, so the first is larger.",
    c="The integrand is positive everywhere. It is (w − m) times it that would integrate to 0.",
    d="Completing the square moves the centre. Compare the m from completed_square with μ, at t = 1.",
)

EXERCISE = Exercise(
    points=60,
    extra=20,
    items=[
        Item("lognormal_density", points=8, checks=[matches(ANY_POINTS, atol=1e-14)]),
        Item("lognormal_mean", points=6, checks=[matches(PARAMETERS)]),
        Item("two_routes_to_the_mle", points=6, checks=[ROUTES]),
        Item("easier_route_to_the_mle", points=6, checks=[EASIER]),
        Item("lognormal_mle", points=14, checks=[MLES]),
        Item("plot_lognormal_fit", points=12, checks=[plots(marks, inputs(seeded(rough_fit)).pin(**FIT).take(3))]),
        Item("lognormal_fit_verdict", points=8, checks=[VERDICT]),
        Item("lognormal_cdf", points=6, extra=True, checks=[matches(POINTS, atol=1e-14)]),
        Item("source_of_one_over_y", points=4, extra=True, checks=[JACOBIAN]),
        Item("completed_square", points=6, extra=True, checks=[matches(TILTS.take(80))]),
        Item("last_step_to_the_mean", points=4, extra=True, checks=[INTEGRAL]),
    ],
)
