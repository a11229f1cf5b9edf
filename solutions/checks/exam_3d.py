import numpy as np
from scipy.special import gammaln

from grader.authoring.api import Exercise, Item, choice, inputs, matches, near_optimum, plots, reals, seeded

from ._income import INCOME
from ._skewed import gamma_fit, overlay, samples, to_plot


def loglik(point, y):
    alpha, beta = point
    return len(y) * (alpha * np.log(beta) - gammaln(alpha)) + (alpha - 1) * np.log(y).sum() - beta * y.sum()


def marks(y, alpha, beta):
    def density(x):
        return np.exp(alpha * np.log(beta) - gammaln(alpha) + (alpha - 1) * np.log(x) - beta * x)

    return overlay(y, "the Gamma density", density)


FIT = dict(zip(("y", "alpha", "beta"), (INCOME, *gamma_fit(INCOME)), strict=True))
# A search that starts from (1, 1) can lose its way on incomes in dollars, which is no fault of the student's.
IN_THOUSANDS = INCOME / 1000 if INCOME.mean() > 1000 else INCOME
TO_FIT = inputs(y=samples(10, 200)).pin(y=np.array([3.0, 41, 8, 1, 15, 22, 6, 90, 12, 0.5])).pin(y=IN_THOUSANDS)
ALPHA, BETA = reals(0.5, 8), reals(0.001, 10, log=True)
POINTS = inputs(y=reals(0.01, 40), alpha=ALPHA, beta=BETA).pin(y=3.0, alpha=4.0, beta=0.5)
SAMPLES = (
    inputs(alpha=ALPHA, beta=BETA, y=samples(2, 200))
    .where(lambda beta, y: beta * y.max() < 600)
    .pin(alpha=4.0, beta=0.5, y=np.array([3.0, 7.0]))
    .pin(**FIT)
    .take(80)
)


def roughly_fitted(rng):
    """Not the MLEs, so that the arguments must be used."""
    y, alpha = to_plot(rng), float(rng.choice([0.7, 2.5, 8]))
    return {
        "alpha": alpha,
        "beta": float(f"{np.clip(alpha / y.mean() * rng.uniform(0.6, 0.85), 0.001, 10):.3g}"),
        "y": y,
    }


DRAWN = inputs(seeded(roughly_fitted)).pin(**FIT).take(3)
CLOSED_FORM = choice(
    a="Given α, that equation solves at once: β = α / ȳ. The trouble is in the other one.",
    b="The log-likelihood is concave, with one peak. Finding a formula for the peak is the difficulty.",
    c="One can be: the equation for β gives β = α / ȳ. Put that into the other, and see what is left.",
)
VERDICT = choice(
    inputs(**FIT),
    a="Check the greatest gap between the CDFs, and then which 99% point is the larger.",
    b="Compare the two CDFs at each income: somewhere they differ by more than 0.05.",
    c="Check the greatest gap between the CDFs, and then which 99% point is the larger.",
    d="The fitted mean matches the sample mean for any data, however badly the shape fits. Measure the gap.",
)

EXERCISE = Exercise(
    points=30,
    extra=20,
    items=[
        Item("gamma_loglik_term", points=4, checks=[matches(POINTS)]),
        Item("gamma_loglik", points=8, checks=[matches(SAMPLES)]),
        Item("why_no_closed_form", points=5, checks=[CLOSED_FORM]),
        Item("plot_gamma_fit", points=8, checks=[plots(marks, DRAWN)]),
        Item("gamma_fit_verdict", points=5, checks=[VERDICT]),
        Item("gamma_mle", points=12, extra=True, checks=[near_optimum(loglik, TO_FIT, within=0.01)]),
        Item("gamma_hessian", points=8, extra=True, checks=[matches(SAMPLES, rtol=0.01, atol=0)]),
    ],
)
