import numpy as np

from grader.authoring.api import Exercise, Item, choice, either, given, inputs, integers, reals, vectors

COUNTS = {
    "y": vectors(integers(0, 9), "n"),
    "draw_prior": given("draw_lognormal", centre=reals(-1.5, 2), spread=reals(0.2, 1)),
    "likelihood": given("poisson_likelihood"),
}
OUTLIERS = {
    "y": vectors(reals(-4, 4), "n"),
    "draw_prior": given("draw_laplace", centre=reals(-2, 2), scale=reals(0.5, 3)),
    "likelihood": given("cauchy_likelihood", scale=reals(0.02, 5, log=True)),
}
MODELS = (
    inputs(n=integers(1, 5), _=either(COUNTS, OUTLIERS), size=integers(10, 60))
    .pin(
        y=np.array([5]),
        draw_prior=given("draw_lognormal", centre=0.7, spread=0.5),
        likelihood=given("poisson_likelihood"),
        size=60,
    )
    .pin(
        y=np.array([3.8, 2.5, 3.1]),
        draw_prior=given("draw_laplace", centre=1.0, scale=2.0),
        likelihood=given("cauchy_likelihood", scale=0.7),
        size=10,
    )
    .pin(y=np.array([0.5]), draw_prior=given("draw_laplace"), likelihood=given("cauchy_likelihood", scale=5.0), size=10)
    .take(12)
)
VERDICT = choice(b="Try to find your function's answer by algebra, for a lognormal prior and Poisson counts.")
REASON = choice(
    a="Handy conjugate families exist for few likelihoods, however parametrised. Try the centre of a Cauchy law.",
    b="Up to a constant it is prior × likelihood, for any prior. Ask what you must do with that product next.",
    d="That is a conditional posterior. A marginal averages over the other parameters, and is usually wider.",
)
IMPLICATION = choice(
    b="Conjugacy is an algebraic convenience. A conjugate prior can be as firm or as weak as any other.",
    c="More draws shrink the Monte Carlo error. The posterior's own spread is set by the data and the prior.",
    d="A grid of 100 points a side has 100ᵖ points in p dimensions: out of reach by about p = 6.",
)

EXERCISE = Exercise(
    points=10,
    extra=5,
    items=[
        Item("simulated_posterior_mean", MODELS, points=4),
        Item("verdict_1d", points=3, checks=[VERDICT]),
        Item("reason_1d", points=3, checks=[REASON]),
        Item("implication_1d", points=5, extra=True, checks=[IMPLICATION]),
    ],
)
