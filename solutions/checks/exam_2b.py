import numpy as np

from grader.authoring.api import Exercise, Item, choice, inputs, matches, reals

from ._poll import POLL, POLLS, by_length, probabilities, tallies

THETA = np.array([0.45, 0.35, 0.2])
FREE = (
    inputs(by_length(theta_free=lambda p: probabilities(p).map(lambda theta: theta[:-1]), counts=tallies()))
    .pin(theta_free=THETA[:-1], counts=POLL)
    .pin(theta_free=np.array([0.3]), counts=np.array([3, 1]))
    .pin(theta_free=np.array([0.1, 0.2, 0.05, 0.3, 0.01]), counts=np.array([2, 9, 4, 1000, 1, 6]))
    .take(10)
)
ANYWHERE = by_length(theta=probabilities, counts=tallies())
POINTS = inputs(ANYWHERE).pin(theta=THETA, counts=POLL).take(8)
# Off the constraint, where the derivative in λ is not 0.
OFF = (
    inputs(ANYWHERE.map(lambda case: case | {"theta": (case["theta"] * 0.8 + 0.01).round(3)}), lam=reals(-2000, 2000))
    .pin(theta=POLL / 1447, lam=1000.0, counts=POLL)
    .pin(theta=np.array([0.9, 0.6]), lam=2.5, counts=np.array([3, 1]))
    .take(8)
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
        Item("multinomial_mle", points=7, checks=[matches(POLLS.take(8))]),
        Item("lagrangian_gradient", points=10, extra=True, checks=[matches(OFF, atol=1e-7)]),
        Item("lagrange_multiplier", points=10, extra=True, checks=[matches(POLLS.take(6))]),
        Item("score_equations_matrix", points=12, extra=True, checks=[matches(POLLS.take(6))]),
        Item("ratios_to_last_share", points=8, extra=True, checks=[matches(POLLS.take(6))]),
    ],
    hints=[
        "Raising a free θⱼ lowers θₚ by as much, so each derivative of the constrained log-likelihood has two terms.",
        "A zero score says that nⱼ / θⱼ is the same number for every j, the last too. The θⱼ sum to 1: what is it?",
        "Equation j is nₚθⱼ + nⱼ(θ₁ + … + θₚ₋₁) = nⱼ. Read off the coefficient of each θ for row j of the matrix.",
    ],
)
