import numpy as np

from grader.authoring.api import Exercise, Item, choice, either, inputs, matches, reals, vectors

from ._poll import COUNTS, POLL, POLLS, THETAS, TYPES

THETA = np.array([0.45, 0.35, 0.2])
FREE = (
    inputs(**TYPES, counts=COUNTS, theta=THETAS, theta_free=lambda theta: theta[:-1])
    .pin(theta_free=THETA[:-1], counts=POLL)
    .pin(theta_free=np.array([0.3]), counts=np.array([3, 1]))
    .take(80)
)
POINTS = inputs(**TYPES, counts=COUNTS, theta=THETAS).pin(theta=THETA, counts=POLL).take(60)
OFF = (
    inputs(
        **TYPES,
        counts=COUNTS,
        _shares=THETAS,
        theta=lambda _shares: either(
            vectors(reals(0.01, 0.99), "p"), _shares, _shares.clip(0.0102, 0.98), (_shares * 0.998).round(8).clip(0.01)
        ),
        lam=reals(-2000, 2000),
    )
    .pin(theta=POLL / 1447, lam=1000.0, counts=POLL)
    .pin(theta=np.array([0.9, 0.6]), lam=2.5, counts=np.array([3, 1]))
    .take(80)
)
WHY_LIKELIHOOD = choice(
    b="It counts orderings, and for the real poll it has hundreds of digits. Ask what it depends on.",
    c="A likelihood need not integrate to 1 over θ, and any positive c will do.",
    d="The counts total n, so they are dependent. It is the people who are sampled independently.",
)
WHY_NO_ROOT = choice(
    a="The maximum under the constraint is inside the region whenever every count is positive.",
    b="With the constraint forgotten, there are p equations in p unknowns. Look at the sign of each left-hand side.",
    c="log is increasing, so it moves no maximum. The likelihood itself has the same trouble.",
)

EXERCISE = Exercise(
    points=30,
    extra=40,
    items=[
        Item("why_multinomial_likelihood", points=3, checks=[WHY_LIKELIHOOD]),
        Item("unconstrained_gradient", points=2, checks=[matches(POINTS)]),
        Item("why_gradient_has_no_root", points=3, checks=[WHY_NO_ROOT]),
        Item("multinomial_loglik", points=7, checks=[matches(FREE)]),
        Item("multinomial_score", points=8, checks=[matches(FREE, atol=1e-7)]),
        Item("multinomial_mle", points=7, checks=[matches(POLLS)]),
        Item("lagrangian_gradient", points=10, extra=True, checks=[matches(OFF, atol=1e-7)]),
        Item("lagrange_multiplier", points=10, extra=True, checks=[matches(POLLS)]),
        Item("score_equations_matrix", points=12, extra=True, checks=[matches(POLLS)]),
        Item("ratios_to_last_share", points=8, extra=True, checks=[matches(POLLS)]),
    ],
)
