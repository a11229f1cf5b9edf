import numpy as np

from grader.authoring.api import Exercise, Item, choice, inputs, matches, reals

from ._poll import COUNTS, POLL, POLLS, THE_POLL, TYPES


def information_of(counts):
    n = counts.sum()
    return n**2 * (np.diag(1 / counts[:-1]) + 1 / counts[-1])


INTERVALS = (
    inputs(**TYPES, counts=COUNTS, level=reals(0.5, 0.999))
    .pin(counts=POLL, level=0.95)
    .pin(counts=np.array([3, 9, 4]), level=0.8)
)
INFORMATIONS = (
    inputs(**TYPES, counts=COUNTS, information=information_of)
    .pin(information=information_of(POLL))
    .pin(information=information_of(np.array([3, 1])))
    .take(60)
)
WHY_DIAGONAL = choice(
    a="The counts total n, so they are dependent, as the entries off the diagonal show.",
    c="One person's indicator has variance θⱼ(1 − θⱼ). A share averages n of them.",
    d="A Poisson count would give a share the variance θⱼ / n, without the factor 1 − θⱼ.",
)
WHY_NEGATIVE = choice(
    a="People are sampled independently, and the sign is the same whatever the types stand for.",
    b="The covariance is negative for IID sampling, which is with replacement.",
    d="Each share is unbiased. A covariance says how two errors move together, not which way they lean.",
)
AHEAD = choice(
    THE_POLL,
    a="Look at the interval for γ again, and at whether it holds 0.",
    b="A lead is about θ₁ − θ₂. The interval for θ₁ answers another question: whether he had a majority.",
    c="Work out the interval for θ₁. Then ask whether a lead needs a majority.",
    d="Work out that interval. Its width depends on the sample's size, and hardly at all on the population's.",
)
WHY_SINGULAR = choice(
    a="The information is the curvature, not the slope. It is positive definite whenever every count is positive.",
    b="The matrix is singular in exact arithmetic too. Add up one of its rows.",
    d="No covariance matrix has a negative eigenvalue. The free shares' block has negative entries, and an inverse.",
)

EXERCISE = Exercise(
    points=50,
    extra=20,
    items=[
        Item("multinomial_covariance", points=7, checks=[matches(POLLS)]),
        Item("why_binomial_variances", points=6, checks=[WHY_DIAGONAL]),
        Item("why_negative_covariances", points=6, checks=[WHY_NEGATIVE]),
        Item("share_standard_errors", points=7, checks=[matches(POLLS)]),
        Item("margin_estimate", points=9, checks=[matches(POLLS)]),
        Item("margin_interval", points=10, checks=[matches(INTERVALS, atol=1e-5)]),
        Item("was_bush_ahead", points=5, checks=[AHEAD]),
        Item("multinomial_information", points=10, extra=True, checks=[matches(POLLS)]),
        Item("covariance_from_information", points=7, extra=True, checks=[matches(INFORMATIONS)]),
        Item("why_covariance_is_singular", points=3, extra=True, checks=[WHY_SINGULAR]),
    ],
)
