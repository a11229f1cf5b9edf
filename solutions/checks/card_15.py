from grader.authoring.api import Exercise, Item, choice, inputs, integers, matches, reals

POINTS = inputs(k=integers(1, 30), w=reals(0.05, 6)).pin(k=3, w=1.2)
WHY_NO_RHO = choice(
    a="K's own law is Yule-Simon(ρ), which does depend on ρ. Ask what changes once w is known.",
    c="The conditional is the same for every ρ, so no value has been chosen.",
    d="Nothing is integrated out, and ρ has no prior: it is a fixed number.",
)

EXERCISE = Exercise(
    points=10,
    items=[
        Item("k_given_w_pmf", points=8, checks=[matches(POINTS, atol=1e-14)]),
        Item("why_k_given_w_ignores_rho", points=2, checks=[WHY_NO_RHO]),
    ],
)
