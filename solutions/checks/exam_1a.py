from grader.authoring.api import Exercise, Item, choice, inputs, integers, matches, reals

CHAINS = (
    inputs(sigma=reals(0.1, 10), rho=reals(-0.9, 0.99), size=integers(1, 300))
    .pin(sigma=2.0, rho=0.0, size=4)
    .pin(sigma=1.5, rho=0.8, size=3)
)
VERDICT = choice(b="Compare ar1_standard_error at ρ = 0 with its value at the ρ of a typical MCMC run, such as 0.8.")
REASON = choice(
    a="Once a chain is in equilibrium each draw has exactly the posterior's law, so bias is not the difference.",
    b="IID draws fall where the mass lies too. Staying near the last draw only repeats what is already known.",
    d="The draws share one law, but the variance of their mean also depends on their covariances.",
)
IMPLICATION = choice(
    a="The posterior's spread comes from the data and the prior. The sampler affects only the Monte Carlo error.",
    c="σ / √M holds for independent draws. Try your function at ρ = 0.9 to see how far off it can be.",
    d="Thinning discards information. The mean of the thinned chain is no more accurate than that of the whole.",
)

EXERCISE = Exercise(
    points=10,
    extra=5,
    items=[
        Item("ar1_standard_error", points=4, checks=[matches(CHAINS)]),
        Item("verdict_1a", points=3, checks=[VERDICT]),
        Item("reason_1a", points=3, checks=[REASON]),
        Item("implication_1a", points=5, extra=True, checks=[IMPLICATION]),
    ],
)
